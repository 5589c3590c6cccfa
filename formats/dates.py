"""Columns of dates. The whole column decides whether days or months come first."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from formats.date_spellings import MISSING, Meaning, interpret
from formats.errors import InputError
from formats.options import DateOrder

if TYPE_CHECKING:
    import pandas as pd


class AmbiguousDates(InputError):
    """Only the user can say whether days or months come first."""


class Dates(NamedTuple):
    days: list[date | None]
    times: list[str | None]
    unreadable: set[str]


class DateReader:
    """Reads one column a piece at a time.

    `whole_column` is called only when a piece cannot be read without knowing what follows.
    """

    def __init__(
        self, order: DateOrder | None, whole_column: Callable[[], Iterable[str]] = tuple
    ) -> None:
        self._order = order
        self._whole_column = whole_column
        self._proof: dict[DateOrder, str] = {}
        self._first_ambiguous = ""

    def read(self, cells: Sequence[str], place: Callable[[int], str]) -> Dates:
        """`place` names the file and line of the cell at a position."""
        meanings = {cell: interpret(cell) for cell in dict.fromkeys(cells)}
        order = self._order or self._infer(meanings, lambda cell: place(cells.index(cell)))
        days = {cell: getattr(meaning, order, None) for cell, meaning in meanings.items()}
        if not self._order:
            for cell, meaning in meanings.items():
                if meaning and not days[cell]:
                    days[cell] = meaning.dmy or meaning.mdy
        times = {cell: meaning and meaning.time for cell, meaning in meanings.items()}
        unreadable = {cell for cell, day in days.items() if not day and meanings[cell] != MISSING}
        return Dates([days[cell] for cell in cells], [times[cell] for cell in cells], unreadable)

    def _infer(self, meanings: dict[str, Meaning | None], place: Callable[[str], str]) -> DateOrder:
        for cell, meaning in meanings.items():
            if meaning and meaning.needs_order:
                raise AmbiguousDates(
                    f"{place(cell)}: {cell!r} could begin with the day, the month or the year. "
                    "Choose the date order, or write dates as 2024-01-31."
                )
            if meaning and meaning.dmy != meaning.mdy:
                if meaning.dmy and meaning.mdy and not self._first_ambiguous:
                    self._first_ambiguous = (
                        f"{place(cell)}: {cell!r} could be {_spell(meaning.dmy)} "
                        f"or {_spell(meaning.mdy)}"
                    )
                self._note_proof(cell, meaning)
        if self._first_ambiguous and not self._proof:
            for cell in self._whole_column():
                self._note_proof(cell, interpret(cell))
                if self._proof:
                    break
        if self._first_ambiguous and len(self._proof) != 1:
            cause = "no other date shows which"
            if self._proof:
                cause = f"there are both {self._proof['dmy']!r} and {self._proof['mdy']!r}"
            raise AmbiguousDates(
                f"{self._first_ambiguous}, and {cause}. Choose the date order (day first or "
                "month first), or write dates as 2024-01-31."
            )
        return next(iter(self._proof), "dmy")

    def _note_proof(self, cell: str, meaning: Meaning | None) -> None:
        if meaning and bool(meaning.dmy) != bool(meaning.mdy):
            self._proof.setdefault("dmy" if meaning.dmy else "mdy", cell)


def _spell(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def parse_dates(cells: "pd.Series", *, file: str, order: DateOrder | None = None) -> "pd.DataFrame":
    """A column of `read_table` as `date` (NaT where empty) and `time` (text, or missing)."""
    import pandas as pd

    def place(position: int) -> str:
        return f"{file}, line {cells.index[position]}, column {cells.name!r}"

    written = cells.tolist()
    dates = DateReader(order).read(written, place)
    for position, cell in enumerate(written):
        if cell in dates.unreadable:
            raise InputError(
                f"{place(position)}: {cell[:80]!r} is not a date. Write it as 2024-01-31."
            )
    days = pd.Series(dates.days, index=cells.index, dtype="datetime64[s]")
    times = pd.Series(dates.times, index=cells.index, dtype="str")
    return pd.DataFrame({"date": days, "time": times})
