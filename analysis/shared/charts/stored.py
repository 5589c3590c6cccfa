"""A result's stored figures, as its labels make them look."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from analysis.models import Analysis
from analysis.shared.charts.files import chart_file
from analysis.shared.charts.sketches import Sketch
from analysis.shared.results.exhibits import SKETCH
from studies.showing.charts import svg_as


def stored_sections(analysis: Analysis) -> list[dict[str, Any]]:
    """Read a result's sections, each with its title and exhibits, as its job left them."""
    return json.loads((analysis.folder / "result.json").read_bytes())["sections"]


def cache_of(analysis: Analysis) -> Path:
    """Give the folder of the charts that were drawn for a result on request."""
    return analysis.study.cache / "analyses" / str(analysis.pk)


def _is_labelled(figure: Mapping[str, Any], labels: Mapping[str, Any]) -> bool:
    return (
        figure["key"] in labels.get("titles", {})
        or any(name in labels.get("names", {}) for name in figure["series"])
        or (figure["takes_events"] and "events" in labels)
    )


def figure_file(
    analysis: Analysis, figure: Mapping[str, Any], suffix: str, *, for_phone: bool = False
) -> bytes:
    """Give one of a result's figures as `svg`, `png` or `pdf`, or its points as `json`."""
    key = figure["key"]
    # A figure that 0.1.0 stored has no sketch, and so cannot be drawn again.
    if "series" in figure and (for_phone or _is_labelled(figure, analysis.labels)):
        sketch = partial(Sketch.load, analysis.folder / f"{key}{SKETCH}")
        return chart_file(
            cache_of(analysis), key, sketch, analysis.labels, suffix, for_phone=for_phone
        )
    if suffix == "json":
        return (analysis.folder / f"{key}.json").read_bytes()
    return svg_as((analysis.folder / f"{key}.svg").read_bytes(), suffix)
