"""One run of an analysis: its inputs, and what the pass over the corpus has found."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from analysis.models import Analysis
from analysis.series.storing import values_of
from analysis.shared.running.prepared_lexicons import PreparedLexicon
from analysis.shared.running.scoring import Scoring
from analysis.shared.texts.passages import Passages
from lexiwright.econometrics.periods import parse_period
from lexiwright.econometrics.series import convert
from lexiwright.measures.bases import describe_bases, has_pairs
from lexiwright.measures.catalogue import SUMS
from lexiwright.measures.indices import build_index, check_dates
from lexiwright.measures.tallies import Tally

SUM_COLUMNS = ["documents", *SUMS]
LATER_ENTRIES = "later-entries"
"""For a lexicon that was fitted to returns, the entries' counts in the text that it may score."""


class Run(Scoring):
    """`facts` are the job's plan. `found` has a table for each name of `Tally`."""

    def __init__(self, analysis: Analysis, facts: Mapping[str, Any]) -> None:
        super().__init__(analysis.study, analysis.parameters, facts.get("extraction", ""))
        self.analysis, self.facts = analysis, facts
        self.found: dict[str, pd.DataFrame] = {}
        self.contests: list[tuple[str, bool, Mapping[Any, float]]] = []
        """A criterion, whether higher is better, and each lexicon's value."""
        self.report: Callable[[float], None] = lambda _: None

    def scan(self, passages: Passages) -> Iterator[Tally]:
        """Yield what every analysis needs: sums by day, entries' counts, and the chunk's dates."""
        dated = passages.dates[~np.isnat(passages.dates)]
        ends = np.array([dated.min(), dated.max()]) if len(dated) else passages.dates[[0, 0]]
        yield Tally("chunks", {"chunk": passages.chunk, "first": ends[:1], "last": ends[1:]})
        for number, prepared in enumerate(self.lexicons):
            sums = {"lexicon": number, "date": passages.dates, **passages.sums(prepared.scorer)}
            yield Tally("days", sums, ("lexicon", "date"))
            hits = passages.hits(prepared.scorer)
            yield _count_entries("entries", number, hits.entries)
            if prepared.fitted_until:
                is_later = prepared.is_after_fit(passages.dates)
                yield _count_entries(LATER_ENTRIES, number, hits.entries[is_later[hits.texts]])

    def rows(self, table: str, prepared: PreparedLexicon) -> pd.DataFrame:
        """Give one lexicon's rows of a table in `found`."""
        rows = self.found[table]
        return rows[rows["lexicon"] == self.lexicons.index(prepared)]

    def counts(self, prepared: PreparedLexicon, table: str = "entries") -> np.ndarray:
        """Count how often each of the scorer's entries matched."""
        rows = self.rows(table, prepared)
        return np.bincount(rows["entry"], rows["count"], len(prepared.scorer.terms)).astype(
            np.int64
        )

    def notes_on_pairs(self) -> Iterator[str]:
        """Say, for each lexicon whose pairs were used, how many opinions took their scores."""
        for prepared in self.lexicons if self.word_lists and "entries" in self.found else ():
            scorer: Any = prepared.scorer
            if has_pairs(scorer):
                counts = scorer.opinions_by_basis(self.counts(prepared))
                yield describe_bases(prepared.label, counts)

    def index(
        self, prepared: PreparedLexicon, by: str, rows: pd.DataFrame | None = None, **options: Any
    ) -> pd.DataFrame:
        """Build the index of the lexicon's own sums, or of other `rows` that it has scored."""
        if rows is None:
            rows = self.rows("days", prepared)
            check_dates(rows, prepared.label, prepared.fitted_until)
        return build_index(rows, self.measure, by, fitted_until=prepared.fitted_until, **options)

    def indices(self, frequency: str, calendar: pd.Index | None = None) -> pd.DataFrame:
        """Give a column for each lexicon, and for each series that stands in for an index."""
        table = pd.DataFrame(
            {
                each.label: self.index(each, frequency, trading_days=calendar)["value"]
                for each in self.lexicons
            }
        )
        for pk in self.parameters.get("other_indices", []):
            other = self.series(pk, frequency)
            table[f"{other.name} (series)"] = other
        return table

    def series(self, pk: int, frequency: str = "") -> pd.Series:
        """Read a series. At a given frequency, it starts no earlier than the chosen text."""
        values = values_of(self.study.series.get(pk=pk))
        if not frequency:
            return values
        values, since = convert(values, frequency), self.parameters.get("since")
        return values[values.index >= parse_period(since, frequency)] if since else values

    @cached_property
    def recessions(self) -> pd.Series | None:
        """Give the indicator that shades the charts, if one was chosen."""
        pk = self.parameters.get("recessions")
        return self.series(pk) if pk else None

    @property
    def shading_note(self) -> str:
        """Say, for a caption, what the shading stands for."""
        return "" if self.recessions is None else f" Shaded: {self.recessions.name}."


def _count_entries(table: str, lexicon: int, matched: np.ndarray) -> Tally:
    counts = np.bincount(matched)
    seen = np.flatnonzero(counts > 0)
    columns = {"lexicon": lexicon, "entry": seen, "count": counts[seen]}
    return Tally(table, columns, ("lexicon", "entry"))
