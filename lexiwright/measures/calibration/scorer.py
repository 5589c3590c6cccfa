"""The aspect measure with a lexicon that was calibrated for it."""

from typing import Any

import numpy as np
import pandas as pd

from lexiwright.lexicons.fitted import fit_of
from lexiwright.measures.aspect.explanations import opinion_spans
from lexiwright.measures.aspect.finder import SentenceOpinions
from lexiwright.measures.aspect.opinions import Opinion
from lexiwright.measures.aspect.scorer import AspectScorer, without_overlaps
from lexiwright.measures.aspect.vocabulary.lists import WordLists
from lexiwright.measures.scoring import Span, Texts, WordScorer

FITTED = "model-fitted"


class CalibratedScorer(AspectScorer):
    """A word adds its score as it stands, and does so inside an opinion too.

    The fit has allowed for both. Only an opinion that turns the sense of its words keeps them to
    itself: "unemployment fell", "did not improve".
    """

    def __init__(
        self, entries: pd.DataFrame, weights: str = "scores", lists: WordLists | None = None
    ) -> None:
        super().__init__(entries, weights, lists)
        self.fit = fit_of(entries)
        self.terms[len(entries) :] = [
            label.replace("rated by people", FITTED) for label in self.terms[len(entries) :]
        ]

    def _word_weights(self, scores: np.ndarray) -> np.ndarray:
        return scores

    def _remainder(self, texts: Texts, found: list[SentenceOpinions]) -> list[str] | None:
        turning = [SentenceOpinions(at, list(filter(_turns, own))) for at, own in found]
        return super()._remainder(texts, [each for each in turning if each.opinions])

    def open_text(self, texts: Texts) -> list[str]:
        """Give the texts as words are matched in them, without those that opinions keep."""
        return self._remainder(texts, self.by_sentence(texts)) or texts.strings.to_pylist()

    def describe(self, texts: Texts) -> list[dict[str, Any]]:
        """Describe each opinion in one text. No pair's score is people's any longer."""
        described = super().describe(texts)
        for each in described:
            if each["basis"] == "people":
                each |= {"basis": "model", "polarity": _as_fitted(each["polarity"])}
        return described

    def explain(self, texts: Texts) -> list[Span]:
        """Say where the opinions' words and the matches stand in one text. Overlaps add up."""
        spans = [
            span._replace(label=_as_fitted(span.label))
            for opinion in self.opinions(texts)
            for span in opinion_spans(opinion, self.weight(opinion), self.dimension)
        ]
        spans += WordScorer.explain(self, Texts(self.open_text(texts)))
        spans.sort(key=lambda span: (span.start, span.role != "modifier"))
        return without_overlaps(spans)


def _turns(opinion: Opinion) -> bool:
    is_reversed = not opinion.adjustments.keys().isdisjoint(("negation", "less"))
    is_of_low_indicator = opinion.polarity < 0 and not opinion.is_judgement
    return is_reversed or is_of_low_indicator or len(opinion.modifiers) > 1


def _as_fitted(label: str) -> str:
    return label.replace("rated ", f"{FITTED} at ").removesuffix(" by people")
