"""Economic pessimism (Barbaglia et al.): EP(t) = −Σ score(i)·count(i, t) / words(t)."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from corpus.methods.matching import Matcher
from corpus.methods.word_arrays import Words

SMOOTHING_MONTHS = 3


class Scorer:
    def __init__(self, scores: Mapping[str, float]) -> None:
        self.matcher = Matcher(list(scores))
        self.scores = np.array(list(scores.values()), dtype=float)

    def score(self, words: Words) -> pd.DataFrame:
        """Each document's `words`, its `matches`, and the `total` of their scores."""
        positions, entries = self.matcher.match(words)
        documents = np.searchsorted(words.offsets, positions, side="right") - 1
        count = len(words.lengths)
        return pd.DataFrame(
            {
                "words": words.lengths,
                "matches": np.bincount(documents, minlength=count),
                "total": np.bincount(documents, self.scores[entries], minlength=count),
            }
        )


def sum_by_month(scored: pd.DataFrame, dates: np.ndarray) -> pd.DataFrame:
    """Undated documents are left out."""
    dated = ~np.isnat(dates)
    months = pd.Index(dates[dated].astype("datetime64[M]").astype(str), name="month")
    return scored[dated].assign(documents=1).groupby(months).sum()


def monthly_pessimism(sums: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Every month from the first to the last; one without words has no value, not zero."""
    months = pd.concat(sums).groupby("month").sum()
    calendar = pd.period_range(months.index.min(), months.index.max(), freq="M").astype(str)
    table = months.reindex(calendar.rename("month"), fill_value=0)
    pessimism = (0 - table["total"]) / table["words"].where(table["words"] > 0)
    standardised = (pessimism - pessimism.mean()) / pessimism.std()
    smoothed = standardised.rolling(SMOOTHING_MONTHS, min_periods=1).mean()
    return (
        table[["documents", "words", "matches"]]
        .assign(
            pessimism=pessimism,
            standardised=standardised,
            smoothed=smoothed.where(pessimism.notna()),
        )
        .reset_index()
    )
