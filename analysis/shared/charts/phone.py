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
        _narrow_guides(panel)


def _narrow_guides(view: dict[str, Any]) -> None:
    """A layer may hold further layers, and one that is a level line has no x."""
    for layer in view.get("layer", []):
        _narrow_guides(layer)
    channels = view.get("encoding", {})
    x = channels.get("x", {})
    if x.get("type") == "temporal":
        x["axis"]["tickCount"] = min(x["axis"]["tickCount"], DATES_SHOWN)
    elif x.get("type") == "ordinal":
        x["axis"]["labelOverlap"] = True
    if legend := channels.get("color", {}).get("legend"):
        legend |= {"columns": 1, "labelLimit": PHONE_WIDTH - 20}
