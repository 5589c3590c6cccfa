"""Keeping each entry's matches during the pass, for the parts that try other scores on them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from analysis.shared.running.prepared_lexicons import PreparedLexicon
from analysis.shared.running.run import Run
from analysis.shared.texts.passages import Passages
from lexicon.models import Release
from lexiwright.econometrics.periods import CODES, next_period, periods_of
from lexiwright.measures.rescoring.matches import Matches, Reweigher, count_matches
from lexiwright.measures.tallies import Tally

NO_PERIOD = np.iinfo(np.int64).min
"""The number that pandas gives a missing period."""


class KeptMatches:
    """One lexicon's matches by period and `group`, and by document if the index is."""

    def __init__(self, run: Run, prepared: PreparedLexicon) -> None:
        self.run, self.prepared, self.group = run, prepared, run.group
        self._name = f"matches-{run.lexicons.index(prepared)}"
        self.release: Release | None = getattr(prepared.lexicon, "release", None)

    @cached_property
    def reweigher(self) -> Reweigher:
        """Give what turns other scores for the lexicon into its scorer's weights."""
        return Reweigher(self.prepared.entries, self.run.measure, self.prepared.scorer)

    def scan(self, passages: Passages) -> Iterator[Tally]:
        """Count the matches in passages that are split by the group already."""
        periods = periods_of(passages.dates, self.run.frequency).asi8
        if self.prepared.fitted_until:
            periods = np.where(self.prepared.is_after_fit(passages.dates), periods, NO_PERIOD)
        keys = {"period": periods}
        if self.run.by == "document":
            keys["document"] = passages.documents
        if self.group:
            keys["group"] = _numbered(passages.column(self.group))
        yield Tally(self._name, count_matches(passages.hits(self.prepared.scorer), keys))

    def by_period(
        self, index: pd.DataFrame, group: str | None = None, *, on_trading_days: bool = False
    ) -> Matches:
        """Give the matches behind an index by period: of all the text, or of one group."""
        found = self.run.found[self._name]
        if group is not None:
            found = found.iloc[self._groups.get(_numbered([group])[0], [])]
        periods = pd.PeriodIndex.from_ordinals(found["period"], freq=CODES[self.run.frequency])
        if on_trading_days:
            return self._matches(index, next_period(periods, index.index, strictly=False), found)
        return self._matches(index, index.index.get_indexer(periods), found)

    def by_document(self, index: pd.DataFrame) -> Matches:
        """Give the matches behind an index with a row for each document and group."""
        found, keys = self.run.found[self._name], {"document": index["document"].to_numpy()}
        if self.group:
            keys["group"] = _numbered(index[self.group])
        rows = found[list(keys)].merge(pd.DataFrame(keys).reset_index(), how="left")["index"]
        return self._matches(index, rows.fillna(-1).to_numpy(int), found)

    @cached_property
    def _groups(self) -> dict[object, np.ndarray]:
        return self.run.found[self._name].groupby("group").indices  # type: ignore[return-value]

    def _matches(self, index: pd.DataFrame, rows: np.ndarray, found: pd.DataFrame) -> Matches:
        entries, counts = found["entry"].to_numpy(), found["count"].to_numpy()
        return Matches(index, rows, entries, counts, len(self.prepared.scorer.terms))


def _numbered(names: object) -> np.ndarray:
    """The same number for a name in every worker, since millions of names would be slow."""
    return pd.util.hash_array(np.asarray(names, object))
