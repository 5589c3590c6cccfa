"""The documents that a model is trained on: all in memory, at four bytes a word."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from lexiwright.errors import InputError, LimitExceeded
from lexiwright.languages import ENGLISH
from lexiwright.text.arrays.word_arrays import Words, split_documents

MOST_WORDS = 200_000_000
EXCERPT_CHARACTERS = 200


@dataclass(frozen=True)
class Documents:
    """`table` has each document's `date`, `time`, `source` and `excerpt`."""

    table: pd.DataFrame
    words: Words
    language: str = ENGLISH

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def vocabulary(self) -> list[str]:
        """List the distinct words, in the order of their ids."""
        return self.words.vocabulary.to_pylist()

    @cached_property
    def owners(self) -> np.ndarray:
        """Give the document of each word."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.words.lengths)

    @cached_property
    def checksum(self) -> str:
        """Hash the words alone, which are all that a model's rows stand for."""
        digest = hashlib.sha256(" ".join(self.vocabulary).encode())
        digest.update(self.words.ids.astype("<i4").data)
        digest.update(self.words.offsets.astype("<i8").data)
        return digest.hexdigest()

    def where(self, wanted: np.ndarray) -> "Documents":
        """Keep the documents that a mask marks."""
        rows = np.flatnonzero(wanted)
        return Documents(
            self.table.iloc[rows].reset_index(drop=True), self.words.take(rows), self.language
        )


def check_size(words: int) -> None:
    """Refuse more words than one model may hold in memory."""
    if words > MOST_WORDS:
        raise LimitExceeded(
            f"The documents hold more than the limit of {MOST_WORDS:,} words for one model. "
            "Choose fewer dates, sources or sections."
        )


def join_documents(
    batches: Iterable[pa.Table],
    *,
    with_titles: bool,
    name: str = "The corpus",
    language: str = ENGLISH,
) -> Documents:
    """Join batches into one set of documents, which is the same however they were cut."""
    tables, parts, ends, size = [], [], [], 0
    for batch in filter(len, batches):
        titled = pc.binary_join_element_wise(batch["title"], batch["text"], "\n")
        words = split_documents(titled if with_titles else batch["text"])
        ends.append(words.follows_end)
        parts.append(Words(words.vocabulary, words.ids, words.offsets))
        check_size(size := size + len(parts[-1].ids))
        excerpt = pc.utf8_slice_codeunits(pc.utf8_ltrim_whitespace(titled), 0, EXCERPT_CHARACTERS)
        tables.append(batch.select(["date", "time", "source"]).append_column("excerpt", excerpt))
    if not size:
        raise InputError(f"{name} has no text, or none of the chosen dates, sources and sections.")
    vocabulary = pa.concat_arrays([part.vocabulary for part in parts]).unique().sort()
    ids = np.concatenate([pc.index_in(p.vocabulary, vocabulary).to_numpy()[p.ids] for p in parts])
    offsets = np.concatenate([[0], *(part.lengths for part in parts)]).cumsum()
    table = pa.concat_tables(tables).to_pandas(date_as_object=False)
    return Documents(
        table, Words(vocabulary, ids, offsets, partial(np.concatenate, ends)), language
    )


def count_pairs(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, ...]) -> sparse.csr_array:
    """Count how often each pair of a row and a column occurs."""
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)
