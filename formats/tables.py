"""The one reader for every table that the product takes."""

import math
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from formats import limits
from formats.columns import list_columns, match_columns, repeated, unnamed
from formats.errors import InputError, LimitExceeded, Reject
from formats.files import File
from formats.kinds import read_blocks, recognise
from formats.numbers import parse_numbers

_TOTAL_LABELS = {"Total", "TOTAL", "Totals", "Total:", "Grand Total", "Sum"}


def read_table(
    path: Path | str,
    *,
    required: Sequence[str],
    optional: Sequence[str] = (),
    name: str | None = None,
    skip_footer: bool = False,
) -> pd.DataFrame:
    """Every cell as a stripped string, indexed by line, with the asked-for columns so named.

    A file without a header is taken when it has exactly the required columns, in that order.
    With none required, its columns are "column 1", "column 2" and so on. With `skip_footer`,
    lines of words under the last row need not have the table's cells.
    """
    file = File.at(path, name)
    frame, has_header = _read_cells(file, required, skip_footer)
    headers = list(frame.columns)
    if not has_header and len(headers) == len(required):
        found = dict(zip(required, headers, strict=True))
    else:
        found = match_columns(headers, [*required, *optional])
    if missing := [column for column in required if column not in found]:
        raise InputError(
            f"{file.name}: no column is named {' or '.join(map(repr, missing))}. "
            + (f"It has {list_columns(headers)}. " if has_header else "It has no header. ")
            + f"Head the columns {list_columns(required)}."
        )
    for header in found.values():
        if any(repeated(header, place) in headers for place in range(len(headers) + 2)):
            raise InputError(f"{file.name}: two columns are named {header!r}. Rename one.")
    frame = frame.rename(columns={header: column for column, header in found.items()})
    return frame.iloc[:-1] if _ends_in_totals(frame) else frame


def _read_cells(
    file: File, required: Sequence[str], skip_footer: bool
) -> tuple[pd.DataFrame, bool]:
    parts, cells = [], 0
    rejects: list[Reject] = []
    for block in read_blocks(file, recognise(file), required):
        rejects += block.rejects
        last_row = block.lines[-1] if len(block.lines) else 0
        for reject in rejects:
            if not skip_footer or reject.line < last_row or reject.excerpt[:1].isdigit():
                raise InputError(f"{reject}. Correct or remove it.")
        cells += len(block.lines) * len(block.columns)
        if cells > limits.TABLE_CELLS:
            raise LimitExceeded(
                f"{file.name}: more than the limit of {limits.TABLE_CELLS:,} cells. "
                "Remove the rows or columns that are not needed."
            )
        columns = {column: pd.array(block.cells(column), dtype="str") for column in block.columns}
        index = pd.Index(list(block.lines), dtype="int64")
        parts.append(pd.DataFrame(columns, index=index, dtype="str"))
    if not any(len(part.columns) for part in parts):
        raise InputError(f"{file.name}: the file is empty. Save or export it again.")
    frame = pd.concat(parts).fillna("")
    stray = [
        column
        for place, column in enumerate(frame.columns, 1)
        if column == unnamed(place) and (frame[column] == "").all()
    ]
    frame = frame.drop(columns=stray)
    frame.attrs.update(file=file.name, separator=block.separator)
    return frame, block.has_header


def _ends_in_totals(frame: pd.DataFrame) -> bool:
    """A lexicon may end in the word "Total", so the row must also add up."""
    if len(frame) < 3 or not _TOTAL_LABELS & set(frame.iloc[-1]):
        return False
    for column in frame.columns:
        try:
            numbers = parse_numbers(frame[column], file="")
        except InputError:
            continue
        above, total = numbers.iloc[:-1], numbers.iloc[-1]
        if total and total not in above.to_numpy() and math.isclose(above.sum(), total):
            return True
    return False
