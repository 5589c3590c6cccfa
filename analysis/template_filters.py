"""Template filters for the results of analyses."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from django import template

from analysis.shared.results.explaining import explanations
from corpus.queries import corpus_size
from lexiwright.dimensions import Dimension
from lexiwright.measures.catalogue import usual_noun
from studies.models import Study

register = template.Library()
register.filter(usual_noun)
register.filter(explanations)


@register.filter
def usual_frequency(study: Study) -> str:
    """Say how often the study's usual index has a value, as in "monthly"."""
    return f"{corpus_size(study).frequency}ly"


@register.filter
def figure(value: float | None, places: int = 4) -> str:
    """Round to this many significant digits, since an index may be 0.5 or 0.00005."""
    if value is None:
        return "none"
    # Without an exponent, what is left over from a float's rounding would fill the line.
    digits = Decimal(f"{round(value, 12):z.{places}g}")
    return f"{digits:f}".replace("-", "−")


@register.filter
def signed_change(change: float | None) -> str:
    """Write a change to three digits, with its sign."""
    return "+" * bool(change and change > 0) + figure(change, 3)


@register.filter
def by_effect(split: dict[str, Any]) -> list[dict[str, Any]]:
    """List a change's parts, from the largest rise to the largest fall."""
    return [*split["up"], *reversed(split["down"])]


@register.filter
def headed(table: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    """Pair each header of a table with whether its column holds numbers."""
    return zip_longest(table["headers"], table["numeric"])


@register.filter
def laid_out(table: dict[str, Any]) -> list[dict[str, Any]]:
    """Give each row's first cell, its link and its other cells."""
    return [
        {"first": row[0], "link": link, "cells": list(zip(row, table["numeric"], strict=True))[1:]}
        for row, link in zip_longest(table["rows"], table["links"])
    ]


@register.filter
def side(name: str, dimension: Dimension) -> str:
    """Give the style of one of the dimension's ends, and none for any other name."""
    return {dimension.low: "negative", dimension.high: "positive"}.get(name, "")
