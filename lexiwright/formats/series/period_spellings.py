"""The ways in which statistical offices write periods, beyond ordinary dates."""

import re
from datetime import date
from functools import lru_cache

from lexiwright.formats.values.date_spellings import MISSING, interpret

YEAR = r"(?:1[5-9]|2[01])\d\d"
ISO_DAY = rf"{YEAR}-[01]\d-[0-3]\d"
_ISO_DAY = re.compile(ISO_DAY)
_FOOTNOTE_MARK = re.compile(r"(?:\s*(?:[*†¹²³]+|\(\w{1,2}\)|\[[\w ]{1,9}\])|\s+(?:\d\)|[pre]))+$")
_ORDINAL = r"(?:\.|st|nd|rd|th|er|e|ème|º)? ?"
_QUARTER_WORD = r"(?:[qtk]|qtr|quarter|quartal|kwartaal|trim|trimestre|vj)\.?"
_HALF_WORD = r"(?:[hs]|half|halbjahr|semester|semestre)"
_QUARTER = re.compile(rf"{_QUARTER_WORD} ?0?([1-4])|([1-4]){_ORDINAL}{_QUARTER_WORD}")
_HALF = re.compile(rf"{_HALF_WORD} ?0?([12])|([12]){_ORDINAL}{_HALF_WORD}")
_MONTH = re.compile(r"mm?(\d\d)(?:d(\d\d))?")
# The Bureau of Labor Statistics numbers a year's average after its last period.
_WHOLE_YEAR = re.compile(
    r"m13|q05|s03|a01|annual(?: av\w+\.?)?|year|jahr|année|total|av(?:g|erage)"
)
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4}
_WITH_YEAR = re.compile(rf"({YEAR})[-:/ ]*(\D.*|\d\D+)|(.*\D|.*\d(?=[-/ ]))[-/ ]*({YEAR})")
_WEEK = re.compile(rf"({YEAR})-?W(\d\d)")
_KINDS = {
    "years": re.compile(YEAR),
    "halves": re.compile(rf"{YEAR}-H[12]"),
    "quarters": re.compile(rf"{YEAR}-Q[1-4]"),
}


@lru_cache(maxsize=2**16)
def respell(cell: str) -> str:
    """Write a year as 2020, a half as 2020-H1 and a quarter as 2020-Q1, without footnote marks.

    Whatever else is a date comes back in a spelling that ordinary dates have.
    """
    if _ISO_DAY.fullmatch(cell):
        return cell
    cell = _FOOTNOTE_MARK.sub("", cell) if len(cell) < 80 else cell
    if re.fullmatch(rf"{YEAR}\.0", cell):  # As statistics programs save whole numbers.
        return cell[:4]
    if week := _WEEK.fullmatch(cell):
        try:
            return date.fromisocalendar(int(week[1]), int(week[2]), 1).isoformat()
        except ValueError:
            return cell
    if len(cell) > 40 or not (match := _WITH_YEAR.fullmatch(cell.lower())):
        return cell
    year, rest = match[1] or match[4], (match[2] or match[3]).strip("-/ ")
    if quarter := _QUARTER.fullmatch(rest):
        return f"{year}-Q{quarter[1] or quarter[2]}"
    if rest in _ROMAN:
        return f"{year}-Q{_ROMAN[rest]}"
    if half := _HALF.fullmatch(rest):
        return f"{year}-H{half[1] or half[2]}"
    if _WHOLE_YEAR.fullmatch(rest):
        return year
    if month := _MONTH.fullmatch(rest):
        return "-".join(filter(None, (year, *month.groups())))
    return cell


def as_ordinary_date(spelled: str) -> str:
    """Write a respelled period as an ordinary date. Only half-years need a change."""
    return spelled.replace("-H1", "-01").replace("-H2", "-07")


def length_of(spelled: str) -> str:
    """Tell which of the alternatives of `PERIODS` a respelled period belongs to."""
    if len(spelled) > len("2020-Q1"):
        return "shortest"
    return next((name for name, shape in _KINDS.items() if shape.fullmatch(spelled)), "shortest")


def is_date(cell: str) -> bool:
    """Tell whether a cell names a day or a longer period, with its year."""
    if _ISO_DAY.fullmatch(cell):  # One that no calendar has is refused when it is read.
        return True
    return interpret(as_ordinary_date(respell(cell))) not in (None, MISSING)


def with_year(part: str, year: str) -> str:
    """Join a part of a year, such as `March (p)` or `Q1`, to its year."""
    return f"{_FOOTNOTE_MARK.sub('', part)} {year}"


def is_part_of_year(cell: str) -> bool:
    """Tell whether a cell names a month, a quarter or a day in words, but not its year."""
    if len(cell) > 30 or not re.search(r"[^\W\d]", cell) or re.fullmatch(r"[Mm]\d?", cell):
        return False  # M1 and M2 are money.
    # Ordinary dates pass over words such as "of", which must not count as the whole year.
    spelled = respell(with_year(cell, "2000"))
    late = interpret(as_ordinary_date(spelled))
    is_filler = spelled != "2000" and interpret(f"{cell} 2000-02") is not None
    return late is not None and not is_filler
