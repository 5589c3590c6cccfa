"""The charts of analyses."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any, TypedDict

import altair as alt
import numpy as np
import pandas as pd

from lexiwright.econometrics.periods import frequency_of, period_labels, starts
from lexiwright.econometrics.printed_tables import cell
from lexiwright.econometrics.series import episodes
from studies.showing.charts import GREY, NAVY, RUST, TEAL, THEME

WIDTH, HEIGHT = 760, 300
INK, COLOURS = "#111", THEME["range"]["category"]
MOST_LINES = len(COLOURS)
LEGEND_CHARACTERS = 120
MOST_DOTS = 1500
# A line runs on over the odd missing period, and breaks at a gap this many times the usual one.
BREAKING_GAP = 4
DAY = 86_400_000
# In pixels. A line is 1.6 wide, and hides a band that is not wider.
THINNEST_BAND = 3

BandEnds = tuple[pd.Series, pd.Series]
Point = tuple[float, str, list[tuple[str, str]]]
"""How far across the plot a period is, its label, and each line's name and value there."""


class Calendar(TypedDict):
    """In milliseconds: the two ends of the axis, and each point's first and last moment."""

    axis: list[int]
    starts: list[int]
    ends: list[int]


@dataclass
class Drawing:
    """A chart and its rows. One over time also has a point for each period, and a calendar."""

    chart: Any
    datasets: dict[str, list[Any]]
    points: list[Point] = field(default_factory=list)
    calendar: Calendar | None = None


def _milliseconds(dates: Any) -> np.ndarray:
    return np.asarray(dates, "datetime64[ms]").astype(np.int64)


def legend_columns(names: Sequence[str]) -> int:
    """Say how many of these names fit side by side."""
    return max(2, LEGEND_CHARACTERS // (max(map(len, names)) + 5))


def _colour(
    names: Sequence[str], apart: str | None = None, palette: Sequence[str] = ()
) -> alt.Color:
    legend = alt.Legend(columns=legend_columns(names), symbolOpacity=1) if any(names) else None
    colours = [INK if name == apart else own for name, own in zip(names, cycle(palette or COLOURS))]
    return alt.Color("line:N", legend=legend).scale(domain=list(names), range=colours)


def _date_format(days: int) -> str:
    if days > 2200:
        return "%Y"
    return "%b %Y" if days > 240 else "%-d %b %Y"


def timeline(
    lines: Mapping[str, pd.Series],
    axis: str,
    recessions: pd.Series | None = None,
    dots: Mapping[str, pd.Series] | None = None,
    dashed: str | None = None,
    palette: Sequence[str] = (),
    bands: Mapping[str, BandEnds] | None = None,
) -> Drawing:
    """Draw series by period. `dots` are the values of which the lines are moving averages.

    `bands` has the low and the high ends of a band for any of the lines.
    """
    lines = {name: values.dropna() for name, values in lines.items()}
    shown = {name: values.dropna() for name, values in (dots or lines).items()}
    table = pd.DataFrame(shown).sort_index()
    times = _milliseconds(starts(table.index))
    margin = max(DAY, (times[-1] - times[0]) // 100) if len(times) > 1 else 20 * DAY
    first, last = int(times[0] - margin), int(times[-1] + margin)
    days = (last - first) // DAY
    x = alt.X("time:T", title=None).scale(type="utc", domain=[first, last], nice=False)
    x = x.axis(format=_date_format(days), tickCount=min(8, days), labelFlush=False)
    y, colour = (
        alt.Y("value:Q", title=axis).scale(zero=False),
        _colour(list(lines), dashed, palette),
    )

    layers, datasets = [], {"lines": _rows(lines)}
    if recessions is not None:
        spans = _milliseconds(episodes(recessions)).clip(first, last).tolist()
        datasets["shaded"] = [{"time": start, "end": end} for start, end in spans if start < end]
        shading = alt.Chart(alt.NamedData("shaded")).mark_rect(color="#dfe2e7", aria=False)
        layers.append(shading.encode(x, x2="end:T"))
    if bands:
        datasets["bands"] = _band_rows(bands)
        areas = alt.Chart(alt.NamedData("bands")).mark_area(
            opacity=0.3 if len(bands) == 1 else 0.16, aria=False
        )
        layers.append(areas.encode(x, y, colour, y2="high:Q", detail="run:N"))
        # An area needs two periods, so a lone one has its band as a bar.
        datasets["lone bands"] = _lone(datasets["bands"])
        bars = alt.Chart(alt.NamedData("lone bands")).mark_rule(strokeWidth=6, opacity=0.3)
        layers.append(bars.encode(x, y, colour, y2="high:Q"))
    is_short = len(table) <= 40
    if len(table) <= MOST_DOTS and (is_short or (dots and len(lines) == 1)):
        datasets["dots"] = _rows(shown)
        marks = alt.Chart(alt.NamedData("dots")).mark_circle(
            size=40 if is_short else 14, opacity=0.6 if is_short else 0.35, aria=False
        )
        layers.append(marks.encode(x, y, colour))
    path = alt.Chart(alt.NamedData("lines")).mark_line(
        strokeWidth=1.6 if len(table) < MOST_DOTS else 0.8,
        strokeJoin="round",
        strokeCap="round",
        aria=False,
    )
    path = path.encode(x, y, colour, detail="run:N")
    if dashed is not None:
        dashes = [[4, 2] if name == dashed else [1, 0] for name in lines]
        style = alt.StrokeDash("line:N", legend=None).scale(domain=list(lines), range=dashes)
        path = path.encode(style)
    tips = {
        name: _tips(lines[name], shown[name] if dots else None, (bands or {}).get(name))
        for name in lines
    }
    points = [
        (
            round((time - first) / (last - first), 5),
            label,
            [(name, own[period]) for name, own in tips.items() if period in own],
        )
        for time, label, period in zip(
            times.tolist(), period_labels(table.index), _ordinals(table.index), strict=True
        )
    ]
    ends = _milliseconds(starts(table.index + 1)) - 1
    calendar = Calendar(axis=[first, last], starts=times.tolist(), ends=ends.tolist())
    chart = alt.layer(*layers, path, width=WIDTH, height=HEIGHT)
    return Drawing(chart, datasets, points, calendar)


def _ordinals(periods: pd.Index) -> list[int]:
    return pd.PeriodIndex(periods).asi8.tolist()


def _tips(line: pd.Series, own: pd.Series | None, band: BandEnds | None) -> dict[int, str]:
    """Each period's value on the line, then its band, and its own value if that is another."""
    if line.empty:
        return {}
    tips = [cell(value) for value in line.tolist()]
    if band:
        lows, highs = (end.reindex(line.index).tolist() for end in band)
        tips = [
            f"{tip} (band {cell(low)} to {cell(high)})" if low < high else tip
            for tip, low, high in zip(tips, lows, highs, strict=True)
        ]
    if own is not None and not own.equals(line):
        unit, values = frequency_of(line.index), own.reindex(line.index).tolist()
        tips = [f"{tip}; this {unit} alone {cell(v)}" for tip, v in zip(tips, values, strict=True)]
    return dict(zip(_ordinals(line.index), tips, strict=True))


def smoothing_note(periods: int, frequency: str) -> str:
    """Say, for a caption, what each point of a line stands for."""
    return f"{periods}-{frequency} moving average." if periods > 1 else f"By {frequency}."


def band_note(values: Mapping[str, pd.Series], bands: Mapping[str, BandEnds], level: float) -> str:
    """Name the bands for a caption, or say that the lines hide them."""
    if not bands:
        return ""
    drawn = pd.concat([*values.values(), *(end for band in bands.values() for end in band)])
    widest = max((high - low).max() for low, high in bands.values())
    if widest * HEIGHT > THINNEST_BAND * (drawn.max() - drawn.min()):
        return f" Band: {level:.0%}, from resampling raters."
    return " The raters’ band is too narrow to see."


def outline(values: pd.Series) -> pd.Series:
    """Thin a series with many values to a pixel to its ends and each pixel's extremes."""
    values = values.dropna()
    if len(values) <= 4 * WIDTH:
        return values
    pixels = values.reset_index(drop=True).groupby(np.arange(len(values)) * WIDTH // len(values))
    return values.iloc[np.unique([0, *pixels.idxmin(), *pixels.idxmax(), len(values) - 1])]


def _rows(lines: Mapping[str, pd.Series]) -> list[dict[str, Any]]:
    rows = []
    for name, values in lines.items():
        times = _milliseconds(starts(values.index))
        gaps = np.diff(times)
        runs = np.cumsum([0, *(gaps > BREAKING_GAP * np.median(gaps) if len(gaps) else [])])
        rows += [
            {"line": name, "time": time, "value": value, "run": run}
            for time, value, run in zip(
                times.tolist(), values.tolist(), runs.tolist(), strict=False
            )
        ]
    return rows


def _lone(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    sizes = Counter((row["line"], row["run"]) for row in rows)
    return [row for row in rows if sizes[row["line"], row["run"]] == 1]


def _band_rows(bands: Mapping[str, BandEnds]) -> list[dict[str, Any]]:
    return [
        row | {"high": high}
        for name, (lows, highs) in bands.items()
        for row, high in zip(_rows({name: lows.dropna()}), highs.dropna().tolist(), strict=True)
    ]


def by_horizon(lines: Mapping[str, pd.Series], axis: str, unit: str) -> Drawing:
    """Draw a line for each model across the forecast horizons."""
    rows = [
        {"line": name, "horizon": horizon, "value": value}
        for name, values in lines.items()
        for horizon, value in values.items()
    ]
    chart = (
        alt.Chart(alt.NamedData("rows"), width=WIDTH, height=HEIGHT)
        .mark_line(point=True, aria=False)
        .encode(
            alt.X("horizon:O", title=f"{unit.capitalize()}s ahead").axis(labelAngle=0),
            alt.Y("value:Q", title=axis).scale(zero=False),
            _colour(list(lines)),
        )
    )
    return Drawing(chart, {"rows": rows})


def scatters(panels: Mapping[str, tuple[pd.Series, pd.Series]]) -> Drawing:
    """Draw panels side by side, each with its fitted line. Equal pairs share a larger dot."""
    charts, datasets = [], {}
    for number, (title, (xs, ys)) in enumerate(panels.items()):
        cells = pd.DataFrame({"x": _on_grid(xs), "y": _on_grid(ys)}).value_counts()
        datasets[f"dots{number}"] = cells.reset_index().to_dict("records")
        x, y = alt.X("x:Q", title=str(xs.name)).axis(tickCount=8), alt.Y("y:Q", title=str(ys.name))
        dots = alt.Chart(alt.NamedData(f"dots{number}")).mark_circle(
            color=NAVY, opacity=0.45, aria=False
        )
        size = alt.Size("count:Q", legend=None).scale(type="sqrt", range=[5, 260])
        ends = [float(xs.min()), float(xs.max())]
        fitted = np.polyval(np.polyfit(xs, ys, 1), ends).tolist()
        datasets[f"fit{number}"] = [{"x": a, "y": b} for a, b in zip(ends, fitted, strict=True)]
        line = alt.Chart(alt.NamedData(f"fit{number}")).mark_line(color=RUST, aria=False)
        heading = alt.Title(title, fontSize=12, fontWeight="normal", color=GREY, frame="group")
        layers = [dots.encode(x, y, size), line.encode(x, y)]
        charts.append(
            alt.layer(*layers, width=WIDTH // len(panels) - 35, height=HEIGHT, title=heading)
        )
    return Drawing(alt.hconcat(*charts).resolve_scale(size="independent"), datasets)


def _on_grid(values: pd.Series) -> pd.Series:
    """A round step, so that scores on a grid of their own stay where they are."""
    rough = (values.max() - values.min()) / 60
    unit = 10 ** np.floor(np.log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    return (values / step).round() * step


def signed_bars(values: pd.Series, axis: str) -> Drawing:
    """Draw a bar for each term, coloured by its sign."""
    rows = [{"term": term, "value": value} for term, value in values.items()]
    chart = (
        alt.Chart(alt.NamedData("rows"), width=WIDTH - 60, height=alt.Step(16))
        .mark_bar(aria=False)
        .encode(
            alt.X("value:Q", title=axis),
            alt.Y("term:N", title=None, sort=None),
            color=alt.condition("datum.value < 0", alt.value(RUST), alt.value(TEAL)),
        )
    )
    return Drawing(chart, {"rows": rows})
