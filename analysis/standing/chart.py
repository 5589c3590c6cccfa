"""A standing index's chart, under its labels."""

from django.http import Http404

from analysis.models import StandingIndex, Vintage
from analysis.naming.labelling import Outline
from analysis.shared.charts.files import chart_file
from analysis.shared.charts.sketches import Sketch
from analysis.standing.briefing import CHART_KEY, Briefing
from analysis.standing.vintages import cache_of, latest_vintage, successors


def chart_of(vintage: Vintage, suffix: str, *, for_phone: bool = False) -> bytes:
    """Give a vintage's chart as `svg`, `png` or `pdf`, or its points as `json`, or answer 404."""

    def sketch() -> Sketch:
        if (figure := Briefing(vintage).figure()) is None:
            raise Http404
        return figure.sketch(vintage.is_simulated)

    index, folder = vintage.index, cache_of(vintage)
    return chart_file(folder, index.name, sketch, index.labels, suffix, for_phone=for_phone)


def outline_of(index: StandingIndex) -> list[Outline]:
    """Say what there is to label on the latest vintage's chart."""
    vintage = latest_vintage(index)
    series = Briefing(vintage).charted() if vintage else []
    return [Outline(CHART_KEY, index.name, series, takes_events=True)]


def keep_names(index: StandingIndex, later: Vintage) -> None:
    """Hand the lines' names on to a release that takes another's place in a new vintage.

    Any other lexicon starts under its own name, since the old name may not be true of it.
    """
    index.refresh_from_db(
        fields=["labels"], from_queryset=StandingIndex.objects.select_for_update()
    )
    if not (names := index.labels.get("names")) or not (earlier := latest_vintage(index)):
        return
    releases = set(index.study.releases.values_list("lexicon", flat=True))
    then, now = ({e["label"]: e["id"] for e in v.record["lexicons"]} for v in (earlier, later))
    inherited = {
        new + own.removeprefix(old): name
        for old, new in successors(earlier, later).items()
        if then[old] == now[new] or {then[old], now[new]} <= releases
        for own, name in names.items()
        if own == old or own.startswith(f"{old}: ")
    }
    index.labels["names"] = names | inherited
    index.save(update_fields=["labels"])
