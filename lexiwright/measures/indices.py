"""From the sums of scored text to an index. Every index goes through `build_index`."""

from typing import TypeVar

import numpy as np
import pandas as pd

from lexiwright.dimensions import SENTIMENT, Dimension
from lexiwright.econometrics.fits import CannotFit
from lexiwright.econometrics.periods import full_range, next_period, periods_of
from lexiwright.measures.base_periods import BasePeriod
from lexiwright.measures.catalogue import SUMS, Measure, sides

Values = TypeVar("Values", pd.Series, pd.DataFrame)
# A week of days, a month of weeks and a quarter of months. Longer periods are smooth enough.
USUAL_SMOOTHING = {"day": 7, "week": 4, "month": 3}


def build_index(
    sums: pd.DataFrame,
    measure: Measure,
    by: str,
    *,
    fitted_until: str | None = None,
    trading_days: pd.Index | None = None,
    strictly: bool = False,
    smoothing: int = 1,
    standardised: bool = True,
    base: BasePeriod | None = None,
) -> pd.DataFrame:
    """Give the sums by document or period, with `value`, `standardised` and `smoothed`.

    `sums` has the `SUMS` and, for periods, a `date`. Weights that were fitted to returns would look
    ahead on text up to `fitted_until`, so that text is left out. An index by day follows any
    `trading_days`, as `by_trading_day` describes. `standardised` says which value is smoothed.
    With a `base`, the mean and the deviation are those of that period alone.
    """
    sums = after_fit(sums, fitted_until)
    if by != "document":
        daily = sums.dropna(subset="date").set_index("date").filter(["documents", "texts", *SUMS])
        if by == "day" and trading_days is not None:
            sums = by_trading_day(daily, trading_days, strictly=strictly)
        else:
            sums = by_period(daily, by)
    value = measure.value(sums)
    table = sums.assign(value=value, standardised=standardise(value, in_base(sums, base)))
    return table.assign(
        smoothed=smooth(table["standardised"] if standardised else value, smoothing)
    )


def in_base(index: pd.DataFrame, base: BasePeriod | None) -> np.ndarray | None:
    """Mark the periods or documents of an index that lie in a base period, if there is one."""
    return None if base is None else base.holds(index.get("date", index.index))


def check_dates(sums: pd.DataFrame, lexicon: str, fitted_until: str | None) -> None:
    """Refuse, with the reason, text that would leave an index that needs dates empty."""
    if sums["date"].isna().all():
        advice = "Work by document."
        raise CannotFit(
            "None of the chosen documents has a date. "
            + (only_later_text(lexicon, fitted_until) if fitted_until else advice)
        )
    if after_fit(sums, fitted_until).empty:
        raise CannotFit(
            f"{lexicon} was fitted to returns up to {fitted_until}, so it scores "
            "only later text, and there is none. Fit it to an earlier part of the corpus."
        )


def after_fit(sums: pd.DataFrame, fitted_until: str | None) -> pd.DataFrame:
    """Keep the rows that fitted weights may score. Text without a date may be what they saw."""
    return sums[sums["date"] > fitted_until] if fitted_until else sums


def only_later_text(lexicon: str, fitted_until: str) -> str:
    """Say which text a fitted lexicon leaves out."""
    return f"{lexicon} was fitted to returns up to {fitted_until}, so it scores only later text."


def by_period(daily: pd.DataFrame, frequency: str) -> pd.DataFrame:
    """Turn sums indexed by date into sums for every period from the first to the last."""
    sums = daily.groupby(periods_of(daily.index, frequency)).sum()
    return sums.reindex(full_range(sums.index), fill_value=0)


def by_trading_day(daily: pd.DataFrame, calendar: pd.Index, *, strictly: bool) -> pd.DataFrame:
    """Move each day's sums to the first trading day from it or, `strictly`, after it."""
    places = next_period(periods_of(daily.index, "day"), calendar, strictly=strictly)
    sums = daily.groupby(places).sum().reindex(range(len(calendar)), fill_value=0)
    return sums.set_axis(calendar)


def standardise(values: Values, among: np.ndarray | None = None) -> Values:
    """Give z-scores by the sample deviation of all the rows, or of those that `among` marks.

    Equal values have none, and come out missing.
    """
    sample = values if among is None else values[among]
    deviation = sample.std()
    varies = deviation > 1e-12 * sample.abs().max()
    return (values - sample.mean()).div(np.where(varies, deviation, np.nan)[()])


def usual_smoothing(by: str) -> int:
    """Give the periods in a chart's moving average. An index by document is charted by day."""
    return USUAL_SMOOTHING.get("day" if by == "document" else by, 1)


def smooth(values: pd.Series, periods: int) -> pd.Series:
    """Give the mean of what is known in this period and those just before it."""
    return values.rolling(periods, min_periods=1).mean().where(values.notna())


def comparable(indices: pd.DataFrame) -> pd.DataFrame:
    """Standardise over the periods in which all have a value, so that models share a sample."""
    common = indices.dropna()
    # An index that never varies stays as it is, and the model then says so.
    return pd.DataFrame({name: standardise(own).fillna(own) for name, own in common.items()})


def word_shares(
    sums: pd.DataFrame, dimension: Dimension = SENTIMENT, scale: float = 1
) -> pd.DataFrame:
    """Give each end's share of the words under its name, missing where there are no words."""
    words, ends = sums["words"].where(sums["words"] > 0), sides(dimension)
    return scale * sums[list(ends)].rename(columns=ends).div(words, axis=0)
