"""Suggesting words for the lists, from WordNet and from a sample of a corpus."""

import heapq
import zlib
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from lexiwright.measures.aspect.vocabulary.lists import WordLists
from lexiwright.measures.aspect.vocabulary.suggestions import Suggestion
from lexiwright.measures.aspect.vocabulary.wordnet_suggestions import from_wordnet
from lexiwright.measures.phrases import cut_sentences
from lexiwright.text.sentences import single_spaced
from lexiwright.text.words import split_words

MOST_SENTENCES = 200_000


def lowest_hashed(batches: Iterable[list[str]]) -> list[str]:
    """Draw the distinct sentences with the lowest hashes, which is fair and repeatable."""
    kept: list[str] = []
    for texts in batches:
        sentences = {*kept, *map(single_spaced, cut_sentences(texts))}
        kept = heapq.nsmallest(MOST_SENTENCES, sentences, lambda s: (zlib.crc32(s.encode()), s))
    return kept


def count_words(passages: Iterable[str]) -> Counter[str]:
    """Count words and pairs of words, since WordNet has "perk up"."""
    counts = Counter[str]()
    for words in map(split_words, passages):
        counts.update(words)
        counts.update(map(" ".join, pairwise(words)))
    return counts


class Suggestions(NamedTuple):
    """The suggested words, by where they come from."""

    wordnet: list[Suggestion]
    corpus: list[Suggestion]


def suggest_words(
    lists: WordLists, wordnet: Any, batches: Iterable[list[str]], barred: Collection[str] = ()
) -> Suggestions:
    """Suggest words that are neither listed nor `barred`. `wordnet` may be None."""
    # Its libraries take seconds to load, which pages and the plain lists are spared.
    from lexiwright.measures.aspect.vocabulary.corpus_suggestions import from_graph  # noqa: PLC0415

    sentences = lowest_hashed(batches)
    related = from_wordnet(lists, wordnet, count_words(sentences), barred) if wordnet else []
    return Suggestions(related, from_graph(lists, sentences, barred))
