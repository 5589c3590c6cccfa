"""Comparing two lexicons, as in Barbaglia et al.: neutral is a third class of sign."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lexiwright.dimensions import SENTIMENT, Dimension
from lexiwright.lexicons.entries import with_sentiment

CHANGES = ("sign changed", "score changed", "forms changed", "added", "removed", "reopened")


@dataclass(frozen=True)
class Comparison:
    """`a` and `b` have `term` and `score`; `pairs` has the common terms, `score_a`, `score_b`."""

    a: pd.DataFrame
    b: pd.DataFrame
    pairs: pd.DataFrame
    dimension_a: Dimension = SENTIMENT
    dimension_b: Dimension = SENTIMENT

    @property
    def warning(self) -> str | None:
        """Say what the figures cannot mean, if the two measure different things."""
        a, b = self.dimension_a, self.dimension_b
        if a == b:
            return None
        return (
            f"A measures {a.description}, and B {b.description}. So a score above 0 means "
            f"{a.high} in A and {b.high} in B, and signs that differ are no disagreement."
        )

    def summary(self) -> dict[str, Any]:
        """Count the common terms and how their signs agree, as plain values."""
        signs_a, signs_b = _classes(self.pairs["score_a"]), _classes(self.pairs["score_b"])
        table = np.bincount(3 * signs_a + signs_b, minlength=9).reshape(3, 3)
        return {
            "common": len(self.pairs),
            "agree": int(table.trace()),
            "opposite": int(table[0, 2] + table[2, 0]),
            "only_a": len(self.a) - len(self.pairs),
            "only_b": len(self.b) - len(self.pairs),
            "a": count_signs(self.a, self.dimension_a),
            "b": count_signs(self.b, self.dimension_b),
            "signs": {
                name: _by_name(table[sign + 1], self.dimension_b)
                for name, sign in self.dimension_a.classes.items()
            },
            "fit": self.fit(),
            **({"warning": self.warning} if self.warning else {}),
        }

    def fit(self) -> dict[str, float] | None:
        """Fit the least-squares line of B's scores on A's, where both vary."""
        x, y = self.pairs["score_a"].to_numpy(), self.pairs["score_b"].to_numpy()
        if len(x) < 2 or not np.ptp(x) or not np.ptp(y):
            return None
        (var_x, covariance), (_, var_y) = np.cov(x, y)
        slope = covariance / var_x
        return {
            "slope": float(slope),
            "intercept": float(y.mean() - slope * x.mean()),
            "correlation": float(covariance / np.sqrt(var_x * var_y)),
        }

    def disagreements(self) -> pd.DataFrame:
        """List opposite signs first, then neutral in one, each with the widest gap first.

        Each score is taken as a share of its lexicon's largest, since scales differ.
        """
        a, b = self.pairs["score_a"], self.pairs["score_b"]
        reach_a, reach_b = (side["score"].abs().max() or 1 for side in (self.a, self.b))
        ranked = self.pairs.assign(
            steps=np.abs(_classes(a) - _classes(b)), gap=(a / reach_a - b / reach_b).abs().round(9)
        ).sort_values(["steps", "gap", "term"], ascending=[False, False, True])
        differing = ranked[ranked["steps"] > 0]
        kind = np.where(differing["steps"] == 2, "opposite", "neutral in one")
        return differing[["term", "score_a", "score_b"]].assign(kind=kind)

    def named_disagreements(self) -> pd.DataFrame:
        """Give the disagreements for a file, with each side's dimension unless all is sentiment."""
        a, b, table = self.dimension_a, self.dimension_b, self.disagreements()
        if a.is_sentiment and b.is_sentiment:
            return table
        return table.assign(dimension_a=a.description, dimension_b=b.description)


def compare(
    a: pd.DataFrame,
    b: pd.DataFrame,
    dimension_a: Dimension = SENTIMENT,
    dimension_b: Dimension = SENTIMENT,
) -> Comparison:
    """Pair the terms that both lexicons list. Their forms play no part."""
    a, b = (with_sentiment(entries)[["term", "score"]] for entries in (a, b))
    return Comparison(a, b, a.merge(b, on="term", suffixes=("_a", "_b")), dimension_a, dimension_b)


def count_signs(entries: pd.DataFrame, dimension: Dimension) -> dict[str, int]:
    """Count the entries in each class of their dimension."""
    return _by_name(np.bincount(_classes(entries["score"]), minlength=3), dimension)


def _by_name(counts: np.ndarray, dimension: Dimension) -> dict[str, int]:
    return {name: int(counts[sign + 1]) for name, sign in dimension.classes.items()}


def _classes(scores: pd.Series) -> np.ndarray:
    return np.sign(scores.to_numpy()).astype(int) + 1


def changes_between(
    old: pd.DataFrame,
    new: pd.DataFrame,
    reopened: Container[str] = (),
    dimension: Dimension = SENTIMENT,
) -> pd.DataFrame:
    """List the terms that differ between two versions of a lexicon.

    The columns are `term`, `change` (one of `CHANGES`), `before`, `after`, `forms_added` and
    `forms_removed`. A term in `reopened` is missing from `new` only while it is judged again.
    """
    before, after = (
        dict(
            zip(
                side["term"].tolist(),
                zip(side["score"].tolist(), side["forms"].tolist(), strict=True),
                strict=True,
            )
        )
        for side in (old, new)
    )
    rows = []
    differing = [term for term, entry in after.items() if before.get(term) != entry]
    for term in [*differing, *(before.keys() - after.keys())]:
        (was, had), (now, has) = before.get(term, (None, [])), after.get(term, (None, []))
        if was is None:
            change = "added"
        elif now is None:
            change = "reopened" if term in reopened else "removed"
        elif was != now:
            has_turned = dimension.is_two_sided and np.sign(was) != np.sign(now)
            change = "sign changed" if has_turned else "score changed"
        else:
            change = "forms changed"
        gained, lost = ("; ".join(sorted({*x} - {*y})) for x, y in ((has, had), (had, has)))
        rows.append((term, change, was, now, gained, lost))
    rows.sort(key=lambda row: (CHANGES.index(row[1]), row[0]))
    columns = ["term", "change", "before", "after", "forms_added", "forms_removed"]
    return pd.DataFrame(rows, columns=columns, dtype=object)
