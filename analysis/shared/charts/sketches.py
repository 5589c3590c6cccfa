"""A chart as it is before people label it, and the picture that it makes with their labels."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from analysis.shared.charts.events import event_layers, events_by_period
from analysis.shared.charts.labels import Labels
from analysis.shared.charts.phone import narrow
from analysis.shared.results.figures import WIDTH, Calendar, Point, legend_columns
from studies.files import save
from studies.showing.charts import spec_to_svg


class Picture(NamedTuple):
    """`points` are the periods that can be pointed at, each with the lines of its tooltip."""

    svg: bytes
    points: list[dict[str, Any]]
    width: int
    height: int


@dataclass
class Sketch:
    """`spec` is Vega-Lite's, with its rows. Only a chart over time has a `calendar`."""

    key: str
    spec: dict[str, Any]
    points: list[Point]
    calendar: Calendar | None

    @property
    def series(self) -> list[str]:
        """List the names of its lines, as the analysis gave them."""
        domains = (channel["scale"]["domain"] for channel in _line_channels(self.spec))
        return list(dict.fromkeys(name for domain in domains for name in domain))

    def store(self, path: Path) -> None:
        """Write it to a file, for `load` to read."""
        save(path, gzip.compress(json.dumps(vars(self)).encode(), 1, mtime=0))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a stored sketch."""
        return cls(**json.loads(gzip.decompress(path.read_bytes())))

    def draw(self, labels: Labels, *, for_phone: bool = False) -> Picture:
        """Draw the chart with whichever of the labels fit it."""
        if len(set(map(labels.name, self.series))) < len(self.series):
            # A series that came later has another's new name, and the two would join up.
            labels = replace(labels, names={})
        spec = self._labelled(labels)
        if for_phone:
            narrow(spec)
        if self.calendar:
            marks = event_layers(labels.events, self.calendar, spec["width"], spec["height"])
            spec["layer"] = [*marks, *spec["layer"]]
        svg = spec_to_svg(spec)
        frame = re.search(rb'width="(\d+)" height="(\d+)".*?translate\(([\d.]+),', svg, re.S)
        width, height, left = map(float, frame.groups()) if frame else (WIDTH, WIDTH, 0)
        events = events_by_period(labels.events, self.calendar) if self.calendar else {}
        points = [
            {
                "x": round((left + across * spec["width"]) / width, 5),
                "period": period,
                "values": [f"{labels.name(name)}: {value}" for name, value in values],
                "events": events.get(place, []),
            }
            for place, (across, period, values) in enumerate(self.points)
        ]
        return Picture(svg, points, int(width), int(height))

    def _labelled(self, labels: Labels) -> dict[str, Any]:
        """People's text goes only where Vega-Lite takes it as a value, never as an expression."""
        spec = json.loads(json.dumps(self.spec | {"datasets": {}}))
        spec["title"]["text"] = labels.titles.get(self.key, spec["title"]["text"])
        for channel in _line_channels(spec):
            names = channel["scale"]["domain"] = list(map(labels.name, channel["scale"]["domain"]))
            if channel.get("legend"):
                channel["legend"]["columns"] = legend_columns(names)
        for name, rows in self.spec["datasets"].items():
            if labels.names and rows and "line" in rows[0]:
                rows = [row | {"line": labels.name(row["line"])} for row in rows]
            spec["datasets"][name] = rows
        return spec


def _line_channels(spec: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Find the colours and dashes that tell a chart's lines apart."""
    for channel in spec.get("encoding", {}).values():
        if isinstance(channel, dict) and channel.get("field") == "line":
            yield channel
    for layer in spec.get("layer", []):
        yield from _line_channels(layer)
