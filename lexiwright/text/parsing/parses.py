"""A parsed sentence as plain lists, and the table that stores it. Neither needs spaCy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa

PARSES = pa.schema(
    [
        ("document", pa.int32()),
        ("start", pa.int32()),
        ("end", pa.int32()),
        ("text", pa.string()),
        ("offsets", pa.list_(pa.int16())),
        ("heads", pa.list_(pa.int16())),
        ("deps", pa.list_(pa.string())),
        ("tags", pa.list_(pa.string())),
        ("lemmas", pa.list_(pa.string())),
    ],
    metadata={"layout": "1"},
)
PARSE_COLUMNS = ("text", "offsets", "heads", "deps", "tags", "lemmas")


class Sentence(NamedTuple):
    """Where a sentence stands in a chunk, and its text with single spaces."""

    document: int
    start: int
    end: int
    text: str


@dataclass(eq=False)
class Parse:
    """One entry per token in each list.

    `offsets` are positions in `text`; `heads` are token numbers, a root being its own head;
    `deps` are spaCy's English labels; `tags` are the Penn Treebank's; `lemmas` are normalised.
    """

    text: str
    offsets: list[int]
    heads: list[int]
    deps: list[str]
    tags: list[str]
    lemmas: list[str]

    @cached_property
    def children(self) -> dict[int, list[int]]:
        """Map each token that has dependents to them, from left to right."""
        children: dict[int, list[int]] = {}
        for token, head in enumerate(self.heads):
            if head != token:
                children.setdefault(head, []).append(token)
        return children

    def child(self, token: int, *deps: str) -> int | None:
        """Find the token's first dependent with one of these labels."""
        for child in self.children.get(token, ()):
            if self.deps[child] in deps:
                return child
        return None

    def end(self, token: int) -> int:
        """Give the position in `text` just past the token."""
        if token + 1 == len(self.offsets):
            return len(self.text)
        following = self.offsets[token + 1]
        return following - (self.text[following - 1] == " ")

    def word(self, token: int) -> str:
        """Give the token as it is written."""
        return self.text[self.offsets[token] : self.end(token)]


def write_parses(sentences: Sequence[Sentence], parses: dict[str, Parse]) -> pa.Table:
    """Make a table with a row for each sentence, in the order of the documents."""
    columns = {name: [getattr(row, name) for row in sentences] for name in Sentence._fields}
    rows = [parses[sentence.text] for sentence in sentences]
    columns |= {name: [getattr(row, name) for row in rows] for name in PARSE_COLUMNS}
    return pa.table(columns, PARSES)


def read_parses(table: pa.Table) -> dict[str, Parse]:
    """Give the stored parses, by their text."""
    rows = zip(*(table[name].to_pylist() for name in PARSE_COLUMNS), strict=True)
    return {row[0]: Parse(*row) for row in rows}
