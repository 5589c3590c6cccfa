"""Starting analyses and showing their results."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from analysis import analyses
from analysis.freshness import Present, result_changes
from analysis.kinds.catalogue import ANALYSIS_KINDS, QUESTIONS
from analysis.shared.charts.phone import is_for_phone
from analysis.shared.forms.point import PointForm
from analysis.shared.pages import analysis_to_copy, load_template
from analysis.shared.results import exports
from analysis.shared.results.points import explain_point
from analysis.shared.results.responses import file_response, finished
from studies.access import ANALYSTS, study_view
from studies.models import Member
from studies.pages.deleting import confirm_deletion
from studies.pages.helpers import bind, paginate


@study_view(ANALYSTS)
def analysis_list(request: HttpRequest, member: Member) -> HttpResponse:
    """Offer the kinds of analysis, and list the results so far."""
    listed = member.study.analyses.select_related("job__started_by__user", "repeats__job").order_by(
        "-id"
    )
    page, present = paginate(request, listed.defer("job__result")), Present(member.study)
    outdated = {analysis.pk for analysis in page if present.changes(analysis)}
    context = {"page": page, "questions": QUESTIONS, "outdated": outdated}
    return render(request, "analysis/analyses.html", context)


@study_view(ANALYSTS)
def new_analysis(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    """Show a kind's form, and start the analysis once it is valid.

    `?like=` starts from an earlier analysis's settings, and `?lexicon=` ticks a lexicon.

    Any other parameter that names a field fills it in.
    """
    if kind not in ANALYSIS_KINDS:
        raise Http404
    initial = analyses.suggested_settings(member.study) | {
        "lexicons": request.GET.getlist("lexicon")
    }
    for name, values in request.GET.lists():
        initial[name] = values if len(values) > 1 else values[0]
    changes = []
    if earlier := analysis_to_copy(request, member):
        present = Present(member.study)
        initial, changes = present.settings_like(earlier), present.changes(earlier)
    form = bind(ANALYSIS_KINDS[kind].form, request, study=member.study, initial=initial)
    if form.is_valid():
        return redirect(analyses.submit(member, kind, form))
    context = {"kind": ANALYSIS_KINDS[kind], "form": form, "changes": changes}
    return render(request, "analysis/new.html", context)


@study_view(ANALYSTS)
@require_POST
def chart_release(request: HttpRequest, member: Member, version: int) -> HttpResponse:
    """Start a release's usual index in one click."""
    release = get_object_or_404(member.study.releases, version=version)
    return redirect(analyses.start_index(member, release.lexicon))


@study_view(ANALYSTS)
def analysis_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Show a result with its next steps, or its job's progress."""
    analysis = get_object_or_404(member.study.analyses.select_related("job"), pk=pk)
    kind = ANALYSIS_KINDS[analysis.kind]
    context: dict[str, Any] = {"analysis": analysis, "kind": kind}
    if analysis.is_done:
        keys = {exhibit.get("key") for exhibit in exports.exhibits_of(analysis)}
        context |= {
            "sections": exports.sections_of(analysis),
            "main_file": f"{kind.main_table}.csv" if kind.main_table in keys else "",
            "changes": result_changes(analysis),
            "repetition": analyses.repetition(analysis),
            "next_steps": kind.next_steps and load_template(kind.next_steps),
            **kind.next_steps_context,
        }
    return render(request, "analysis/analysis.html", context)


@study_view(ANALYSTS)
@require_POST
def run_again(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Repeat an analysis, and go to the new run."""
    return redirect(analyses.run_again(member, get_object_or_404(member.study.analyses, pk=pk)))


@study_view(ANALYSTS)
def delete_analysis(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Say what depends on a result, and delete it."""
    return confirm_deletion(request, member, get_object_or_404(member.study.analyses, pk=pk))


@study_view(ANALYSTS)
def analysis_file(request: HttpRequest, member: Member, pk: int, name: str) -> HttpResponse:
    """Send a table, a figure, the record or the report."""
    return file_response(finished(member, pk), name, for_phone=is_for_phone(request))


@study_view(ANALYSTS)
def point_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Show the words and passages behind one point of an index."""
    analysis, choice = finished(member, pk), PointForm(request.GET).choice()
    context = {"analysis": analysis, "choice": choice, "point": explain_point(analysis, **choice)}
    return render(request, "analysis/point.html", context)
