"""The highest correlation with the raters' median that any scorer can be expected to reach.

A perfect scorer knows what raters think of a text in the long run, but not the chance in the few
who were asked. By classical test theory its correlation with their label is the square root of the
label's reliability (Spearman 1904). One rater's correlation with the others is no ceiling: it has
chance on both sides, so a good scorer beats it.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pandas as pd

from lexiwright.correlation import correlation
from lexiwright.ratings.agreement import Codes, Numbers, stepped_up
from lexiwright.wording import counted

LEAST_TEXTS = 20
SPLITS = 20
METHOD_ERROR = 0.05
"""Raters' errors are not normal, and in simulations that moves the estimate by about this much.

With two ratings a text it is twice as much, since their median is a mean that one slip can move.
"""
NO_CEILING = (
    f"There is no ceiling to show: it needs {LEAST_TEXTS} sentences with two ratings or more, "
    "whose labels differ."
)


@dataclass(frozen=True)
class Ceiling:
    """This is a Spearman correlation with the range that it may lie in, from so many `texts`."""

    value: float
    low: float
    high: float
    texts: int

    def __str__(self) -> str:
        return (
            f"The ceiling is {self.value:.2f} ({self.low:.2f} to {self.high:.2f}), from "
            f"{counted(self.texts, 'sentence')}. Because the raters disagree, even a perfect "
            "scorer would reach only about this Spearman correlation with their labels. So "
            "judge a scorer against the ceiling, and not against 1. The range allows for the "
            "choice of sentences and for error in the estimate."
        )


def measure_ceiling(ratings: Iterable[Sequence[float]]) -> Ceiling | None:
    """Estimate the ceiling from each text's ratings, or give None if they do not define it.

    The medians of two random halves of the ratings are correlated by rank, as a scorer is, and
    Spearman and Brown's formula steps that up to the whole panel. A median gains less from
    twice the raters than a mean does, so the step is the ratio of their variances, and not 2.

    >>> measure_ceiling([n, n, n] for n in range(30)).value
    1.0
    """
    several = (own for own in ratings if len(own) > 1)
    table = np.array(list(zip_longest(*several, fillvalue=np.nan)), float).T
    if len(table) < LEAST_TEXTS:
        return None
    rng = np.random.default_rng(0)
    found = [correlation(*_ranked_halves(table, rng)) for _ in range(SPLITS)]
    if not (defined := [each for each in found if each is not None]):
        return None
    half = float(np.mean(defined))
    # Bonett and Wright (2000) give this error for Fisher's z of a rank correlation.
    margin = math.tanh(1.96 * math.sqrt((1 + half**2 / 2) / (len(table) - 3)))
    low, high = ((half + shift) / (1 + half * shift) for shift in (-margin, margin))
    sizes = np.isfinite(table).sum(axis=1)
    of_halves = (_median_variance(sizes // 2) + _median_variance(sizes - sizes // 2)) / 2
    times = of_halves / _median_variance(sizes)
    value, low, high = (math.sqrt(stepped_up(max(0, r), times)) for r in (half, low, high))
    # The method errs less as raters near agreement: by up to the gap to 1.
    allowance = min(METHOD_ERROR * (2 if np.median(sizes) < 3 else 1), 1 - value)
    low, high = max(0, low - allowance), min(1, high + allowance)
    return Ceiling(round(value, 6), round(low, 6), round(high, 6), len(table))


def _median_variance(sizes: Codes) -> float:
    """The mean variance of the medians of so many normal errors. It is exact for one and two."""
    return float(np.mean(np.pi / (2 * sizes + (np.pi - 2) * (2 - sizes % 2))))


def _ranked_halves(table: Numbers, rng: np.random.Generator) -> tuple[Numbers, Numbers]:
    """A text with fewer ratings than others has NaN in their place, which sorts last."""
    order = np.argsort(rng.random(table.shape) + np.isnan(table), axis=1)
    shuffled = np.take_along_axis(table, order, axis=1)
    medians = (np.nanmedian(shuffled[:, start::2], axis=1) for start in (0, 1))
    # Rounded, so that the mean of 0.1 and 0.5 ties with 0.3.
    first, second = (np.asarray(pd.Series(each.round(9)).rank(), np.float64) for each in medians)
    return first, second
