"""What the paper lacks: recession forecasts that see only the past."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from analysis.kinds.forecast.sections import Forecasting
from analysis.shared.results.exhibits import Exhibit, Figure, Note, Table
from analysis.shared.results.figures import timeline
from lexiwright.econometrics import forecasts
from lexiwright.econometrics.periods import period_labels
from lexiwright.econometrics.printed_tables import cell, p_value
from lexiwright.wording import counted


class OutOfSample(Forecasting):
    title = "Out of sample"

    def exhibits(self) -> Iterator[Exhibit]:
        """Forecast with each model from the past alone, and judge the forecasts."""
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
        chosen = [*self.parameters.get("other_indices", []), *self.parameters.get("controls", [])]
        if fitted := [s for s in self.run.study.series.filter(pk__in=chosen) if s.source_analysis]:
            yield Note(
                f"{', '.join(map(str, fitted))}: made by a model of the whole corpus, so earlier "
                "values depend on later text. Forecasts that use them are not truly out of sample.",
                True,
            )
        every = every.drop(columns=never).dropna(how="all")
        common = every.dropna().reindex(self.y.index)
        judged = {name: forecasts.judge(outcomes, common[name]) for name in every.columns}
        table = pd.DataFrame.from_dict(judged, "index").assign(
            p=pd.Series(forecasts.paired_tests(outcomes, common, self.labels[0]), dtype=float)
        )
        table = table.reset_index(names="model")
        shown = table.astype(object).map(cell).assign(p=table["p"].map(p_value))
        late = f", and outcomes only after {delay} {self.run.by}s" if delay else ""
        note = (
            f"The first forecast uses {counted(training, 'observation')}, and each later one "
            f"adds the newest. Standardisation and fitting see only the past{late}. Series are "
            "taken as uploaded, with any later revisions. A lower Brier score is better. "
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
                f"Each forecast is drawn at the {self.run.by} that it is for."
                + self.run.shading_note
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
