"""The overall and per-topic uncertainty indices."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from analysis.kinds.uncertainty.figures import OVERALL, index_figure
from analysis.shared.charts.indices import store_index_table
from analysis.shared.results.edits import rows_of
from analysis.shared.results.exhibits import Exhibit, Note, Table
from analysis.shared.running.prepared_lexicons import entries_of
from analysis.shared.running.trained_part import TrainedPart
from lexiwright.econometrics.periods import period_labels
from lexiwright.econometrics.printed_tables import printed
from lexiwright.text.arrays.matching import Matcher
from lexiwright.topics import uncertainty
from lexiwright.topics.model import NamedTopics
from lexiwright.topics.settings import WITHOUT

MOST_NAMED, MOST_UNNAMED, PERIODS_SHOWN = 6, 3, 12


class Uncertainty(TrainedPart):
    title = "Uncertainty"

    def _terms(self) -> Matcher:
        if "terms" in self.edits:
            return Matcher(self.edits["terms"])
        lexicon = self.run.analysis.lexicons.get()
        entries = entries_of(lexicon, self.parameters["forms"])
        return uncertainty.terms_to_count(entries, lexicon.name, self.parameters["category"])

    def _topics(self) -> NamedTopics | None:
        topics = self.named_topics()
        if not (topics and self.parameters.get("without_own_words")):
            return topics
        rows = rows_of(self.run.study.analyses.get(pk=self.parameters["topic_model"]), "topics")
        return replace(topics, top_words={row["topic"]: row["words"].split() for row in rows})

    def work(self, piece: Any) -> dict[str, Any]:
        """Build the indices, and choose those to chart."""
        timing = uncertainty.Timing(*(self.parameters[name] for name in uncertainty.Timing._fields))
        table, calendar, own_words = uncertainty.measure_uncertainty(
            self.documents, self._terms(), timing, self._topics()
        )
        self.hand_over(index=table.reindex(calendar), own_words=own_words)
        featured = self._featured(_of_topics(table, own_words))
        return {"featured": [OVERALL, *featured]} | self.text_size()

    def _featured(self, indices: pd.DataFrame) -> list[str]:
        """Choose the topics to chart: those that peak highest, among the named ones if any are."""
        kept = [topic for topic in self.edits.get("topics", []) if not topic["is_excluded"]]
        if not kept:
            return []
        named = indices.loc[:, [topic["is_named"] for topic in kept]]
        peaks = (
            named.max().nlargest(MOST_NAMED) if named.size else indices.max().nlargest(MOST_UNNAMED)
        )
        return peaks.index.tolist()

    def take_results(self, results: list[dict[str, Any]]) -> None:
        """Store the indices, so that any of them can be charted or saved later."""
        super().take_results(results)
        self.index, self.own_words = self.handed("index"), self.handed("own_words")
        self.affected = self.own_words[self.own_words["left_out"] != ""]
        store_index_table(self.run.analysis, self.index)

    def exhibits(self) -> Iterator[Exhibit]:
        """Chart the featured indices, and list the peaks and the values."""
        for number, name in enumerate(self.outcome["featured"], 1):
            yield index_figure(self.run.analysis, name, f"uncertainty-{number}")
        known = self.index.dropna(subset="value")
        known = known.assign(**{name: known[name].astype(int) for name in uncertainty.COUNTS})
        topics = _of_topics(known, self.own_words)
        if topics.size:
            peaks = pd.DataFrame({"mean": topics.mean(), "peak": topics.max()})
            peaks["peak_in"] = period_labels(pd.PeriodIndex(topics.idxmax()))
            peaks = peaks.sort_values("peak", ascending=False, kind="stable")
            note = "A topic’s index is its share of the period’s words times the overall index."
            yield Table("peaks", "Topics by their peaks", peaks.reset_index(names="topic"), note)
        if len(self.own_words):
            yield self._own_words()
        table = known.set_axis(period_labels(known.index)).reset_index(names="period")
        yield Table(
            "uncertainty",
            "The indices",
            table,
            "Unsmoothed. The downloads have each topic’s too." if topics.size else "",
            printed(table[["period", "value", *uncertainty.COUNTS]].head(PERIODS_SHOWN)),
            is_excerpt=True,
            is_folded=True,
        )

    def _own_words(self) -> Exhibit:
        if self.affected.empty:
            return Note("No word of the dictionary is among any topic’s top words.")
        table = self.own_words.sort_values("correlation", kind="stable", na_position="first")
        note = (
            "A topic looks uncertain by construction if its top words are in the dictionary. "
            "The correlation compares its unsmoothed index with and without those words. A "
            "blank means that the index is constant without them. Topics that are not listed "
            "have no such word."
        )
        shown = printed(table[table["left_out"] != ""])
        return Table("own-words", "Topics without their own top words", table, note, shown)

    def publish(self) -> dict[str, Any]:
        """Record the names of all the indices, and of the featured ones."""
        topics = _of_topics(self.index, self.own_words).columns.tolist()
        without = [name + WITHOUT for name in self.affected["topic"]]
        topics += [name for name in without if self.index[name].count()]
        return {"indices": [OVERALL, *topics], "featured": self.outcome["featured"]}


def _of_topics(table: pd.DataFrame, own_words: pd.DataFrame) -> pd.DataFrame:
    """The topics' indices with the whole dictionary."""
    without = [name + WITHOUT for name in own_words["topic"]]
    return table.drop(columns=["value", *uncertainty.COUNTS, *without])
