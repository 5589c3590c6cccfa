"""The aspect measure: opinions on indicators, and the lexicon for the words that remain."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property
from itertools import compress, product
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from lexiwright.dimensions import SENTIMENT
from lexiwright.lexicons.entries import entry_frame
from lexiwright.lexicons.inflected_forms import with_forms
from lexiwright.measures.aspect.explanations import describe_opinion, opinion_spans
from lexiwright.measures.aspect.finder import OpinionFinder, SentenceOpinions, finder_for
from lexiwright.measures.aspect.opinions import ADJUSTMENTS, DEGREES, Opinion, Place
from lexiwright.measures.aspect.texts import opinions_in
from lexiwright.measures.aspect.vocabulary.lists import WordLists, default_lists
from lexiwright.measures.scoring import Hits, Span, Texts, WordScorer, spell_out
from lexiwright.text.arrays.matching import NO_MATCH
from lexiwright.text.sentences import original_offsets

# What the lexicon's strongest word adds, beside the 1 of a plain opinion. Positive words are mostly
# courtesy and self-praise, whereas a writer needs a reason to use a negative one.
WORD, POSITIVE_WORD = 0.75, 0.25
# A word that the lexicon scores this far along its range is clear. It counts in every form, gives
# a noun its polarity, and is more than the faint praise that neutral reports are full of.
CLEAR = 0.5
_ANYWHERE = ("negation", "less", "goal", *DEGREES)
UNLISTED = "subjects outside the vocabulary"
_FACTORS = [adjustment.factor for adjustment in ADJUSTMENTS.values()]
SCORES = sorted(
    {prod(compress(_FACTORS, taken)) + 0.0 for taken in product((0, 1), repeat=len(_FACTORS))}
)


class AspectScorer(WordScorer):
    """Its entries are the lexicon's, then each indicator and each rated pair at every score.

    It scores on the dimension of its `lists`, and needs no lexicon.
    """

    def __init__(
        self,
        entries: pd.DataFrame | None = None,
        weights: str = "scores",
        lists: WordLists | None = None,
    ) -> None:
        entries = entry_frame([]) if entries is None else entries
        self._matched = self._as_matched(entries)
        super().__init__(self._matched, weights)
        self.lists = lists or default_lists()
        self.dimension = self.lists.dimension
        self._plain, self._lexicon = WordScorer(entries, weights), entries
        self._rated = {(pair.concept, pair.direction): pair.score for pair in self.lists.pairs}
        indicators = ["", *self.finder.vocabulary.terms]
        self._first_entry = {
            key: len(entries) + number * len(SCORES)
            for number, key in enumerate([*indicators, *self._rated])
        }
        labels = [f"opinions on {term or UNLISTED}" for term in indicators]
        labels += [f"opinions on {term}, {way} (rated by people)" for term, way in self._rated]
        self.terms = np.concatenate([self.terms, np.array(labels, object).repeat(len(SCORES))])
        self._indicators = len(indicators)
        self.scores = self.weigh(self.scores, self._rated)

    def weigh(self, words: np.ndarray, pairs: Mapping[tuple[str, str], float]) -> np.ndarray:
        """Give every entry's weight, were these the scores of the lexicon's words and pairs."""
        rated = [
            pairs.get((concept, way), pairs.get((lent_by, way), score))
            for concept, way, score, lent_by in self.lists.pairs
        ]
        opinions = np.outer([1.0] * self._indicators + rated, SCORES).ravel()
        if not self.dimension.is_two_sided:
            opinions = opinions.clip(min=0)
        return np.concatenate([self._word_weights(words), self._weights(opinions) + 0.0])

    def _word_weights(self, scores: np.ndarray) -> np.ndarray:
        # Lexicons run to 1, 4 or 100, and an opinion must weigh the same beside each.
        relative = scores / (np.abs(scores).max(initial=0) or 1)
        is_praise = (relative > 0) & (self.dimension == SENTIMENT)
        return relative * np.where(is_praise, POSITIVE_WORD * (relative >= CLEAR), WORD)

    def _as_matched(self, entries: pd.DataFrame) -> pd.DataFrame:
        """A headline says "wins" where a lexicon lists "win". Forms that are listed stand."""
        if "forms" not in entries or entries.empty or any(map(len, entries["forms"])):
            return entries
        clear = _is_clear(entries["score"].to_numpy(float))
        forms = entries["forms"].to_numpy(copy=True)
        forms[clear] = with_forms(entries[clear])["forms"].to_numpy()
        return entries.assign(forms=forms)

    def _weights(self, scores: np.ndarray) -> np.ndarray:
        return scores

    def opinions_by_basis(self, counts: np.ndarray) -> dict[str, int]:
        """Count the opinions that took people's scores, and those that took the word lists'.

        `counts` says how often each entry was found, as for `sums_by_term`.
        """
        first_pair = len(self.terms) - len(self._rated) * len(SCORES)
        return {
            "people": int(counts[first_pair:].sum()),
            "word_lists": int(counts[len(self._lexicon) : first_pair].sum()),
        }

    @cached_property
    def indicators(self) -> np.ndarray:
        """Give the indicator that each entry is about, or "" for a word and an unlisted one."""
        terms = [key if isinstance(key, str) else key[0] for key in self._first_entry]
        return np.array([""] * len(self._lexicon) + np.repeat(terms, len(SCORES)).tolist(), object)

    @property
    def plain(self) -> WordScorer:
        """Give the scorer of the lexicon alone, without opinions."""
        return self._plain

    @property
    def finder(self) -> OpinionFinder:
        """Give the finder for this scorer's word lists."""
        return finder_for(self.lists)

    @cached_property
    def _polarity_of(self) -> Callable[[str], int]:
        """Words recur, so each is looked up only once."""
        scores = self._lexicon["score"].to_numpy(float)
        signs = np.sign(scores) * _is_clear(scores)
        # The matcher takes a millisecond a word, and most words are not in the lexicon at all.
        listed = set(spell_out(self._matched)["term"].tolist())

        @cache
        def look_up(word: str) -> int:
            if word not in listed and not self._matcher.codes.has_stems:
                return 0
            [spelling] = self._matcher.whole_matches([word])
            return 0 if spelling == NO_MATCH else int(signs[self._owners[spelling]])

        return look_up

    def counts(self, opinion: Opinion) -> bool:
        """Say whether an opinion enters the score.

        On sentiment all do, so that a neutral concept shows as one. On other dimensions most
        movements are beside the point, and only those with a side count.
        """
        is_known = opinion.is_judgement or opinion.polarity != 0 or opinion.rated is not None
        return is_known or self.dimension == SENTIMENT

    def by_sentence(self, texts: Texts) -> list[SentenceOpinions]:
        """List the opinions that count, with the sentence that holds them."""
        return [
            SentenceOpinions(sentence, list(filter(self.counts, map(self.settled, opinions))))
            for sentence, opinions in opinions_in(texts, self.finder)
        ]

    def settled(self, opinion: Opinion) -> Opinion:
        """Add what the finder does not know: the lexicon, people's scores and the dimension."""
        if self._rated and (pair := opinion.pair) in self._rated:
            opinion = replace(opinion, rated=self._rated[pair])
        # More of an unknown thing is mostly good news, but neither hawkish nor uncertain.
        assumed = int(self.dimension == SENTIMENT)
        if not assumed:
            # A bank's stance shows as much in what it might do, or says in passing, as in its news.
            adjustments = opinion.adjustments
            kept = {name: adjustments[name] for name in _ANYWHERE if adjustments.get(name)}
            opinion = replace(opinion, adjustments=kept)
        for word, place in opinion.unlisted:
            if (polarity := self._polarity_of(word)) not in (0, assumed):
                return replace(opinion, polarity=polarity, indicator=place)
        return opinion if opinion.term or assumed else replace(opinion, polarity=0)

    def find(self, texts: Texts) -> Hits:
        """Find each text's opinions, and the lexicon's matches among its other words."""
        found = self.by_sentence(texts)
        owners = [sentence.document for sentence, opinions in found for _ in opinions]
        entries = [self._entry(each) for _, opinions in found for each in opinions]
        hits = np.array([owners, entries], np.int64)
        if (rest := self._remainder(texts, found)) is not None:
            words = super().find(Texts(rest))
            hits = np.hstack([hits, [words.texts, words.entries]])
        hits = hits[:, np.argsort(hits[0], kind="stable")]
        return Hits(hits[1], np.searchsorted(hits[0], np.arange(len(texts.strings) + 1)))

    def _entry(self, opinion: Opinion) -> int:
        if opinion.pair and opinion.rated is not None:
            return self._first_entry[opinion.pair] + SCORES.index(opinion.factor)
        return self._first_entry[opinion.term] + SCORES.index(opinion.score)

    def _remainder(self, texts: Texts, found: list[SentenceOpinions]) -> list[str] | None:
        """The texts with every opinion's words struck out, each character in its place."""
        if texts.cuts is not None or self._lexicon.empty:
            return None
        strings = texts.strings.to_pylist()
        struck: dict[int, list[str]] = {}
        for sentence, opinions in found:
            text = strings[sentence.document]
            if (letters := struck.get(sentence.document)) is None:
                letters = struck[sentence.document] = list(text)
            locate = _Locator(text, sentence.start, sentence.end, len(sentence.text))
            for start, end in (locate(place) for each in opinions for place in each.taken):
                # A word that no lexicon has, so that no entry matches across the gap.
                letters[start:end] = "ǂ" * (end - start)
        return ["".join(struck[at]) if at in struck else text for at, text in enumerate(strings)]

    def opinions(self, texts: Texts) -> list[Opinion]:
        """List one text's opinions, with places that count characters in the whole of it."""
        [text], placed = texts.strings.to_pylist(), []
        for sentence, opinions in self.by_sentence(texts):
            locate = _Locator(text, sentence.start, sentence.end, len(sentence.text))
            placed += [opinion.moved(locate) for opinion in opinions]
        return placed

    def weight(self, opinion: Opinion) -> float:
        """Give what an opinion adds to its text's total."""
        return float(self.scores[self._entry(opinion)])

    def describe(self, texts: Texts) -> list[dict[str, Any]]:
        """Describe each opinion in one text."""
        [text] = texts.strings.to_pylist()
        return [
            describe_opinion(text, each, self.weight(each), self.dimension)
            for each in self.opinions(texts)
        ]

    def explain(self, texts: Texts) -> list[Span]:
        """Say where the opinions' words and the other matches stand in one text."""
        spans: dict[int, Span] = {}
        for opinion in self.opinions(texts):
            for span in opinion_spans(opinion, self.weight(opinion), self.dimension):
                # One modifier may serve several indicators: "sales and profits fell".
                known = spans.get(span.start, span._replace(score=0.0))
                shown = span if span.role == "modifier" else known
                spans[span.start] = shown._replace(score=known.score + span.score)
        for rest in self._remainder(texts, self.by_sentence(texts)) or ():
            spans |= {span.start: span for span in super().explain(Texts([rest]))}
        return without_overlaps(sorted(spans.values()))


class VoteScorer(AspectScorer):
    """Musat and Trausan-Matu's rule: a text takes the sign of most of its pairs."""

    def _weights(self, scores: np.ndarray) -> np.ndarray:
        return np.sign(scores)

    def counts(self, opinion: Opinion) -> bool:
        """Count only the opinions whose modifier is tied to an indicator."""
        return opinion.rule != "alone" and super().counts(opinion)

    def _remainder(self, texts: Texts, found: list[SentenceOpinions]) -> None:
        return None

    def sums(self, texts: Texts, hits: Hits | None = None) -> dict[str, np.ndarray]:
        """Give the sums, with each document's total reduced to its vote."""
        sums = super().sums(texts, hits)
        if texts.cuts is not None:
            # The sentences of one document and group cast one vote, on the first of them.
            for name in ("total", "magnitude"):
                sums[name] = np.bincount(texts.cuts.leaders, sums[name], len(texts.strings))
        return sums | {name: np.sign(sums[name]) for name in ("total", "magnitude")}

    def shares(self, texts: Texts, hits: Hits) -> np.ndarray:
        """Share each document's vote among its opinions. In a tie, they cancel out as they are."""
        voters = np.arange(len(texts.strings)) if texts.cuts is None else texts.cuts.leaders
        margins = abs(np.bincount(voters[hits.texts], self.scores[hits.entries], len(voters)))
        return np.divide(1, margins, np.ones(len(voters)), where=margins > 0)[voters]


def without_overlaps(spans: Iterable[Span]) -> list[Span]:
    """Add a span's score to the one before it, if it starts there, as in "tight credit"."""
    kept: list[Span] = []
    for span in spans:
        if kept and span.start < kept[-1].end:
            kept[-1] = kept[-1]._replace(score=kept[-1].score + span.score)
        else:
            kept.append(span)
    return kept


def _is_clear(scores: np.ndarray) -> np.ndarray:
    return abs(scores) >= CLEAR * abs(scores).max(initial=0)


class _Locator:
    """From places in a tidied sentence to places in the text that it was cut from."""

    def __init__(self, text: str, start: int, end: int, tidied_length: int) -> None:
        written = text[start:end]
        self.start, self.offsets = start, None
        if len(written.rstrip()) != tidied_length:
            self.offsets = original_offsets(written)

    def __call__(self, place: Place) -> Place:
        if self.offsets is None:
            return Place(self.start + place.start, self.start + place.end)
        return Place(
            self.start + self.offsets[place.start], self.start + self.offsets[place.end - 1] + 1
        )
