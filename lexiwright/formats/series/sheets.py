"""A file's cells as a grid in which each distinct text is kept and classified once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import chain, islice
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lexiwright.errors import InputError
from lexiwright.formats import limits
from lexiwright.formats.output.formulas import unguard
from lexiwright.formats.reading import Reading
from lexiwright.formats.series.marks import NO_VALUE, NUMBER
from lexiwright.formats.series.period_spellings import ISO_DAY, YEAR, is_date, is_part_of_year
from lexiwright.formats.tables.cells import clean_cells
from lexiwright.formats.tables.grids import Row, check_columns
from lexiwright.garbage import collector_paused

_ROWS_AT_ONCE = 500
_CELLS_AT_ONCE = 200_000
# A preview of a wide table stops after this many cells for each row that it may read.
_PREVIEW_CELLS_A_ROW = 20
_STAMP = rf"^{YEAR}(?:\.0|(?:0[1-9]|1[0-2])(?:[0-3]\d)?)?$"


class Kind(IntEnum):
    """A cell holds one of these."""

    EMPTY = 0
    NO_VALUE = 1
    TEXT = 2
    PART_OF_YEAR = 3
    DATE = 4
    NUMBER = 5
    STAMP = 6
    """A number that may be a date, such as 2020 or 202003."""


@dataclass(frozen=True)
class Sheet:
    """Each of `codes` is a place in `texts`, whose first is empty.

    `lines` and `places` number the rows and the columns as the file does. In a sheet that
    `is_turned`, the file's lines have become columns.
    """

    codes: np.ndarray
    texts: pa.Array
    text_kinds: np.ndarray
    lines: np.ndarray
    places: np.ndarray
    widths: np.ndarray
    """How many cells were written in each row."""
    separator: str = ""
    is_turned: bool = False

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def width(self) -> int:
        """Count the columns."""
        return int(self.codes.shape[1])

    @property
    def kinds(self) -> np.ndarray:
        """Give each cell's `Kind`."""
        return self.text_kinds[self.codes]

    def part(self, rows: Any = slice(None), columns: Any = slice(None)) -> Self:
        """Keep some rows and columns, chosen by slice, position or mask."""
        return replace(
            self,
            codes=self.codes[rows][:, columns],
            lines=self.lines[rows],
            places=self.places[columns],
            widths=self.widths[rows],
        )

    def turned(self) -> Self:
        """Exchange rows and columns."""
        widths = np.full(self.width, len(self))
        return replace(
            self,
            codes=self.codes.T,
            lines=self.places,
            places=self.lines,
            widths=widths,
            is_turned=not self.is_turned,
        )

    def written(self, codes: np.ndarray) -> pd.Series:
        """Give the texts that these codes stand for."""
        return pd.Series(pd.array(self.texts.take(np.ascontiguousarray(codes)), dtype="str"))

    def column(self, column: int) -> pd.Series:
        """Give a column's texts."""
        return self.written(self.codes[:, column])

    def row(self, row: int) -> list[str]:
        """Give a row's texts."""
        return list(self.texts.take(np.ascontiguousarray(self.codes[row])).to_pylist())

    def line_of(self, row: int, column: int) -> int:
        """Give the line of the file on which a cell stands."""
        return int(self.places[column] if self.is_turned else self.lines[row])


@collector_paused()
def sheet_of(rows: Iterator[Row], reading: Reading, separator: str = "") -> Sheet:
    """Gather rows of any lengths, within the limits and as far as a preview goes."""
    pieces = [pa.array([""]).dictionary_encode()]
    lines, widths = [], []
    waiting: list[str] = []
    count = widest = 0

    def pack() -> None:
        cells = clean_cells(waiting)
        pieces.append((unguard(cells) if separator else cells).dictionary_encode())
        waiting.clear()

    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        most = reading.most_rows
        if most and (count >= most or count * widest >= most * _PREVIEW_CELLS_A_ROW):
            reading.is_partial = True
            break
        lines.append(np.array([line for line, _ in batch], np.int32))
        widths.append(np.array([len(cells) for _, cells in batch], np.int32))
        count, widest = count + len(batch), max(widest, int(widths[-1].max()))
        remedy = "Download only the series that you need."
        check_columns(reading.file, widest)
        limits.check(reading.file, count, limits.TABLE_ROWS, "rows", remedy)
        limits.check(reading.file, count * widest, limits.TABLE_CELLS, "cells", remedy)
        waiting.extend(chain.from_iterable(cells for _, cells in batch))
        if len(waiting) > _CELLS_AT_ONCE:
            pack()
    if not count:
        raise InputError(f"{reading.file}: the file is empty. Save or export it again.")
    pack()
    encoded = pa.chunked_array(pieces).unify_dictionaries().combine_chunks()
    pieces.clear()
    all_widths = np.concatenate(widths)
    codes = np.zeros((count, widest), np.int32)
    codes[np.arange(widest) < all_widths[:, None]] = encoded.indices.to_numpy()[1:]
    texts, places = encoded.dictionary, np.arange(1, widest + 1)
    return Sheet(
        codes, texts, classify(texts), np.concatenate(lines), places, all_widths, separator
    )


def classify(texts: pa.Array) -> np.ndarray:
    """Give the `Kind` of each text."""
    kinds = np.full(len(texts), Kind.TEXT, np.int8)
    for kind, pattern in (
        (Kind.NUMBER, f"^(?:{NUMBER})$"),
        (Kind.STAMP, _STAMP),
        (Kind.NO_VALUE, f"^(?:{NO_VALUE})$"),
        (Kind.DATE, f"^{ISO_DAY}$"),
        (Kind.EMPTY, "^$"),
    ):
        kinds[pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)] = kind
    is_short = pc.binary_length(texts).to_numpy() <= 60
    words = np.flatnonzero((kinds == Kind.TEXT) & is_short)
    for places in np.array_split(words, len(words) // _CELLS_AT_ONCE + 1):
        for place, text in zip(places, texts.take(places).to_pylist(), strict=True):
            if is_date(text):
                kinds[place] = Kind.DATE
            elif is_part_of_year(text):
                kinds[place] = Kind.PART_OF_YEAR
    return kinds
