"""The matches that a lexicon misses while its forms are off, because of spelling alone."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lexiwright.dimensions import Dimension
from lexiwright.languages import ENGLISH
from lexiwright.lexicons.entries import language_of
from lexiwright.lexicons.inflected_forms import unlisted_spellings
from lexiwright.measures.scoring import matcher_for, spell_out
from lexiwright.text.arrays.matching import NO_MATCH, Matcher
from lexiwright.text.arrays.string_bytes import owners_of
from lexiwright.text.arrays.word_arrays import Words
from lexiwright.text.words import split_words
from lexiwright.wording import counted

EXAMPLES = 3
FEW_WORDS = 20


class MissedSpellings:
    """This counts the other spellings of a lexicon's entries, such as *favourable*.

    `counts` adds up, for each of the `spellings`, what `add` has been given.
    """

    def __init__(self, entries: pd.DataFrame) -> None:
        listed = spell_out(entries)
        terms, scores = listed["term"].tolist(), listed["score"].to_numpy()
        owners = _unlisted(tuple(terms)) if language_of(entries) == ENGLISH else {}
        if owners and any("*" in term for term in terms):
            matches = matcher_for(entries, listed).whole_matches(list(owners))
            free = zip(owners.items(), matches, strict=True)
            owners = dict(pair for pair, match in free if match == NO_MATCH)
        self.spellings, self.scores = list(owners), scores[list(owners.values())]
        self._finder = _finder(tuple(terms), tuple(owners.items())) if owners else None
        self.counts = np.zeros(len(owners), np.int64)

    def add(self, words: Words) -> None:
        """Count the spellings in more texts."""
        self.counts += self.count(words)

    def count(self, words: Words) -> np.ndarray:
        """Count each of the `spellings` in these texts."""
        found = self._finder.find(words) if self._finder else np.zeros(0, np.int64)
        return np.bincount(found, minlength=len(self.spellings))

    def by_class(self, counts: np.ndarray, dimension: Dimension) -> dict[str, int]:
        """Add the counts up under the name of each end, and of neutral, highest first."""
        signs, classes = np.sign(self.scores), reversed(dimension.classes.items())
        return {name: int(counts[signs == sign].sum()) for name, sign in classes}

    def describe(self, counts: np.ndarray, dimension: Dimension, lexicon: str) -> str:
        """Say what was missed, or give "" if nothing was."""
        if not (total := int(counts.sum())):
            return ""
        sides = ", ".join(
            f"{n:,} {name}" for name, n in self.by_class(counts, dimension).items() if n
        )
        commonest = np.argsort(-counts, kind="stable")[:EXAMPLES]
        examples = ", ".join(f"“{self.spellings[at]}”" for at in commonest if counts[at])
        return (
            f"With forms off, {lexicon} misses {counted(total, 'match', 'matches')} "
            f"in other spellings ({sides}), such as {examples}."
        )


class _Finder:
    """This finds other spellings, each of which comes with the place of its term."""

    def __init__(self, terms: Sequence[str], owners: Sequence[tuple[str, int]]) -> None:
        spellings = [spelling for spelling, _ in owners]
        # A word within a listed phrase has been matched already.
        words = {word for spelling in spellings for word in spelling.split(" ")}
        phrases = [term for term in terms if " " in term and not words.isdisjoint(term.split(" "))]
        self._matcher = Matcher(spellings, phrases)
        telling = [set(split_words(own)) - set(split_words(terms[at])) for own, at in owners]
        is_plain = all(telling) and not any("*" in spelling for spelling in spellings)
        self._telling = pa.array(set().union(*telling), pa.string()) if is_plain else None

    def find(self, words: Words) -> np.ndarray:
        """Search only the texts that hold a word by which a spelling differs from its term."""
        if self._telling is not None:
            places = _places_of(pc.is_in(words.vocabulary, self._telling), words.ids)
            words = words.take(owners_of(places, words.offsets))
        return self._matcher.match(words)[1]


def _places_of(is_wanted: pa.Array, ids: np.ndarray) -> np.ndarray:
    """Comparing the ids with each of a few words is quicker than looking every one up."""
    wanted = pc.indices_nonzero(is_wanted).to_numpy().astype(ids.dtype)
    if len(wanted) <= FEW_WORDS:
        return np.flatnonzero(np.isin(ids, wanted, kind="sort"))
    return np.flatnonzero(is_wanted.cast(pa.uint8()).take(ids).to_numpy().view(bool))


# The same lexicon comes again and again, in a notebook and in a worker.
_unlisted, _finder = lru_cache(4)(unlisted_spellings), lru_cache(4)(_Finder)
