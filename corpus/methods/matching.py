"""Find a lexicon's entries in split documents: exactly, left to right, longest first."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from corpus.methods.word_arrays import Words
from corpus.methods.words import can_match, split_words

NO_MATCH = -1


@dataclass(frozen=True)
class Level:
    """The edges from one depth of a word trie to the next, as sorted arrays."""

    keys: NDArray[np.int64]
    entries: NDArray[np.int64]


class Matcher:
    """A trie of entries that walks all positions of a chunk at once.

    Where two entries split into the same words, the first wins. One with signs that are no part of
    a word, such as an emoticon, matches nothing.
    """

    def __init__(self, entries: Sequence[str]) -> None:
        phrases = [split_words(entry) if can_match(entry) else [] for entry in entries]
        codes = {word: code for code, word in enumerate({w: 0 for p in phrases for w in p})}
        self.words = pa.array(list(codes), pa.string())
        # The last code stands for every word outside the lexicon.
        self.base = len(codes) + 1
        self.levels: list[Level] = []
        nodes = dict.fromkeys(range(len(phrases)), 0)
        for depth in range(max(map(len, phrases), default=0)):
            alive = [entry for entry in nodes if len(phrases[entry]) > depth]
            edges = [nodes[entry] * self.base + codes[phrases[entry][depth]] for entry in alive]
            keys, children = np.unique(edges, return_inverse=True)
            nodes = dict(zip(alive, children.tolist(), strict=True))
            ending = np.full(len(keys), NO_MATCH)
            for entry in reversed(alive):
                if len(phrases[entry]) == depth + 1:
                    ending[nodes[entry]] = entry
            self.levels.append(Level(keys, ending))

    def match(self, words: Words) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The position in `words.ids` at which each match starts, and its entry."""
        known = pc.index_in(words.vocabulary, self.words).fill_null(self.base - 1)
        codes = known.to_numpy()[words.ids]
        positions = np.flatnonzero(codes < self.base - 1)
        ends = words.offsets[np.searchsorted(words.offsets, positions, side="right")]
        entries = np.full(len(positions), NO_MATCH)
        lengths = np.zeros(len(positions), np.int64)

        walking, nodes = np.arange(len(positions)), np.zeros(len(positions), np.int64)
        for depth, level in enumerate(self.levels):
            inside = positions[walking] + depth < ends[walking]
            walking = walking[inside]
            edges = nodes[inside] * self.base + codes[positions[walking] + depth]
            nodes = np.searchsorted(level.keys, edges).clip(max=len(level.keys) - 1)
            found = level.keys[nodes] == edges
            walking, nodes = walking[found], nodes[found]
            complete = level.entries[nodes] != NO_MATCH
            entries[walking[complete]] = level.entries[nodes[complete]]
            lengths[walking[complete]] = depth + 1

        covered_until = 0
        for index in np.flatnonzero(lengths > 1).tolist():
            if positions[index] >= covered_until:
                covered_until = positions[index] + lengths[index]
                entries[index + 1 : np.searchsorted(positions, covered_until)] = NO_MATCH
        matched = entries != NO_MATCH
        return positions[matched], entries[matched]
