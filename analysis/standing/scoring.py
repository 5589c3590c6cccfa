"""Scoring a standing index's chunks, each once, and keeping their sums."""

from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from django.db.models import QuerySet

from analysis.shared.running.run import SUM_COLUMNS
from analysis.shared.running.scoring import Scoring
from analysis.shared.texts.passages import UNNAMED, Passages
from corpus import storage
from corpus.models import Chunk
from corpus.queries import checksum, chunks_of
from lexiwright.extraction.chunks import extract_chunk
from lexiwright.extraction.concepts import Concept
from lexiwright.measures.tallies import Tally, add_up
from lexiwright.text.parsing.pipeline import pipeline_id
from studies.models import Study

# These are applied to the sums, so a change in them scores nothing again.
APPLIED_LATER = ("base_from", "base_to", "smoothing", "scale", "recessions")

Span = dict[str, Any]
"""Of a chunk: its `upload`, and the number of `documents` counted, from `first` to `last`."""


def recipe_of(parameters: dict[str, Any]) -> str:
    """Give a checksum of all that a chunk's sums depend on."""
    scoring = sorted(item for item in parameters.items() if item[0] not in APPLIED_LATER)
    return checksum([scoring, version("lexiwright")])


def is_of_older_version(record: dict[str, Any]) -> bool:
    """Say whether another version of Lexiwright made this record's `recipe` of its `parameters`."""
    return bool(record) and record["recipe"] != recipe_of(record["parameters"])


def chosen_chunks(study: Study, parameters: dict[str, Any]) -> QuerySet[Chunk]:
    """List the chunks of the chosen uploads, or of all if none is chosen."""
    chunks = chunks_of(study)
    return chunks.filter(upload__in=parameters["uploads"]) if parameters["uploads"] else chunks


class _WithOwnPhrases(storage.ChunkFiles):
    """A new extraction deletes the phrases of the old one, which a standing index goes on with."""

    def phrases(self, extraction_key: str) -> Path:
        return self.folder / f"standing-phrases-{extraction_key}.parquet"

    def find_phrases(self, key: str, concepts: list[list[Any]]) -> None:
        """Take the extraction's phrases or, for documents that came since, seek them likewise."""
        if self.phrases(key).exists():
            return
        if (extracted := super().phrases(key)).exists():
            phrases = storage.read(extracted)
        else:
            parses = self.parses(pipeline_id())
            found = extract_chunk(
                self.read_texts(),
                [Concept(*pair) for pair in concepts],
                storage.read(parses) if parses.exists() else None,
            )
            storage.write(found.parses, parses)
            phrases = found.phrases
        storage.write(phrases, self.phrases(key))


class StandingScoring(Scoring):
    """Where phrases are scored, the parameter `phrases` has their `key` and their `concepts`."""

    def __init__(self, study: Study, parameters: dict[str, Any]) -> None:
        super().__init__(study, parameters, parameters.get("phrases", {}).get("key", ""))

    @property
    def parses(self) -> bool:
        """Say whether new text must be parsed, which takes far longer than counting words."""
        return bool(self.extraction or self.parameters.get("word_lists"))

    def files(self, place: str) -> _WithOwnPhrases:
        """Give a chunk's files, among them the phrases that this index keeps."""
        return _WithOwnPhrases(self.study, place)

    def score(self, chunks: Iterable[Chunk]) -> tuple[pd.DataFrame, dict[str, Span]]:
        """Give the chunks' sums, and each chunk's span by its place."""
        tallies, spans = list[Tally](), {}
        for chunk in chunks:
            if self.extraction:
                self.files(chunk.place).find_phrases(**self.parameters["phrases"])
            passages = self.passages(chunk.pk, chunk.place)
            if len(passages.rows):
                passages = passages.split(self.group)
            counted = self._counted(passages)
            is_counted = np.any(counted, axis=0)
            days = np.unique(passages.dates[is_counted & ~np.isnat(passages.dates)])
            spans[chunk.place] = {
                "upload": chunk.upload_id,
                "documents": len(np.unique(passages.rows[is_counted])),
                "first": str(days[0])[:10] if len(days) else "",
                "last": str(days[-1])[:10] if len(days) else "",
            }
            if is_counted.any():
                tallies += self._tallies(passages, counted, chunk.upload_id)
        return pd.DataFrame(dict(add_up(tallies)[""].columns) if tallies else {}), spans

    def _counted(self, passages: Passages) -> list[np.ndarray]:
        """For each lexicon, mark the texts that it may score and that have a place in the index."""
        is_placed = ~np.isnat(passages.dates) | (self.by == "document")
        return [
            each.is_after_fit(passages.dates) if each.fitted_until else is_placed
            for each in self.lexicons
        ]

    def _tallies(
        self, passages: Passages, counted: list[np.ndarray], upload: int
    ) -> Iterator[Tally]:
        keys = {"date": passages.dates, "group": np.full(len(passages.rows), "", object)}
        if self.group:
            names = passages.column(self.group)
            keys["group"] = np.where(names == "", UNNAMED, names)
        if self.by == "document":
            keys |= passages.document_columns()
        for number, (prepared, wanted) in enumerate(zip(self.lexicons, counted, strict=True)):
            sums = passages.sums(prepared.scorer)
            columns = keys | {name: sums[name] for name in SUM_COLUMNS}
            own = {name: values[wanted] for name, values in columns.items()}
            yield Tally(
                "", {"upload": upload, "lexicon": number, **own}, ("upload", "lexicon", *keys)
            )
