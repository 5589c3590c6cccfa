"""The cells of a file of series, in whichever format it comes."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, islice

import numpy as np

from lexiwright.errors import InputError, LimitExceeded
from lexiwright.formats.files.archives import list_zip
from lexiwright.formats.files.decoding import read_line_pieces, split_lines
from lexiwright.formats.files.file import File
from lexiwright.formats.files.recognition import FileFormat, read_blocks, recognise
from lexiwright.formats.options import SEPARATOR
from lexiwright.formats.series.options import INNER_FILE
from lexiwright.formats.series.sheets import Kind, Sheet, classify, sheet_of
from lexiwright.formats.tables.cells import clean_cells
from lexiwright.formats.tables.delimited import (
    PREAMBLE,
    SEPARATOR_NAMES,
    SEPARATORS,
    given_separator,
)
from lexiwright.formats.tables.grids import Row, given_header_line, no_such_header
from lexiwright.formats.tables.splitting import split_rows
from lexiwright.formats.tables.workbooks import Rank, sheet_rows

_SAMPLE_LINES = 120
_SAMPLE_CELLS = 40
_SPACES = " "


def read_sheet(file: File) -> Sheet:
    """Read a file's cells from any given header line on, and assume nothing about their layout."""
    separator = ""
    match kind := recognise(file):
        case FileFormat.ZIP:
            return _read_archive(file)
        case FileFormat.WORKBOOK:
            rows = sheet_rows(file, _rank_sheet)
        case FileFormat.DELIMITED | FileFormat.TEXT | FileFormat.UNKNOWN:
            separator, rows = _delimited_rows(file)
        case _:
            return sheet_of(_record_rows(file, kind), file.reading)
    if header_line := given_header_line(file):
        rows = dropwhile(lambda row: row[0] < header_line, rows)
        if (first := next(rows, None)) is None or first[0] != header_line:
            raise no_such_header(file)
        rows = chain([first], rows)
    return sheet_of(rows, file.reading, separator)


def _read_archive(file: File) -> Sheet:
    """Offices pack the values with smaller files that describe them."""
    with list_zip(file) as members:
        if not members:
            raise InputError(f"{file.name}: the archive is empty. Download it again.")
        largest = max(members, key=lambda name: members[name].size)
        name = file.reading.choose(INNER_FILE, largest, members)
        file.reading.leave_out("file", "only one is read", (n for n in members if n != name))
        if recognise(members[name]) == FileFormat.ZIP:
            raise InputError(f"{file.name} holds another archive. Unpack it first.")
        return read_sheet(members[name])


def _rows_of_values(sample: list[Row]) -> int:
    """Count the rows that have a number beside another number, a date or a mark for none."""
    rows = [cells[:_SAMPLE_CELLS] + cells[_SAMPLE_CELLS:][-_SAMPLE_CELLS:] for _, cells in sample]
    encoded = clean_cells(list(chain.from_iterable(rows))).dictionary_encode()
    kinds = classify(encoded.dictionary)[encoded.indices.to_numpy()]
    row_numbers = np.repeat(np.arange(len(rows)), list(map(len, rows)) or 0)
    counts = np.bincount(row_numbers[(kinds >= Kind.DATE) | (kinds == Kind.NO_VALUE)])
    return int(np.count_nonzero(counts > 1))


def _rank_sheet(sample: list[Row]) -> Rank:
    count = _rows_of_values(sample)
    return count > len(sample) / 2, count


def _delimited_rows(file: File) -> tuple[str, Iterator[Row]]:
    pieces = map(split_lines, read_line_pieces(file))
    head: list[str] = []
    while len(head) < _SAMPLE_LINES and (piece := next(pieces, None)) is not None:
        head += piece
    if preamble := PREAMBLE.fullmatch(head[0]) if head else None:
        head[0] = "\n"
    # The quotes of lines above a given header play no part.
    skipped = min(max((given_header_line(file) or 0) - 1, 0), len(head))
    head[:skipped] = ["\n"] * skipped
    sample = head[skipped : skipped + _SAMPLE_LINES]
    hinted = preamble[1] if preamble else None
    separator = given_separator(file) or hinted or _likeliest_separator(file.name, sample)
    if separator == _SPACES:
        file.reading.note("Columns", "are set apart by spaces")
    else:
        file.reading.choose(SEPARATOR, SEPARATOR_NAMES.get(separator, separator))
    return separator, _split(file.name, chain([head], pieces), separator)


def _likeliest_separator(name: str, lines: list[str]) -> str:
    def rank(separator: str) -> int:
        sample: list[Row] = []
        try:
            for row in islice(_split(name, iter([lines]), separator), _SAMPLE_LINES):
                sample.append(row)
        except LimitExceeded:
            raise
        except InputError:
            pass  # The lines may end inside a quoted cell.
        return _rows_of_values(sample)

    text = "".join(lines)
    present = [mark for mark in SEPARATORS if mark in text] or [","]
    ranks = {mark: rank(mark) for mark in present}
    best = max(ranks, key=ranks.__getitem__)
    return _SPACES if not ranks[best] and rank(_SPACES) > 1 else best


def _split(name: str, pieces: Iterator[list[str]], separator: str) -> Iterator[Row]:
    if separator != _SPACES:
        return split_rows(name, pieces, separator)
    lines = enumerate(chain.from_iterable(pieces), 1)
    return ((number, _split_at_spaces(line)) for number, line in lines if line.strip())


def _split_at_spaces(line: str) -> list[str]:
    """A line of words has spaces within its cells, and an indented one has no first cell."""
    if re.match(r"\s*\d", line):
        return line.split()
    cells = re.split(r"\s{2,}", line.strip())
    return ["", *cells] if line.startswith("    ") else cells


def _record_rows(file: File, kind: FileFormat) -> Iterator[Row]:
    """The header is given again whenever a later record brings a new field."""
    names: dict[str, None] = {}
    for block in read_blocks(file, kind, []):
        if block.rejects:
            raise InputError(f"{block.rejects[0]}. Correct or remove it.")
        if not names.keys() >= set(block.columns):
            names |= dict.fromkeys(block.columns)
            yield 0, list(names)
        columns = [block.cells(name).to_pylist() for name in names]
        yield from zip(block.lines, map(list, zip(*columns, strict=True)), strict=False)
