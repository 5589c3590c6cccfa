"""Each lexicon and measure, and any other scorer, against people's labels."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from analysis.models import LabelledSet, Predictions
from analysis.shared.results.exhibits import Exhibit, Note, Table
from analysis.shared.running.part import Part
from analysis.shared.running.prepared_lexicons import distinct_labels, entries_of
from lexicon.fits import stored_fit
from lexiwright.econometrics.printed_tables import cell, printed
from lexiwright.measures.bases import BASES, describe_bases
from lexiwright.measures.evaluation.accuracy import FIGURES, RESAMPLES, contenders, score_all
from lexiwright.measures.evaluation.proof import (
    Entrant,
    Proof,
    ScorerResult,
    given_entrants,
    leader,
    prove,
    scored_by_all,
)
from lexiwright.measures.evaluation.splits import Parts, parts_of
from lexiwright.measures.tallies import Tally
from lexiwright.ratings.ceiling import NO_CEILING, Ceiling, measure_ceiling
from lexiwright.wording import counted

MISSES_KEPT, MISSES_SHOWN, EXCERPT_CHARACTERS = 100, 5, 400
HEADERS = dict(zip(FIGURES, ("Spearman", "Precision", "Coverage", "Macro-F1"), strict=True))
FIGURE_NAMES = HEADERS | {"weighted_f1": "Weighted F1"}
INTERVALS = f"Brackets give 95% confidence intervals, from {RESAMPLES:,} bootstrap samples."


class Accuracy(Part):
    title = "Agreement with the labels"
    least_lexicons = 0

    @cached_property
    def labelled(self) -> LabelledSet:
        """Give the stored set that the scores are judged against."""
        return self.run.study.labelled_sets.get(pk=self.parameters["labelled"])

    @cached_property
    def parts(self) -> Parts:
        """Give the texts that are judged, and those that choose thresholds."""
        parts = parts_of(pd.read_parquet(self.labelled.file), self.parameters["half"])
        return parts.unseen_by((each.name, stored_fit(each)) for each in self.run.stored_lexicons)

    @cached_property
    def rows(self) -> pd.DataFrame:
        """Give the texts that need a score."""
        return self.parts.rows

    @cached_property
    def predictions(self) -> list[Predictions]:
        """Give the other scorers' predictions that were chosen."""
        return list(self.labelled.predictions.filter(pk__in=self.parameters.get("predictions", [])))

    @cached_property
    def ceiling(self) -> Ceiling | None:
        """Give the raters' ceiling on the texts that are judged, if they are a round's."""
        return measure_ceiling(scored_by_all(self.parts, self._others).get("ratings", ()))

    @cached_property
    def _others(self) -> list[Entrant]:
        return given_entrants(pd.read_parquet(each.file) for each in self.predictions)

    def score(self, start: int, end: int) -> Iterator[Tally]:
        """Score these rows with each lexicon and measure, and with any baseline."""
        lexicons, rows = self.run.stored_lexicons, self.rows.iloc[start:end]
        tables = (entries_of(lexicon, self.parameters["forms"]) for lexicon in lexicons)
        scorers = contenders(
            zip(distinct_labels(lexicons), tables, strict=True),
            self.parameters["measures"],
            lists=self.run.word_lists,
            baseline=self.parameters["baseline"],
            dimension=self.labelled.dimension,
        )
        yield Tally("texts", {"texts": len(rows)})
        bases: dict[str, Counter[str]] = {}
        scores = score_all([rows["text"].tolist()], scorers, bases)
        for name, counts in bases.items():
            yield Tally("bases", {"lexicon": name, **counts}, ("lexicon",))
        for each, own in zip(scorers, scores, strict=True):
            lexicon = f"{each.lexicon} (baseline)" if each.is_baseline else each.lexicon
            named = {"lexicon": lexicon, "measure": each.measure.label}
            yield Tally("scores", named | {"row": rows.index.to_numpy(), "score": own})

    def exhibits(self) -> Iterator[Exhibit]:
        """Rank the scorers, compare them in pairs, and show their confusion and worst misses."""
        proof = prove(
            self.parts,
            self._entrants(),
            self.labelled.dimension,
            seed=self.parameters["seed"],
            misses=MISSES_KEPT,
            report=self.run.report,
        )
        ranked = sorted(
            proof.outcomes, key=lambda o: -o.evaluation.figures["value"].fillna(-2)["spearman"]
        )
        results = {(each.entrant.lexicon, each.entrant.measure): each for each in ranked}
        part = f"{self.parts.name} of " if self.parts.name else ""
        source = f"{counted(proof.texts, 'text')}, from {part}{self.labelled}."
        yield Note(f"{source} {self.labelled.reading}")
        if self.parts.note_on_fits:
            yield Note(self.parts.note_on_fits)
        yield from (Note(f"{each}: {each.reading}") for each in self.predictions)
        if (bases := self.run.found.get("bases")) is not None:
            for row in bases.to_dict("records"):
                yield Note(describe_bases(row["lexicon"], {basis: row[basis] for basis in BASES}))
        if proof.left_out:
            yield Note(proof.note_on_rows, is_problem=True)
        if self.labelled.round_id:
            yield Note(str(self.ceiling or NO_CEILING))
        same_texts = f" All are from the same {source}"
        yield self._figures(results, same_texts)
        if len(proof.differences):
            yield self._differences(proof, same_texts)
        yield self._f1(results, same_texts)
        yield self._confusion(results)
        yield self._misses(_stacked({name: each.misses for name, each in results.items()}))

    def publish(self) -> dict[str, Any]:
        """Record which predictions were read, and any ceiling."""
        listed = [{"id": p.pk, "name": p.name, "checksum": p.checksum} for p in self.predictions]
        record = {"predictions": listed, "ceiling": self.ceiling and asdict(self.ceiling)}
        return {name: value for name, value in record.items() if value}

    def _entrants(self) -> list[Entrant]:
        found = self.run.found.get("scores")
        groups = () if found is None else found.groupby(["lexicon", "measure"], sort=False)
        ours = [
            Entrant(str(lexicon), str(measure), own.set_index("row")["score"])
            for (lexicon, measure), own in groups
        ]
        return ours + self._others

    def _figures(self, results: dict[tuple, ScorerResult], same_texts: str) -> Table:
        tables = {name: each.evaluation.figures for name, each in results.items()}
        shown = _side_by_side(tables).set_axis(["Scorer", "Measure", *HEADERS.values()], axis=1)
        note = (
            "The Spearman correlation uses all the texts. "
            f"{self._definitions()} {INTERVALS}{same_texts}"
        )
        return Table("accuracy", "Accuracy, the best first", _by_figure(tables), note, shown)

    def _definitions(self) -> str:
        dimension = self.labelled.dimension
        if not dimension.is_two_sided:
            return (
                f"Coverage is the share of the texts labelled {dimension.high} that are classed "
                "so, and precision the share of the texts classed so that are labelled so."
            )
        return (
            f"Coverage is the share of the texts labelled {dimension.high} or {dimension.low} that "
            "are not classed neutral, and precision the share of those in the right class."
        ) + (
            " Pessimism is multiplied by −1 here, so that higher means better, as in the labels."
        ) * ("pessimism" in self.parameters["measures"])

    def _differences(self, proof: Proof, same_texts: str) -> Table:
        data = proof.differences
        shown = pd.DataFrame(
            [
                row["scorer"],
                row["against"],
                FIGURE_NAMES[row["figure"]],
                *map(cell, row[["value", "other_value"]]),
                with_interval(row[["difference", "low", "high"]].to_numpy()),
                leader(row) or "No clear lead",
            ]
            for _, row in data.iterrows()
        )
        headers = ["Scorer", "Against", "Figure", "Its own", "The other’s", "Difference", "Ahead"]
        note = (
            f"{INTERVALS} Both scorers are judged on the same samples. One is called ahead only "
            f"if the interval of the difference does not include 0.{same_texts}"
        )
        data = data.assign(texts=proof.texts, rows=self.parts.name or "all")
        return Table(
            "differences", "Paired differences", data, note, shown.set_axis(headers, axis=1)
        )

    def _f1(self, results: dict[tuple, ScorerResult], same_texts: str) -> Table:
        dimension = self.labelled.dimension
        tables = {name: each.evaluation.f1 for name, each in results.items()}
        headers = ["Scorer", "Measure", "Weighted F1", *(f"F1, {n}" for n in dimension.classes)]
        shown = _side_by_side(tables).set_axis(headers, axis=1)
        rules = (f"Classes of {o.entrant}: {o.class_rule(dimension)}." for o in results.values())
        note = (
            f"Weighted F1 weighs each class by its size. {' '.join(rules)} {INTERVALS}{same_texts}"
        )
        return Table("f1", "F1 by class", _by_figure(tables), note, shown)

    def _confusion(self, results: dict[tuple, ScorerResult]) -> Table:
        classes = self.labelled.dimension.classes
        tables = {name: each.evaluation.confusion for name, each in results.items()}
        data = _stacked({name: own.reset_index() for name, own in tables.items()})
        shown = pd.DataFrame(
            [", ".join(name), label, *map(with_interval, own.loc[[label]].to_numpy())]
            for name, own in tables.items()
            for label in classes
        ).set_axis(["Scorer", "Labelled", *(f"Scored {name}" for name in classes)], axis=1)
        note = (
            "Each cell counts the texts with that label which the scorer put in that "
            f"class. A text’s class is as under “F1 by class”. {INTERVALS}"
        )
        return Table("confusion", "Confusion", data.rename(columns={"value": "texts"}), note, shown)

    def _misses(self, data: pd.DataFrame) -> Exhibit:
        note = (
            "These texts have a score with the wrong sign. The largest errors, by "
            "score times label, come first."
        )
        none = "No text’s score has the opposite sign to its label."
        if not self.labelled.dimension.is_two_sided:
            note = (
                "These texts are in the wrong class. Those whose score and label rank "
                "furthest apart come first."
            )
            none = "No text is in the wrong class."
        if data.empty:
            return Note(none)
        first = data.groupby(["lexicon", "measure"], sort=False).head(MISSES_SHOWN)
        shown = pd.DataFrame(
            {
                "scorer": first["lexicon"] + ", " + first["measure"],
                "text": first["text"].str[:EXCERPT_CHARACTERS],
                **{name: first[name] for name in ("line", "label", "score")},
            }
        )
        return Table(
            "misses",
            "The worst misses",
            data,
            note,
            printed(shown),
            is_excerpt=len(first) < len(data),
        )


def _stacked(tables: dict[tuple, pd.DataFrame]) -> pd.DataFrame:
    stacked = pd.concat(tables, names=["lexicon", "measure"])
    return stacked.droplevel(-1).reset_index()


def _by_figure(tables: dict[tuple, pd.DataFrame]) -> pd.DataFrame:
    return _stacked({name: own.reset_index(names="figure") for name, own in tables.items()})


def _side_by_side(tables: dict[tuple, pd.DataFrame]) -> pd.DataFrame:
    return pd.DataFrame(
        [*name, *map(with_interval, own.to_numpy())] for name, own in tables.items()
    )


def with_interval(figures: np.ndarray) -> str:
    """Print a value with the two ends of its interval."""
    value, low, high = map(cell, figures)
    return f"{value} ({low}\N{NBSP}to\N{NBSP}{high})" if value else "undefined"
