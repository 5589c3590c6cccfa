"""The one reader for every table that the product takes."""

import math
from collections.abc import Sequence
from contextlib import suppress

import pandas as pd

from lexiwright.errors import InputError
from lexiwright.formats import limits
from lexiwright.formats.files.file import File, Source
from lexiwright.formats.files.recognition import read_blocks, recognise
from lexiwright.formats.options import NO_COLUMN, column_option
from lexiwright.formats.reading import ROWS_SHOWN, Reading
from lexiwright.formats.tables.columns import list_columns, match_columns, repeated, unnamed
from lexiwright.formats.tables.grids import check_columns
from lexiwright.formats.values.numbers import parse_numbers
from lexiwright.garbage import collector_paused

_SUMMARIES = {
    **dict.fromkeys(("Total", "TOTAL", "Totals", "Total:", "Grand Total", "Sum"), "sum"),
    **dict.fromkeys(("Average", "AVERAGE", "Mean"), "mean"),
}
# A spreadsheet saves its cells as it shows them, rounded.
_ROUNDING = 0.005


def read_table(
    path: Source | str | File,
    *,
    required: Sequence[str],
    optional: Sequence[str] = (),
    name: str | None = None,
    reading: Reading | None = None,
    most_rows: int = limits.TABLE_ROWS,
) -> pd.DataFrame:
    """Read every cell as a stripped string, indexed by line, with the asked-for columns so named.

    A file without a header is taken when it has exactly the required columns, in that order.
    With none required, its columns are "column 1", "column 2" and so on. More than `most_rows` are
    refused. The reading gives and records `TABLE_OPTIONS` and each column's `column_option`.
    """
    file = path if isinstance(path, File) else File.at(path, name, reading)
    given = file.reading.given
    headed = [given.get(column_option(column).name) or column for column in required]
    frame, has_header = _read_cells(file, headed, most_rows)
    file.reading.show(frame.columns, frame.head(ROWS_SHOWN).to_numpy().tolist())
    found = _find_columns(file, list(frame.columns), has_header, required, optional)
    # A column that was passed over must not keep the name that the chosen one gets.
    passed_over = {column: f"{column} (not chosen)" for column in (*required, *optional)}
    frame = frame.rename(columns=passed_over | {header: column for column, header in found.items()})
    if not file.reading.is_partial and _ends_in_totals(frame):
        file.reading.leave_out("line", "sums up the rows above", frame.index[-1:])
        return frame.iloc[:-1]
    return frame


def _find_columns(
    file: File,
    headers: list[str],
    has_header: bool,
    required: Sequence[str],
    optional: Sequence[str],
) -> dict[str, str]:
    """Each asked-for column's header: the one that the user chose, or else the one so named."""
    reading, wanted = file.reading, [*required, *optional]
    given = {c: header for c in wanted if (header := reading.given.get(column_option(c).name))}
    if not has_header and len(headers) == len(required):
        inferred = dict(zip(required, headers, strict=True))
    else:
        free = [header for header in headers if header not in given.values()]
        inferred = match_columns(free, [column for column in wanted if column not in given])
    found: dict[str, str] = {}
    for column in wanted:
        option = column_option(column)
        absent = [NO_COLUMN] if column in optional else []
        header = reading.choose(option, inferred.get(column), [*headers, *absent])
        if header in found.values():
            raise reading.ask(option, f"{file.name}: the column {header!r} is chosen twice.")
        if header in headers:
            found[column] = header
    if missing := [column for column in required if column not in found]:
        raise reading.ask(
            column_option(missing[0]),
            f"{file.name}: no column is named {' or '.join(map(repr, missing))}. "
            + (f"It has {list_columns(headers)}." if has_header else "It has no header."),
        )
    for column, header in inferred.items():
        if any(other == repeated(header, place) for place, other in enumerate(headers, 1)):
            problem = f"{file.name}: two columns are named {header!r}."
            raise reading.ask(column_option(column), problem)
    return found


@collector_paused()
def _read_cells(file: File, required: Sequence[str], most_rows: int) -> tuple[pd.DataFrame, bool]:
    parts, rows, names = [], 0, set()
    for block in read_blocks(file, recognise(file), required):
        if block.rejects:
            raise InputError(f"{block.rejects[0]}. Correct or remove it.")
        rows += len(block.lines)
        names.update(block.columns)
        remedy = "Remove what is not needed."
        check_columns(file.name, len(names))
        limits.check(file.name, rows, most_rows, "rows", remedy)
        limits.check(file.name, rows * len(names), limits.TABLE_CELLS, "cells", remedy)
        columns = {column: pd.array(block.cells(column), dtype="str") for column in block.columns}
        index = pd.Index(list(block.lines), dtype="int64")
        parts.append(pd.DataFrame(columns, index=index, dtype="str"))
        if (enough := file.reading.most_rows) and rows > enough:
            file.reading.is_partial = True
            break
    if not any(len(part.columns) for part in parts):
        raise InputError(f"{file.name}: the file is empty. Save or export it again.")
    frame = pd.concat(parts).fillna("")
    stray = [
        column
        for place, column in enumerate(frame.columns, 1)
        if column == unnamed(place) and (frame[column] == "").all()
    ]
    frame = frame.drop(columns=stray)
    if file.reading.is_partial:
        frame = frame.iloc[: file.reading.most_rows]
    frame.attrs.update(file=file.name, separator=block.separator)
    return frame, block.has_header


def _ends_in_totals(frame: pd.DataFrame) -> bool:
    """A lexicon may end in the word "Total", so the row must also add up."""
    if len(frame) < 3 or not (is_label := frame.iloc[-1].isin(_SUMMARIES)).any():
        return False
    columns = []
    for _, cells in frame.items():
        with suppress(InputError):
            numbers = parse_numbers(cells)
            columns.append((numbers.iloc[:-1], numbers.iloc[-1]))
    # A column of zeros adds up by itself, so it is heard only where there is no other.
    telling = [(above, total) for above, total in columns if above.any()] or columns
    labels = frame[is_label.idxmax()]
    summary = _SUMMARIES[labels.iloc[-1]]
    sums = [
        (above, total)
        for above, total in telling
        if math.isclose(above.agg(summary), total, rel_tol=_ROUNDING, abs_tol=1e-9)
    ]
    is_like_the_rest = labels.iloc[:-1].str[:1].str.isupper().mean() > 0.5 and all(
        above.min() <= total <= above.max() for above, total in sums
    )
    if sums and is_like_the_rest:
        raise InputError(
            f"{frame.attrs['file']}, line {frame.index[-1]}: {labels.iloc[-1]!r} could be an entry "
            f"or the {summary} of the rows above. Remove a {summary}, or move an entry up."
        )
    return bool(sums)
