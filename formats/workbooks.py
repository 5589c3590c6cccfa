"""Spreadsheet workbooks."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, cast

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetVisibleEnum,
)

from formats import limits
from formats.blocks import Block
from formats.cells import cell_text
from formats.errors import InputError, LimitExceeded
from formats.files import File, check_whole_size, damaged
from formats.grids import SAMPLE_ROWS, Row, find_header, is_blank, read_grid


def read_workbook(file: File, required: Sequence[str]) -> Iterator[Block]:
    """The first visible sheet with the required columns, or else the first with any content."""
    if file.head.startswith(b"PK"):
        _check_size(file)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.read()))
        chosen, most = "", -1
        for sheet in book.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                continue
            if sample := list(islice(_rows(book, sheet.name), SAMPLE_ROWS)):
                _, (found, _) = find_header(sample, required)
                if found > most:
                    chosen, most = sheet.name, found
                if found == len(required):
                    break
        if chosen:
            yield from read_grid(file.name, _rows(book, chosen), required)
    except PasswordError as error:
        raise InputError(f"{file.name}: has a password. Save it without one.") from error
    except CalamineError as error:
        raise damaged(file.name, error) from error


def _rows(book: CalamineWorkbook, name: str) -> Iterator[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    first = sheet.start[0] + 1 if sheet.start else 1
    grid = cast(list[list[Any]], sheet.to_python(preserve_errors=True))
    for number, values in enumerate(grid, first):
        cells = [cell_text(cell.value if isinstance(cell, CellError) else cell) for cell in values]
        if not is_blank(cells):
            yield number, cells


def _check_size(file: File) -> None:
    """The library lays a sheet out densely, so one far-off cell could take all memory."""
    with file.as_zip() as archive:
        check_whole_size(file.name, sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            if not member.startswith("xl/worksheets/"):
                continue
            xml = archive.read(member)
            letters = set(re.findall(rb' r="([A-Z]+)\d+"(?![^<>]*/>)', xml))
            rows = re.findall(rb'row r="(\d+)"(?![^<>]*/>)', xml)
            width = max(map(_column_number, letters), default=0)
            if width * max(map(int, rows), default=0) > limits.TABLE_CELLS:
                raise LimitExceeded(
                    f"{file.name}: a sheet spans more than the limit of {limits.TABLE_CELLS:,} "
                    "cells. Delete stray cells far from the table, or save it as CSV."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
