"""Bring every layout to one: blocks of rows, each row with its date."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from lexiwright.errors import InputError
from lexiwright.formats.reading import Question, Reading
from lexiwright.formats.series.blocks import DatedBlock, split_blocks, value_columns
from lexiwright.formats.series.date_columns import (
    SAMPLE_ROWS,
    DateColumns,
    by_value,
    find_date_columns,
    role_of,
)
from lexiwright.formats.series.options import DATE_COLUMN, LAYOUT, PERIOD_HEADERS
from lexiwright.formats.series.period_spellings import (
    is_date,
    is_part_of_year,
    length_of,
    respell,
    with_year,
)
from lexiwright.formats.series.sheets import Kind, Sheet
from lexiwright.formats.tables.columns import column_key, list_columns, name_columns
from lexiwright.formats.values.date_spellings import how_to_write


def find_blocks(
    sheet: Sheet, reading: Reading, variables: Collection[str] = ()
) -> list[DatedBlock]:
    """Find the sheet's dated tables. There are none if it has no dates."""
    layout = reading.choose(LAYOUT)
    down = across = None
    if layout != "across":
        down = find_date_columns(sheet, variables, _given_column(sheet, reading))
    if layout != "down" and not (down and down.is_evident):
        across = find_date_columns(sheet.turned())
    if across and across.distinct > (down.distinct if down else 1):
        reading.choose(LAYOUT, "across")
        blocks = list(_blocks_across(sheet, across, reading))
    elif down:
        reading.choose(LAYOUT, "down")
        blocks = list(_blocks_down(sheet, down, reading))
        reading.choose(DATE_COLUMN, blocks[0].names[blocks[0].date_columns[0]], blocks[0].names)
    else:
        return []
    return _continued([_with_periods_down(block, reading) for block in blocks])


def check_undated(sheet: Sheet, reading: Reading) -> None:
    """Refuse a sheet in which no dates were found, if it has no rows or a column is headed so."""
    row, names = _fullest_row(sheet)
    if row + 1 == len(sheet):
        raise InputError(f"{reading.file}: there are no rows of numbers. Download it again.")
    given = reading.given.get(DATE_COLUMN.name)
    for column, name in enumerate(names):
        if name == given or column_key(name) in ("date", "observationdate", "datum", "timeperiod"):
            cells = sheet.part(slice(row + 1, row + SAMPLE_ROWS))
            first = int(by_value(cells.column(column), is_date).argmin())
            cell = cells.row(first)[column][:80]
            raise InputError(
                f"{reading.file}, line {cells.lines[first]}: {cell!r} cannot be read as a date. "
                + how_to_write(cell, "2020-03-31, 2020-03 or 2020-Q1")
            )


def ask_for_dates(sheet: Sheet, reading: Reading) -> Question:
    """Make the question for a sheet that needs dates, in which none were found."""
    if reading.given.get(LAYOUT.name) == "across":
        return reading.ask(LAYOUT, f"{reading.file}: no row holds dates.")
    check_undated(sheet, reading)
    _, names = _fullest_row(sheet)
    problem = f"{reading.file}: no column holds dates. It has {list_columns(names)}."
    return reading.ask(DATE_COLUMN, problem, names)


def _fullest_row(sheet: Sheet) -> tuple[int, list[str]]:
    row = int(np.count_nonzero(sheet.codes[:SAMPLE_ROWS], axis=1).argmax())
    return row, name_columns(sheet.row(row))


def _given_column(sheet: Sheet, reading: Reading) -> int | None:
    if not (given := reading.given.get(DATE_COLUMN.name)):
        return None
    top = sheet.part(slice(SAMPLE_ROWS))
    for row in range(len(top)):
        if given in (names := name_columns([" ".join(cell.split()) for cell in top.row(row)])):
            return names.index(given)
    _, names = _fullest_row(sheet)
    if given in (numbered := name_columns([""] * top.width)):
        return numbered.index(given)
    raise reading.ask(DATE_COLUMN, f"{reading.file}: no column is named {given[:80]!r}.", names)


def _blocks_down(sheet: Sheet, dates: DateColumns, reading: Reading) -> Iterator[DatedBlock]:
    """Tables may stand side by side, each with its own dates under the same header."""
    top = sheet.part(slice(SAMPLE_ROWS))
    kinds = top.kinds
    first = int(by_value(dates.written(top), is_date).argmax())

    def header(column: int) -> str:
        return top.row(first - 1)[column] if first else ""

    starts = [0]
    for column in range(dates.column + 2, top.width - 1):
        own = kinds[first:, column]
        is_named = bool(role_of(header(column)))
        dated = np.sum(own == Kind.DATE) + is_named * np.sum(own == Kind.STAMP)
        if dated > np.count_nonzero(own) / 2:
            is_alike = header(column).startswith(header(dates.column)) or not header(column)
            if is_alike and (kinds[first:, column + 1] >= Kind.NUMBER).any():
                starts.append(column)
    if len(starts) == 1:
        yield from split_blocks(sheet, dates, reading)
        return
    for start, end in pairwise([*starts, sheet.width]):
        part = sheet.part(columns=slice(start, end))
        part = replace(part, widths=np.clip(part.widths - start, 0, end - start))
        part = part.part(part.codes.any(axis=1))
        if own_dates := find_date_columns(part):
            for block in split_blocks(part, own_dates, reading):
                yield replace(block, notes=[*block.notes, f"from column {start + 1}"])


def _blocks_across(sheet: Sheet, dates: DateColumns, reading: Reading) -> Iterator[DatedBlock]:
    """Each further row of dates begins another table."""
    first, depth = min([dates.column, *dates.parts]), 1 + len(dates.parts)
    under_dates = by_value(dates.written(sheet.turned()), is_date).to_numpy(bool)
    kinds = sheet.kinds[:, under_dates]
    is_dates = ~(kinds == Kind.NUMBER).any(axis=1) & np.isin(kinds, [Kind.DATE, Kind.STAMP]).any(1)
    starts = [first]
    for row in np.flatnonzero(is_dates):
        if row >= starts[-1] + depth:
            found = find_date_columns(sheet.part(slice(row, row + depth + 1)).turned())
            is_alike = sheet.codes[row, 0] in (0, sheet.codes[first, 0])
            if found and found.column == 0 and (is_alike or (kinds[row] == Kind.DATE).any()):
                starts.append(int(row))
    has_numbers = kinds.max(axis=1) >= Kind.NUMBER
    has_numbers[:first] = False
    for start, end in pairwise([*starts, len(sheet)]):
        above = np.flatnonzero(has_numbers[:start]).max(initial=-1) + 1
        notes = [" ".join(filter(None, sheet.row(row))) for row in range(above, start)]
        part = sheet.part(slice(start, end)).turned()
        if own := find_date_columns(part, given=0 if start > first else dates.column - first):
            [block] = split_blocks(part, own, reading)
            yield replace(block, notes=notes)
    reading.leave_out("line", "a title or description", sheet.lines[:first])


def _with_periods_down(block: DatedBlock, reading: Reading) -> DatedBlock:
    """A table of years by months is one series, so each of its cells gets a row."""
    years = by_value(block.written, respell)
    if len(block.date_columns) > 1 or (by_value(years, length_of) != "years").any():
        return block
    values = value_columns(block.body, block.date_columns).tolist()
    periods = [
        column
        for column, header in enumerate(block.headers)
        if is_part_of_year(header) and column not in block.date_columns
    ]
    is_numbered = [block.headers[column].lstrip("0") for column in values[:12]] == [
        str(month) for month in range(1, 13)
    ]
    periods = values[:12] if is_numbered else periods
    within = {respell(with_year(block.headers[column], "2000")) for column in periods} - {"2000"}
    if len(within) < 2 or len(periods) * 2 <= len(values):
        return block
    # Quintiles and the questions of a survey are headed Q1 too, but go on past Q4.
    goes_on = {"q5", "v", "13"} & set(map(column_key, block.headers))
    if reading.choose(PERIOD_HEADERS, "names" if goes_on else "dates") == "names":
        return block
    body = block.body
    rest = [column for column in values if column not in periods]
    reading.leave_out("column", "is no period of the year", (block.names[each] for each in rest))
    kept = [column for column in range(body.width) if column not in (*periods, *rest)]
    rows = np.repeat(np.arange(len(body)), len(periods))
    codes = np.column_stack([body.codes[rows][:, kept], body.codes[:, periods].ravel()])
    lines = np.tile(body.places[periods], len(body)) if body.is_turned else body.lines[rows]
    long = replace(
        body,
        codes=codes,
        lines=lines,
        places=np.arange(len(kept) + 1),
        widths=body.widths[rows],
        is_turned=False,
    )
    written = [with_year(block.headers[each], year) for year in years for each in periods]
    headers, names = ([*(own[c] for c in kept), "value"] for own in (block.headers, block.names))
    dates = [kept.index(block.date_columns[0])]
    return DatedBlock(long, pd.Series(written, dtype="str"), dates, headers, names, block.notes)


def _continued(blocks: list[DatedBlock]) -> list[DatedBlock]:
    """A block without a title of its own, under the same headers, goes on with the one above."""
    joined = blocks[:1]
    for block in blocks[1:]:
        above = joined[-1]
        if block.names == above.names and set(block.notes) <= set(above.notes):
            joined[-1] = above.followed_by(block)
        else:
            joined.append(block)
    return joined
