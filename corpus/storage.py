"""The files in a chunk's folder."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from corpus.models import Upload
from lexiwright.text.arrays.word_arrays import Words, split_documents
from studies.files import made_once, replacing
from studies.models import Study


class ChunkFiles:
    """A chunk's folder holds its documents, their words, and what extractions found in them."""

    def __init__(self, study: Study, place: str) -> None:
        self.folder = study.folder / place
        self.documents = self.folder / "documents.parquet"
        self.words = self.folder / "words.parquet"

    def parses(self, pipeline: str) -> Path:
        """Locate the sentences that this spaCy pipeline has parsed."""
        return self.folder / f"parses-{pipeline}.parquet"

    def phrases(self, extraction_key: str) -> Path:
        """Locate the phrases about concepts that one extraction found."""
        return self.folder / f"phrases-{extraction_key}.parquet"

    def tally(self, extraction_key: str) -> Path:
        """Locate one extraction's counts, which exist only once the chunk is done."""
        return self.folder / f"tally-{extraction_key}.parquet"

    def write_documents(self, documents: pa.Table) -> None:
        """Store the chunk's documents."""
        # Only these columns repeat, and looking for repeats in the others takes time.
        write(documents, self.documents, use_dictionary=["source", "section", "date"])

    def read_documents(self, *columns: str) -> pa.Table:
        """Read these columns of the chunk's documents."""
        return read(self.documents, columns)

    def read_texts(self) -> list[str]:
        """Read the text of each document."""
        return self.read_documents("text")["text"].to_pylist()

    def read_words(self) -> Words:
        """Read the documents as arrays of word numbers."""
        words = Words.from_table(read(self.words))
        return words if words.find_ends else replace(words, find_ends=self._derive_ends)

    def _derive_ends(self) -> np.ndarray:
        """Version 0.1.0 stored no sentence ends, so they are found once and kept beside it."""
        path = self.folder / "sentence-ends.parquet"
        if path.exists():
            return read(path)["follows_end"].to_numpy()
        marks = split_documents(self.read_documents("text")["text"]).follows_end
        # The text has it all, so a full disk only costs time.
        with suppress(OSError):
            write(pa.table({"follows_end": marks}), path)
        return marks

    def write_words(self, words: Words) -> None:
        """Store the documents as arrays of word numbers."""
        # Two bytes a word as it is. Unpacking would take as long as scoring does.
        write(words.to_table(), self.words, compression="none", use_dictionary=False)

    def forget_extractions(self, but: str) -> None:
        """Delete the findings of every extraction but the one with this key."""
        for kind in (self.phrases, self.tally):
            for path in set(self.folder.glob(kind("*").name)) - {kind(but)}:
                path.unlink(missing_ok=True)


def names_in(upload: Upload) -> dict[str, dict[str, int]]:
    """Count the documents of each `source` and `section` once, and keep that beside the upload."""

    def count() -> bytes:
        counts = {"source": Counter[str](), "section": Counter[str]()}
        for place in upload.chunks.values_list("place", flat=True):
            documents = ChunkFiles(upload.study, place).read_documents(*counts)
            for column, counter in counts.items():
                counter.update(_count_values(documents[column]))
        return json.dumps(counts).encode()

    return json.loads(made_once(upload.names_file, count))


def read(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    """Read a Parquet file on one thread, since workers share the cores."""
    with pa.OSFile(str(path)) as file:
        return pq.ParquetFile(file, pre_buffer=False).read(columns, use_threads=False)


def write(table: pa.Table, path: Path, compression: str = "zstd", **options: Any) -> None:
    """Write a Parquet file that appears whole or not at all."""
    with replacing(path) as draft:
        pq.write_table(table, draft, compression=compression, write_statistics=False, **options)


def count_months(dates: pa.ChunkedArray) -> dict[str, int]:
    """Count the dates in each month, which is written as 2024-01."""
    return _count_values(pc.utf8_slice_codeunits(dates.drop_null().cast(pa.string()), 0, 7))


def _count_values(column: pa.ChunkedArray) -> dict[str, int]:
    return {row["values"]: row["counts"] for row in pc.value_counts(column).to_pylist()}
