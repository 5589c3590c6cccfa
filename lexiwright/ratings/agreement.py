"""How far raters agree. `items` numbers the unit that each of `ratings` belongs to.

Units with a single rating say nothing about agreement and are left out.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiwright.correlation import correlation

Numbers = NDArray[np.float64]
Codes = NDArray[np.intp]
SPLITS = 5


@dataclass(frozen=True)
class Agreement:
    """A figure is None where the ratings do not define it."""

    items: int
    ratings: int
    alpha: float | None = None
    """Krippendorff's alpha for interval data."""
    icc: float | None = None
    """ICC(1,1) of Shrout and Fleiss: the reliability of one rating, when raters differ by item."""
    icc_mean: float | None = None
    """ICC(1,k): the reliability of the mean of an item's ratings."""
    split_half: float | None = None
    """The correlation of random halves' means, stepped up by Spearman and Brown's formula."""


def measure_agreement(items: Codes, ratings: Numbers, splits: int = SPLITS) -> Agreement:
    """Compute alpha, the two ICCs and the split-half reliability.

    >>> found = measure_agreement(np.array([0, 0, 1, 1]), np.array([1.0, 2.0, 4.0, 5.0]))
    >>> round(found.alpha, 2), round(found.icc, 4)
    (0.85, 0.8947)
    """
    items, ratings = pairable(items, ratings)
    sizes, count = np.bincount(items), len(ratings)
    if len(sizes) < 2 or np.ptp(ratings) == 0:
        return Agreement(len(sizes), count)
    means = np.bincount(items, ratings) / sizes
    within = np.bincount(items, (ratings - means[items]) ** 2)
    total = ((ratings - ratings.mean()) ** 2).sum()

    observed = (within * sizes / (sizes - 1)).sum() / count
    error = within.sum() / (count - len(sizes))
    between = (total - within.sum()) / (len(sizes) - 1)
    typical_size = (count - (sizes**2).sum() / count) / (len(sizes) - 1)
    halves = [correlation(*half_means(items, ratings, seed)) for seed in range(splits)]
    half = None if None in halves or not halves else float(np.mean(np.array(halves)))
    return Agreement(
        items=len(sizes),
        ratings=count,
        alpha=float(1 - observed / (total / (count - 1))),
        icc=float((between - error) / (between + (typical_size - 1) * error)),
        icc_mean=float(1 - error / between) if between > 1e-12 else None,
        split_half=None if half is None or half < -0.999 else stepped_up(half, 2),
    )


def pairable(items: Codes, ratings: Numbers) -> tuple[Codes, Numbers]:
    """Keep the units with two ratings or more, numbered from 0, and their ratings."""
    codes = items - items.min() if len(items) else items
    sizes = np.bincount(codes)
    keep = sizes[codes] > 1
    return (np.cumsum(sizes > 1) - 1)[codes[keep]], ratings[keep]


def half_means(items: Codes, ratings: Numbers, seed: int) -> tuple[Numbers, Numbers]:
    """Give each pairable unit's mean in two random halves of its ratings."""
    order = np.argsort(items + np.random.default_rng(seed).random(len(items)))
    first, second = (
        np.bincount(items[half], ratings[half]) / np.bincount(items[half])
        for half in (order[::2], order[1::2])
    )
    return first, second


def stepped_up(reliability: float, times: float) -> float:
    """Give the reliability of a measure that is `times` as long, by Spearman and Brown."""
    return times * reliability / (1 + (times - 1) * reliability)
