"""Matching a lexicon in texts, and adding up what is found in each."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from lexiwright.dimensions import Dimension
from lexiwright.errors import InputError
from lexiwright.languages import ENGLISH
from lexiwright.lexicons.entries import (
    exceptions_of,
    keep_entries,
    language_of,
    with_sentiment,
)
from lexiwright.lexicons.pairs import pairs_of
from lexiwright.measures.catalogue import Measure, sides
from lexiwright.text.arrays.matching import Matcher
from lexiwright.text.arrays.word_arrays import Words, split_documents
from lexiwright.text.languages.written_forms import written_forms
from lexiwright.text.words import WORD, normalise

if TYPE_CHECKING:
    from lexiwright.measures.aspect.finder import ParseStore
    from lexiwright.measures.aspect.texts import GroupedSentences


class Texts:
    """Documents, phrases or sentences that are scored together."""

    # Where only some opinions in the texts are to be scored, and where their parses are kept.
    cuts: "GroupedSentences | None" = None
    parse_store: "ParseStore | None" = None

    def __init__(self, strings: pa.ChunkedArray | Sequence[str]) -> None:
        is_arrow = isinstance(strings, pa.ChunkedArray)
        self.strings: pa.ChunkedArray = (
            strings if is_arrow else pa.chunked_array([strings], pa.string())
        )

    @cached_property
    def words(self) -> Words:
        """Split the texts into words, once for all scorers."""
        return split_documents(self.strings)

    @cached_property
    def _memory(self) -> dict[Any, Any]:
        return {}

    def once(self, key: object, compute: Callable[[], Any]) -> Any:
        """Compute something about these texts the first time that its key is asked for."""
        if key not in self._memory:
            self._memory[key] = compute()
        return self._memory[key]


@dataclass(frozen=True)
class Hits:
    """Text i matched the entries `entries[offsets[i]:offsets[i + 1]]`."""

    entries: np.ndarray
    offsets: np.ndarray

    @property
    def texts(self) -> np.ndarray:
        """Give the text that each match stands in."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))


class Span(NamedTuple):
    start: int
    end: int
    term: str
    score: float
    role: str = ""
    label: str = ""


class WordScorer:
    """`terms` and `scores` describe the entries that `find` reports by number."""

    def __init__(self, entries: pd.DataFrame, weights: str = "scores") -> None:
        self.terms = entries["term"].to_numpy()
        scores = entries["score"].to_numpy(float)
        self.scores = np.sign(scores) if weights == "signs" else scores
        spellings = spell_out(entries)
        self._owners = spellings.index.to_numpy()
        self._matcher = matcher_for(entries, spellings)

    @property
    def plain(self) -> "WordScorer":
        """Give the scorer whose matches are the lexicon's entries and nothing else."""
        return self

    def describe(self, texts: Texts) -> list[dict[str, Any]]:
        """Describe the opinions in one text, for a measure that reads any."""
        return []

    def find(self, texts: Texts) -> Hits:
        """Find which entries match in each text."""
        positions, spellings = self._matcher.match(texts.words)
        return Hits(self._owners.take(spellings), np.searchsorted(positions, texts.words.offsets))

    def sums(self, texts: Texts, hits: Hits | None = None) -> dict[str, np.ndarray]:
        """Give the `SUMS` for each text."""
        hits = hits or self.find(texts)
        scores, matches = self.scores.take(hits.entries), np.diff(hits.offsets)
        matched = np.flatnonzero(matches)
        sums = {"words": texts.words.lengths, "matches": matches}
        for name, values in _parts(scores).items():
            sums[name] = np.zeros(len(matches), np.result_type(values, np.int64))
            sums[name][matched] = np.add.reduceat(
                values, hits.offsets[matched], dtype=np.result_type(values, np.int32)
            )
        return sums

    def shares(self, texts: Texts, hits: Hits) -> np.ndarray:
        """Give the share of its weight with which a match counts in each text."""
        return np.ones(len(texts.strings))

    def sums_by_term(self, counts: np.ndarray) -> pd.DataFrame:
        """Give what each entry adds to the sums when it is matched this often."""
        parts = {name: values * counts for name, values in _parts(self.scores).items()}
        return pd.DataFrame({"term": self.terms, "score": self.scores, "matches": counts, **parts})

    def explain(self, texts: Texts) -> list[Span]:
        """Say where the matches stand in one text, which is in NFC."""
        [text] = texts.strings.to_pylist()
        folded = normalise(text)
        words = [word.span() for word in WORD.finditer(folded)]
        if len(folded) != len(text):  # A capital İ becomes two characters.
            ends = list(accumulate(len(letter.lower()) for letter in text))
            words = (np.searchsorted(ends, np.subtract(words, [0, 1]), "right") + [0, 1]).tolist()  # noqa: RUF005
        spans = []
        for position, spelling in zip(*self._matcher.match(texts.words), strict=True):
            entry, last = self._owners[spelling], position + self._matcher.lengths[spelling] - 1
            score = float(self.scores[entry])
            spans.append(Span(words[position][0], words[last][1], self.terms[entry], score))
        return spans


def _parts(scores: np.ndarray) -> dict[str, np.ndarray]:
    return {
        "positive": scores > 0,
        "negative": scores < 0,
        "total": scores,
        "magnitude": np.abs(scores),
    }


def composed(text: str) -> str:
    """Give the text in Unicode's composed form, NFC, in which matches are placed."""
    return unicodedata.normalize("NFC", text)


def spell_out(entries: pd.DataFrame) -> pd.DataFrame:
    """Give the `term` and `score` of every spelling, indexed by its entry's place.

    Listed terms come first, since the first of two equal spellings is the one that matches.
    """
    listed = entries[["term", "score"]].reset_index(drop=True)
    if "forms" in entries and any(map(len, forms := entries["forms"].to_numpy())):
        listed = _followed_by(listed, forms)
    if (language := language_of(entries)) != ENGLISH:
        listed = _followed_by(listed, [written_forms(each, language) for each in listed["term"]])
    return listed


def _followed_by(listed: pd.DataFrame, others: Any) -> pd.DataFrame:
    return pd.concat([listed, listed.assign(term=others).explode("term").dropna()])


def matcher_for(entries: pd.DataFrame, spellings: pd.DataFrame) -> Matcher:
    """Make the matcher of the entries' `spell_out`, which passes over their exceptions."""
    return Matcher(spellings["term"].tolist(), exceptions_of(entries))


def narrow(entries: pd.DataFrame, name: str, category: str, measure: Measure) -> pd.DataFrame:
    """Give the entries that an index is made of: all, or those of one category."""
    if category := category.strip().lower():
        known = sorted({each for listed in entries["categories"] for each in listed})
        if category not in known:
            has = f"It has {', '.join(known)}." if known else "It has no categories."
            raise InputError(f"{name} has no category “{category}”. {has}")
        entries = keep_entries(entries, [category in listed for listed in entries["categories"]])
    elif measure.numerator == "total":
        entries = with_sentiment(entries)
    is_neutral = len(entries) and not category and not entries["score"].any()
    needs_no_word = measure.reads_opinions and (is_neutral or pairs_of(entries))
    if measure.numerator == "total" and not needs_no_word:
        part = name + f" in the category “{category}”" * bool(category)
        _check_scores(entries["score"], part, measure.dimension)
    return entries


def _check_scores(scores: pd.Series, name: str, dimension: Dimension) -> None:
    remedy = "Choose the measure “share”, which counts words whatever their score."
    if not scores.any():
        ends = " or ".join(reversed(sides(dimension).values()))
        raise InputError(f"No word of {name} is {ends}. {remedy}")
    if not dimension.is_two_sided and (below := (scores < 0).sum()):
        raise InputError(
            f"{name} scores {below:,} of its words below 0, and {dimension} runs from 0 upward. "
            f"{remedy}"
        )
