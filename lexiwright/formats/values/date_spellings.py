"""What one written date can mean. `dates` decides between the meanings."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from lexiwright.formats.values.missing import is_no_answer

# English, French, German, Spanish, Italian, Portuguese and Dutch, without accents.
_MONTH_NAMES = (
    "january janvier januar janner enero gennaio janeiro januari",
    "february fevrier februar febrero febbraio fevereiro februari",
    "march mars marz mrz marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december decembre dezember diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, 5, None)
    if name[:length] != "jui"  # June or July.
}
_FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|of|the|at|de|le|um"
    r"|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|(?:mon|diens|donners|frei|sams|sonn)tag"
    r"|mittwoch|uhr)\b|(?<=\d)(?:st|nd|rd|th|er)\b"
)
_CLOCK = re.compile(
    r"(?:(?<=\d)T|\s)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([AaPp])\.?[Mm]\b\.?)?"
    r"\s*(?:(?:GMT|UTC)?([-+]\d\d):?(\d\d)?|(Z|UTC?|GMT|[A-Z]{1,3}T)\b)?"
)
_ISO_MOMENT = re.compile(r"(?:19|20)\d\d-\d\d-\d\d[T ]\d\d:[\d:.]+(?:Z|[-+][\d:]+)?")
_DAY_NUMBER = re.compile(r"-?\d{1,5}(?:[.,]\d+)?")
# 21,915 is a day with its thousands set off, and no moment of the 22nd day.
_THOUSANDS = re.compile(r"(-?\d\d?)[,. ](\d{3})")
# By the alternatives of `DATE_ORIGIN`.
_DAY_ZERO = {
    "excel": datetime(1899, 12, 30),
    "stata": datetime(1960, 1, 1),
    "r": datetime(1970, 1, 1),
}
_UNIX_EPOCH = _DAY_ZERO["r"].replace(tzinfo=UTC)


class Meaning(NamedTuple):
    """A cell means a date in each order. `dmy` equals `mdy` where the order plays no part.

    Only a date that `is_short`, which is three pairs of digits, can have a `ymd`. A bare number
    that counts days or seconds names the `origin` from which it was taken to count.
    """

    dmy: date | None
    mdy: date | None
    time: str | None = None
    needs_order: bool = False
    is_short: bool = False
    ymd: date | None = None
    origin: str | None = None

    def in_order(self, order: str) -> date | None:
        """Give the day that is meant where the dates are written in this order."""
        if order != "ymd" or self.is_short:
            return getattr(self, order)
        return self.dmy if self.dmy == self.mdy else None


MISSING = Meaning(None, None)


def interpret(cell: str, origin: str | None = None) -> Meaning | None:
    """Give a cell's meanings, or None if it is no date. A longer period means its first day.

    Without an `origin`, five digits count Excel's days, and nine or more are Unix time.
    """
    if is_no_answer(cell):
        return MISSING
    if len(cell) > 80:
        return None
    try:
        if _ISO_MOMENT.fullmatch(cell):  # By far the commonest, and different in every row.
            moment = datetime.fromisoformat(cell)
            return Meaning(moment.date(), moment.date(), moment.timetz().isoformat("seconds"))
        if origin and (grouped := _THOUSANDS.fullmatch(cell)):
            return _from_days(grouped[1] + grouped[2], origin)
        if origin and _DAY_NUMBER.fullmatch(cell):
            return _from_days(cell, origin)
        if re.fullmatch(r"-?\d{5,}(?:[.,]\d+|T\d{6}Z?)?", cell):
            return _from_digits(cell, origin)
        if not (clock := _CLOCK.search(cell)):
            return _from_calendar(cell)
        day = _from_calendar(f"{cell[: clock.start()]} {cell[clock.end() :]}")
        return day and day._replace(time=_time_of_day(clock))
    except (ValueError, OverflowError):
        return None


def how_to_write(cell: str, spellings: str) -> str:
    """Advise on a cell that is no date, with the likely cause where it is a short bare number."""
    advice = f"Write it as {spellings}."
    if _DAY_NUMBER.fullmatch(cell):
        advice += (
            " If the column counts days, months or quarters, as Stata, SAS and R do, give it a "
            "date format there and export it again."
        )
    return advice


def _time_of_day(clock: re.Match[str]) -> str:
    hour, minute, second, half, offset, offset_minutes, zone = clock.groups()
    hours = int(hour) % 12 + 12 * (half in "Pp") if half else int(hour)
    written = time(hours, int(minute), int(second or 0)).isoformat()
    if offset:
        return f"{written}{offset}:{offset_minutes or '00'}"
    if zone in ("Z", "UT", "UTC", "GMT"):
        return written + "+00:00"
    # A name such as IST stands for several offsets.
    return f"{written} {zone}" if zone else written


def _from_digits(cell: str, origin: str | None) -> Meaning | None:
    """Compact ISO forms, or a count of days, seconds or milliseconds."""
    digits = re.split("[.,T]", cell)[0]
    if len(digits) == 5:
        return _from_days(cell, "excel")
    if len(digits) == 6:
        return _from_calendar(f"{digits[:4]}-{digits[4:]}")
    if len(digits) == 8:
        is_timed = "T" in cell
        return _from_moment(datetime.fromisoformat(cell if is_timed else digits), is_timed)
    if len(digits) == 14 and digits.isdigit():
        return _from_moment(datetime.strptime(digits, "%Y%m%d%H%M%S"), True)
    if len(digits) < 9:
        return None
    seconds = int(digits) // 1000 if len(digits) > 10 else int(digits)
    zero = _DAY_ZERO[origin] if origin == "stata" else _UNIX_EPOCH
    return _from_moment(zero + timedelta(seconds=seconds), seconds % 86_400 != 0, origin or "r")


def _from_days(cell: str, origin: str) -> Meaning | None:
    days = float(cell.replace(",", "."))
    moment = _DAY_ZERO[origin] + timedelta(seconds=round(days * 86_400))
    return _from_moment(moment, not days.is_integer(), origin)


def _from_moment(moment: datetime, is_timed: bool, origin: str | None = None) -> Meaning | None:
    day = _day(moment.year, moment.month, moment.day)
    time_of_day = moment.timetz().isoformat() if is_timed else None
    return Meaning(day, day, time_of_day, origin=origin) if day else None


@lru_cache(maxsize=2**16)
def _from_calendar(cell: str) -> Meaning | None:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", cell)).lower().strip()
    parts = re.findall(r"\d+|[^\W\d_]+", _FILLER.sub(" ", plain))
    numbers = [int(part) for part in parts if part.isdecimal()]
    month = next((_MONTHS[part] for part in parts if part in _MONTHS), 0)
    # One letter a part: Y a full year, n a shorter number, M a month's name, other words as is.
    shape = "".join(map(_shape, parts))
    match shape, numbers:
        case (("Ynn" | "Y年n月n日"), [year, month, day]):
            found = _day(year, month, day)
        case (("nnY" | "nnn"), [first, second, last]):
            year = _full_year(last)
            dmy, mdy = _day(year, second, first), _day(year, first, second)
            is_short = list(map(len, parts)) == [2, 2, 2]
            ymd = _day(_full_year(first), second, last) if is_short else None
            # With hyphens, as in 24-01-31, the year comes first too often to assume otherwise.
            needs_order = bool(re.fullmatch(r"\d\d-\d\d-\d\d", plain))
            return (
                Meaning(dmy, mdy, None, needs_order, is_short, ymd) if dmy or mdy or ymd else None
            )
        case (("nMY" | "MnY" | "nMn" | "Mnn"), [day, year]):
            found = _day(_full_year(year), month, day)
        case "YMn", [year, day]:
            found = _day(year, month, day)
        case (("MY" | "YM"), [year]):
            found = _day(year, month, 1)
        case "Mn", [year] if "-" in plain:  # A spreadsheet's Jan-24.
            found = _day(_full_year(year), month, 1)
        case "Yn", _ if re.fullmatch(r"\d+[.,]\d", plain):
            found = None  # 2020.1 is January, a first quarter, or October without its zero.
        case ("Yn" | "Ymn", [year, month]) | ("nY", [month, year]):
            found = _day(year, month, 1)
        case ("Yqn", [year, quarter]) | ("qnY", [quarter, year]):
            found = _day(year, quarter * 3 - 2, 1)
        case "Y", [year]:
            found = _day(year, 1, 1)
        case _:
            found = None
    return Meaning(found, found) if found else None


def _shape(part: str) -> str:
    if part.isdecimal():
        return {1: "n", 2: "n", 4: "Y"}.get(len(part), "?")
    if part in _MONTHS:
        return "M"
    return part if part in "qm年月日" else "?"


def _full_year(year: int) -> int:
    """Two digits mean the latest such year that is at most one year ahead."""
    latest = date.today().year + 1
    return year if year > 99 else latest - (latest - year) % 100


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if 1500 <= year <= 2200 else None
    except ValueError:
        return None
