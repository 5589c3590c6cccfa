"""What a vintage says: its latest values, their changes, and its chart."""

from typing import Any
from urllib.parse import urlencode

import pandas as pd
from django.utils import timezone

from analysis.models import Vintage
from analysis.series.storing import values_of
from analysis.shared.charts.labels import Labels
from analysis.shared.results.exhibits import Figure
from analysis.shared.results.figures import MOST_LINES, smoothing_note, timeline
from analysis.standing.vintages import periods_in
from lexiwright.econometrics.periods import CODES, parse_period, period_labels
from lexiwright.measures.base_periods import base_in, why_no_scale
from lexiwright.measures.indices import only_later_text, smooth
from lexiwright.measures.vintages import LINE, changes, latest_changes
from lexiwright.wording import counted
from studies.errors import Refused

CHART_KEY = "chart"


class Briefing:
    """A line is one lexicon's index, of one group if there are groups."""

    def __init__(self, vintage: Vintage) -> None:
        self.vintage, self.record = vintage, vintage.record
        self.parameters, self.frequency = self.record["parameters"], self.record["frequency"]
        self.table, self.base = periods_in(vintage), base_in(self.parameters)
        self.labels = Labels.from_json(vintage.index.labels)
        self.lexicons = [each["label"] for each in self.record["lexicons"]]

    def _scale(self, rows: pd.DataFrame) -> str:
        is_raw = self.parameters["scale"] == "raw" or not rows["standardised"].count()
        return "value" if is_raw else "standardised"

    def _name(self, lexicon: str, group: str) -> str:
        return ": ".join(filter(None, [lexicon * (len(self.lexicons) > 1 or not group), group]))

    def _point(self, row: Any) -> dict[str, Any]:
        """`shown` and `change` are on the index's scale, or raw where it has none."""
        point = {name: None if pd.isna(value) else value for name, value in row.items()}
        is_raw = self.parameters["scale"] == "raw" or point["standardised"] is None
        scale = "value" if is_raw else "standardised"
        return point | {
            "name": self.labels.name(self._name(row["lexicon"], row["group"])),
            "place": self.lexicons.index(point["lexicon"]),
            "scale": "raw" if is_raw else scale,
            "shown": point[scale],
            "change": point[f"{scale}_change"],
        }

    def latest(self) -> list[dict[str, Any]]:
        """Give each line's latest value, with its change since the period before."""
        return list(map(self._point, latest_changes(self.table).to_dict("records")))

    def point(
        self, lexicon: int | None = None, group: str = "", period: str = ""
    ) -> dict[str, Any]:
        """Give one value and its change: by default the latest, of the first line that has it.

        `lexicon` counts from 0. `unit` is the raw change that makes a change of 1 on its scale.
        """
        rows = changes(self.table)
        if lexicon is not None:
            rows = rows[rows["lexicon"].isin(self.lexicons[lexicon : lexicon + 1])]
        if group:
            rows = rows[rows["group"] == group]
        if rows.empty:
            raise Refused("This standing index has no values for that lexicon and group.")
        label = rows["period"].max()
        if period:
            [label] = period_labels(pd.PeriodIndex([parse_period(period, self.frequency)]))
        if not len(found := rows[rows["period"] == label]):
            raise Refused(f"This standing index has no value for {label}.")
        point = self._point(found.iloc[:1].to_dict("records")[0])
        own = rows[(rows["lexicon"] == point["lexicon"]) & (rows["group"] == point["group"])]
        later = own.loc[own["period"] > label, "period"]
        unit = 1.0 if point["scale"] == "raw" else own["value"].std() / own["standardised"].std()
        is_open = parse_period(label, self.frequency).end_time.date() >= timezone.localdate()
        return point | {"next": next(iter(later), None), "unit": float(unit), "is_open": is_open}

    def notes(self) -> list[str]:
        """Say which text is left out, and why any line is not standardised."""
        notes = [
            only_later_text(each["label"], each["fitted_until"])
            for each in self.record["lexicons"]
            if each["fitted_until"]
        ]
        if until := self.parameters["until"]:
            notes.append(f"This index reads text up to {until}, so it takes in nothing later.")
        if self.parameters["uploads"]:
            notes.append(
                "This index reads only the uploads that are ticked in its settings, so it takes in "
                "no new upload."
            )
        counts = self.table.groupby(LINE)["standardised"].count()
        if self.base is None:
            notes.append(
                "There were too few periods for a base period, so values are raw. Once there are "
                "three, choose one in the settings."
            )
        elif bare := int((counts == 0).sum()):
            which = "Values are" if bare == len(counts) else f"{counted(bare, 'line')} can only be"
            notes.append(f"{which} raw. {why_no_scale(self.base, self.frequency)}")
        return notes

    def _lines(self) -> dict[str, pd.Series]:
        scale, values = self._scale(self.table), {}
        for (lexicon, group), rows in self.table.groupby(LINE, sort=False):
            if rows[scale].count():
                periods = pd.PeriodIndex(rows["period"], freq=CODES[self.frequency])
                line = pd.Series(rows[scale].to_numpy(), periods)
                values[self._name(str(lexicon), str(group))] = line
        return values

    def charted(self) -> list[str]:
        """List the own names of the lines that the chart shows."""
        return list(self._lines())[:MOST_LINES]

    def figure(self) -> Figure | None:
        """Chart the largest lines, or give None where there is no value."""
        scale, smoothing = self._scale(self.table), self.parameters["smoothing"]
        if not (values := self._lines()):
            return None
        shown = dict(list(values.items())[:MOST_LINES])
        lines = {
            name: smooth(line.reindex(pd.period_range(line.index[0], line.index[-1])), smoothing)
            for name, line in shown.items()
        }
        period, axis = self.frequency, self.record["measure"]
        caption = [smoothing_note(smoothing, period)]
        if scale == "standardised":
            axis = "Standard deviations from the base period’s mean"
            caption.append(f"Base period: {self.base}.")
        if (total := self.table.dropna(subset="value").groupby(LINE).ngroups) > len(shown):
            caption.append(f"{len(shown)} of {counted(total, 'line')}; the table has all.")
        shading = self.vintage.index.study.series.filter(pk=self.parameters["recessions"]).first()
        caption += [self.record["direction"], f"Shaded: {shading}." if shading else ""]
        recessions = values_of(shading) if shading else None
        drawing = timeline(lines, axis, recessions, shown if smoothing > 1 else None)
        return Figure(CHART_KEY, self.vintage.index.name, drawing, " ".join(filter(None, caption)))


def query_of(point: dict[str, Any], period: str | None = None) -> str:
    """Give the query that names a point's line and, if one is given, a period of it."""
    named = {"lexicon": point["place"]} | ({"group": point["group"]} if point["group"] else {})
    return urlencode(named | ({} if period is None else {"period": period}))
