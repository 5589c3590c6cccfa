"""The texts of a stored chunk that an analysis is about."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from corpus import storage
from lexiwright.measures.phrases import cut_phrases
from lexiwright.measures.scoring import Hits, Texts, WordScorer
from lexiwright.text.arrays.word_arrays import Words
from studies.errors import Refused

ROWS_PER_CHUNK = 2**24
UNNAMED = "(none)"
"""The group of the texts that name no source, section or other group."""
DETAILS = ("id", "title", "source", "section")
"""The columns that describe a document in an index by document."""
# A parameter, the column that it lists values of, and whether those are the wanted ones.
_LISTS = (
    ("sources", "source", True),
    ("sections", "section", True),
    ("skip_sections", "section", False),
)


class Passages(Texts):
    """The chosen documents, or the phrases about concepts in them. Files are read on demand.

    `rows` has each text's row in the chunk, and `documents` a number that is unique in the study.
    """

    def __init__(
        self,
        chunk: int,
        files: storage.ChunkFiles,
        choice: Mapping[str, Any],
        extraction: str = "",
        *,
        by_concept: bool = False,
    ) -> None:
        self.chunk, self.files, self.choice, self.extraction = chunk, files, choice, extraction
        dates = files.read_documents("date")["date"].to_numpy()
        wanted = self._wanted(dates)
        self.rows, self._is_whole = np.flatnonzero(wanted), wanted.all()
        self._phrases = self._cut(wanted, by_concept) if extraction and len(self.rows) else None
        if self._phrases is not None:
            self.rows = self._phrases["document"].to_numpy(np.int64)
        self.dates = dates[self.rows].astype("datetime64[s]")
        self.documents = chunk * ROWS_PER_CHUNK + self.rows

    def _wanted(self, dates: np.ndarray) -> np.ndarray:
        wanted = np.ones(len(dates), bool)
        if since := self.choice.get("since"):
            wanted &= dates >= np.datetime64(since)
        if until := self.choice.get("until"):
            wanted &= dates <= np.datetime64(until)
        for name, column, is_wanted in _LISTS:
            if self.choice.get(name):
                values = self.files.read_documents(column)[column]
                wanted &= pc.is_in(values, pa.array(self.choice[name])).to_numpy() == is_wanted
        if (document := self.choice.get("document")) is not None:
            wanted &= self.chunk * ROWS_PER_CHUNK + np.arange(len(dates)) == document
        return wanted

    def _cut(self, wanted: np.ndarray, by_concept: bool) -> pd.DataFrame:
        if not (path := self.files.phrases(self.extraction)).exists():
            raise Refused(
                "The phrases of these documents are not stored, or no longer. Extract "
                "candidates, then run the analysis again."
            )
        phrases = storage.read(path).to_pandas()
        phrases = phrases[wanted[phrases["document"].to_numpy()]]
        if self.choice.get("concepts"):
            phrases = phrases[phrases["concept"].isin(self.choice["concepts"])]
        texts = self.files.read_texts()
        return cut_phrases(texts, phrases, by_concept)

    def split(self, group: str) -> "Passages":
        """Cut so that each text has one value in the column `group`."""
        if group != "concept":
            return self
        return Passages(self.chunk, self.files, self.choice, self.extraction, by_concept=True)

    @cached_property
    def strings(self) -> pa.ChunkedArray:
        """Give the text of each chosen document or phrase."""
        if self._phrases is not None:
            return pa.chunked_array([self._phrases["text"].tolist()], pa.string())
        return self.files.read_documents("text")["text"].take(self.rows)

    @cached_property
    def words(self) -> Words:
        """Give the texts' words, which are stored already for whole documents."""
        if self._phrases is not None:
            return super().words
        return (
            self.files.read_words() if self._is_whole else self.files.read_words().take(self.rows)
        )

    @cached_property
    def opens_document(self) -> np.ndarray:
        """Mark each document's first text, so that a document is counted once."""
        return np.diff(self.rows, prepend=-1) != 0

    def column(self, name: str) -> np.ndarray:
        """Give each text's `concept`, or its document's `id`, `title`, `source` or `section`."""
        if name == "concept" and self._phrases is not None:
            return self._phrases["concept"].to_numpy(object)
        return self.once(name, lambda: self.files.read_documents(name)[name].to_numpy()[self.rows])

    def document_columns(self) -> dict[str, np.ndarray]:
        """Give the columns that name each text's document in an index by document."""
        return {"document": self.documents} | {name: self.column(name) for name in DETAILS}

    def describe(self, at: int) -> dict[str, str]:
        """Say where one of the texts is from, for a quotation of it."""
        details = {name: self.column(name)[at] for name in ("id", "title", "source")}
        return details | {"date": str(self.dates[at])[:10].replace("NaT", "")}

    def hits(self, scorer: WordScorer) -> Hits:
        """Give a scorer's matches, which are sought once for all the parts."""
        return self.once(("hits", scorer), lambda: scorer.find(self))

    def sums(self, scorer: WordScorer) -> dict[str, np.ndarray]:
        """Give a scorer's sums for each text, with the count of `documents`."""
        sums = self.once(("sums", scorer), lambda: scorer.sums(self, self.hits(scorer)))
        return {"documents": self.opens_document.astype(np.int64), **sums}
