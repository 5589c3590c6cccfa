"""The tables in a sheet whose dates run down: each a run of dated rows under its own heading."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from lexiwright.errors import InputError
from lexiwright.formats.options import HEADER_LINE
from lexiwright.formats.reading import Reading
from lexiwright.formats.series.date_columns import DateColumns, by_value, role_of
from lexiwright.formats.series.headers import column_names, header_row
from lexiwright.formats.series.marks import TRUTHS
from lexiwright.formats.series.period_spellings import is_date, is_part_of_year
from lexiwright.formats.series.sheets import Kind, Sheet
from lexiwright.formats.values.date_spellings import how_to_write

_MOST_HEADING_ROWS = 100
_MOST_BLOCKS = 2_000
_CUT_DATE = re.compile(r"\d[-\d.,:;/ \tTQM]{5,}")
_SUMMARY = re.compile(
    r"(?i)(?:grand )?(?:totals?|sum|summe|average|avg|mean|median|(?:min|max)(?:imum)?|count"
    r"|sd|std|st(?:d|andard)?\.? ?dev\w*)\b.{0,30}"
)


@dataclass
class DatedBlock:
    """`body` has a row for each of the `written` dates, which stand in the `date_columns`."""

    body: Sheet
    written: pd.Series
    date_columns: list[int]
    headers: list[str]
    names: list[str]
    notes: list[str] = field(default_factory=list)
    """The other lines of its heading."""

    def followed_by(self, other: "DatedBlock") -> "DatedBlock":
        """Join the rows of a block that continues this one."""
        joined: dict[str, Any] = {
            name: np.concatenate([getattr(self.body, name), getattr(other.body, name)])
            for name in ("codes", "lines", "widths")
        }
        written = pd.concat([self.written, other.written], ignore_index=True)
        return replace(self, body=replace(self.body, **joined), written=written)


def value_columns(body: Sheet, dates: list[int]) -> np.ndarray:
    """Find the columns, other than those of the dates, in which numbers outweigh words."""
    kinds = body.kinds
    numbers = np.count_nonzero(kinds >= Kind.NUMBER, axis=0)
    words = np.count_nonzero(kinds > Kind.NO_VALUE, axis=0) - numbers
    is_values = (numbers > 0) & (numbers >= words)
    for column in np.flatnonzero((numbers == 0) & (words > 0)):
        distinct = body.written(np.unique(body.codes[:, column]))
        is_values[column] = distinct.str.lower().isin([*TRUTHS, "", "na"]).all()
    is_values[dates] = False
    return np.flatnonzero(is_values)


def split_blocks(sheet: Sheet, dates: DateColumns, reading: Reading) -> list[DatedBlock]:
    """Cut a sheet at its headings. A row of numbers that has no date is never dropped unsaid."""
    written = dates.written(sheet)
    dated = by_value(written, is_date).to_numpy(bool).copy()
    own = [dates.column, *dates.parts]
    if reading.given.get(HEADER_LINE.name) and not sheet.is_turned:
        dated[0] = False
    values = value_columns(sheet.part(dated), own)
    if not len(values):
        raise InputError(f"{reading.file}: no column beside the dates holds numbers. Add one.")
    # A date among the titles has nothing beside it, and the header is still to come.
    start = int((dated & (sheet.kinds[:, values] >= Kind.NUMBER).any(axis=1)).argmax())
    is_words = sheet.codes[:start, values].any(axis=1)
    dated[: np.flatnonzero(is_words & ~dated[:start]).max(initial=0)] = False
    edges = [0, *(np.flatnonzero(np.diff(dated)) + 1), len(sheet)]
    runs = [slice(first, end) for first, end in pairwise(edges)]
    if len(runs) > 2 * _MOST_BLOCKS and not sheet.is_turned:
        raise InputError(
            f"{reading.file}, line {sheet.lines[runs[2].start]}: this and over {_MOST_BLOCKS:,} "
            "other lines break up the dates. Remove them."
        )
    cutter = _Cutter(sheet, written, own, values, reading)
    if sheet.is_turned:
        return [cutter.whole(dated)]
    blocks: list[DatedBlock] = []
    gap = slice(0)
    for run in runs:
        if dated[run.start]:
            blocks.append(cutter.block(gap, run, blocks[-1] if blocks else None))
            gap = slice(0)
        else:
            gap = run
    cutter.check_notes(gap, is_last=True)
    reading.leave_out("line", "a note under the table", sheet.lines[gap])
    return blocks


@dataclass
class _Cutter:
    sheet: Sheet
    written: pd.Series
    dates: list[int]
    values: np.ndarray
    reading: Reading
    width: int = 0

    def block(self, gap: slice, run: slice, above: DatedBlock | None) -> DatedBlock:
        """Make the block of a run of dated rows, with the undated rows before it."""
        heading, body = self.sheet.part(gap), self.sheet.part(run)
        written = self.written[run].reset_index(drop=True)
        has_words = np.isin(heading.kinds[:, self.values], [Kind.TEXT, Kind.PART_OF_YEAR]).any()
        if above and not has_words and above.headers not in map(heading.row, range(len(heading))):
            self.check_notes(gap)
            self.reading.leave_out("line", "words between the rows", heading.lines)
            notes = self._notes(heading, None) if written.isin(above.written).any() else []
            self._check_widths(body, self.width)
            return replace(above, body=body, written=written, notes=notes)
        heading = heading.part(slice(-_MOST_HEADING_ROWS, None))
        values = value_columns(body, self.dates)
        values = values if len(values) else self.values
        row = header_row(heading, self.dates[0], values)
        if above is None:
            row = self._chosen_header(heading, row)
        self._check_heading(gap, heading, row)
        others = [
            line for line in self.sheet.lines[gap] if row is None or line != heading.lines[row]
        ]
        self.reading.leave_out("line", "a title or description", others)
        headers, names = column_names(heading, row, values)
        self.width = int(np.median(body.widths) if row is None else heading.widths.max())
        self._check_widths(body, self.width)
        notes = self._notes(heading, row)
        return DatedBlock(body, written, self.dates, headers, names, notes)

    def whole(self, dated: np.ndarray) -> DatedBlock:
        """Make the one block of a turned sheet, in which flags and totals stand among the dates."""
        first = int(dated.argmax())
        heading = self.sheet.part(slice(first))
        has_numbers = (self.sheet.kinds[:, self.values] >= Kind.NUMBER).any(axis=1)
        others = np.flatnonzero(~dated & has_numbers)
        for other in others:
            if self.written[other][:1].isdigit() or (other > first and not self.written[other]):
                raise self._undated(int(other))
        self.reading.leave_out("column", "has no date", self.written[others[others > first]])
        row = header_row(heading, self.dates[0], self.values)
        headers, names = column_names(heading, row, self.values)
        written = self.written[dated].reset_index(drop=True)
        return DatedBlock(self.sheet.part(dated), written, self.dates, headers, names)

    def check_notes(self, gap: slice, *, is_last: bool = False) -> None:
        """Refuse rows that have values, or that begin like a date which was cut off or mistyped."""
        kinds = self.sheet.part(gap).kinds[:, self.values]
        for row, own in enumerate(kinds, gap.start or 0):
            label = self.written[row]
            is_summary = is_last and any(map(_SUMMARY.fullmatch, self.sheet.row(row)[:2]))
            if (own >= Kind.NUMBER).any() and not is_summary:
                raise self._undated(row)
            if _CUT_DATE.fullmatch(label):
                raise self._undated(row)

    def _chosen_header(self, heading: Sheet, row: int | None) -> int | None:
        line = self.reading.choose(HEADER_LINE, 0 if row is None else int(heading.lines[row]))
        if self.reading.given.get(HEADER_LINE.name) is None:
            return row
        return 0 if line and len(heading) else None

    def _check_heading(self, gap: slice, heading: Sheet, header: int | None) -> None:
        """Descriptions have numbers too, such as the count of decimals, but under a label."""
        is_plain = header is not None and bool(role_of(heading.row(header)[self.dates[0]]))
        for row, kinds in enumerate(heading.kinds[:, self.values]):
            position = gap.stop - len(heading) + row
            label = self.written[position]
            is_under_header = header is not None and row > header and not label.endswith(":")
            is_under_header = is_under_header and not self._holds_codes(position, gap.stop)
            is_before_header = gap.start and header is not None and row < header
            could_be_data = label[:1].isdigit() and not is_before_header
            if (kinds >= Kind.NUMBER).any() and (could_be_data or (is_plain and is_under_header)):
                raise self._undated(position)
            if gap.start and row == header and _CUT_DATE.match(label):
                raise self._undated(position)
            if is_before_header and not row and (kinds >= Kind.NUMBER).all():
                raise self._undated(position)

    def _holds_codes(self, row: int, first: int) -> bool:
        """A word and single digits, above values that are not, say how to treat each column."""
        label = self.written[row]
        if not re.fullmatch(r"[^\W\d]\D*", label) or is_part_of_year(label):
            return False
        own, below = (self.sheet.written(self.sheet.codes[at, self.values]) for at in (row, first))
        return bool(own.str.fullmatch(r"\d?").all() and below.str.contains(r"\d[.,]\d").any())

    def _check_widths(self, body: Sheet, width: int) -> None:
        """A cell too many, as from an unquoted decimal comma, has moved the others."""
        if (beyond := body.codes[:, width:].any(axis=1)).any():
            row = int(beyond.argmax())
            raise InputError(
                f"{self.reading.file}, line {body.lines[row]}: the row has {body.widths[row]} "
                f"cells where the table has {width}. Correct or remove it."
            )
        if len(short := body.lines[body.widths <= self.values[self.values < width].max(initial=0)]):
            said = f"{len(short):,}, from line {short[0]}. Their absent cells have no value"
            self.reading.note("Short rows", said)

    def _notes(self, heading: Sheet, header: int | None) -> list[str]:
        rows = (heading.row(row) for row in range(len(heading)) if row != header)
        return [" ".join(" ".join(cells).split()) for cells in rows]

    def _undated(self, row: int) -> InputError:
        place = f"{self.reading.file}, line {self.sheet.line_of(row, self.dates[0])}"
        if self.sheet.is_turned:
            place += f", column {self.sheet.lines[row]}"
        if label := self.written[row]:
            advice = how_to_write(
                label, "2020-03-31, 2020-03 or 2020-Q1, or remove it with its values"
            )
            return InputError(f"{place}: {label[:80]!r} is not a date. {advice}")
        return InputError(f"{place}: there is no date. Add it, or remove the values.")
