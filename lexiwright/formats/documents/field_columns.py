"""Which of a table's columns holds each field of its documents."""

import json
import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexiwright.formats.documents.options import COLUMNS, FIELDS
from lexiwright.formats.files.file import File
from lexiwright.formats.options import NO_COLUMN
from lexiwright.formats.reading import COLUMNS_SHOWN, ROWS_SHOWN
from lexiwright.formats.tables.blocks import Block
from lexiwright.formats.tables.cells import clean_cells
from lexiwright.formats.tables.columns import column_key, list_columns, match_columns, unnamed
from lexiwright.text.arrays.string_bytes import replaced

_DATE_HEADER = re.compile(r"(?<![A-Za-z])(?i:date)(?![a-z])|[a-z]Date\b")
_MOST_OFFERED = 300


def map_columns(file: File, block: Block, earlier: dict[str, str]) -> dict[str, str]:
    """Map fields to columns. Records need not share keys, so later blocks add to the mapping."""
    reading, headers = file.reading, block.columns
    given = {name: c for name, option in COLUMNS.items() if (c := reading.given.get(option.name))}
    chosen = {}
    for name, column in given.items():
        if same := [header for header in headers if column_key(header) == column_key(column)]:
            chosen[name] = column if column in same else same[0]
    free = [column for column in headers if column not in chosen.values()]
    guessed = match_columns(free, [name for name in FIELDS if name not in given])
    if "text" not in given and free == headers == [unnamed(1)]:
        guessed["text"] = unnamed(1)
    if "date" not in given and "date" not in guessed:
        guessed |= _only_date_column([c for c in free if c not in guessed.values()])
    mapping = guessed | chosen | earlier
    if mapping == earlier and earlier:
        return mapping
    for name, option in COLUMNS.items():
        absent = [] if name == "text" else [NO_COLUMN]
        reading.choose(option, mapping.get(name), [*headers[:_MOST_OFFERED], *absent])
        if name in chosen:  # As the file spells it.
            reading.choices[option.name].value = chosen[name]
    missing = [name for name in given if name not in mapping and given[name] != NO_COLUMN]
    if earlier or ("text" in mapping and not missing):
        return mapping
    if not reading.rows:
        shown = (block.cells(name)[:ROWS_SHOWN].to_pylist() for name in headers[:COLUMNS_SHOWN])
        reading.show(headers, zip(*shown, strict=True))
    name, problem = "text", "no column holds the text"
    if missing:
        name = missing[0]
        problem = f"there is no column {given[name][:80]!r} to take the {name} from"
    raise reading.ask(COLUMNS[name], f"{file.name}: {problem}. It has {list_columns(headers)}.")


def read_fields(block: Block, mapping: dict[str, str]) -> dict[str, pa.Array]:
    """Give each field's cells, which are empty where it has no column."""
    fields = {name: block.cells(mapping.get(name)) for name in FIELDS}
    fields["text"] = _with_lists_joined(fields["text"])
    if parts := _date_parts(block, mapping):
        within_year = block.cells(parts.get("month"))
        if "quarter" in parts:
            quarters = block.cells(parts["quarter"])
            within_year = pc.replace_substring_regex(quarters, r"^(\d(?:[.,]0+)?)$", r"Q\1")
        cells = [fields["date"], within_year, block.cells(parts.get("day"))]
        # pandas writes 1990.0 in a column that has gaps.
        cells = [pc.replace_substring_regex(part, r"[.,]0+$", "") for part in cells]
        # Without its month, a day would be taken for one.
        joined = pc.binary_join_element_wise(*cells, "-")
        joined = pc.replace_substring_regex(joined, "--.*|-$", "")
        # A month or a quarter may repeat its year, as 2020Q1 does.
        fields["date"] = pc.replace_substring_regex(joined, r"^\d{4}-(\d{4})", r"\1")
    return fields


def unused_columns(block: Block, mapping: dict[str, str]) -> list[str]:
    """List the columns that no field is taken from."""
    used = {*mapping.values(), *_date_parts(block, mapping).values()}
    return [column for column in block.columns if column not in used]


def _date_parts(block: Block, mapping: dict[str, str]) -> dict[str, str]:
    if column_key(mapping.get("date", "")) != "year":
        return {}
    parts = match_columns(block.columns, ["month", "day"])
    return {"year": mapping["date"]} | (parts or match_columns(block.columns, ["quarter"]))


def _with_lists_joined(texts: pa.Array) -> pa.Array:
    """A list of paragraphs or words comes as JSON, whose `\\n` would run into the next word."""
    listed = np.flatnonzero(pc.starts_with(texts, '["').to_numpy(zero_copy_only=False))
    if not len(listed):
        return texts
    return replaced(texts, listed, clean_cells(list(map(_joined, texts.take(listed).to_pylist()))))


def _joined(text: str) -> str:
    with suppress(ValueError, TypeError, RecursionError):
        # Encoding refuses half a character, which JSON can spell.
        return "\n".join(json.loads(text)).encode().decode()
    return text


def _only_date_column(columns: list[str]) -> dict[str, str]:
    """A column such as "Filing date" or else "Year" serves, unless there are several."""
    dated = [column for column in columns if _DATE_HEADER.search(column)]
    dated = dated or [column for column in columns if column_key(column) == "year"]
    return {"date": dated[0]} if len(dated) == 1 else {}
