"""The dates in files' names, by the user's pattern or as they are usually written."""

import re
from collections.abc import Callable, Collection
from datetime import date, datetime
from pathlib import PurePosixPath

from lexiwright.formats.documents.options import ODD_DATES
from lexiwright.formats.files.archives import date_in_name, years_in_names
from lexiwright.formats.options import DATE_PATTERN
from lexiwright.formats.reading import Reading
from lexiwright.formats.values.date_spellings import interpret
from lexiwright.wording import counted

NO_PATTERN = "none"
_MONTH_NAME = r"[^\W\d_]{3,9}"
_PARTS = {"Y": r"\d{4}", "y": r"\d\d", "m": r"\d\d?", "d": r"\d\d?"}
_SHORT_PATTERNS = ("%y%m%d", "%d%m%y", "%m%d%y")
_SIX_DIGITS = re.compile(r"(?<!\d)\d{6}(?!\d)")
_YEAR_FOLDER = re.compile(r"(?:^|/)((?:19|20)\d\d)(?=/)")
# So many days would not all be 12 or less, so they are months.
_ENOUGH_MONTHS = 12


def pattern_reader(pattern: str, reading: Reading) -> Callable[[str], str]:
    """Make the function that finds a date of this pattern in a text, or gives ""."""
    pieces = re.split("%(.?)", pattern)
    codes = pieces[1::2]
    parts = "".join(sorted(code.lower().replace("b", "m") for code in codes))
    if parts not in ("y", "my", "dmy") or not set(codes) <= set("YymdbB"):
        raise reading.ask(
            DATE_PATTERN,
            f"{reading.file}: {pattern[:40]!r} is no date pattern. Write the year as %Y or %y, "
            "the month as %m or %b and the day as %d, each once.",
        )
    spelling = re.escape(pieces[0])
    for code, after in zip(codes, pieces[2::2], strict=True):
        digits = _PARTS.get(code, _MONTH_NAME)
        # Numbers that touch need all their digits to be told apart.
        if re.search(f"%[Yymd]%{code}|%{code}%[Yymd]", pattern):
            digits = digits.removesuffix("?")
        spelling += f"(?P<{code}>{digits}){re.escape(after)}"
    search = re.compile(rf"(?<!\d){spelling}(?!\d)", re.IGNORECASE)

    def read(text: str) -> str:
        for match in search.finditer(text):
            found = match.groupdict()
            year = found.get("Y") or found["y"]
            month = found.get("m") or found.get("b") or found.get("B") or "1"
            meaning = interpret(f"{found.get('d', '1')} {month} {year}")
            if meaning and meaning.dmy:
                return meaning.dmy.isoformat()
        return ""

    return read


def dates_of_names(paths: Collection[str], reading: Reading) -> dict[str, str]:
    """Give the date that each path holds, as text, and ask where they cannot be meant."""
    if pattern := reading.choose(DATE_PATTERN):
        return _by_pattern(paths, pattern, reading)
    years = years_in_names(paths)
    written = {path: date_in_name(path) or years.get(path, "") for path in paths}
    if pattern := _short_pattern(written, reading):
        reading.choose(DATE_PATTERN, pattern)
        found = _by_pattern(paths, pattern, reading)
        return {path: found[path] or written[path] for path in paths}
    strays = [path for path in paths if _is_against_folder(path, written[path])]
    if strays and not reading.choose(ODD_DATES):
        raise reading.ask(
            ODD_DATES,
            f"{_place(strays[0], reading)}: its name gives the date {written[strays[0]]!r}, which "
            f"is not in its folder's year ({len(strays):,} of {counted(len(paths), 'file')}). "
            "If the names are misread, give their date pattern.",
        )
    _note_unused_years(written, reading)
    return written


def _note_unused_years(written: dict[str, str], reading: Reading) -> None:
    """One stray file keeps the years of all the others from counting, which nobody would guess."""
    undated = [path for path, found in written.items() if not found]
    yearless = [path for path in undated if not years_in_names([path])]
    if yearless and 2 * (len(undated) - len(yearless)) > len(written):
        reading.note(
            "Years in the names",
            f"not taken as dates, because {yearless[0]} has none. If they are dates, give the "
            "date pattern %Y",
        )


def _by_pattern(paths: Collection[str], pattern: str, reading: Reading) -> dict[str, str]:
    if pattern == NO_PATTERN:
        return dict.fromkeys(paths, "")
    read = pattern_reader(pattern, reading)
    found = {path: read(PurePosixPath(path).name) or read(path) for path in paths}
    if not any(found.values()):
        raise reading.ask(
            DATE_PATTERN,
            f"{reading.file}: no name has a date like {pattern[:40]!r}. "
            f"The first is {next(iter(paths))!r}.",
        )
    return found


def _short_pattern(written: dict[str, str], reading: Reading) -> str:
    """Six digits such as 200409 are a year and a month, or a whole date with a short year."""
    short = {
        path: match[0]
        for path, found in written.items()
        if (match := _SIX_DIGITS.search(name := PurePosixPath(path).name))
        and (found == match[0] or not date_in_name(name))
    }
    if 2 * len(short) <= len(written):
        return ""
    fitting = [each for each in _SHORT_PATTERNS if all(_day(s, each) for s in short.values())]
    filed = {path: digits for path, digits in short.items() if _YEAR_FOLDER.search(path)}

    def suits_folders(pattern: str) -> bool:
        days = {path: _day(digits, pattern) for path, digits in filed.items()}
        return bool(days) and all(
            day and not _is_against_folder(path, day.isoformat()) for path, day in days.items()
        )

    months = [_day(digits, "%Y%m") for digits in set(short.values())]
    are_months = all(month and 1900 <= month.year <= date.today().year + 1 for month in months)
    if are_months and (suits_folders("%Y%m") or len(months) >= _ENOUGH_MONTHS):
        return ""
    if len(suiting := list(filter(suits_folders, fitting))) == 1:
        return suiting[0]
    if not fitting:
        return ""
    path, digits = next(iter(short.items()))
    meanings = [f"{_day(digits, each)} ({each})" for each in fitting]
    meanings += [f"{_day(digits, '%Y%m'):%B %Y} (%Y%m)"] if are_months else []
    raise reading.ask(
        DATE_PATTERN,
        f"{_place(path, reading)}: {digits!r} could be {' or '.join(meanings)}, or no date "
        f"({NO_PATTERN}).",
        suggested=fitting[0],
    )


def _day(digits: str, pattern: str) -> date | None:
    try:
        return datetime.strptime(digits, pattern).date()
    except ValueError:
        return None


def _is_against_folder(path: str, written: str) -> bool:
    years, meaning = _YEAR_FOLDER.findall(path), interpret(written)
    day = meaning and (meaning.dmy or meaning.mdy)
    return bool(years and day and str(day.year) not in years)


def _place(path: str, reading: Reading) -> str:
    return path if path == reading.file else f"{reading.file}/{path}"
