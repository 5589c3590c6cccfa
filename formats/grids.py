"""Find the table in a grid of cells (a delimited file or a worksheet), below any title rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from formats.blocks import Block, in_runs
from formats.columns import is_known, match_columns, name_columns
from formats.errors import Reject
from formats.text import tidy

# A line number and its cells.
Row = tuple[int, list[str]]

SAMPLE_ROWS = 60
_VALUE = re.compile(r"[-+−]?\d[-\d.,/: ]*(?:[eE][-+]?\d+)?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_FOOTNOTE = re.compile(r"(?:sources?|notes?)\s*:\s|©|```$", re.IGNORECASE)
# Mechanical Turk names these two in the header but writes no cells for them.
_OMITTED = ("", "Approve", "Reject")


def is_blank(cells: list[str]) -> bool:
    return not any(map(str.strip, cells))


def usual(counts: Iterable[int]) -> int:
    """The commonest count; of equally common ones, the largest."""
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)


def find_header(sample: Sequence[Row], required: Sequence[str]) -> tuple[int, tuple[int, int]]:
    """The position of the header among non-blank rows, and how many of its names we know.

    A lexicon may well list the word "term", so a row counts as the header only where the rows
    above it look like a title: they are narrower, or set off by an empty row.
    """
    filled = [sum(map(bool, map(str.strip, cells))) for _, cells in sample]
    width = usual(filled)
    best, best_rank = 0, (-1, -1, False)
    for position, (line, cells) in enumerate(sample):
        cells = tidy(cells)
        found = len(match_columns(cells, required))
        known = sum(map(is_known, cells))
        if position:
            widest = filled[position] > max(filled[:position])
            set_off = line > sample[position - 1][0] + 1
            if filled[position] == 1:
                titled = all(" " in above[0].strip() for _, above in sample[:position])
                if not (width == 1 and titled and position <= 3 and known):
                    continue
            elif (any(map(_is_value, cells)) and max(filled[:position]) > 1) or not (
                widest or (set_off and known) or found >= 2
            ):
                continue
        if filled[position] < min(width, 2) and not found:
            known = 0
        # An index column has no name, so a header may be one cell short.
        rank = (found, known, filled[position] + (not cells[0]) >= width)
        if filled[position] == 1 < width and cells[0] and not position and len(sample) > 1:
            rank = (0, 0, False)
        if rank > best_rank:
            best, best_rank = position, rank
    return best, best_rank[:2]


def read_grid(
    name: str,
    rows: Iterator[Row],
    required: Sequence[str],
    *,
    separator: str = "",
    restore: Callable[[list[str]], list[str]] = list,
) -> Iterator[Block]:
    """Blocks of the non-blank `rows`. `restore` undoes the format's escaping of cells."""
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return
    position, (found, known) = find_header(sample, required)
    header = tidy(restore(sample[position][1]))
    is_word_list = len(required) == 1 and not any(header[1:])
    has_header = bool(found) or not (is_word_list or any(map(_is_value, header))) or bool(known)
    if is_word_list and not found:
        has_header = False
    if not has_header:
        header = [""] * len(header)
    columns = name_columns(header)
    least = len(header)
    while has_header and least > 1 and header[least - 1] in _OMITTED:
        least -= 1

    def block(run: list[Row]) -> Block:
        kept, rejects = [], []
        for row in run:
            line, cells = row
            if len(cells) != len(columns):
                if len(cells) < least or not is_blank(cells[len(columns) :]):
                    reason = f"the row has {len(cells)} cells where {len(columns)} are expected"
                    rejects.append(Reject(name, line, reason, separator.join(cells)))
                    continue
                cells += [""] * (len(columns) - len(cells))
            kept.append(row)

        def values(column: str) -> list[str]:
            index = columns.index(column)
            return restore([cells[index] for _, cells in kept])

        lines = [line for line, _ in kept]
        return Block(columns, lines, values, rejects, separator, has_header)

    body = chain(sample[position + has_header :], rows)
    runs = in_runs(body, lambda row: sum(map(len, row[1])))
    run = next(runs, [])
    for following in runs:
        yield block(run)
        run = following
    while run and _is_footnote(run[-1][1], len(columns)):
        run.pop()
    yield block(run)


def _is_value(cell: str) -> bool:
    """A number or date, which no header holds. Years do head columns."""
    return bool(_VALUE.fullmatch(cell)) and not _YEAR.fullmatch(cell)


def _is_footnote(cells: list[str], width: int) -> bool:
    if cells[0].strip() == "```":
        return True
    return width > 1 and is_blank(cells[1:]) and bool(_FOOTNOTE.match(cells[0]))
