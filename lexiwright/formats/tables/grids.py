"""Find the table in a grid of cells (a delimited file or a worksheet), below any title rows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexiwright.errors import Reject
from lexiwright.formats import limits
from lexiwright.formats.files.file import File
from lexiwright.formats.options import HEADER_LINE
from lexiwright.formats.output.formulas import unguard
from lexiwright.formats.reading import Question
from lexiwright.formats.tables.blocks import BLOCK_BYTES, BLOCK_ROWS, Block
from lexiwright.formats.tables.cells import clean_cells
from lexiwright.formats.tables.columns import is_known, match_columns, name_columns
from lexiwright.wording import counted

# A line number and its cells.
Row = tuple[int, list[str]]
_LINE, _CELLS = itemgetter(0), itemgetter(1)

SAMPLE_ROWS = 60
_LONGEST_NAME = 1_000
_VALUE = re.compile(r"\s*(?!(?:19|20)\d\d\s*$)[-+−]?\d[-\d.,/: ]*(?:[eE][-+]?\d+)?\s*")
_FOOTNOTE = re.compile(r"(?:sources?|notes?)\s*:\s|©", re.IGNORECASE)
# Mechanical Turk names these two in the header but writes no cells for them.
_OMITTED = ("", "Approve", "Reject")
# So few rows are packed while they are still in the processor's cache, and are gone before the
# garbage collector looks at them.
_PART_ROWS, _PART_BYTES = 250, 200_000


class _Part(NamedTuple):
    """These rows' cells lie one after another in one array."""

    lines: list[int]
    cells: pa.Array
    rejects: list[Reject]


def is_blank(cells: list[str]) -> bool:
    """Tell whether a row holds nothing but spaces."""
    return not any(map(str.strip, cells))


def usual(counts: Iterable[int]) -> int:
    """Find the commonest count or, of equally common ones, the largest."""
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)


def check_columns(name: str, count: int) -> None:
    """Refuse a table with more columns than a spreadsheet has."""
    limits.check(name, count, limits.TABLE_COLUMNS, "columns", "Remove those that are not needed.")


def find_header(sample: Sequence[Row], required: Sequence[str]) -> tuple[int, tuple[int, int]]:
    """Find the header among non-blank rows, with its counts of required and known names.

    A lexicon may well list the word "term", so a later row is considered only where the rows
    above it look like a title.
    """
    filled = [sum(map(bool, map(str.strip, cells))) for _, cells in sample]
    width = usual(filled)
    ranks = {}
    for position, (line, cells) in enumerate(sample):
        names = [cell for cell in cells if len(cell) < _LONGEST_NAME]
        found, known = len(match_columns(names, required)), sum(map(is_known, names))
        widest_above = max(filled[:position], default=0)
        set_off = bool(known) and line > sample[position - 1][0] + 1
        if not position:
            possible = filled[0] > 1 or width == 1 or len(cells) > 1
        elif filled[position] == 1:
            titled = all(" " in above[0].strip() for _, above in sample[:position])
            # In a list, "value" under "bull market" is one more entry.
            stands_out = set_off or not cells[0].islower() or cells[0] in required
            is_name = bool(found if required else known) and stands_out
            possible = width == 1 and titled and position <= 3 and is_name
        else:
            # "value,positive" after a gap is one more entry.
            over_values = any(has_values(below) for _, below in sample[position + 1 :][:1])
            set_off &= bool(found) or known > 1 or over_values
            possible = filled[position] > widest_above or set_off or found > 1
            possible &= widest_above == 1 or not has_values(cells)
        if possible:
            # An index column has no name, so a header may be one cell short.
            is_full = filled[position] + (not cells[0]) >= width
            ranks[position] = (found, known, is_full)
    best = max(ranks, key=ranks.__getitem__, default=0)
    return best, ranks.get(best, (0, 0, False))[:2]


class Grid:
    """A grid finds its columns in a file's first rows, and reads the rows under them."""

    def __init__(
        self, file: File, sample: Sequence[Row], required: Sequence[str], separator: str = ""
    ) -> None:
        self.name, self.separator, self._reading = file.name, separator, file.reading
        position, (found, known) = find_header(sample, required)
        if (given := given_header_line(file)) is not None:
            position = 0
        line, cells = sample[position]
        check_columns(file.name, len(cells))
        header = (unguard(clean_cells(cells)) if separator else clean_cells(cells)).to_pylist()
        if given is not None:
            self.has_header = given > 0
        elif len(required) == 1 and not any(header[1:]):  # A plain list.
            self.has_header = bool(found)
        else:
            self.has_header = bool(found or known) or not has_values(header)
        if given and line != given:
            raise no_such_header(file)
        file.reading.choose(HEADER_LINE, line if self.has_header else 0)
        above = range(1, given) if given else [number for number, _ in sample[:position]]
        file.reading.leave_out("line", "above the table", above)
        self._first_line = line + self.has_header
        self.columns = name_columns(header if self.has_header else [""] * len(header))
        self._places = {column: place for place, column in enumerate(self.columns)}
        self._least_cells = len(header)
        while self._least_cells > 1 and header[self._least_cells - 1] in _OMITTED:
            self._least_cells -= 1

    def read(self, rows: Iterable[Row]) -> Iterator[Block]:
        """Gather the rows under the header into blocks, without the closing footnotes."""
        rows = dropwhile(lambda row: row[0] < self._first_line, rows)
        parts: list[_Part] = []
        run: list[Row] = []
        size = count = 0
        while following := self._fill(run, rows):
            parts.append(self._part(run))
            size, count = size + parts[-1].cells.nbytes, count + len(run)
            if size >= BLOCK_BYTES or count >= BLOCK_ROWS:
                yield self._block(parts)
                parts, size, count = [], 0, 0
            run = [following]
        notes = []
        while run and self._is_footnote(run[-1][1]):
            notes.append(run.pop()[0])
        self._reading.leave_out("line", "a note under the table", reversed(notes))
        yield self._block([*parts, self._part(run)])

    def _fill(self, run: list[Row], rows: Iterator[Row]) -> Row | None:
        """Add a part's worth of rows to the run. Return the next row, or None at the end."""
        size = sum(len(cell) for _, cells in run for cell in cells)
        for row in rows:
            if (size >= _PART_BYTES or len(run) >= _PART_ROWS) and not self._is_footnote(row[1]):
                return row
            run.append(row)
            size += len("".join(row[1]))
        return None

    def _part(self, run: list[Row]) -> _Part:
        width = len(self.columns)
        rejects = []
        if set(map(len, map(_CELLS, run))) != {width}:
            rejects = [self._reject(row) for row in run if not self._fits(row[1])]
            run = [
                (line, (cells + [""] * width)[:width]) for line, cells in run if self._fits(cells)
            ]
        cells = pa.array(list(chain.from_iterable(map(_CELLS, run))), pa.string())
        return _Part(list(map(_LINE, run)), cells, rejects)

    def _fits(self, cells: list[str]) -> bool:
        return len(cells) >= self._least_cells and is_blank(cells[len(self.columns) :])

    def _reject(self, row: Row) -> Reject:
        line, cells = row
        reason = (
            f"the row has {counted(len(cells), 'cell')} where the table has {len(self.columns)}"
        )
        return Reject(self.name, line, reason, (self.separator or ",").join(cells))

    def _block(self, parts: list[_Part]) -> Block:
        cells = pa.concat_arrays([part.cells for part in parts])

        def values(column: str) -> pa.Array:
            return cells.take(np.arange(self._places[column], len(cells), len(self.columns)))

        lines = [line for part in parts for line in part.lines]
        rejects = [reject for part in parts for reject in part.rejects]
        return Block(self.columns, lines, values, rejects, self.separator, self.has_header)

    def _is_footnote(self, cells: list[str]) -> bool:
        is_note = len(self.columns) > 1 and _FOOTNOTE.match(cells[0])
        return bool(is_note or cells[0] == "```") and is_blank(cells[1:])


def given_header_line(file: File) -> int | None:
    """Return the line that the user says the header is on: 0 for none, None if they did not say."""
    line = file.reading.choose(HEADER_LINE)
    if line is not None and not 0 <= line <= limits.TABLE_ROWS:
        raise no_such_header(file)
    return line


def no_such_header(file: File) -> Question:
    """Make the question for a given header line on which there is nothing."""
    line = file.reading.given[HEADER_LINE.name]
    return file.reading.ask(HEADER_LINE, f"{file.name}: there is no header on line {line}.")


def read_grid(file: File, rows: Iterator[Row], required: Sequence[str]) -> Iterator[Block]:
    """Stream the table that lies in these non-blank rows."""
    given = given_header_line(file)
    rows = dropwhile(lambda row: row[0] < (given or 0), rows)
    if sample := list(islice(rows, SAMPLE_ROWS)):
        yield from Grid(file, sample, required).read(chain(sample, rows))
    elif given:
        raise no_such_header(file)


def has_values(cells: list[str]) -> bool:
    """Tell whether a row holds numbers or dates. Years do not count, as they head columns."""
    return any(map(_VALUE.fullmatch, cells))
