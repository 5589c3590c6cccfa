"""The words and passages behind a value of a measure."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from lexiwright.measures.catalogue import SUMS, Measure
from lexiwright.measures.phrases import cut_sentences
from lexiwright.measures.scoring import Texts, WordScorer, composed
from lexiwright.text.sentences import single_spaced

WORDS_EACH_WAY = 10
PASSAGES_EACH_WAY = 5
MOST_TERMS = 200


@dataclass
class PointEvidence:
    """What the texts of one point hold."""

    counts: np.ndarray
    sums: pd.Series = field(default_factory=lambda: pd.Series(0.0, ["documents", *SUMS]))
    texts: list[tuple[float, str, dict[str, str]]] = field(default_factory=list)


def value_of(measure: Measure, sums: pd.Series) -> float | None:
    """Compute the measure from one set of sums, or give None where it is undefined."""
    value = measure.value(sums.to_frame().T).iloc[0]
    return None if pd.isna(value) else float(value)


def telling_words(
    scorer: WordScorer,
    measure: Measure,
    evidence: PointEvidence,
    counts: np.ndarray,
    overall: pd.Series,
) -> dict[str, list[dict[str, Any]]]:
    """List the words that push a value furthest above and below that of all the text."""
    here, usual = scorer.sums_by_term(evidence.counts), scorer.sums_by_term(counts)
    effects = measure.value(
        here.assign(**{measure.denominator: evidence.sums[measure.denominator]})
    )
    effects -= measure.value(usual.assign(**{measure.denominator: overall[measure.denominator]}))
    expected = counts * evidence.sums["words"] / max(overall["words"], 1)
    table = here[["term", "score", "matches"]].assign(expected=expected, effect=effects)
    return {
        "words_up": table[effects > 1e-15].nlargest(WORDS_EACH_WAY, "effect").to_dict("records"),  # type: ignore[dict-item]
        "words_down": table[effects < -1e-15]
        .nsmallest(WORDS_EACH_WAY, "effect")
        .to_dict("records"),  # type: ignore[dict-item]
    }


def telling_passages(
    scorer: WordScorer, measure: Measure, evidence: PointEvidence
) -> dict[str, list[dict]]:
    """Quote the sentences that pull the measure furthest each way."""
    sources = {
        single_spaced(each): details
        for _, text, details in evidence.texts
        for each in cut_sentences([text])
    }
    sentences = list(sources)
    pulls = measure.sign * scorer.sums(Texts(sentences))[measure.numerator]
    return {
        name: [
            sources[sentences[at]]
            | {"pieces": list(highlight(Texts([composed(sentences[at])]), scorer))}
            for at in heapq.nlargest(
                PASSAGES_EACH_WAY, np.flatnonzero(way * pulls > 1e-12), lambda at: abs(pulls[at])
            )
        ]
        for name, way in (("passages_up", 1), ("passages_down", -1))
    }


def highlight(texts: Texts, scorer: WordScorer) -> Iterator[dict[str, Any]]:
    """Cut one text, in NFC, into pieces, of which the matches have a `term` and a `score`."""
    [text], done = texts.strings.to_pylist(), 0
    for start, end, term, score, role, label in scorer.explain(texts):
        if start > done:
            yield {"text": text[done:start]}
        yield {"text": text[start:end], "term": term, "score": score} | (
            {"role": role, "label": label} if role else {}
        )
        done = end
    if done < len(text):
        yield {"text": text[done:]}


def explain_text(text: str, scorer: WordScorer, measure: Measure) -> dict[str, Any]:
    """Score one text, and give its terms, its pieces and its opinions beside the value."""
    texts = Texts([composed(text)])
    hits = scorer.find(texts)
    sums = pd.DataFrame(scorer.sums(texts, hits)).iloc[0]
    terms = scorer.sums_by_term(np.bincount(hits.entries, minlength=len(scorer.terms)))
    terms = terms[terms["matches"] > 0].sort_values(["magnitude", "matches"], ascending=False)
    return {
        "measure": measure.label,
        "dimension": measure.dimension,
        "value": value_of(measure, sums),
        **{name: int(sums[name]) for name in ("words", "matches", "positive", "negative")},
        "terms": terms[["term", "score", "matches"]].head(MOST_TERMS).to_dict("records"),
        "pieces": list(highlight(texts, scorer)),
        "opinions": scorer.describe(texts),
    }
