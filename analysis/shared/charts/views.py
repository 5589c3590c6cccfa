"""Charting a model's indices or words, and saving its indices as series."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from analysis.kinds.catalogue import ANALYSIS_KINDS
from analysis.shared.charts.indices import save_as_series
from analysis.shared.charts.phone import is_for_phone
from analysis.shared.charts.responses import (
    CHART_FORMATS,
    CHARTS,
    chart_names,
    chart_response,
    with_charts,
)
from analysis.shared.pages import open_form
from studies.access import ANALYSTS, study_view
from studies.models import Member
from studies.pages.helpers import chosen


@study_view(ANALYSTS)
def explore_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Let the reader choose any one index or word to chart."""
    analysis = with_charts(member, pk)
    names = chart_names(analysis)
    name = chosen(request, "name", dict.fromkeys(names))
    context = {"analysis": analysis, "names": names, "name": name, "suffixes": CHART_FORMATS}
    context["lead"] = CHARTS[analysis.kind].lead
    return render(request, "analysis/explore.html", context)


@study_view(ANALYSTS)
def model_chart(request: HttpRequest, member: Member, pk: int, suffix: str) -> HttpResponse:
    """Send the chart of the index or word that the query names."""
    analysis, name = with_charts(member, pk), request.GET.get("name", "")
    return chart_response(analysis, name, suffix, for_phone=is_for_phone(request))


@study_view(ANALYSTS)
@require_POST
def save_indices(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Save the chosen indices as series, and open the first or the next analysis's form."""
    analysis, then = with_charts(member, pk), request.POST.get("then", "")
    names = list(filter(None, request.POST.getlist("name")))
    if then not in ANALYSIS_KINDS or not (from_indices := ANALYSIS_KINDS[then].from_indices):
        return redirect(save_as_series(member, analysis, names)[0])
    with transaction.atomic():  # If the next kind refuses the indices, none is saved.
        saved = [series.pk for series in save_as_series(member, analysis, names)]
        return open_form(member, then, **from_indices(analysis, saved))
