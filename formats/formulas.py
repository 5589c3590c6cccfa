"""Keep text in delimited files from running as a spreadsheet formula, reversibly."""

import re

# Text that already looks guarded is guarded again, so that removing one apostrophe is exact.
_RISKY = re.compile(r"['\s]*[-=+@]")
_NUMBER = re.compile(r"[-+][0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")


def guard(text: str) -> str:
    return "'" + text if _RISKY.match(text) and not _NUMBER.fullmatch(text) else text


def unguard(cells: list[str]) -> list[str]:
    return [cell[1:] if cell[:1] == "'" and _RISKY.match(cell) else cell for cell in cells]
