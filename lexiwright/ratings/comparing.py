"""Setting one kind of rater beside another: group against group, and a model against people."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from lexiwright.correlation import correlation
from lexiwright.ratings.agreement import Codes, Numbers, measure_agreement


@dataclass(frozen=True)
class GroupFigures:
    """These describe the ratings of one group."""

    group: str
    raters: int
    ratings: int
    terms: int
    alpha: float | None
    """Krippendorff's alpha within the group."""


@dataclass(frozen=True)
class GroupPair:
    """These compare two groups' medians, on the terms that both have rated."""

    first: str
    second: str
    terms: int
    correlation: float | None = None
    difference: float | None = None
    """The mean of the first group's median less the second's."""
    distance: float | None = None
    """The mean size of that difference."""
    opposite: int = 0
    """Terms that one group puts above 0, and the other below."""


def describe_groups(ratings: pd.DataFrame) -> list[GroupFigures]:
    """Describe each group. `ratings` has the columns `item`, `rater`, `group` and `rating`."""
    return [
        GroupFigures(
            str(group),
            own["rater"].nunique(),
            len(own),
            own["item"].nunique(),
            measure_agreement(own["item"].to_numpy(), own["rating"].to_numpy(), splits=0).alpha,
        )
        for group, own in ratings.groupby("group", observed=True)
    ]


def group_medians(ratings: pd.DataFrame) -> pd.DataFrame:
    """Give a row for each item and a column for each group, with NaN where it gave no rating."""
    medians = ratings.groupby(["item", "group"], observed=True)["rating"].median()
    # Rounding hides the noise of binary fractions, and adding zero turns −0 into 0.
    return medians.unstack().round(12) + 0.0


def compare_groups(medians: pd.DataFrame) -> list[GroupPair]:
    """Compare every two columns of `group_medians`.

    >>> [pair] = compare_groups(pd.DataFrame({"a": [0.5, -0.5, 1], "b": [-0.5, -0.5, None]}))
    >>> pair.terms, pair.difference, pair.opposite
    (2, 0.5, 1)
    """
    pairs = []
    for first, second in combinations(medians.columns, 2):
        a, b = medians[[first, second]].dropna().to_numpy().T
        if not len(a):
            pairs.append(GroupPair(first, second, 0))
            continue
        gaps = (float((a - b).mean()), float(np.abs(a - b).mean()))
        opposite = int((a * b < 0).sum())
        pairs.append(GroupPair(first, second, len(a), correlation(a, b), *gaps, opposite))
    return pairs


def gaps_between(medians: pd.DataFrame) -> pd.Series:
    """Give, widest first, how far apart the groups' medians lie on each item where they differ."""
    gaps = (medians.max(axis=1) - medians.min(axis=1)).round(12)
    return gaps[gaps > 0].sort_values(ascending=False, kind="stable")


@dataclass(frozen=True)
class Closeness:
    """These say how near some ratings come to the mean of other people's."""

    correlation: float | None = None
    distance: float | None = None
    """The mean size of the difference."""
    bias: float | None = None
    """The mean difference."""


@dataclass(frozen=True)
class ModelAgreement:
    """A model and a person are measured against the same means, on the same terms."""

    terms: int = 0
    model: Closeness = Closeness()
    person: Closeness = Closeness()


def model_agreement(
    items: Codes, ratings: Numbers, model_items: Codes, model_ratings: Numbers
) -> ModelAgreement:
    """Compare a model, which rates an item once, with the people who gave `ratings`.

    Each person's rating is left out in turn, and both it and the model's are set against the mean
    of the rest. Against the mean of everyone, the model would have the easier task.
    """
    own = np.asarray(pd.Series(model_ratings, model_items).reindex(items), np.float64)
    codes = items - items.min() if len(items) else items
    others = np.bincount(codes)[codes] - 1
    shared = ~np.isnan(own) & (others > 0)
    if not shared.any():
        return ModelAgreement()
    rest: Numbers = (np.bincount(codes, ratings)[codes] - ratings)[shared] / others[shared]
    model, person = _closeness(own[shared], rest), _closeness(ratings[shared], rest)
    return ModelAgreement(len(np.unique(items[shared])), model, person)


def _closeness(given: Numbers, rest: Numbers) -> Closeness:
    gaps = given - rest
    bias = round(float(gaps.mean()), 12) + 0.0
    return Closeness(correlation(given, rest), float(np.abs(gaps).mean()), bias)
