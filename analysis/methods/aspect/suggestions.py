"""Words that might join the lists: from WordNet, and from the corpus's term-document graph.

Both follow Musat and Trausan-Matu, who grow their lists from seeds. The weights are ours.
"""

import heapq
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from analysis.methods.aspect.lists import KINDS, MAX_WORD_CHARACTERS, Entry, WordLists
from analysis.methods.aspect.vocabulary import spell
from analysis.methods.phrases import cut_sentences
from corpus.methods import word_classes as classes
from corpus.methods.concepts import spellings
from corpus.methods.sentences import tidy
from corpus.methods.words import split_words

OPPOSITES = {"rise": "fall", "high": "low", "better": "worse", "good": "bad"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
WORDNET_PARTS = {"verb": "v", "noun": "n", "adjective": "a", "adverb": "r"}
MOST_PER_LIST = 25
# A word's rarer senses lead astray: to "fall" in battle.
SENSES = 3
LEAST_SEEDS = 2
LEAST_PASSAGES = 5
MOST_SENTENCES = 200_000


class Suggestion(NamedTuple):
    word: str
    kind: str
    parts: str
    source: str
    reason: str
    rank: int


def listed_spellings(lists: WordLists) -> set[str]:
    known = {form for concept in lists.concepts for form in spellings(concept.term)}
    return known.union(*map(spell, lists.entries))


def from_wordnet(
    lists: WordLists,
    wordnet: Any,
    seen: Mapping[str, int] | None = None,
    barred: Iterable[str] = (),
) -> list[Suggestion]:
    """Words that at least two seeds of one list point to. Those `seen` in a corpus come first."""
    seeds = [entry for entry in lists.entries if entry.kind in OPPOSITES]
    known = listed_spellings(lists) | classes.EMPTY_WORDS | classes.LINKING_VERBS | set(barred)
    evidence: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
    for word, kind, part, seed, how in (*_relatives(seeds, wordnet), *_glossed(seeds, wordnet)):
        if (
            word not in known
            and len(word) <= MAX_WORD_CHARACTERS
            and word.replace(" ", "").isalpha()
        ):
            evidence[word, kind, part].setdefault(seed, how)
    ranked = defaultdict(list)
    for (word, kind, part), reasons in evidence.items():
        lead = len(reasons) - len(evidence.get((word, OPPOSITES[kind], part), ()))
        count = (seen or {}).get(word, 0)
        if lead >= LEAST_SEEDS:
            reason = "; ".join(f"{how} “{seed}”" for seed, how in list(reasons.items())[:4])
            ranked[kind].append((not count, -lead, -count, word, part, reason.capitalize()))
    return [
        Suggestion(word, kind, part, "wordnet", reason, rank)
        for kind, found in ranked.items()
        for rank, (*_, word, part, reason) in enumerate(sorted(found)[:MOST_PER_LIST])
    ]


def _relatives(seeds: list[Entry], wordnet: Any) -> Iterator[tuple[str, str, str, str, str]]:
    for seed, kind, parts in seeds:
        name = seed.replace(" ", "_")
        for part in parts:
            for lemma in wordnet.lemmas(name, WORDNET_PARTS[part])[:SENSES]:
                synset = lemma.synset()
                related = [(synset, kind, "synonym of")]
                related += [(each, kind, "a kind of") for each in synset.hyponyms()]
                related += [(each, kind, "similar to") for each in synset.similar_tos()]
                related += [(e.synset(), OPPOSITES[kind], "opposite of") for e in lemma.antonyms()]
                for each, its_kind, how in sorted(related):
                    for word in _words_meaning(each, wordnet):
                        yield word, its_kind, part, seed, how


def _glossed(seeds: list[Entry], wordnet: Any) -> Iterator[tuple[str, str, str, str, str]]:
    """Verbs whose definition opens with a seed, as "increase rapidly" does."""
    kinds = {seed.word: seed.kind for seed in seeds if "verb" in seed.parts}
    for synset in wordnet.all_synsets("v"):
        opening = split_words(synset.definition())[:3]
        for seed in (word for word in opening if word in kinds and "not" not in opening):
            for word in _words_meaning(synset, wordnet):
                yield word, kinds[seed], "verb", seed, "defined by"


def _words_meaning(synset: Any, wordnet: Any) -> Iterator[str]:
    """Those of its words of which it is the first or second sense."""
    part = synset.pos().replace("s", "a")
    for name in synset.lemma_names():
        if name.islower() and synset in wordnet.synsets(name, part)[:2]:
            yield name.replace("_", " ")


def from_graph(
    lists: WordLists, passages: Sequence[str], barred: Iterable[str] = ()
) -> list[Suggestion]:
    """Spread activation from each list's words to their passages, and on to those passages' words.

    A word is suggested for the list that activates it far more than the opposite list does, and
    more than its frequency explains.
    """
    from lemminflect import getAllLemmas

    graph, words = _graph(passages)
    if not words:
        return []
    numbers = {word: number for number, word in enumerate(words)}
    frequency = np.asarray(graph.sum(axis=0)).ravel()
    activation = {}
    seeds: dict[str, np.ndarray] = {kind: np.zeros(len(words)) for kind in OPPOSITES}
    for entry in (entry for entry in lists.entries if entry.kind in OPPOSITES):
        seeds[entry.kind][[numbers[form] for form in spell(entry) if form in numbers]] = 1
    for concept in (concept for concept in lists.concepts if concept.polarity):
        forms = [numbers[form] for form in spellings(concept.term) if form in numbers]
        seeds["good" if concept.polarity > 0 else "bad"][forms] = 1
    # A long passage spreads what it receives more thinly.
    thinning = 1 / np.maximum(np.asarray(graph.sum(axis=1)).ravel(), 1)
    for kind, own in seeds.items():
        received = (graph @ own) * thinning
        # In standard errors above what as many passages drawn by chance would pass on.
        spread = (received.std() or 1) * np.sqrt(frequency)
        activation[kind] = (graph.T @ received - frequency * received.mean()) / spread

    known = listed_spellings(lists) | classes.EMPTY_WORDS | classes.EMPTY_NOUNS | set(barred)
    known |= classes.LINKING_VERBS | classes.EMPTY_ADVERBS
    suggestions: list[Suggestion] = []
    for kind, own in seeds.items():
        lead = activation[kind] - np.maximum(activation[OPPOSITES[kind]], 0)
        wanted = ("NOUN",) if KINDS[kind].family == "indicator" else ("VERB", "ADJ")
        rank = 0
        for number in np.argsort(-lead, kind="stable"):
            if lead[number] < 3 or rank == MOST_PER_LIST // 2:
                break
            lemmas = {p: found[0] for p, found in getAllLemmas(words[number]).items()}
            part = next((part for part in wanted if part in lemmas), None)
            if part is None or known & {words[number], *lemmas.values()}:
                continue
            if (
                KINDS[kind].family != "indicator"
                and lemmas.get("NOUN")
                and not words[number].endswith("ed")
            ):
                continue
            shared = (graph.T @ graph[:, [number]]).toarray().ravel() * own
            neighbours = ", ".join(f"“{words[n]}”" for n in np.argsort(-shared)[:3] if shared[n])
            reason = f"In {frequency[number]:,.0f} sentences, often with {neighbours}"
            name = {"VERB": "verb", "NOUN": "noun", "ADJ": "adjective"}[part]
            suggestions.append(Suggestion(lemmas[part], kind, name, "corpus", reason, rank))
            known.add(lemmas[part])
            rank += 1
    return suggestions


def sample_sentences(batches: Iterable[list[str]]) -> list[str]:
    """Distinct sentences: those with the lowest hashes, which is a fair and repeatable draw."""
    kept: list[str] = []
    for texts in batches:
        sentences = {*kept, *map(tidy, cut_sentences(texts))}
        kept = heapq.nsmallest(MOST_SENTENCES, sentences, lambda s: (zlib.crc32(s.encode()), s))
    return kept


def count_words(passages: Iterable[str]) -> Counter[str]:
    """Words and pairs of words, since WordNet has "perk up"."""
    counts = Counter[str]()
    for words in map(split_words, passages):
        counts.update(words)
        counts.update(map(" ".join, pairwise(words)))
    return counts


def _graph(passages: Sequence[str]) -> tuple[sparse.csc_array, list[str]]:
    """A row for each passage, with 1 under each word in it."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

    def words_of(passage: str) -> list[str]:
        return [word for word in split_words(passage) if word not in ENGLISH_STOP_WORDS]

    vectoriser = CountVectorizer(analyzer=words_of, binary=True, min_df=LEAST_PASSAGES)
    try:
        graph = vectoriser.fit_transform(passages)
    except ValueError:  # No word is frequent enough.
        return sparse.csc_array((0, 0)), []
    return sparse.csc_array(graph), vectoriser.get_feature_names_out().tolist()
