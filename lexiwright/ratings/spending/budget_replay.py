"""The lexicon that a rating budget would have bought, from ratings that were collected in full."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

import numpy as np
import pandas as pd

from lexiwright.correlation import correlation
from lexiwright.errors import InputError
from lexiwright.lexicons.inflected_forms import assign_forms
from lexiwright.ratings.spending.sharing import FLOOR, share_out
from lexiwright.ratings.spending.weights import (
    DatedWords,
    MonthlyCounts,
    count_by_month,
    weights_from,
)
from lexiwright.ratings.tables import PLACES, by_item
from lexiwright.wording import counted


@dataclass(frozen=True)
class BudgetReplay:
    """The `lexicon` has `term`, `score` and `ratings` for the terms that did not have to wait."""

    lexicon: pd.DataFrame
    figures: dict[str, float | None]


def count_rated_terms(ratings: pd.DataFrame, corpus: Iterable[DatedWords]) -> MonthlyCounts:
    """Count a table's terms in the corpus, in order of appearance. No rating is looked at."""
    return count_by_month(assign_forms(dict.fromkeys(ratings["term"], ())), corpus)


def replay_budget(
    ratings: pd.DataFrame, counts: MonthlyCounts, share: float, seed: int = 0
) -> BudgetReplay:
    """Spend a share of the ratings as a study would, given the `counts` of `count_rated_terms`.

    A term's full number is as many ratings as it has, and those that it gets are drawn at random.
    """
    if not counts.matches.any():
        raise InputError("None of the rated terms occurs in the corpus, so none has a weight.")
    items, terms = by_item(ratings), ratings.drop_duplicates("item")["term"]
    # A term may have been rated as several items.
    places, _ = pd.factorize(terms)
    weights = weights_from(counts)[places].tolist()
    budget = math.floor(round(share * len(ratings), 6))
    shares = np.array(share_out(weights, budget, list(map(len, items))))
    if not shares.any():
        raise InputError(
            f"That share is {budget} of {counted(len(ratings), 'rating')}, and a term needs "
            f"{FLOOR}. Give a larger budget."
        )
    rng = random.Random(seed)
    orders = [rng.sample(sorted(item), len(item)) for item in items]
    scores = np.array([median(order[:n] or [0]) for order, n in zip(orders, shares, strict=True)])
    table = pd.DataFrame(
        {"term": terms.to_numpy(), "score": scores.round(PLACES) + 0.0, "ratings": shares}
    )
    is_rated = shares > 0
    rated_matches = counts.matches[:, np.unique(places[is_rated])].sum()
    full = np.array(list(map(median, items)))
    return BudgetReplay(
        table[is_rated].reset_index(drop=True),
        {
            "terms": len(items),
            "rated_terms": int(is_rated.sum()),
            "waiting_terms": int((~is_rated).sum()),
            "full_ratings": len(ratings),
            "ratings": int(shares.sum()),
            "matches_covered": float(rated_matches / counts.matches.sum()),
            "months": int(counts.is_dated.sum()),
            "index_correlation": _index_correlation(counts, places, scores, full),
        },
    )


def _index_correlation(
    counts: MonthlyCounts, places: np.ndarray, *scores: np.ndarray
) -> float | None:
    """Of two monthly indices, which have a score for each item."""
    frequencies = counts.matches[counts.is_dated] / counts.words[counts.is_dated, None]
    first, second = [
        frequencies @ (np.bincount(places, each) / np.bincount(places)) for each in scores
    ]
    return correlation(first, second)
