"""A fitted lexicon against its original, on texts that the fit never saw."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexiwright.dimensions import Dimension
from lexiwright.measures.evaluation.accuracy import paired_differences
from lexiwright.measures.evaluation.splits import TEST, TRAIN, parts_of
from lexiwright.measures.evaluation.thresholds import choose_thresholds

CROSS_VALIDATION, TEST_PART, ALL_SETS = "cross-validation", "test part", "All sets"
_NAMES = {"value": "fitted", "other_value": "original"}
_COLUMNS = ["set", "part", "texts", "figure", "original", "fitted", "difference", "low", "high"]


@dataclass(frozen=True)
class Figures:
    """`table` has a row for each set, part and figure. Its first row decides.

    Cross-validation gives Spearman alone, since no fold has thresholds of its own.
    """

    table: pd.DataFrame

    @property
    def is_better(self) -> bool:
        """Say whether the interval of the gain in cross-validation lies above 0."""
        return bool(self.table["low"].iloc[0] > 0)

    @property
    def verdict(self) -> str:
        """Say in two or three sentences whether the fit is kept, and why."""
        first = self.table.iloc[0]
        figures = (
            f"In cross-validation, Spearman went from {first['original']:.3f} to "
            f"{first['fitted']:.3f}, and the interval of the gain is {first['low']:.3f} to "
            f"{first['high']:.3f}."
        )
        if np.isnan(first["low"]):
            figures = "In cross-validation, it gave all the texts one score."
        if not self.is_better:
            return f"The original is kept, since the fit does not clearly beat it. {figures}"
        spearman = self.table[self.table["figure"] == "spearman"]
        worse = spearman[(spearman["high"] < 0)]
        doubts = [f" But it does worse on {r.set} ({r.part})." for r in worse.itertuples()]
        return f"The fit beats the original. {figures}{''.join(doubts)}"


def against_original(rows: pd.DataFrame, dimension: Dimension, seed: int) -> Figures:
    """Set the `original` scores against `unseen` ones or, in a test part, `fitted` ones."""
    tables, crossed = [], rows.dropna(subset="unseen")
    sets = list(crossed.groupby("set", sort=False))
    if len(sets) > 1:
        # Ranks within each set put their labels and scores on one scale.
        columns, by_set = ["value", "original", "unseen"], crossed.groupby("set")
        ranks = (by_set[columns].rank() - 0.5).div(by_set["value"].transform("size"), axis=0)
        sets.insert(0, (ALL_SETS, ranks))
    for name, own in sets:
        scorers = [(own[c].to_numpy(), np.zeros(len(own))) for c in ("unseen", "original")]
        table = _compared(own, scorers, dimension, seed).query("figure == 'spearman'")
        tables.append(table.assign(set=name, part=CROSS_VALIDATION))
    for name, own in rows.groupby("set", sort=False):
        if own["is_test"].any():
            tables.append(_on_test_part(own, dimension, seed).assign(set=name, part=TEST_PART))
    return Figures(pd.concat(tables, ignore_index=True)[_COLUMNS])


def _on_test_part(rows: pd.DataFrame, dimension: Dimension, seed: int) -> pd.DataFrame:
    """As an evaluation does it, with thresholds from the other texts."""
    parts, scorers = parts_of(rows.assign(split=np.where(rows["is_test"], TEST, TRAIN))), []
    for column in ("fitted", "original"):
        known, scores = parts.training, parts.judged[column].to_numpy()
        cuts = choose_thresholds(known["value"].to_numpy(), known[column].to_numpy(), dimension)
        scorers.append((scores, cuts.classes(scores, dimension)))
    return _compared(parts.judged, scorers, dimension, seed)


def _compared(
    rows: pd.DataFrame,
    scorers: list[tuple[np.ndarray, np.ndarray]],
    dimension: Dimension,
    seed: int,
) -> pd.DataFrame:
    table = paired_differences(rows["value"].to_numpy(), scorers, [(0, 1)], seed, dimension)
    return table.rename(columns=_NAMES).assign(texts=len(rows))
