"""From when a column of bare numbers counts: Excel's 1900, Stata's 1960, or R's 1970."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta
from itertools import chain

from lexiwright.formats.options import DATE_ORIGIN
from lexiwright.formats.reading import Question, Reading
from lexiwright.formats.values.date_spellings import Meaning, interpret
from lexiwright.wording import day_in_words

# Excel's 1980 is Stata's 2040 and R's 2050. Past 2099 lie codes for no value, such as 99999.
_ONLY_EXCEL_YEARS = range(1980, 2100)


class DateOrigin:
    """This is the origin `given` for one column, or else a check of the usual one.

    `whole_column` is called only when a piece's numbers leave a doubt.
    """

    def __init__(self, whole_column: Callable[[], Iterable[str]], reading: Reading) -> None:
        self._whole_column, self._reading = whole_column, reading
        self._is_excel: bool | None = None
        is_given = reading.given.get(DATE_ORIGIN.name) is not None
        self.given: str | None = reading.choose(DATE_ORIGIN) if is_given else None

    def check(self, meanings: Mapping[str, Meaning | None], place: Callable[[str], str]) -> None:
        """Record the origin that a piece was read by, or ask if another is as likely."""
        if self.given:
            return
        origin, next_year = None, date.today() + timedelta(days=366)
        for cell, meaning in meanings.items():
            if not (meaning and meaning.origin and meaning.dmy):
                continue
            origin = meaning.origin
            if origin == "excel":
                is_early = meaning.dmy.year < _ONLY_EXCEL_YEARS.start
                if is_early and not self._proves_excel(meanings):
                    raise self._ask(cell, place, DATE_ORIGIN.alternatives)
            # Seconds from 1960 come out ten years late, which shows only in recent dates.
            elif meaning.dmy > next_year >= _day(cell, "stata"):
                raise self._ask(cell, place, ("stata", "r"))
        if origin:
            self._reading.choose(DATE_ORIGIN, origin)

    def _proves_excel(self, piece: Iterable[str]) -> bool:
        if self._is_excel is None:
            self._is_excel = any(
                each and each.origin == "excel" and each.dmy and each.dmy.year in _ONLY_EXCEL_YEARS
                for each in map(interpret, chain(piece, self._whole_column()))
            )
        return self._is_excel

    def _ask(self, cell: str, place: Callable[[str], str], origins: Iterable[str]) -> Question:
        days = [
            f"{day_in_words(_day(cell, origin))} counted from {DATE_ORIGIN.alternatives[origin]}"
            for origin in origins
        ]
        return self._reading.ask(
            DATE_ORIGIN,
            f"{place(cell)}: the number {cell!r} could be {', or '.join(days)}. "
            "Choose the year that the numbers count from, or write dates as 2024-01-31.",
        )


def _day(cell: str, origin: str) -> date:
    meaning = interpret(cell, origin)
    return (meaning and meaning.dmy) or date.max
