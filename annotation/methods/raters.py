"""Telling careless raters from honest ones, by comparison with the rest of the panel.

A flag asks for a look; it excludes nobody. Each needs clear evidence, because honest people
disagree too.
"""

import math
from dataclasses import dataclass, field
from statistics import median

import numpy as np
from numpy.typing import NDArray

from annotation.methods.agreement import Codes, Numbers, correlation

LEAST_RATINGS = 20
STANDARD_ERRORS = 2.0
# Below this, the panel agrees too little for disagreement with it to mean anything.
LEAST_USUAL_AGREEMENT = 0.25
RANDOM_BELOW = 0.6
FAST_BELOW_SECONDS, FAST_BELOW_SHARE = 1.5, 1 / 3
STRAIGHT_ABOVE, STRAIGHT_MARGIN = 0.6, 0.3
LARGE_BIAS = 0.25

REVERSED, RANDOM, FAST = "Reversed sign", "Disagrees with the rest", "Too fast"
STRAIGHT, BIASED = "Straight-lining", "Biased"


@dataclass
class Rater:
    ratings: int
    compared: int
    """Ratings of terms that someone else has rated too."""
    agreement: float | None
    """The correlation with the mean of the others' counted ratings of the same terms."""
    bias: float | None
    bias_error: float
    seconds: float | None
    repeats: float | None
    """The share of ratings that equal the one before."""
    flags: list[str] = field(default_factory=list)


def assess_raters(
    terms: Codes, raters: Codes, scores: Numbers, seconds: Numbers, is_counted: NDArray[np.bool_]
) -> dict[int, Rater]:
    """The arrays hold one rating a row, oldest first."""
    codes = terms - terms.min() if len(terms) else terms
    others = np.bincount(codes, is_counted)[codes] - is_counted
    their_sum = np.bincount(codes, scores * is_counted)[codes] - scores * is_counted
    their_mean = their_sum / np.where(others > 0, others, np.nan)

    # NumPy sorts narrow integers by radix, several times as fast.
    order = np.argsort(raters.astype(np.min_scalar_type(raters.max(initial=0))), kind="stable")
    ids, starts = np.unique(raters[order], return_index=True)
    assessed = {
        rater: _measure(scores[rows], their_mean[rows], seconds[rows])
        for rater, rows in zip(ids.tolist(), np.split(order, starts)[1:], strict=True)
    }
    _flag([rater for rater in assessed.values() if rater.ratings >= LEAST_RATINGS])
    return assessed


def _measure(scores: Numbers, their_mean: Numbers, seconds: Numbers) -> Rater:
    shared = ~np.isnan(their_mean)
    gaps, timed = (scores - their_mean)[shared], seconds[~np.isnan(seconds)]
    return Rater(
        ratings=len(scores),
        compared=len(gaps),
        agreement=correlation(scores[shared], their_mean[shared]),
        bias=float(gaps.mean()) if len(gaps) else None,
        bias_error=float(gaps.std() / math.sqrt(len(gaps))) if len(gaps) else 0,
        seconds=float(np.median(timed)) if len(timed) else None,
        repeats=float((scores[1:] == scores[:-1]).mean()) if len(scores) > 1 else None,
    )


def _usual(values: list[float | None]) -> float:
    return median([value for value in values if value is not None] or [0])


def _flag(raters: list[Rater]) -> None:
    agreement = _usual([rater.agreement for rater in raters])
    too_fast = min(FAST_BELOW_SECONDS, FAST_BELOW_SHARE * _usual([r.seconds for r in raters]))
    too_even = max(STRAIGHT_ABOVE, STRAIGHT_MARGIN + _usual([r.repeats for r in raters]))
    for rater in raters:
        is_compared = rater.compared >= LEAST_RATINGS
        if is_compared and rater.agreement is not None and agreement >= LEAST_USUAL_AGREEMENT:
            # The most that their true agreement can plausibly be, by Fisher's transformation.
            reach = STANDARD_ERRORS / math.sqrt(rater.compared - 3)
            at_best = math.tanh(math.atanh(np.clip(rater.agreement, -0.999, 0.999)) + reach)
            if at_best < 0 and rater.agreement < -agreement / 2:
                rater.flags.append(REVERSED)
            elif at_best < RANDOM_BELOW * agreement:
                rater.flags.append(RANDOM)
        if rater.seconds is not None and rater.seconds < too_fast:
            rater.flags.append(FAST)
        if (rater.repeats or 0) >= min(too_even, 1) and (rater.agreement or 0) < agreement:
            rater.flags.append(STRAIGHT)
        least_bias = abs(rater.bias or 0) - STANDARD_ERRORS * rater.bias_error
        if is_compared and least_bias >= LARGE_BIAS:
            rater.flags.append(BIASED)
