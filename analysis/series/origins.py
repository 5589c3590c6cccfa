"""The origins of series that come from a result, which people read and which name that result."""

import re
from collections.abc import Iterable

_NAMED_RESULT = re.compile(r"(?:Analysis|Derived from analysis) (\d+): ")


def saved_origin(analysis: int, index: str) -> str:
    """Give the origin of a result's index that is saved as a series."""
    return f"Analysis {analysis}: {index}"


def derived_origin(label: str, origins: Iterable[str]) -> str:
    """Give the origin of a series made from others. It names the first result behind them."""
    analysis = next(filter(None, map(analysis_named_in, origins)), None)
    return f"Derived from analysis {analysis}: {label}" if analysis else f"Derived: {label}"


def analysis_named_in(origin: str) -> int | None:
    """Give the id of the result that an origin names, if any."""
    named = _NAMED_RESULT.match(origin)
    return int(named[1]) if named else None
