"""Finding a finished analysis and sending its files, for pages and the API alike."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from analysis.models import Analysis
from analysis.shared.results import exports
from studies.models import Job, Member
from studies.showing.responses import download

# Pages load these from the same addresses, as a chart and its points.
SHOWN_TYPES = {"svg": "image/svg+xml", "json": "application/json"}


def finished(member: Member, pk: int, *kinds: str) -> Analysis:
    """Find a finished analysis, of one of these kinds if any are named, or answer 404."""
    done = member.study.analyses.select_related("job").filter(job__state=Job.State.DONE)
    return get_object_or_404(done.filter(kind__in=kinds) if kinds else done, pk=pk)


def file_response(analysis: Analysis, name: str, *, for_phone: bool = False) -> HttpResponse:
    """Send one of a result's files as a download, or answer 404."""
    if (content := exports.export(analysis, name, for_phone=for_phone)) is None:
        raise Http404
    return result_download(content, analysis.file_name(name))


def result_download(content: bytes, name: str) -> HttpResponse:
    """Send a file of a result or of a vintage, which the browser saves under this name."""
    response = download(content, name)
    if kind := SHOWN_TYPES.get(name.rpartition(".")[2]):
        response["Content-Type"] = kind
    return response
