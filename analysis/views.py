"""Starting analyses and showing their results."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from analysis.jobs import start_pessimism
from analysis.models import Analysis
from lexicon.queries import find_release
from studies.access import ANALYSTS, study_view
from studies.charts import svg_response
from studies.models import Job, Member
from studies.pages import download, paginate


@study_view(ANALYSTS)
def analysis_list(request: HttpRequest, member: Member) -> HttpResponse:
    analyses = member.study.analyses.select_related("job__started_by__user").order_by("-id")
    return render(request, "analysis/analyses.html", {"page": paginate(request, analyses)})


@study_view(ANALYSTS)
@require_POST
def chart_pessimism(request: HttpRequest, member: Member, version: int) -> HttpResponse:
    return redirect(start_pessimism(member, find_release(member.study, version).lexicon))


@study_view(ANALYSTS)
def analysis_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    analysis = get_object_or_404(member.study.analyses.select_related("job", "lexicon"), pk=pk)
    return render(request, "analysis/analysis.html", {"analysis": analysis})


def _finished(member: Member, pk: int) -> Analysis:
    return get_object_or_404(member.study.analyses, pk=pk, job__state=Job.State.DONE)


@study_view(ANALYSTS)
def analysis_chart(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    return svg_response((_finished(member, pk).folder / "pessimism.svg").read_bytes())


@study_view(ANALYSTS)
def analysis_table(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    analysis = _finished(member, pk)
    name = f"{analysis.lexicon.release.file_stem}-pessimism.csv"
    return download((analysis.folder / "pessimism.csv").read_bytes(), name)
