"""How the sentiment of a lexicon's words moves between periods, and whether chance explains it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd

from analysis.methods.documents import Documents, count_pairs
from analysis.methods.model_settings import DriftSettings
from analysis.methods.periods import periods_of
from analysis.methods.slice_vectors import LEAST_COUNT, Contexts
from analysis.methods.slices import Slices, Uses, cut, find_uses
from formats.errors import InputError

HALF_SAMPLES, SHUFFLES = 30, 99
LEVEL = 0.01
BAND_ERRORS = 1.96
LEAST_GROUP, FEW_WORDS = 3, 40
GROUPS = {"Positive words": 1, "Negative words": -1}
WORD_COLUMNS = ["term", "source", "score", "since", "before", "after", "change", "strength", "p"]


@dataclass(frozen=True)
class Drift:
    """`series` and `groups` have a row for each used slice and each word or group. `words` has one
    for each word and source, those that drifted first. `weights` is by slice and tracked entry.
    """

    slices: Slices
    series: pd.DataFrame
    groups: pd.DataFrame
    words: pd.DataFrame
    uses: Uses
    weights: pd.DataFrame

    @property
    def drifted(self) -> list[str]:
        return self.words["term"][self.words["drifted"]].unique().tolist()

    def summary(self) -> str:
        tracked = f"{self.series['term'].nunique():,} words that occur in every slice"
        if self.words.empty:
            return f"No source has two periods, so the {tracked} are compared only by source."
        said = f"Of the {tracked}, {len(self.drifted) or 'none'} drifted (p ≤ {LEVEL})."
        few = " So few words make rough groups: longer periods or fewer sources give more."
        return said + few * (self.series["term"].nunique() < FEW_WORDS)


def measure_drift(
    documents: Documents,
    entries: pd.DataFrame,
    settings: DriftSettings,
    report: Callable[[float], None],
) -> Drift:
    entries = entries.reset_index(drop=True)
    slices, uses = cut(documents, settings), find_uses(documents, entries)
    used = slices.table[slices.table["is_used"]]
    homes = slices.of_document[documents.owners[uses.positions]]
    inside = np.isin(homes, used.index)
    shape = len(slices.table), len(entries)
    counts = count_pairs(homes[inside], uses.entries[inside], shape)[used.index].toarray()
    tracked = entries[(counts >= LEAST_COUNT).all(axis=0)]
    signs = np.sign(tracked["score"].to_numpy()).astype(np.intp)
    _check_groups(signs, len(used))

    rng = np.random.default_rng(settings.seed)
    inside &= np.isin(uses.entries, tracked.index)
    words = tracked.index.searchsorted(uses.entries[inside])
    contexts = Contexts(documents, uses.positions[inside], uses.lengths[inside], words, signs, rng)
    members = [np.flatnonzero(slices.of_document == row) for row in used.index]
    steps = count(1)

    def sentiment(some: np.ndarray) -> np.ndarray:
        report(next(steps) / (len(members) * (2 + HALF_SAMPLES + SHUFFLES)))
        return contexts.sentiment(some)

    values = np.array([sentiment(own) for own in members])
    # Half of a slice's documents vary about the whole as much as the whole does about the truth.
    # A bootstrap's repeated documents would make the bands too narrow.
    halves = np.array(
        [
            [sentiment(rng.permutation(own)[: len(own) // 2]) for own in members]
            for _ in range(HALF_SAMPLES)
        ]
    )
    averaging = np.column_stack([(signs == s) / (signs == s).sum() for s in GROUPS.values()])
    series = _with_bands(used, "term", tracked["term"].tolist(), values, halves)
    series.insert(4, "count", counts[:, tracked.index].astype(int).ravel())

    tests, maxima = [], []
    for source, own in used.reset_index(drop=True).groupby("source"):
        if len(own) > 1:
            deals = _deals([members[row] for row in own.index], rng)
            fits = np.array([[sentiment(some) for some in deal] for deal in deals])
            often = np.array([[contexts.uses[some].sum(axis=0) for some in d] for d in deals])
            strengths, breaks = _largest_shifts(fits, often)
            table = _before_and_after(fits[0], breaks[0], own["period"].to_numpy())
            named = {name: tracked[name].to_numpy() for name in ("term", "score")}
            tests.append(table.assign(**named, source=source, strength=strengths[0]))
            maxima.append(strengths.max(axis=1))
    return Drift(
        slices,
        series,
        _with_bands(used, "group", list(GROUPS), values @ averaging, halves @ averaging),
        _rank(tests, maxima),
        uses,
        _weights(slices.table, entries["score"], tracked.index, values, halves.std(axis=0, ddof=1)),
    )


def _check_groups(signs: np.ndarray, slices: int) -> None:
    positive, negative = (signs > 0).sum(), (signs < 0).sum()
    if min(positive, negative) < LEAST_GROUP:
        raise InputError(
            f"Too little text: {positive} positive and {negative} negative words of the lexicon "
            f"occur {LEAST_COUNT} times in each of the {slices} slices, and each group needs "
            f"{LEAST_GROUP}. Choose longer periods, fewer sources or a larger lexicon."
        )


def _with_bands(
    slices: pd.DataFrame, column: str, names: list[str], values: np.ndarray, halves: np.ndarray
) -> pd.DataFrame:
    table = slices[["source", "period", "start"]].merge(pd.Series(names, name=column), "cross")
    sentiment, reach = values.ravel(), BAND_ERRORS * halves.std(axis=0, ddof=1).ravel()
    table = table[[column, "source", "period", "start"]]
    return table.assign(sentiment=sentiment, low=sentiment - reach, high=sentiment + reach)


def _deals(members: list[np.ndarray], rng: np.random.Generator) -> list[list[np.ndarray]]:
    """A source's documents by period: as they are, and then with their dates shuffled."""
    pool, bounds = np.concatenate(members), np.cumsum([len(own) for own in members])[:-1]
    return [members, *(np.split(rng.permutation(pool), bounds) for _ in range(SHUFFLES))]


def _largest_shifts(fits: np.ndarray, often: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each deal and word, the clearest step between earlier and later periods, in standard
    errors, and the first period after it. The arrays given are by deal, period and word.
    """
    # Cosines shrink in a small slice, which the mean over the deals takes out. They also shrink
    # when a word is merely used less, which one slope for all words takes out.
    moves, logs = fits - fits.mean(axis=0), np.log1p(often)
    shrinkage = fits.mean(axis=0) * (logs - logs.mean(axis=0))
    slopes = (moves * shrinkage).sum(axis=(1, 2)) / (shrinkage**2).sum(axis=(1, 2)).clip(1e-18)
    moves -= slopes.clip(0)[:, None, None] * shrinkage
    precision = 1 / moves.var(axis=0).clip(1e-12)
    weight, total = precision.cumsum(axis=0), (moves * precision).cumsum(axis=1)
    rest = (weight[-1] - weight[:-1]).clip(1e-12)
    steps = (total[:, -1:] - total[:, :-1]) / rest - total[:, :-1] / weight[:-1]
    # A word that really turned varies widely over the deals, and by its own deviation would look no
    # clearer than a bystander. By the usual one, erratic words would hide the rest. So take both.
    own = steps.std(axis=0)
    strengths = np.abs(steps) / np.sqrt(own * np.median(own, axis=1, keepdims=True)).clip(1e-9)
    return strengths.max(axis=1), strengths.argmax(axis=1) + 1


def _before_and_after(values: np.ndarray, breaks: np.ndarray, periods: np.ndarray) -> pd.DataFrame:
    is_later = np.arange(len(values))[:, None] >= breaks
    before, after = values.mean(axis=0, where=~is_later), values.mean(axis=0, where=is_later)
    return pd.DataFrame(
        {"since": periods[breaks], "before": before, "after": after, "change": after - before}
    )


def _rank(tests: list[pd.DataFrame], maxima: list[np.ndarray]) -> pd.DataFrame:
    """Those that drifted by the size of their change, and then the rest by how clear it is.

    A word's p is the share of deals in which any word, in any source, moved as clearly.
    """
    if not tests:
        return pd.DataFrame(columns=WORD_COLUMNS).assign(drifted=False)
    table, largest = pd.concat(tests), np.max(maxima, axis=0)
    table["p"] = (largest[:, None] >= table["strength"].to_numpy()).mean(axis=0)
    table = table[WORD_COLUMNS].assign(drifted=table["p"] <= LEVEL)
    size = table["change"].abs().where(table["drifted"], 0)
    return table.iloc[np.lexsort((-table["strength"], -size))].reset_index(drop=True)


def _weights(
    slices: pd.DataFrame,
    scores: pd.Series,
    tracked: pd.Index,
    values: np.ndarray,
    errors: np.ndarray,
) -> pd.DataFrame:
    """A word's score plus its drift from the source's first slice to the one before this.

    The drift is shrunk by the share of it that is noise, rescaled by the ratio of the deviations
    of scores and sentiments, and kept within the lexicon's range.
    """
    used, own = slices[slices["is_used"]], scores[tracked].to_numpy()
    first = used.reset_index(drop=True).reset_index().groupby("source")["index"].transform("min")
    moved, noise = values - values[first], errors**2 + errors[first] ** 2
    moved *= (1 - noise / (moved**2).clip(1e-18)).clip(0)
    moved *= own.std() / values.std(axis=1, keepdims=True).clip(1e-9)
    known = pd.DataFrame(moved, used.index, tracked).reindex(slices.index)
    earlier = known.groupby(slices["source"]).ffill().groupby(slices["source"]).shift().fillna(0)
    return (earlier + own).clip(scores.min(), scores.max())


def drift_weighted_index(
    documents: Documents, entries: pd.DataFrame, drift: Drift, frequency: str
) -> pd.DataFrame:
    """Pessimism with the drifting weights as `value`, and with the listed scores as `plain`."""
    owners = documents.owners[drift.uses.positions]
    plain = entries["score"].to_numpy(float)[drift.uses.entries]
    rows = drift.slices.of_document[owners]
    columns = drift.weights.columns.get_indexer(pd.Index(drift.uses.entries))
    weighted = np.where(columns >= 0, drift.weights.to_numpy()[rows, columns], plain)
    sums = pd.DataFrame(
        {
            "words": documents.words.lengths,
            "value": np.bincount(owners, -weighted, len(documents)),
            "plain": np.bincount(owners, -plain, len(documents)),
        }
    )
    sums = sums.groupby(periods_of(documents.table["date"], frequency)).sum().query("words > 0")
    return sums.assign(value=sums["value"] / sums["words"], plain=sums["plain"] / sums["words"])
