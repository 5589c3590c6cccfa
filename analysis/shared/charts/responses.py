"""The chart of any one index or word of a finished model, for pages and the API alike."""

from django.http import Http404, HttpResponse

from analysis.kinds.catalogue import ANALYSIS_KINDS
from analysis.models import Analysis
from analysis.shared.charts.files import chart_file
from analysis.shared.charts.sketches import Sketch
from analysis.shared.charts.stored import cache_of
from analysis.shared.kind import Charts
from analysis.shared.results.responses import finished, result_download
from studies.models import Member

CHART_FORMATS = ("svg", "png", "pdf")
CHARTS: dict[str, Charts] = {
    name: kind.charts for name, kind in ANALYSIS_KINDS.items() if kind.charts
}


def with_charts(member: Member, pk: int) -> Analysis:
    """Find a finished analysis of a kind that draws charts on request, or answer 404."""
    return finished(member, pk, *CHARTS)


def chart_names(analysis: Analysis) -> list[str]:
    """List the indices or words that the analysis can chart."""
    return CHARTS[analysis.kind].names(analysis)


def chart_response(
    analysis: Analysis, name: str, suffix: str, *, for_phone: bool = False
) -> HttpResponse:
    """Send the chart of this name, or of the first. Each is drawn once."""
    names = chart_names(analysis)
    if suffix not in CHART_FORMATS or (name := name or names[0]) not in names:
        raise Http404

    def sketch() -> Sketch:
        return CHARTS[analysis.kind].figure(analysis, name, "").sketch(analysis.is_simulated)

    content = chart_file(
        cache_of(analysis), ["chosen", name], sketch, analysis.labels, suffix, for_phone=for_phone
    )
    return result_download(content, analysis.file_name(f"chart-{names.index(name) + 1}.{suffix}"))
