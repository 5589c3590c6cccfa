"""CSV, TSV and their relatives."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from formats import limits
from formats.blocks import Block
from formats.errors import InputError, LimitExceeded
from formats.files import File
from formats.formulas import unguard
from formats.grids import SAMPLE_ROWS, Row, find_header, is_blank, read_grid, usual
from formats.text import read_lines

# The comma comes last because it also occurs in prose and in decimals.
_SEPARATORS = "\t;|,"
_ONE_COLUMN = "\x1f"
_SAMPLE_CHARACTERS = 200_000

csv.field_size_limit(limits.ROW_CHARACTERS)


def read_delimited(file: File, required: Sequence[str]) -> Iterator[Block]:
    lines = read_lines(file)
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line)
        if size > _SAMPLE_CHARACTERS and len(head) > 3:
            break
    if head and re.match(r"```\w*$", head[0]):
        head[0] = "\n"
    if head and (declared := re.match(r'"?sep=(.)"?\s*$', head[0])):
        separator, head[0] = declared[1], "\n"
    else:
        separator = _choose_separator(head, required)
    rows = _split_rows(file.name, chain(head, lines), separator)
    return read_grid(file.name, rows, required, separator=separator, restore=unguard)


def _choose_separator(head: list[str], required: Sequence[str]) -> str:
    """The one that reveals a header that we know or, failing that, cuts the rows evenly."""

    def rank(separator: str) -> tuple[int, int, float]:
        sample: list[Row] = []
        with suppress(InputError):  # The sample may end inside a quoted cell.
            sample.extend(islice(_split_rows("", head, separator), SAMPLE_ROWS))
        if not sample:
            return 0, 0, 0.0
        position, names = find_header(sample, required)
        widths = [len(cells) for _, cells in sample[position:]]
        if separator == _ONE_COLUMN:
            return *names, 0.6
        if widths[0] == 1:
            return 0, 0, 0.0
        return *names, widths.count(max(usual(widths), 2)) / len(widths) + bool(any(names))

    present = [separator for separator in _SEPARATORS if any(separator in line for line in head)]
    return max([*present, _ONE_COLUMN], key=rank)


def _split_rows(name: str, lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Non-blank rows. A stray quote spoils its own line at most, never the rows below it."""
    lines = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=True, strict=True
            ):
                if cells and (cells[0].strip() or not is_blank(cells)):
                    yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise LimitExceeded(
                    f"{name}, line {number}: a cell is longer than the limit of "
                    f"{limits.ROW_CHARACTERS:,} characters. Look for a quote that is not closed."
                ) from error
            if "end of data" in str(error) and separator != "\t":
                raise InputError(
                    f"{name}, line {number}: a quote opens and is never closed. "
                    "Close it or, if the file was cut off, save or download it again."
                ) from error
        yield number, _split_misquoted(taken[0].rstrip("\n"), separator)
        number += 1
        again.extendleft(reversed(taken[1:]))
        taken.clear()


def _split_misquoted(line: str, separator: str) -> list[str]:
    """Split a line whose quotes are part of its text, or have spaces after them."""
    end = re.escape(separator)
    cell = re.compile(rf'(?: *"((?:[^"]|"")*+)" *|([^{end}]*)){end}')
    return [quoted.replace('""', '"') or bare for quoted, bare in cell.findall(line + separator)]
