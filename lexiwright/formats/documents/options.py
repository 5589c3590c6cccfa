"""What a user can choose about reading a corpus. Light enough for forms and `--help`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal, Self

from lexiwright.formats.options import (
    DATE_ORDER,
    DATE_ORIGIN,
    DATE_PATTERN,
    NO_COLUMN,
    TABLE_OPTIONS,
    column_option,
)
from lexiwright.formats.reading import Option, Shape

FIELDS = ("text", "date", "id", "title", "source", "section")
FILTERS = ("only_sources", "skip_sources", "only_sections", "skip_sections")

DateOrder = Literal["dmy", "mdy", "ymd"]

# They are open, because a header may be given in any case, and files differ in their columns.
COLUMNS = {name: replace(column_option(name), is_open=True) for name in FIELDS}
SOURCE = Option("source", "Source", Shape.TEXT, help="The source of documents that name none.")
SPLIT = Option(
    "split",
    "One document for each",
    help="Whether a file with many articles is cut into them.",
    alternatives={"article": "article", "file": "file"},
)
MARKUP = Option(
    "markup",
    "HTML in cells",
    help="Whether HTML inside a cell loses its tags.",
    alternatives={"remove": "removed", "keep": "kept"},
)
ODD_DATES = Option(
    "odd_dates",
    "Odd dates",
    help="Take dates that lie centuries apart, or outside their folder's year.",
    alternatives={"keep": "right as they are"},
)
SINCE = Option("since", "From", Shape.DAY, help="Leave out earlier documents.")
UNTIL = Option("until", "To", Shape.DAY, help="Leave out later documents.")
_ONE_A_LINE = "One name a line. Capitals do not matter."
NAME_FILTERS = (
    Option("skip_sections", "Leave out these sections", Shape.NAMES, _ONE_A_LINE),
    Option("only_sections", "Keep only these sections", Shape.NAMES, _ONE_A_LINE),
    Option("skip_sources", "Leave out these sources", Shape.NAMES, _ONE_A_LINE),
    Option("only_sources", "Keep only these sources", Shape.NAMES, _ONE_A_LINE),
)

# How a corpus is read, and which of its documents are kept.
CORPUS_OPTIONS = (
    *COLUMNS.values(),
    DATE_ORDER,
    DATE_ORIGIN,
    DATE_PATTERN,
    ODD_DATES,
    SOURCE,
    SPLIT,
    MARKUP,
    *TABLE_OPTIONS,
)
FILTER_OPTIONS = (SINCE, UNTIL, *NAME_FILTERS)


@dataclass(frozen=True)
class ReadOptions:
    """These are a reading's choices of documents, as the API and saved models spell them.

    `columns` maps a field to the file's column ("" for none). Both dates are inclusive.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None
    since: date | None = None
    until: date | None = None
    only_sources: tuple[str, ...] = ()
    skip_sources: tuple[str, ...] = ()
    only_sections: tuple[str, ...] = ()
    skip_sections: tuple[str, ...] = ()

    def choices(self) -> dict[str, Any]:
        """Give what was chosen, by the names of a reading's options."""
        values = self.to_json()
        for name, column in values.pop("columns").items():
            values[COLUMNS[name].name] = column or NO_COLUMN
        return {name: value for name, value in values.items() if value}

    def to_json(self) -> dict[str, Any]:
        """Give plain values, as a JSON field stores them."""
        return {
            "columns": dict(self.columns),
            "date_order": self.date_order,
            "since": self.since.isoformat() if self.since else None,
            "until": self.until.isoformat() if self.until else None,
            **{name: list(getattr(self, name)) for name in FILTERS},
        }

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> Self:
        """Rebuild the options from what `to_json` gave."""
        return cls(
            columns=dict(values.get("columns") or {}),
            date_order=values.get("date_order") or None,
            since=date.fromisoformat(values["since"]) if values.get("since") else None,
            until=date.fromisoformat(values["until"]) if values.get("until") else None,
            **{name: tuple(values.get(name) or ()) for name in FILTERS},
        )
