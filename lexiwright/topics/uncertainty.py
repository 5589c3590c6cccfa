"""Uncertainty indices: D(t) = 100·S(t)/mean(S), and T(i, t) = P(i, t)·D(t) for topic i."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexiwright.correlation import correlation
from lexiwright.econometrics.periods import full_range, periods_of
from lexiwright.econometrics.trading_days import trading_days
from lexiwright.errors import InputError
from lexiwright.measures.catalogue import MEASURES
from lexiwright.measures.indices import smooth
from lexiwright.measures.scoring import matcher_for, narrow, spell_out
from lexiwright.text.arrays.matching import Matcher
from lexiwright.text.arrays.training_documents import Documents
from lexiwright.topics.model import NamedTopics, topic_shares
from lexiwright.topics.own_words import MatchedWords
from lexiwright.topics.settings import EXCHANGE, WITHOUT

COUNTS = ["documents", "words", "matches"]


class Timing(NamedTuple):
    """The periods of an index. Days are the trading days of the `exchange`, if one is named."""

    by: str = "day"
    exchange: str = EXCHANGE
    time_zone: str = ""


class UncertaintyIndices(NamedTuple):
    """`table` has a row for each period with words, and `calendar` lists the others too.

    `own_words` has, for each `topic` whose top words are known, those of the dictionary that are
    `left_out`, their `share_of_matches`, and the `correlation` of its two unsmoothed indices.
    """

    table: pd.DataFrame
    calendar: pd.PeriodIndex
    own_words: pd.DataFrame


def measure_uncertainty(
    documents: Documents,
    terms: Matcher,
    timing: Timing,
    topics: NamedTopics | None = None,
    smoothing: int = 1,
) -> UncertaintyIndices:
    """Give the overall index as `value` with its counts, and a column for each topic kept.

    Then comes each topic's index without the dictionary words that are its own top words.
    """
    periods, calendar = place_in_time(documents, *timing)
    table = overall_index(documents, terms, periods)
    own_words: list[tuple[str, str, float, float | None]] = []
    if topics:
        indices = topic_indices(table["value"], topics.assignments, periods, topics.kept)
        without, own_words = _without_own_words(documents, terms, periods, topics, table, indices)
        table = pd.concat([table, indices, without], axis=1)
    if smoothing > 1:
        for column in table.columns.difference(COUNTS):
            table[column] = smooth(table[column].reindex(calendar), smoothing)
    columns = ["topic", "left_out", "share_of_matches", "correlation"]
    listed = pd.DataFrame(own_words, columns=columns).astype({"correlation": float})
    return UncertaintyIndices(table, calendar, listed)


def _without_own_words(
    documents: Documents,
    terms: Matcher,
    periods: pd.PeriodIndex,
    topics: NamedTopics,
    overall: pd.DataFrame,
    indices: pd.DataFrame,
) -> tuple[pd.DataFrame, list[tuple[str, str, float, float | None]]]:
    """Each topic's P(i, t) times the D(t) of the remaining words, which has a mean of 100 too."""
    positions, entries = terms.match(documents.words)
    rows = overall.index.get_indexer(periods)[documents.owners[positions]]
    positions, entries, rows = (each[rows >= 0] for each in (positions, entries, rows))
    matched = MatchedWords(documents, positions, terms.lengths[entries])
    shares = topic_shares(topics.assignments, periods).reindex(
        columns=list(topics.kept), fill_value=0
    )
    columns, own_words = {}, []
    for topic, name in zip(topics.kept, indices.columns, strict=True):
        if topic in topics.top_words:
            is_own, left_out = matched.among(topics.top_words[topic])
            remaining = np.bincount(rows[~is_own], minlength=len(overall))
            index = shares[topic].reindex(overall.index) * _level(remaining / overall["words"])
            columns[name + WITHOUT] = index
            alike = correlation(indices[name], index, least_pairs=2)
            own_words.append((name, ", ".join(left_out), is_own.mean(), alike))
    return pd.DataFrame(columns, overall.index), own_words


def terms_to_count(entries: pd.DataFrame, name: str, category: str = "") -> Matcher:
    """Match every spelling in the lexicon called `name`, or in one category, whatever its score."""
    kept = narrow(entries, name, category, MEASURES["share"])
    return matcher_for(kept, spell_out(kept))


def place_in_time(
    documents: Documents, frequency: str, exchange: str, time_zone: str = ""
) -> tuple[pd.PeriodIndex, pd.PeriodIndex]:
    """Give each document's period, and all periods.

    Days are trading days if there is an exchange.
    """
    dates = documents.table["date"]
    if dates.isna().all():
        raise InputError("No document has a date, so there can be no index over time.")
    if frequency == "day" and exchange:
        return trading_days(dates, documents.table["time"], exchange, time_zone)
    periods = periods_of(dates, frequency)
    return periods, full_range(periods.dropna())


def overall_index(documents: Documents, terms: Matcher, periods: pd.Index) -> pd.DataFrame:
    """Give D(t) for each period with words, where S(t) is matches over words."""
    positions, _ = terms.match(documents.words)
    matches = np.diff(np.searchsorted(positions, documents.words.offsets))
    counts = pd.DataFrame({"documents": 1, "words": documents.words.lengths, "matches": matches})
    sums = counts.groupby(periods).sum().query("words > 0")
    if not sums["matches"].any():
        raise InputError("No word of the dictionary occurs in these documents. Choose another.")
    return sums.assign(value=_level(sums["matches"] / sums["words"]))[["value", *COUNTS]]


def _level(share: pd.Series) -> pd.Series:
    return 100 * share / share.mean()


def topic_indices(
    overall: pd.Series, assignments: pd.DataFrame, periods: pd.PeriodIndex, names: Mapping[int, str]
) -> pd.DataFrame:
    """Give a column for each topic in `names`. Those of all topics add up to the overall index."""
    shares = topic_shares(assignments, periods).reindex(columns=list(names), fill_value=0)
    indices = shares.reindex(overall.index).mul(overall, axis=0)
    return indices.set_axis(topic_columns(names), axis=1)


def topic_columns(names: Mapping[int, str]) -> list[str]:
    """Add a topic's number to its name wherever that would clash with another column."""
    taken = ["period", "date", "value", *COUNTS, *(name.lower() for name in names.values())]
    taken += [name.lower() + WITHOUT for name in names.values()]
    return [
        name if taken.count(name.lower()) == 1 else f"{name} (topic {topic})"
        for topic, name in names.items()
    ]
