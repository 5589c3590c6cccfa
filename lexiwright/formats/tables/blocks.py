"""A run of table rows: the shape in which every table format is streamed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from lexiwright.errors import Reject
from lexiwright.formats.output.formulas import unguard
from lexiwright.formats.tables.cells import clean_cells

BLOCK_ROWS = 10_000
BLOCK_BYTES = 4_000_000


@dataclass
class Block:
    """Cells become text only on request, since a corpus uses few of its columns."""

    columns: list[str]
    lines: Sequence[int]
    values: Callable[[str], list[Any] | pa.Array]
    rejects: list[Reject] = field(default_factory=list)
    separator: str = ""  # Set for delimited files.
    has_header: bool = True

    def cells(self, column: str | None) -> pa.Array:
        """Give a column as clean text, which is empty if the table has no such column."""
        if column is None or column not in self.columns:
            return pa.repeat("", len(self.lines))
        cells = clean_cells(self.values(column))
        return unguard(cells) if self.separator else cells
