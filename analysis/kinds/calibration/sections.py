"""A fit, its figures against the original, and what it changed."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from analysis.kinds.evaluation.sections import FIGURE_NAMES, INTERVALS, with_interval
from analysis.shared.results.exhibits import Exhibit, Note, Table
from analysis.shared.running.prepared_lexicons import entries_of
from analysis.shared.running.trained_part import TrainedPart
from lexicon.lexicons import store_lexicon
from lexiwright.econometrics.printed_tables import printed
from lexiwright.formats.output.writing import table_bytes
from lexiwright.lexicons.files.reader import read_lexicon
from lexiwright.lexicons.files.writing import lexicon_file
from lexiwright.measures.calibration.calibrating import calibrate
from lexiwright.measures.calibration.entries import PAIR
from lexiwright.measures.catalogue import LISTS_ALONE
from lexiwright.wording import repeats_numbered
from studies.files import save

CHANGES_SHOWN, EXCERPT_CHARACTERS = 40, 300


class CalibrationSection(TrainedPart):
    title = "The fit against the original"

    def work(self, piece: Any) -> dict[str, Any]:
        """Fit the lexicon, and leave it with its figures and changes for the last step."""
        run, chosen = self.run, self.parameters
        stored = list(run.study.labelled_sets.filter(pk__in=chosen["labelled"]).order_by("pk"))
        names = repeats_numbered([each.name for each in stored])
        done = calibrate(
            {name: pd.read_parquet(each.file) for name, each in zip(names, stored, strict=True)},
            next((entries_of(each, chosen["forms"]) for each in run.stored_lexicons), None),
            run.measure,
            lists=run.word_lists,
            seed=chosen["seed"],
            report=run.report,
        )
        self.hand_over(figures=done.figures.table, changes=done.changes)
        save(self.draft("fitted.csv"), table_bytes(lexicon_file(done.fitted, run.dimension), "csv"))
        shown = done.changes.head(CHANGES_SHOWN * done.is_better)
        return {
            "is_better": done.is_better,
            "verdict": done.figures.verdict,
            "method": done.method,
            "warnings": done.warnings,
            "changed": shown.loc[shown["kind"] != PAIR, "term"].tolist(),
            "sets": [{"id": s.pk, "name": s.name, "checksum": s.checksum} for s in stored],
        }

    def exhibits(self) -> Iterator[Exhibit]:
        """Say whether the fit is kept, and show its figures and, if it is, its changes."""
        yield Note(f"{self.outcome['verdict']} {self.outcome['method']}")
        yield from (Note(each, is_problem=True) for each in self.outcome["warnings"])
        yield self._figures(self.handed("figures"))
        if self.outcome["is_better"]:
            yield self._changes(self.handed("changes"))

    def _figures(self, data: pd.DataFrame) -> Table:
        gains = data[["difference", "low", "high"]].to_numpy()
        shown = data.drop(columns=["difference", "low", "high"]).assign(
            figure=data["figure"].map(FIGURE_NAMES),
            gain=list(map(with_interval, gains)),
        )
        note = (
            f"For {self.run.measure.noun}. Each text was scored by a model fitted and tuned on "
            "other texts only. The first row decides whether the fitted lexicon is saved. "
            f"{INTERVALS}"
        )
        return Table("calibration", "On texts that the fit never saw", data, note, printed(shown))

    def _changes(self, data: pd.DataFrame) -> Table:
        first = data.head(CHANGES_SHOWN)
        shown = first.drop(columns=["kind", "is_new"]).assign(
            term=first["term"].mask(first["is_new"], first["term"] + " (new)"),
            before=first["before"].map(self._score),
            after=first["after"].map(self._score),
            sentence=first["sentence"].str[:EXCERPT_CHARACTERS],
        )
        note = (
            "Model-fitted: no person rated the new scores. Large changes that affect many texts "
            "come first. “Before” is the term’s weight in this measure before the fit."
        )
        title, is_excerpt = "The largest changes", len(first) < len(data)
        return Table("changes", title, data, note, printed(shown), is_excerpt=is_excerpt)

    @staticmethod
    def _score(score: float) -> str:
        return f"{score:.2f}".replace("-", "−")

    def publish(self) -> dict[str, Any]:
        """Save the fitted lexicon if it beat the original, and record what may go to people."""
        run, saved = self.run, []
        if self.outcome["is_better"]:
            original = next(iter(run.stored_lexicons), None)
            name = original.name if original else LISTS_ALONE
            lexicon = store_lexicon(
                run.analysis.job.started_by,
                f"{name}, calibration {run.analysis.pk}",
                read_lexicon(self.draft("fitted.csv")).entries,
                {"method": "calibration", "from": name, "analysis": run.analysis.pk},
                is_simulated=run.analysis.is_simulated,
                dimension=run.dimension,
                language=original.language if original else "",
            )
            saved.append({"id": lexicon.pk, "name": lexicon.name})
        kept = {name: self.outcome[name] for name in ("is_better", "changed", "sets")}
        return kept | {"derived_lexicons": saved}
