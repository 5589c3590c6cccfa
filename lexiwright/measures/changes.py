"""The words, concepts and passages behind the change in an index between two periods.

A measure is a sum over matches, divided by the size of the period. So each match has a part in its
period's value. Whatever holds matches has an `effect`: its part now minus its part before. The
effects of all words add up to the change, and so do those of all concepts and of all passages.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lexiwright.extraction.concepts import spellings
from lexiwright.lexicons.entries import entry_frame
from lexiwright.measures.aspect.finder import SentenceOpinions
from lexiwright.measures.aspect.scorer import AspectScorer
from lexiwright.measures.aspect.texts import GroupedSentences, opinions_in
from lexiwright.measures.catalogue import Measure
from lexiwright.measures.explaining import PASSAGES_EACH_WAY, WORDS_EACH_WAY, highlight
from lexiwright.measures.phrases import cut_sentences
from lexiwright.measures.scoring import Texts, WordScorer, composed
from lexiwright.text.parsing.parses import Sentence
from lexiwright.text.sentences import single_spaced

NO_CONCEPT = "(no listed concept)"
# Passages are sought in the texts that weigh most, so that a busy period is no slower.
WORDS_SEARCHED, TEXTS_SEARCHED = 60_000, 400
LEAST_EFFECT = 1e-15


class _Candidate(NamedTuple):
    """A text that may be quoted. Each of its matches counts `factor` times."""

    pull: float
    words: int
    factor: float
    texts: Texts
    at: int


class _Quotable(NamedTuple):
    part: float
    source: _Candidate
    opinions: list[Any]


@dataclass
class PeriodEvidence:
    """What one period's texts add to the measure's numerator, by entry and by concept."""

    scorer: WordScorer
    measure: Measure
    concepts: tuple[str, ...]
    size: float = 0.0
    by_concept: Counter[str] = field(default_factory=Counter)
    candidates: list[_Candidate] = field(default_factory=list)

    def __post_init__(self) -> None:
        once = self.scorer.sums_by_term(np.ones(len(self.scorer.terms), np.int64))
        self._pulls = self.measure.sign * once[self.measure.numerator].to_numpy(float)
        self.counts = np.zeros(len(once), np.int64)
        self.by_entry = np.zeros(len(once))

    def add(self, texts: Texts) -> None:
        """Take in some of the period's texts."""
        hits = self.scorer.find(texts)
        sums = self.scorer.sums(texts, hits)
        factors = self.scorer.shares(texts, hits)
        pulls = self._pulls[hits.entries] * factors[hits.texts]
        by_entry = np.bincount(hits.entries, pulls, len(self._pulls))
        self.size += sums[self.measure.denominator].sum()
        self.counts += np.bincount(hits.entries, minlength=len(self._pulls))
        self.by_entry += by_entry
        self.by_concept.update(self._by_concept(texts, by_entry))
        weights = np.bincount(hits.texts, np.abs(pulls), len(factors))
        heaviest = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
        self._keep(
            _Candidate(weights[at], sums["words"][at], factors[at], texts, at)
            for at in heaviest[:TEXTS_SEARCHED].tolist()
        )

    def _by_concept(self, texts: Texts, by_entry: np.ndarray) -> dict[str, float]:
        """An opinion has its indicator. A word belongs to the concepts in its sentence, equally."""
        if isinstance(self.scorer, AspectScorer):
            return pd.Series(by_entry).groupby(self.scorer.indicators).sum().to_dict()  # type: ignore[return-value]
        words, sentences = texts.words, Texts([])
        is_start = np.append(words.follows_end, True)
        is_start[words.offsets] = True
        sentences.words = replace(words, offsets=np.flatnonzero(is_start))
        hits, named = self.scorer.find(sentences), _spotter(self.concepts).find(sentences)
        mentions = np.diff(named.offsets)
        pulls = np.bincount(hits.texts, self._pulls[hits.entries], len(mentions))
        shares = np.bincount(named.entries, (pulls / mentions.clip(1))[named.texts])
        return {"": pulls[mentions == 0].sum()} | dict(zip(self.concepts, shares, strict=False))

    def _keep(self, more: Iterable[_Candidate]) -> None:
        ranked = sorted([*self.candidates, *more], key=lambda each: -each.pull)[:TEXTS_SEARCHED]
        words = np.cumsum([each.words for each in ranked])
        self.candidates = ranked[: max(2, int(np.searchsorted(words, WORDS_SEARCHED)))]

    def sentences(self) -> dict[str, _Quotable]:
        """Give each sentence of the heaviest texts its part in the period's value."""
        placed = [
            (sentence, each, opinions)
            for each in self.candidates
            for sentence, opinions in _sentences_of(each, self.scorer)
        ]
        if not placed:
            return {}
        strings, sources, opinions = zip(*placed, strict=True)
        hits = self.scorer.find(_as_read(strings, opinions, sources[0].texts, self.scorer))
        pulls = np.bincount(hits.texts, self._pulls[hits.entries], len(placed))
        found: dict[str, _Quotable] = {}
        for (sentence, source, own), pull in zip(placed, pulls, strict=True):
            known = found.get(sentence, _Quotable(0.0, source, own))
            found[sentence] = known._replace(part=known.part + pull * source.factor / self.size)
        return found


@lru_cache(maxsize=4)
def _spotter(concepts: tuple[str, ...]) -> WordScorer:
    rows = ((term, 1.0, list[str](), sorted(spellings(term) - {term})) for term in concepts)
    return WordScorer(entry_frame(rows))


def _sentences_of(candidate: _Candidate, scorer: WordScorer) -> list[tuple[str, list[Any]]]:
    texts, held = candidate.texts, {}
    if isinstance(scorer, AspectScorer):
        held = texts.once(
            ("by sentence", scorer.finder),
            lambda: {
                (at.document, at.text): opinions
                for at, opinions in opinions_in(texts, scorer.finder)
            },
        )
    text = texts.strings[candidate.at].as_py()
    sentences = [text] if texts.cuts is not None else map(single_spaced, cut_sentences([text]))
    return [(each, held.get((candidate.at, each), [])) for each in sentences]


def _as_read(
    sentences: Sequence[str], opinions: Sequence[list[Any]], like: Texts, scorer: WordScorer
) -> Texts:
    """Make texts of sentences with the opinions found in them, so that none is parsed again."""
    if not isinstance(scorer, AspectScorer):
        return Texts(list(map(composed, sentences)))
    held = [
        SentenceOpinions(Sentence(at, 0, len(text), text), own)
        for at, (text, own) in enumerate(zip(sentences, opinions, strict=True))
    ]
    if like.cuts is not None:
        return GroupedSentences([(sentence, "", own) for sentence, own in held])
    texts = Texts(list(sentences))
    texts.once(scorer.finder, lambda: [each for each in held if each.opinions])
    return texts


def explain_change(
    before: PeriodEvidence,
    now: PeriodEvidence,
    describe: Callable[[Any, int], dict[str, str]],
    unit: float = 1.0,
) -> dict[str, Any]:
    """Split the change by `words`, by `concepts` and by `passages`, in multiples of `unit`.

    Each split has the largest effects `up` and `down`, and the `rest`. `describe` names the
    document of one of the texts that were added.
    """
    effects = (now.by_entry / now.size - before.by_entry / before.size) / unit
    change = float(effects.sum())
    words = pd.DataFrame({"matches_before": before.counts, "matches": now.counts})
    words = words.assign(effect=effects).groupby(now.scorer.terms).sum()
    first, second = (pd.Series(each.by_concept, dtype=float) / each.size for each in (before, now))
    concepts = (second.sub(first, fill_value=0) / unit).rename({"": NO_CONCEPT})
    return {
        "change": change,
        "words": _split(words.reset_index(names="term"), change, WORDS_EACH_WAY),
        "concepts": _split(
            concepts.rename_axis("concept").reset_index(name="effect"), change, WORDS_EACH_WAY
        ),
        "passages": _passages(before, now, describe, unit, change),
    }


def _passages(
    before: PeriodEvidence,
    now: PeriodEvidence,
    describe: Callable[[Any, int], dict[str, str]],
    unit: float,
    change: float,
) -> dict[str, Any]:
    """A sentence that both periods have, as statements often do, counts only by the difference."""
    old, new = before.sentences(), now.sentences()
    parts = Counter({text: each.part for text, each in new.items()})
    parts.subtract({text: each.part for text, each in old.items()})
    table = pd.DataFrame({"text": list(parts), "effect": np.array(list(parts.values())) / unit})
    split = _split(table, change, PASSAGES_EACH_WAY)
    for row in (*split["up"], *split["down"]):
        text = row.pop("text")
        _, source, opinions = new.get(text) or old[text]
        row |= describe(source.texts, source.at)
        row["stands_in"] = "before" if text not in new else "both" if text in old else "now"
        quoted = _as_read([text], [opinions], source.texts, now.scorer)
        row["pieces"] = list(highlight(quoted, now.scorer))
    return split


def _split(table: pd.DataFrame, change: float, most: int) -> dict[str, Any]:
    up = table[table["effect"] > LEAST_EFFECT].nlargest(most, "effect")
    down = table[table["effect"] < -LEAST_EFFECT].nsmallest(most, "effect")
    rest = change - up["effect"].sum() - down["effect"].sum()
    is_rounding = abs(rest) <= 1e-9 * table["effect"].abs().sum()
    return {
        "up": up.to_dict("records"),
        "down": down.to_dict("records"),
        "rest": 0.0 if is_rounding else float(rest),
    }
