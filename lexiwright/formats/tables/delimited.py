"""CSV, TSV and their relatives."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from lexiwright.errors import InputError, LimitExceeded
from lexiwright.formats import limits
from lexiwright.formats.files.decoding import read_line_pieces, split_lines
from lexiwright.formats.files.file import File
from lexiwright.formats.options import SEPARATOR
from lexiwright.formats.tables.blocks import Block
from lexiwright.formats.tables.grids import (
    SAMPLE_ROWS,
    Grid,
    Row,
    find_header,
    given_header_line,
    no_such_header,
    usual,
)
from lexiwright.formats.tables.splitting import split_rows

# The comma comes last because it also occurs in prose and in decimals.
SEPARATORS = "\t;|,"
_ONE_COLUMN = "\x1f"
_SAMPLE_BYTES = 200_000
SEPARATOR_NAMES = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", _ONE_COLUMN: "none"}
# A code fence from a chat, or Excel's hint at the separator.
PREAMBLE = re.compile(r'(?:```\w*|"?sep=([\t;|,:^~])"?[,;\t ]*)\n')


def read_delimited(file: File, required: Sequence[str]) -> Iterator[Block]:
    """Stream the table in a text file, whichever separator it has."""
    pieces = map(split_lines, read_line_pieces(file))
    opening = next(pieces, [])
    preamble = PREAMBLE.fullmatch(opening[0]) if opening else None
    if preamble:
        opening[0] = "\n"
    # Lines above a given header are never split, so their quotes and separators play no part.
    header_line = given_header_line(file)
    skipped = max((header_line or 0) - 1, 0)
    head = _take_head(chain([opening], pieces), skipped)
    hinted = preamble[1] if preamble else None
    separator = given_separator(file) or hinted or _choose_separator(file.name, head, required)
    file.reading.choose(SEPARATOR, SEPARATOR_NAMES.get(separator, separator))
    # Where the sample is empty, the file is too or its first quote is never closed.
    sample = _sample(file.name, head, separator)
    if sample := sample or list(islice(split_rows(file.name, [head], separator), 1)):
        sample = [(skipped + line, cells) for line, cells in sample]
        rows = split_rows(file.name, chain([head], pieces), separator, skipped + 1)
        yield from Grid(file, sample, required, separator).read(rows)
    elif header_line:
        raise no_such_header(file)


def _take_head(pieces: Iterator[list[str]], skipped: int) -> list[str]:
    head: list[str] = []
    for piece in pieces:
        head += piece[skipped:]
        skipped = max(skipped - len(piece), 0)
        if sum(map(len, head)) > _SAMPLE_BYTES and len(head) > 3:
            break
    return head


def given_separator(file: File) -> str:
    """Give the separator that the user chose, or "" if they chose none."""
    given = file.reading.choose(SEPARATOR) or ""
    separator = next((mark for mark, name in SEPARATOR_NAMES.items() if name == given), given)
    if len(separator) > 1 or separator in ('"', " ", "\n", "\r", "\0"):
        raise file.reading.ask(SEPARATOR, f"{file.name}: {given[:40]!r} cannot be a separator.")
    return separator


def _sample(name: str, lines: list[str], separator: str) -> list[Row]:
    sample: list[Row] = []
    size = 0
    try:
        for line, cells in islice(split_rows(name, [lines], separator), SAMPLE_ROWS):
            sample.append((line, cells[: limits.TABLE_COLUMNS + 1]))
            size += sum(map(len, cells))
            if size > _SAMPLE_BYTES and len(sample) > 10:
                break
    except LimitExceeded:
        raise
    except InputError:
        pass  # The lines may end inside a quoted cell.
    return sample


def _choose_separator(name: str, lines: list[str], required: Sequence[str]) -> str:
    """The one that reveals a header that we know or, failing that, cuts the rows evenly."""

    def rank(separator: str) -> tuple[int, int, float]:
        if not (sample := _sample(name, lines, separator)):
            return 0, 0, 0.0
        position, names = find_header(sample, required)
        widths = [len(cells) for _, cells in sample[position:]]
        if separator == _ONE_COLUMN:
            return *names, 0.6
        if widths[0] == 1:
            return 0, 0, 0.0
        return *names, widths.count(max(usual(widths), 2)) / len(widths) + any(names)

    start = "".join(lines[:SAMPLE_ROWS])
    return max([*filter(start.__contains__, SEPARATORS), _ONE_COLUMN], key=rank)
