"""What people write on charts: titles, names for the series, and events.

A result and a standing index each keep theirs in the field `labels`. No value depends on them.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self

import pandas as pd

from studies.errors import Refused

TITLE_LENGTH, NAME_LENGTH, EVENT_LENGTH, MOST_EVENTS = 100, 60, 60, 30
# Only forms that every country reads alike.
WHEN = re.compile(r"(1[5-9]|2[01])[0-9]{2}(Q[1-4]|-[0-9]{2}(-[0-9]{2})?)?")


def period_of(when: str) -> pd.Period:
    """Read the year, quarter, month or day of an event."""
    try:
        if WHEN.fullmatch(when.upper()):
            return pd.Period(when)
    except ValueError:
        pass
    raise Refused(f"“{when[:20]}” is no date. Write it as 2020-03-15, 2020-03, 2020Q1 or 2020.")


@dataclass(frozen=True)
class Event:
    """A date or, with an `end`, a span that takes in the whole of both."""

    label: str
    start: str
    end: str = ""

    def __post_init__(self) -> None:
        if self.last < self.first:
            raise Refused(f"“{self.label}” ends before it starts.")

    @property
    def first(self) -> pd.Timestamp:
        """Give its first moment."""
        return period_of(self.start).start_time

    @property
    def last(self) -> pd.Timestamp:
        """Give its last moment."""
        return period_of(self.end or self.start).end_time


@dataclass(frozen=True)
class Labels:
    """`titles` go by a chart's key, and `names` by a series' own name.

    Names and events apply to each of the charts that they fit.
    """

    titles: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    events: Sequence[Event] = ()

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """Read a `labels` field."""
        events = [Event(**each) for each in stored.get("events", [])]
        return cls(stored.get("titles", {}), stored.get("names", {}), events)

    def to_json(self) -> dict[str, Any]:
        """Give what a `labels` field holds, which is nothing where nothing was written."""
        return {name: value for name, value in asdict(self).items() if value}

    def name(self, series: str) -> str:
        """Give the name that a series is shown under."""
        return self.names.get(series, series)
