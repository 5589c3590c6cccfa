"""Where events stand on a chart over time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from analysis.shared.charts.labels import Event
from analysis.shared.results.figures import Calendar
from studies.showing.charts import GREY

AMBER = "#e0a526"
FONT_SIZE, ROW_HEIGHT, GAP = 11, 14, 4
# Generous, so that labels in capitals stay apart too.
CHARACTER_WIDTH = 6.8


def _milliseconds(moment: pd.Timestamp) -> int:
    return int(np.datetime64(moment, "ms").astype(np.int64))


def _within(events: Sequence[Event], calendar: Calendar) -> Iterator[tuple[Event, int, int]]:
    """Give the events that touch the chart's dates, with their first and last moments."""
    for event in sorted(events, key=lambda event: event.first):
        first, last = _milliseconds(event.first), _milliseconds(event.last)
        if first <= calendar["ends"][-1] and last >= calendar["starts"][0]:
            yield event, first, last


def events_by_period(events: Sequence[Event], calendar: Calendar) -> dict[int, list[str]]:
    """Give the labels of the events in each period, by the period's place."""
    found = defaultdict(list)
    for event, first, last in _within(events, calendar):
        since = int(np.searchsorted(calendar["ends"], first))
        for place in range(since, int(np.searchsorted(calendar["starts"], last, "right"))):
            found[place].append(event.label)
    return found


def _placed(events: Sequence[Event], calendar: Calendar, width: int) -> list[dict[str, Any]]:
    """Labels stand above the plot, where they hide no value, each in the lowest row with room."""
    taken: dict[int, list[tuple[float, float]]] = defaultdict(list)
    placed = []
    for event, first, last in _within(events, calendar):
        x, x2 = np.interp([first, last], calendar["axis"], [0, width]).tolist()
        length = CHARACTER_WIDTH * len(event.label) + 2 * GAP
        is_leftward = x + length > width and x > min(length, width / 2)
        left, right = (x - length, x) if is_leftward else (x, x + length)
        row = 0
        while any(left < end and start < right for start, end in taken[row]):
            row += 1
        taken[row].append((left, right))
        placed.append(
            {
                "label": event.label,
                "x": x,
                "x2": x2 if event.end else x,
                "top": -ROW_HEIGHT * (row + 1),
                "align": "right" if is_leftward else "left",
                "gap": -GAP if is_leftward else GAP,
            }
        )
    return placed


def event_layers(
    events: Sequence[Event], calendar: Calendar, width: int, height: int
) -> list[dict[str, Any]]:
    """Give Vega-Lite's layers for the events: a tint over each span, a rule and a label."""
    if not (rows := _placed(events, calendar, width)):
        return []
    x, x2, top, label, align, gap = (
        {"expr": f"datum.{name}"} for name in ("x", "x2", "top", "label", "align", "gap")
    )
    marks = [
        {"type": "rect", "x2": x2, "y": 0, "y2": height, "color": AMBER, "opacity": 0.18},
        {"type": "rule", "y": top, "y2": height, "strokeDash": [2, 2], "opacity": 0.7},
        # A label has a white edge, so that the rule of a higher one does not strike it through.
        *(
            {"type": "text", "text": label, "y": top, "dx": gap, "align": align}
            | {"baseline": "top", "fontSize": FONT_SIZE, **edge}
            for edge in ({"stroke": "white", "strokeWidth": 3}, {})
        ),
    ]
    layer = {"data": {"values": rows}, "encoding": {"x": {"value": x}}}
    return [layer | {"mark": {"color": GREY} | mark} for mark in marks]
