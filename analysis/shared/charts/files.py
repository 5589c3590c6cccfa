"""A labelled chart as a file. Each is drawn once, and kept in the study's cache."""

import hashlib
import json
import threading
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from analysis.shared.charts.labels import Labels
from analysis.shared.charts.sketches import Sketch
from studies.files import made_once
from studies.showing.charts import svg_as

_drawing = threading.Lock()


def chart_file(
    folder: Path,
    shows: object,
    sketch: Callable[[], Sketch],
    labels: Mapping[str, Any],
    suffix: str,
    *,
    for_phone: bool = False,
) -> bytes:
    """Give a chart as `svg`, `png` or `pdf`, or its points as `json`.

    It is kept in `folder` under the digest of its labels and `shows`, which must hold all else
    that the sketch depends on.
    """
    key = hashlib.sha256(json.dumps([shows, labels], sort_keys=True).encode()).hexdigest()
    key += "-phone" * for_phone
    wanted = folder / f"{key}.{suffix}"
    if wanted.exists():
        return wanted.read_bytes()
    # Many visitors may ask for a new chart at once, and only the first need draw it.
    with _drawing:
        picture = cache(lambda: sketch().draw(Labels.from_json(labels), for_phone=for_phone))
        points = made_once(folder / f"{key}.json", lambda: json.dumps(picture().points).encode())
        svg = made_once(folder / f"{key}.svg", lambda: picture().svg)
        return points if suffix == "json" else made_once(wanted, lambda: svg_as(svg, suffix))
