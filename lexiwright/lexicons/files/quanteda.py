"""Lexicons in quanteda's YAML files."""

from collections.abc import Iterator

import pandas as pd
import yaml

from lexiwright.errors import InputError
from lexiwright.formats.files.file import File
from lexiwright.lexicons.entries import Findings
from lexiwright.lexicons.files.category_names import category_of
from lexiwright.lexicons.files.merging import Row, first_rows, merge_categories
from lexiwright.text.words import as_term

# The base loader leaves `no` and `null` as the words that they are.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_quanteda(file: File, text: str, findings: Findings) -> pd.DataFrame:
    """Read quanteda's YAML. A word takes the name of its list, and of every list above that."""
    name = file.name
    try:
        rows = first_rows(file, _rows(yaml.parse(text, _LOADER)))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{name}, line {mark.line + 1}" if mark else name
        raise InputError(f"{place}: this is not valid YAML. Correct it.") from error
    if stray := next((row for row in rows if not row.categories), None):
        raise InputError(
            f"{name}, line {stray.line}: {stray.term[:40]!r} is under no category. "
            "Write a category, a colon, and below it a list of words."
        )
    return merge_categories(rows, findings)


def _rows(events: Iterator[yaml.Event]) -> Iterator[Row]:
    """From the parser's events, so that aliases and deep nesting cannot blow up."""
    # For each open mapping its current key ("" while it waits for one); None for each open list.
    keys: list[str | None] = []
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            keys.append("" if isinstance(event, yaml.MappingStartEvent) else None)
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            keys.pop()
        elif not isinstance(event, yaml.ScalarEvent | yaml.AliasEvent):
            continue
        word = as_term(getattr(event, "value", ""))
        if keys and keys[-1] == "":
            keys[-1] = word or None
            continue
        if word and event.start_mark:
            names = [name for key in filter(None, keys) for name in category_of(key)]
            yield Row(event.start_mark.line + 1, word, categories=names)
        if keys and keys[-1]:
            keys[-1] = ""
