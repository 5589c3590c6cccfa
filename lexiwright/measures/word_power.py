"""Word power (Jegadeesh and Wu): weigh each word by how returns move with its frequency."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from lexiwright.econometrics.fits import CannotFit
from lexiwright.econometrics.periods import next_period, periods_of, starts
from lexiwright.lexicons.entries import with_fit_date
from lexiwright.measures.rescoring.matches import count_matches
from lexiwright.measures.scoring import Texts, WordScorer
from lexiwright.wording import counted

LEAST_RETURNS = 30
MOST_ITERATIONS = 5000


@dataclass(frozen=True)
class FittedWeights:
    """`table` has `weight`, `coefficient` and `documents`, indexed by the lexicon's entry."""

    table: pd.DataFrame
    documents: int
    is_ridge: bool

    def __str__(self) -> str:
        method = "ridge" if self.is_ridge else "least squares"
        return (
            f"{counted(len(self.table), 'word was', 'words were')} fitted to "
            f"{counted(self.documents, 'document')} by {method}."
        )

    def as_lexicon(self, entries: pd.DataFrame) -> pd.DataFrame:
        """Give the weighed entries with their weights as scores, lowest first."""
        weighed = entries.iloc[self.table.index].set_axis(self.table.index)
        weighed = weighed.assign(score=self.table["weight"]).join(self.table.drop(columns="weight"))
        return weighed.sort_values(["score", "term"])


@dataclass(frozen=True)
class WordPower:
    """A fitted lexicon. `fitted_until` is the last day of the returns used, if they have dates."""

    weights: FittedWeights
    lexicon: pd.DataFrame
    fitted_until: str | None
    frequencies: sparse.csr_array


def fit_word_power(
    entries: pd.DataFrame,
    documents: pd.DataFrame,
    matches: pd.DataFrame,
    least_documents: int,
    until: datetime | str | None = None,
) -> WordPower:
    """Weigh a lexicon's entries by the documents' returns, or by those known by `until`.

    `documents` has `words`, `return` and the day that it is `known`. `matches` is as
    `count_matches` gives it by `document`.
    """
    returns = documents["return"]
    if until:
        returns = returns.where(documents["known"] <= until)
    x = frequencies(matches, documents["words"], len(entries))
    weights = fit_weights(x, returns.to_numpy(), least_documents)
    last = documents["known"][returns.notna()].max()
    fitted_until = None if pd.isna(last) else f"{last:%Y-%m-%d}"
    return WordPower(
        weights, with_fit_date(weights.as_lexicon(entries), fitted_until), fitted_until, x
    )


def count_corpus(
    batches: Iterable[pa.Table], entries: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give each document's `id`, `date` and `words`, and the lexicon's matches in them."""
    scorer, documents, matches, rows = WordScorer(entries), [], [], 0
    for batch in batches:
        texts, numbers = Texts(batch["text"]), np.arange(rows, rows := rows + len(batch))
        matches.append(pd.DataFrame(count_matches(scorer.find(texts), {"document": numbers})))
        listed = batch.select(["id", "date"]).to_pandas(date_as_object=False)
        documents.append(listed.assign(words=texts.words.lengths))
    return pd.concat(documents, ignore_index=True), pd.concat(matches)


def frequencies(counts: pd.DataFrame, words: pd.Series, entries: int) -> sparse.csr_array:
    """Give the entries' relative frequencies in each document of `words`, their lengths."""
    rows = words.index.get_indexer(pd.Index(counts["document"]))
    shares = counts["count"].to_numpy() / words.to_numpy()[rows]
    return sparse.csr_array((shares, (rows, counts["entry"])), shape=(len(words), entries))


def returns_after(dates: pd.Series, returns: pd.Series, days: int) -> pd.DataFrame:
    """Give the `return` over this many trading days from each date, and the day it is `known`."""
    growth = (1 + returns / 100).rolling(days).apply(np.prod, raw=True)
    windows = pd.DataFrame(
        {"return": 100 * (growth.to_numpy() - 1), "known": starts(returns.index)}
    )
    places = next_period(periods_of(dates, "day"), returns.index, strictly=False)
    return windows.reindex(np.where(places < 0, -1, places + days - 1)).set_axis(dates.index)


def fit_weights(x: sparse.csr_array, returns: np.ndarray, least_documents: int) -> FittedWeights:
    """Regress returns on relative frequencies, and standardise the coefficients.

    Ours: least squares is mostly noise until there are two documents a word, so below that it is
    ridge, with a penalty of the number of words on frequencies of unit variance.
    """
    usable = np.isfinite(returns)
    x, returns = x[usable], returns[usable]
    if (distinct := len(np.unique(returns))) < LEAST_RETURNS:
        raise CannotFit(
            "Too few observations: the documents go with "
            f"{counted(distinct, 'different return')}, and word power needs {LEAST_RETURNS}. "
            "Check that the dates overlap."
        )
    documents = np.bincount(x.indices, minlength=x.shape[1])
    is_weighed = documents >= least_documents
    # A word of boilerplate may have one frequency throughout, which explains nothing.
    everywhere = np.flatnonzero(documents == len(returns))
    is_weighed[everywhere] &= np.ptp(x[:, everywhere].toarray(), axis=0) > 0
    words = np.flatnonzero(is_weighed)
    if len(words) < 2:
        raise CannotFit(
            f"Fewer than two of the lexicon’s words are in {counted(least_documents, 'document')} "
            "or more, and vary in frequency. Lower that number, or add documents."
        )
    is_ridge = len(returns) < 2 * len(words)
    scaler = StandardScaler(with_mean=False)
    # A vanishing penalty shares the weight among words that always occur together.
    model = Ridge(
        len(words) if is_ridge else 1e-6, solver="lsqr", tol=1e-6, max_iter=MOST_ITERATIONS
    )
    model.fit(scaler.fit_transform(x[:, words]), returns)
    coefficients = model.coef_ / scaler.scale_
    if model.n_iter_[0] >= MOST_ITERATIONS or not coefficients.std() > 0:
        raise CannotFit("The weights did not converge. Ask for more documents for each word.")
    weights = (coefficients - coefficients.mean()) / coefficients.std(ddof=1)
    columns = {"weight": weights, "coefficient": coefficients, "documents": documents[words]}
    return FittedWeights(pd.DataFrame(columns, index=words), len(returns), is_ridge)


def score_from_the_past(
    x: sparse.csr_array,
    documents: pd.DataFrame,
    least_documents: int,
    refit: str,
    report: Callable[[float], object] = lambda _: None,
) -> pd.Series:
    """Score each document with weights fitted to the returns `known` before its period."""
    periods = periods_of(documents["date"], refit)
    distinct, scores = periods.dropna().unique().sort_values(), np.full(len(documents), np.nan)
    for done, period in enumerate(distinct):
        past = documents["return"].where(documents["known"] < period.start_time)
        try:
            weights = fit_weights(x, past.to_numpy(), least_documents).table["weight"]
        except CannotFit:
            continue
        scores[periods == period] = x[periods == period][:, weights.index] @ weights.to_numpy()
        report(done / len(distinct))
    return pd.Series(scores, documents.index)


def by_return(scores: pd.DataFrame, documents: pd.DataFrame) -> tuple[pd.Series, pd.DataFrame]:
    """Give the returns and their mean scores, in standard deviations, to regress one on the other.

    Documents that share a return are one observation of it.
    """
    joined = pd.concat([documents["return"], scores], axis=1)
    means = joined.groupby(documents["known"]).mean().dropna()
    own = means.iloc[:, 1:]
    return means.iloc[:, 0].rename("Return"), own / own.std().replace(0, 1)
