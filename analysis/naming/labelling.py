"""Changing the labels of a result's charts, or of a standing index's."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction

from analysis.shared.charts.labels import MOST_EVENTS, Event, Labels
from lexiwright.text.sentences import single_spaced
from lexiwright.wording import listed
from studies import audit
from studies.errors import Refused
from studies.models import Member


class Outline(NamedTuple):
    """What there is to label on one chart."""

    key: str
    title: str
    series: Sequence[str]
    takes_events: bool


def line_names(charts: Sequence[Outline]) -> list[str]:
    """List the series of all the charts, each once."""
    return list(dict.fromkeys(name for chart in charts for name in chart.series))


@transaction.atomic
def label_charts(
    actor: Member,
    owner: Any,
    charts: Sequence[Outline],
    titles: Mapping[str, str] | None = None,
    names: Mapping[str, str] | None = None,
    events: Sequence[Mapping[str, str]] | None = None,
) -> bool:
    """Change the `labels` of what owns these charts, and say whether any differs now.

    Titles and names are changed one by one, and an empty one brings the usual one back. Events
    take the place of all the earlier ones.
    """
    locking = type(owner).objects.select_for_update()
    owner.refresh_from_db(fields=["labels"], from_queryset=locking)
    before = Labels.from_json(owner.labels)
    after = Labels(
        _merged(before.titles, titles or {}, [chart.key for chart in charts], "chart"),
        _merged(before.names, names or {}, line_names(charts), "series"),
        before.events if events is None else _checked(events, charts),
    )
    for chart in charts:
        shown = list(map(after.name, chart.series))
        if twice := next((name for name in shown if shown.count(name) > 1), None):
            raise Refused(f"Two series of one chart would both be called “{twice}”.")
    if after == before:
        return False
    owner.labels = after.to_json()
    owner.save(update_fields=["labels"])
    audit.record(actor, "Labelled charts", of=str(owner))
    return True


def _merged(
    stored: Mapping[str, str], given: Mapping[str, str], known: list[str], noun: str
) -> dict[str, str]:
    if unknown := sorted(given.keys() - {*known, *stored}):
        raise Refused(
            f"There is no {noun} “{unknown[0][:60]}” to label. "
            f"Known: {listed(known) if known else 'none'}."
        )
    merged = {key: single_spaced(text) for key, text in {**stored, **given}.items()}
    return {key: text for key, text in merged.items() if text}


def _checked(events: Sequence[Mapping[str, str]], charts: Sequence[Outline]) -> list[Event]:
    if events and not any(chart.takes_events for chart in charts):
        raise Refused("There is no chart over time to mark events on.")
    if len(events) > MOST_EVENTS:
        raise Refused(f"A chart takes at most {MOST_EVENTS} events.")
    return [
        Event(single_spaced(each["label"]), each["start"].upper(), each.get("end", "").upper())
        for each in events
    ]
