"""A chart laid out again for a phone, where the wide one would shrink until nobody can read it."""

import textwrap
from typing import Any

from django.http import HttpRequest

PHONE_WIDTH, PHONE_HEIGHT = 250, 220
TITLE_CHARACTERS, CAPTION_CHARACTERS = 30, 42
DATES_SHOWN = 3


def is_for_phone(request: HttpRequest) -> bool:
    """Say whether a page asks for this layout, as its `<picture>` does on a narrow screen."""
    return "phone" in request.GET


def narrow(spec: dict[str, Any]) -> None:
    """Change a Vega-Lite chart to fit a phone at its full size of type."""
    if title := spec.get("title"):
        captions = title.get("subtitle", [])
        title["text"] = textwrap.wrap(title["text"], TITLE_CHARACTERS)
        title["subtitle"] = [
            line for caption in captions for line in textwrap.wrap(caption, CAPTION_CHARACTERS)
        ]
    if "hconcat" in spec:
        spec["vconcat"] = spec.pop("hconcat")
    for panel in spec.get("vconcat", [spec]):
        panel["width"] = PHONE_WIDTH
        # A chart of bars has a height for each bar instead.
        if isinstance(panel["height"], int):
            panel["height"] = PHONE_HEIGHT
        for layer in panel.get("layer", [panel]):
            _narrow_guides(layer["encoding"])


def _narrow_guides(channels: dict[str, Any]) -> None:
    if channels["x"].get("type") == "temporal":
        channels["x"]["axis"]["tickCount"] = min(channels["x"]["axis"]["tickCount"], DATES_SHOWN)
    elif channels["x"].get("type") == "ordinal":
        channels["x"]["axis"]["labelOverlap"] = True
    if legend := channels.get("color", {}).get("legend"):
        legend |= {"columns": 1, "labelLimit": PHONE_WIDTH - 20}
