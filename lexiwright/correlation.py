"""Pearson's correlation, with one rule for when there is none."""

import numpy as np
from numpy.typing import ArrayLike

# Values that differ by less are alike but for the noise of binary fractions.
_NOISE = 1e-12


def correlation(first: ArrayLike, second: ArrayLike, least_pairs: int = 3) -> float | None:
    """Correlate the places where both have a value. Too few of them, or a constant, give None.

    >>> round(correlation([1, 2, 3, 4], [2, 1, 3, np.nan]), 9), correlation([1, 2, 3], [5, 5, 5])
    (0.5, None)
    """
    both = np.array([first, second], float)
    if (is_missing := np.isnan(both)).any():
        both = both[:, ~is_missing.any(axis=0)]
    if both.shape[1] < least_pairs:
        return None
    if (np.ptp(both, axis=1) <= _NOISE * np.abs(both).max(axis=1, initial=1)).any():
        return None
    return float(np.corrcoef(both)[0, 1])
