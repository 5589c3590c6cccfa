"""A run of table rows: the shape in which every table format is streamed."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import Any, TypeVar

from formats.errors import Reject
from formats.text import tidy

BLOCK_ROWS = 10_000
BLOCK_CHARACTERS = 4_000_000

Item = TypeVar("Item")


@dataclass
class Block:
    """Cells become text only on request, since a corpus uses few of its columns."""

    columns: list[str]
    lines: Sequence[int]
    values: Callable[[str], list[Any]]
    rejects: list[Reject] = field(default_factory=list)
    separator: str = ""
    has_header: bool = True

    def cells(self, column: str) -> list[str]:
        if column not in self.columns:
            return [""] * len(self.lines)
        values = self.values(column)
        return tidy([value if type(value) is str else cell_text(value) for value in values])


def cell_text(value: Any) -> str:
    """A typed cell as a person would have written it in a CSV file."""
    match value:
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case float():
            return "" if value != value else repr(value).removesuffix(".0")
        case datetime() if value.tzinfo is None and value.time() == time():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case bytes():
            return value.decode(errors="replace")
        case list() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def in_runs(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Cut a stream into lists of about one block's worth."""
    run: list[Item] = []
    total = 0
    for item in items:
        if total >= BLOCK_CHARACTERS or len(run) >= BLOCK_ROWS:
            yield run
            run, total = [], 0
        run.append(item)
        total += size(item)
    if run:
        yield run
