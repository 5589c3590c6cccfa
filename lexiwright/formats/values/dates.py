"""Columns of dates. The whole column decides which part of a date comes first."""

from collections.abc import Callable, Collection, Iterable
from datetime import date
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from lexiwright.errors import InputError
from lexiwright.formats.documents.options import DateOrder
from lexiwright.formats.options import DATE_ORDER
from lexiwright.formats.reading import Question, Reading
from lexiwright.formats.values.date_origins import DateOrigin
from lexiwright.formats.values.date_spellings import MISSING, Meaning, how_to_write, interpret
from lexiwright.wording import day_in_words

_ORDERS: tuple[DateOrder, DateOrder] = ("dmy", "mdy")


class AmbiguousDates(Question):
    """Only the user can say whether days, months or years come first."""


class Dates(NamedTuple):
    """Each cell has a day and a time of day, which may be null, or is marked as unreadable."""

    days: pa.Array
    times: pa.Array
    unreadable: np.ndarray


class DateReader:
    """A date reader takes one column a piece at a time.

    `whole_column` is called only when a piece cannot be read without knowing what follows.
    """

    def __init__(self, reading: Reading, whole_column: Callable[[], Iterable[str]] = tuple) -> None:
        self._reading = reading
        self._order = reading.choose(DATE_ORDER)
        self._origin = DateOrigin(whole_column, reading)
        self._may_be_year_first = True
        self._whole_column = whole_column
        self._proof: dict[DateOrder, str] = {}
        self._first_ambiguous = ""
        self._has_searched = False

    def read(self, cells: pa.Array, place: Callable[[int], str]) -> Dates:
        """Read the next piece. `place` names the file and line of the cell at a position."""

        def place_of(cell: str) -> str:
            return place(cells.index(cell).as_py())

        encoded, origin = cells.dictionary_encode(), self._origin.given
        meanings = {cell: interpret(cell, origin) for cell in encoded.dictionary.to_pylist()}
        self._origin.check(meanings, place_of)
        order = self._order or self._infer(meanings, place_of)
        days = [meaning and meaning.in_order(order) for meaning in meanings.values()]
        if not self._order and len(self._proof) > 1:  # Mixed orders, but no date in doubt.
            days = [meaning and (meaning.dmy or meaning.mdy) for meaning in meanings.values()]
        elif self._proof:
            self._reading.choose(DATE_ORDER, order)
        times = [meaning and meaning.time for meaning in meanings.values()]
        unreadable = [
            not day and meaning is not MISSING
            for day, meaning in zip(days, meanings.values(), strict=True)
        ]
        return Dates(
            pa.array(days, pa.date32()).take(encoded.indices),
            pa.array(times, pa.string()).take(encoded.indices),
            np.array(unreadable, bool)[encoded.indices.to_numpy()],
        )

    def _infer(self, meanings: dict[str, Meaning | None], place: Callable[[str], str]) -> DateOrder:
        if cell := self._year_first_example(meanings):
            raise self._ask(
                f"{place(cell)}: {cell!r} could begin with the day, the month or the year."
            )
        for cell, meaning in meanings.items():
            if meaning and meaning.dmy != meaning.mdy:
                if meaning.dmy and meaning.mdy and not self._first_ambiguous:
                    self._first_ambiguous = (
                        f"{place(cell)}: {cell!r} could be {day_in_words(meaning.dmy)} "
                        f"or {day_in_words(meaning.mdy)}"
                    )
                self._note_proof(cell, meaning)
        if self._first_ambiguous and not self._proof and not self._has_searched:
            self._has_searched = True
            self._search_whole_column(meanings)
        if self._first_ambiguous and len(self._proof) != 1:
            cause = "no other date shows which"
            if self._proof:
                cause = f"there are both {self._proof['dmy']!r} and {self._proof['mdy']!r}"
            raise self._ask(f"{self._first_ambiguous}, and {cause}.")
        return next(iter(self._proof), "dmy")

    def _ask(self, problem: str) -> AmbiguousDates:
        question = self._reading.ask(DATE_ORDER, problem)
        advice = "Choose the date order, or write dates as 2024-01-31."
        return AmbiguousDates(f"{problem} {advice}", question.choice, self._reading)

    def _year_first_example(self, meanings: dict[str, Meaning | None]) -> str:
        """A date that may begin with its year, or "".

        Most dates like 24/01/15 can. But days that are taken for years scatter over three decades,
        so there is doubt only where years first bring the dates at least as close together.
        """
        short = {cell: each for cell, each in meanings.items() if each and each.is_short}
        if hyphenated := next((cell for cell, each in short.items() if each.needs_order), ""):
            return hyphenated
        if not short or not self._may_be_year_first:
            return ""
        spans = {}
        for order in (*_ORDERS, "ymd"):
            days = [day for each in short.values() if (day := each.in_order(order))]
            if len(days) == len(short):
                if order != "ymd" and _are_firsts_of_months(days):
                    return ""
                spans[order] = max(days) - min(days)
        self._may_be_year_first = "ymd" in spans and spans["ymd"] == min(spans.values())
        return next(iter(short)) if self._may_be_year_first else ""

    def _search_whole_column(self, piece: Iterable[str]) -> None:
        seen = set()
        for cell in chain(piece, self._whole_column()):
            meaning = interpret(cell)
            self._note_proof(cell, meaning)
            if self._proof:
                return
            if meaning and meaning.dmy and meaning.mdy:
                seen.add((meaning.dmy, meaning.mdy))
        for order, days in zip(_ORDERS, zip(*seen, strict=True), strict=False):
            if _are_firsts_of_months(days):
                self._proof[order] = "firsts of the month"

    def _note_proof(self, cell: str, meaning: Meaning | None) -> None:
        if meaning and bool(meaning.dmy) != bool(meaning.mdy):
            self._proof.setdefault("dmy" if meaning.dmy else "mdy", cell)


def _are_firsts_of_months(days: Collection[date]) -> bool:
    """Monthly data never reaches day 13, and so never shows its order.

    But over a year of firsts of the month would have to be, in another order, several early
    Januaries with nothing in between.
    """
    return len(days) > 12 and all(day.day == 1 for day in days)


def parse_dates(cells: pd.Series, reading: Reading) -> pd.DataFrame:
    """Read a column of `read_table` as `date` (NaT where empty) and `time` (text, or missing).

    The reading gives and records `DATE_ORDER` and `DATE_ORIGIN`.
    """

    def place(position: int) -> str:
        return f"{reading.file}, line {cells.index[position]}, column {cells.name!r}"

    dates = DateReader(reading).read(pa.array(cells.tolist(), pa.string()), place)
    if dates.unreadable.any():
        position = int(dates.unreadable.argmax())
        cell = cells.iloc[position][:80]
        advice = how_to_write(cell, "2024-01-31")
        raise InputError(f"{place(position)}: {cell!r} is not a date. {advice}")
    days = dates.days.to_numpy(zero_copy_only=False).astype("datetime64[s]")
    return pd.DataFrame({"date": days, "time": pd.array(dates.times, "str")}, index=cells.index)
