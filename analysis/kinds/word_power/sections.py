"""Word-power weights for each lexicon, which may be saved as a lexicon of their own."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd

from analysis.shared.results.exhibits import Exhibit, Figure, Note, Table
from analysis.shared.results.figures import signed_bars, timeline
from analysis.shared.results.model_tables import fit_each, model_table
from analysis.shared.running.part import Part
from analysis.shared.running.prepared_lexicons import PreparedLexicon
from analysis.shared.running.run import Run
from analysis.shared.texts.passages import Passages
from lexicon.lexicons import store_lexicon
from lexiwright.econometrics.fits import CannotFit
from lexiwright.econometrics.periods import period_labels, periods_of
from lexiwright.econometrics.regressions import lag_regression, usual_hac_lags
from lexiwright.econometrics.series import daily_returns
from lexiwright.measures import word_power
from lexiwright.measures.rescoring.matches import count_matches
from lexiwright.measures.tallies import Tally

WORDS_SHOWN = 12


class WordPowerSection(Part):
    title = "Word power"
    needs = "market"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.derived: list[tuple[PreparedLexicon, word_power.WordPower]] = []

    def applies(self) -> bool:
        """Say whether there are a lexicon and a market, and word power was not switched off."""
        has_words = bool(self.parameters["lexicons"])
        return super().applies() and has_words and self.parameters.get("word_power", True)

    def scan(self, passages: Passages) -> Iterator[Tally]:
        """Count each document's words, and its matches of each entry."""
        columns = {
            "document": passages.documents,
            "date": passages.dates,
            "words": passages.words.lengths,
        }
        yield Tally("documents", columns, ("document", "date"))
        for number, prepared in enumerate(self.run.lexicons):
            hits = passages.hits(prepared.scorer.plain)
            yield Tally(f"matches {number}", count_matches(hits, {"document": passages.documents}))

    def exhibits(self) -> Iterator[Exhibit]:
        """Show each lexicon's weights, and how they do out of sample."""
        market, days = self.run.series(self.parameters["market"]), self.parameters["days"]
        documents = self.run.found["documents"].set_index("document")
        documents = documents.join(
            word_power.returns_after(documents["date"], daily_returns(market), days)
        )
        least, refit = self.parameters["least_documents"], self.parameters["refit"]
        until, scores = self.parameters["until"], {}
        for number, prepared in enumerate(self.run.lexicons):
            matches = self.run.found[f"matches {number}"]
            try:
                fitted = word_power.fit_word_power(
                    prepared.entries, documents, matches, least, until
                )
            except CannotFit as problem:
                yield Note(f"{prepared.label}: {problem}", True)
                continue
            self.derived.append((prepared, fitted))
            note = (
                f"{fitted.weights} Returns are those of {market.name} over {days} trading "
                f"day{'s' * (days > 1)} from each document’s date."
            )
            yield from self._weights(number + 1, prepared, fitted.lexicon, note)
            report = partial(self._report, number)
            scores[prepared.label] = word_power.score_from_the_past(
                fitted.frequencies, documents, least, refit, report
            )
        if scores:
            yield from self._out_of_sample(documents, pd.DataFrame(scores))

    def _report(self, done: int, fraction: float) -> None:
        self.run.report((done + fraction) / len(self.run.lexicons))

    def _weights(
        self, number: int, prepared: PreparedLexicon, lexicon: pd.DataFrame, note: str
    ) -> Iterator[Exhibit]:
        weights = lexicon.set_index("term")["score"]
        ends = (
            weights
            if len(weights) <= 2 * WORDS_SHOWN
            else pd.concat([weights[:WORDS_SHOWN], weights[-WORDS_SHOWN:]])
        )
        title = f"Word power of {prepared.label}"
        drawing = signed_bars(ends, "Weight, in standard deviations")
        yield Figure(
            f"word-power-{number}", title, drawing, "The lowest and highest weights, in sample."
        )
        table = lexicon[["term", "score", "coefficient", "documents"]]
        yield Table(f"weights-{number}", title, table, note, is_folded=True)

    def _out_of_sample(self, documents: pd.DataFrame, scores: pd.DataFrame) -> Iterator[Exhibit]:
        refit = self.parameters["refit"]
        if (scores := scores.dropna(axis=1, how="all")).empty:
            yield Note(
                f"No {refit} has enough documents before it to be scored from the past. Refit "
                "more often, or add documents.",
                True,
            )
            return
        past = f"Each {refit} is scored with weights fitted before it."
        y, regressors = word_power.by_return(scores, documents)
        models = {label: regressors[[label]] for label in scores.columns}
        # Returns over several days overlap, and the errors must reach across that.
        reach = self.parameters.get("hac_lags")
        if reach is None:
            reach = max(usual_hac_lags(len(y)), 2 * (self.parameters["days"] - 1))
        fits, problems = fit_each(models, partial(lag_regression, y, lags=0, hac_lags=reach))
        yield from problems
        note = (
            f"{past} One observation a trading day; scores in standard deviations. Newey-West "
            "errors in parentheses."
        )
        yield from model_table(
            "word-power-returns", "Returns on word power, out of sample", fits, scores.columns, note
        )
        index = (
            scores.groupby(periods_of(documents["date"], self.run.frequency))
            .mean()
            .dropna(how="all")
        )
        drawing = timeline(
            {str(label): own for label, own in index.items()}, "Mean score of the documents"
        )
        yield Figure("word-power-index", "Word power, out of sample", drawing, past)
        listed = [
            pd.DataFrame(
                {
                    self.run.frequency: period_labels(index.index),
                    "lexicon": label,
                    "word_power": own,
                }
            )
            for label, own in index.items()
        ]
        yield Table(
            "word-power-scores",
            f"Word power by {self.run.frequency}",
            pd.concat(listed),
            past,
            is_folded=True,
        )


class SavingWordPowerSection(WordPowerSection):
    def publish(self) -> dict[str, Any]:
        """Save each set of weights as a lexicon that knows the last date of its fit.

        It is one of sentiment whatever its words came from, since a weight follows the market.
        """
        analysis, saved = self.run.analysis, []
        market = self.run.study.series.get(pk=self.parameters["market"])
        for prepared, fitted in self.derived:
            origin = {
                "method": "word power",
                "from": prepared.label,
                "analysis": analysis.pk,
            }
            name = f"Word power of {prepared.label} ({market}, to {fitted.fitted_until})"
            is_simulated = bool(prepared.lexicon and prepared.lexicon.is_simulated)
            lexicon = store_lexicon(
                analysis.job.started_by, name, fitted.lexicon, origin, is_simulated=is_simulated
            )
            saved.append({"id": lexicon.pk, "name": lexicon.name})
        return {"derived_lexicons": saved}
