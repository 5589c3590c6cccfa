"""Find a lexicon's entries in split documents: exactly, left to right, longest first."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from corpus.methods.word_arrays import Words, split_documents
from corpus.methods.words import can_match

NO_MATCH = -1
SIEVE_MASK = 2**18 - 1
Positions = NDArray[np.int64]


@dataclass(frozen=True)
class Level:
    """The edges into one depth of a word trie. A node is numbered by its edge's place."""

    edges: pa.Array
    entries: Positions
    continues: NDArray[np.bool_]


class Matcher:
    """A trie of entries that walks all positions of a chunk at once.

    Where two entries split into the same words, the first wins. One with signs that are no part of
    a word, such as an emoticon, matches nothing.
    """

    def __init__(self, entries: Sequence[str]) -> None:
        usable = [entry if can_match(entry) else "" for entry in entries]
        phrases = split_documents(pa.chunked_array([usable], pa.string()))
        self.words, self.lengths = phrases.vocabulary, phrases.lengths
        # The last code stands for every word outside the lexicon.
        self.base = len(self.words) + 1
        self.levels: list[Level] = []
        alive = np.flatnonzero(self.lengths)
        nodes = np.zeros(len(alive), np.int64)
        for depth in range(self.lengths.max(initial=1)):
            edges = nodes * self.base + phrases.ids[phrases.offsets[alive] + depth]
            if depth:
                keys, nodes = np.unique(edges, return_inverse=True)
            else:
                keys, nodes = np.arange(self.base), edges
            ends = self.lengths[alive] == depth + 1
            ending, continues = np.full(len(keys), NO_MATCH), np.zeros(len(keys), bool)
            ended, first = np.unique(nodes[ends], return_index=True)
            ending[ended] = alive[ends][first]
            alive, nodes = alive[~ends], nodes[~ends]
            continues[nodes] = True
            self.levels.append(Level(pa.array(keys), ending, continues))
        self.first_pairs = np.zeros(SIEVE_MASK + 1, bool)
        if len(self.levels) > 1:
            self.first_pairs[self.levels[1].edges.to_numpy() & SIEVE_MASK] = True

    def match(self, words: Words) -> tuple[Positions, Positions]:
        """The position in `words.ids` at which each match starts, and its entry."""
        codes = pc.index_in(words.vocabulary, self.words).fill_null(self.base - 1).to_numpy()
        ids = words.ids.astype(np.intp)
        found = self.levels[0].entries.astype(np.int32).take(codes).take(ids)
        if self.levels[0].continues.take(codes).any():
            starts, entries = self._longest_phrases(codes.take(ids), words.offsets)
            kept = _leftmost(starts, starts + self.lengths[entries])
            starts, entries = starts[kept], entries[kept]
            found[starts] = entries
            for depth in range(1, len(self.levels)):
                found[starts[self.lengths[entries] > depth] + depth] = NO_MATCH
        positions = np.flatnonzero(found != NO_MATCH)
        return positions, found.take(positions).astype(np.int64)

    def _longest_phrases(
        self, codes: NDArray[np.int32], offsets: Positions
    ) -> tuple[Positions, Positions]:
        """Every position at which an entry of several words starts, and the longest there."""
        is_boundary = np.zeros(len(codes) + 1, bool)
        is_boundary[offsets] = True
        # Every pair of words is sieved at once. Overflow does no harm, since only low bits count.
        pairs = (codes[:-1] * np.int32(self.base) + codes[1:]) & SIEVE_MASK
        starts = np.flatnonzero(self.first_pairs.take(pairs))
        entries = np.full(len(starts), NO_MATCH)
        walking, nodes = np.arange(len(starts)), codes.take(starts).astype(np.int64)
        for depth, level in enumerate(self.levels[1:], 1):
            at = starts.take(walking) + depth
            edges = nodes * self.base + codes.take(at, mode="clip")
            reached = pc.index_in(edges, level.edges).fill_null(NO_MATCH).to_numpy()
            going = np.flatnonzero((reached != NO_MATCH) & ~is_boundary.take(at))
            walking, nodes = walking[going], reached[going].astype(np.int64)
            complete = level.entries[nodes] != NO_MATCH
            entries[walking[complete]] = level.entries[nodes[complete]]
            walking, nodes = walking[level.continues[nodes]], nodes[level.continues[nodes]]
        matched = np.flatnonzero(entries != NO_MATCH)
        return starts[matched], entries[matched]


def _leftmost(starts: Positions, ends: Positions) -> NDArray[np.bool_]:
    """Which spans a reader from the left takes. All runs of overlapping spans advance together."""
    kept = np.ones(len(starts) + 1, bool)
    kept[1:-1] = starts[1:] >= np.maximum.accumulate(ends)[:-1]
    taken = np.flatnonzero(kept[:-1] & ~kept[1:])
    while len(taken):
        following = np.searchsorted(starts, ends[taken])
        taken = following[~kept[following]]
        kept[taken] = True
    return kept[:-1]
