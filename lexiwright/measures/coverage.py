"""How much of a text a lexicon reaches, and whether two lexicons score the same texts alike."""

from typing import Any

import numpy as np
import pandas as pd

from lexiwright.dimensions import SENTIMENT, Dimension
from lexiwright.measures.catalogue import sides
from lexiwright.measures.scoring import Texts, WordScorer

COMMONEST = 8


def coverage(
    terms: pd.DataFrame, entries: int, sums: pd.Series, dimension: Dimension = SENTIMENT
) -> dict[str, Any]:
    """Count a lexicon's terms and matches, given a scorer's `sums_by_term` and the text's sums."""
    listed = terms[:entries]  # An aspect scorer's opinions come after these.
    per_word, signs = 100 / max(sums["words"], 1), np.sign(listed["score"])
    return {
        **{f"{name}_terms": (signs == sign).sum() for name, sign in dimension.classes.items()},
        "terms_found": (listed["matches"] > 0).sum(),
        "matches": int(sums["matches"]),
        "matched_percent": sums["matches"] * per_word,
        **{f"{end}_percent": sums[sign] * per_word for sign, end in sides(dimension).items()},
    }


def commonest_terms(terms: pd.DataFrame, dimension: Dimension = SENTIMENT) -> dict[str, str]:
    """List the terms that match most often, under the name of each end."""
    seen = terms[terms["matches"] > 0].sort_values("matches", ascending=False, kind="stable")
    return {
        end: ", ".join(seen["term"][seen[sign] > 0].unique()[:COMMONEST])
        for sign, end in sides(dimension).items()
    }


def text_totals(texts: Texts, scorer: WordScorer, entries: pd.DataFrame) -> dict[str, np.ndarray]:
    """Add up the `signs` and the `scores` of the lexicon's matches in each text that has words."""
    hits, scores = scorer.plain.find(texts), entries["score"].to_numpy()
    totals = {}
    for name, values in (("signs", np.sign(scores)), ("scores", scores)):
        sums = np.bincount(hits.texts, values[hits.entries], len(texts.strings))
        totals[name] = sums[texts.words.lengths > 0].astype(float)
    return totals


def compare_totals(pairs: dict[str, tuple[pd.Series, pd.Series]]) -> dict[str, float]:
    """Compare two lexicons' `text_totals`, given as a pair of `signs` and a pair of `scores`."""
    first, second = pairs["scores"]
    same = np.sign(first.round(9) * second.round(9))
    return {
        **{f"correlation_of_{name}": x.corr(y) for name, (x, y) in pairs.items()},
        "same_sign_percent": 100 * (same > 0).mean(),
        "opposite_percent": 100 * (same < 0).mean(),
    }
