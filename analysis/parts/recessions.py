"""Does the index forecast recessions, in sample and from the past alone, and why?"""

from collections.abc import Iterator
from functools import cached_property, partial

import pandas as pd

from analysis.exhibits import Exhibit, Figure, Note, Table
from analysis.figures import by_horizon, timeline
from analysis.methods import forecasts
from analysis.methods.periods import calendar_of, period_labels
from analysis.methods.tables import STARS_NOTE, cell, p_value
from analysis.methods.tallies import Tally
from analysis.methods.variants import variants
from analysis.parts.base import Part, fit_each, model_table, rivals
from analysis.parts.regressions import comparable
from analysis.passages import Passages

HORIZONS = range(1, 13)
NO_TEXT = "Without text"


class Forecasting(Part):
    needs = "recessions"

    @cached_property
    def y(self) -> pd.Series:
        events = self.run.series(self.parameters["recessions"], self.run.by)
        return events.reindex(calendar_of(events))

    @cached_property
    def controls(self) -> list[pd.Series]:
        return [self.run.series(pk, self.run.by) for pk in self.parameters["controls"]]

    @cached_property
    def raw(self) -> pd.DataFrame:
        return self.run.indices(self.run.by, self.y.index).dropna()

    @property
    def labels(self) -> list[str]:
        return list(self.raw.columns)

    @property
    def ahead(self) -> str:
        horizon = self.parameters["horizon"]
        return f"{horizon} {self.run.by}{'s' * (horizon > 1)} ahead"

    def with_controls(self, indices: pd.DataFrame) -> pd.DataFrame:
        """Only for the periods with an index, even if `indices` has no column."""
        controls = (control.reindex(indices.index) for control in self.controls)
        return pd.concat([indices, *controls], axis=1).reindex(self.y.index)

    def models(self, indices: pd.DataFrame, *, pairs: bool) -> dict[str, pd.DataFrame]:
        chosen = rivals(self.labels) if pairs else {label: [label] for label in self.labels}
        chosen |= {NO_TEXT: []} if self.controls else {}
        return {name: self.with_controls(indices[columns]) for name, columns in chosen.items()}

    def paired_tests(self, outcomes: pd.Series, scores: pd.DataFrame) -> dict[str, float]:
        """For each other model, the p-value of the first lexicon's AUC being the smaller."""
        scores, first = scores[outcomes.reindex(scores.index).notna()].dropna(), self.labels[0]
        y = outcomes[scores.index].to_numpy()
        return {
            name: forecasts.p_first_is_smaller(y, scores[first].to_numpy(), scores[name].to_numpy())
            for name in scores.columns
            if first in scores and name != first
        }

    @property
    def test_note(self) -> str:
        return (
            f"p is from DeLong’s one-sided paired test that the AUC of {self.labels[0]} is the "
            f"smaller. {STARS_NOTE}"
        )


class Logits(Forecasting):
    title = "Recession forecasts"

    def exhibits(self) -> Iterator[Exhibit]:
        fit = partial(forecasts.forecast, self.y, horizon=self.parameters["horizon"])
        fits, problems = fit_each(self.models(comparable(self.raw), pairs=True), fit)
        yield from problems
        note = "Logit with standardised indices. Standard errors in parentheses."
        yield from model_table("logit", f"{self.y.name}, {self.ahead}", fits, self.labels, note)
        alone = {name: fits[name].statistics["aic"] for name in self.labels if name in fits}
        self.run.contests.append((f"{self.y.name}, {self.ahead}: AIC", False, alone))


class Horizons(Forecasting):
    title = "Accuracy by horizon"

    def exhibits(self) -> Iterator[Exhibit]:
        models, rows = self.models(comparable(self.raw), pairs=False), []
        failures: dict[str, list[int]] = {}
        for horizon in HORIZONS:
            fits, problems = fit_each(models, partial(forecasts.forecast, self.y, horizon=horizon))
            for problem in problems:
                failures.setdefault(problem.text, []).append(horizon)
            fitted = pd.DataFrame({name: fit.fitted for name, fit in fits.items()})
            tests = self.paired_tests(self.y.shift(-horizon), fitted) if fits else {}
            rows += [
                (horizon, name, len(fit.fitted), fit.statistics["auc"], tests.get(name))
                for name, fit in fits.items()
            ]
        for text, horizons in list(failures.items())[:3]:
            yield Note(f"At horizon {', '.join(map(str, horizons))}. {text}", True)
        if not rows:
            return
        table = pd.DataFrame(rows, columns=["horizon", "model", "observations", "auc", "p"]).astype(
            {"p": float}
        )
        areas, tests = (
            table.pivot(index="horizon", columns="model", values=v) for v in ("auc", "p")
        )
        names = [name for name in models if name in areas]
        lines = {name: areas[name].dropna() for name in names}
        title = f"AUC for {self.y.name} by horizon"
        yield Figure(
            "auc-by-horizon",
            title,
            by_horizon(lines, "AUC", self.run.by),
            "In sample. 0.5 is chance, and 1 is perfect.",
        )
        shown = [areas.index.to_series().map(cell).rename("Horizon")]
        for name in names:
            shown.append(areas[name].map(cell))
            if tests[name].count():
                shown.append(tests[name].map(p_value).rename("p"))
        note = "In sample. " + self.test_note * bool(table["p"].count())
        yield Table("auc", title, table, note, pd.concat(shown, axis=1))
        means = areas.dropna().mean().reindex(self.labels).dropna().to_dict()
        self.run.contests.append((f"{self.y.name}: mean AUC over the horizons", True, means))


class OutOfSample(Forecasting):
    title = "Out of sample"

    def exhibits(self) -> Iterator[Exhibit]:
        horizon, training, delay = (
            self.parameters[name] for name in ("horizon", "training", "delay")
        )
        # Raw indices, because each window is standardised by itself.
        models, forecast = self.models(self.raw, pairs=False), {}
        for done, (name, regressors) in enumerate(models.items()):
            report = partial(self._report, done, len(models))
            forecast[name] = forecasts.out_of_sample(
                self.y, regressors, horizon, training, delay, report
            )
        every, outcomes = pd.DataFrame(forecast), self.y.shift(-horizon)
        if never := [name for name in models if not every[name].count()]:
            yield Note(
                f"{'; '.join(never)}: no window of the past can be fitted. Each needs {training} "
                f"observations, at least {forecasts.LEAST_EVENTS} of each outcome, and no perfect "
                "separation or collinearity. Use a longer sample, or a shorter first window.",
                True,
            )
        if len(never) == len(models):
            return
        every = every.drop(columns=never).dropna(how="all")
        common = every.dropna().reindex(self.y.index)
        judged = {name: forecasts.judge(outcomes, common[name]) for name in every.columns}
        table = pd.DataFrame.from_dict(judged, "index").assign(
            p=pd.Series(self.paired_tests(outcomes, common), dtype=float)
        )
        table = table.reset_index(names="model")
        shown = table.astype(object).map(cell).assign(p=table["p"].map(p_value))
        note = (
            f"The window grows from {training} observations. Standardisation and fitting see only "
            f"outcomes that were at least {delay} {self.run.by}s old. Series are taken as "
            "uploaded, with "
            "any later revisions. A lower Brier score is better. "
        ) + self.test_note * bool(table["p"].count())
        title = f"Out-of-sample forecasts of {self.y.name}, {self.ahead}"
        layout = shown.set_axis(["Model", "Forecasts", "AUC", "Brier score", "p"], axis=1)
        yield Table(
            "out-of-sample",
            title,
            table,
            note,
            layout if table["p"].count() else layout.iloc[:, :-1],
        )
        if lines := {name: common[name].shift(horizon) for name in self.labels if name in every}:
            drawing = timeline(lines, "Probability", self.run.recessions)
            caption = (
                f"Each is drawn at the {self.run.by} that it forecasts." + self.run.shading_note
            )
            yield Figure("out-of-sample-probabilities", title, drawing, caption)
        listed = [
            pd.DataFrame(
                {
                    "made_in": period_labels(own.index),
                    "model": name,
                    "probability": own,
                    "outcome": outcomes[own.index],
                }
            )
            for name, own in every.items()
        ]
        yield Table(
            "forecasts",
            "Every out-of-sample forecast",
            pd.concat(listed).dropna(subset="probability"),
            is_folded=True,
        )
        for name, is_higher_better in (("AUC", True), ("Brier score", False)):
            values = {
                label: judged[label][name.split()[0].lower()]
                for label in self.labels
                if label in judged
            }
            self.run.contests.append(
                (f"{self.y.name}, out of sample: {name}", is_higher_better, values)
            )

    def _report(self, done: int, models: int, fraction: float) -> None:
        self.run.report((done + fraction) / models)


class Decomposition(Forecasting):
    title = "Disagreement and coverage"
    least_lexicons = 2

    @cached_property
    def scorers(self) -> dict:
        first, *others = self.run.readings
        weights = self.parameters["weights"]
        return {
            (number, name): self.run.measure.scorer(entries, weights, self.run.word_lists)
            for number, other in enumerate(others, 1)
            for name, entries in variants(first.entries, other.entries).items()
        }

    def scan(self, passages: Passages) -> Iterator[Tally]:
        for (number, name), scorer in self.scorers.items():
            columns = {"lexicon": number, "date": passages.dates, **passages.sums(scorer)}
            yield Tally(name, columns, ("lexicon", "date"))

    def exhibits(self) -> Iterator[Exhibit]:
        first, *others = self.run.readings
        models = {}
        for other in others:
            raw = self.raw[[other.label]].assign(
                **{
                    name.capitalize(): self.run.index(
                        self.run.daily(other, self.run.rows(name, other)), self.run.by, self.y.index
                    )
                    for name in ("disagreement", "coverage")
                }
            )
            indices = comparable(raw)
            for name in indices.columns.drop(other.label):
                indices[name] -= indices[other.label]
                if indices[name].abs().max() < 1e-9:
                    yield Note(
                        f"{name} with {first.label} changes nothing in the index of "
                        f"{other.label}, so it is left out."
                    )
                    del indices[name]
            if len(indices.columns) > 1:
                models[other.label] = self.with_controls(indices)
        fits, problems = fit_each(
            models, partial(forecasts.forecast, self.y, horizon=self.parameters["horizon"])
        )
        yield from problems
        note = (
            f"Logit of {self.y.name}, {self.ahead}. Disagreement is the change in the other "
            "lexicon’s "
            f"standardised index when it takes the scores of {first.label} where their signs are "
            "opposite. "
            f"Coverage is the change when it gains the terms of {first.label} that it lacks or "
            "holds "
            "neutral. Standard errors in parentheses."
        )
        title = f"What {first.label} adds to the others"
        yield from model_table("decomposition", title, fits, self.labels, note)
