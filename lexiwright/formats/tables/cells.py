"""Cells as clean text, whatever type and invisible differences they came with."""

import json
import unicodedata
from datetime import date, datetime, time
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexiwright.text.arrays.string_bytes import bytes_of, replaced

_REPLACEMENTS = {"\r\n": "\n", "\r": "\n", "\0": "", "\ufeff": "", "\xa0": " "}


def cell_text(value: Any) -> str:
    """Write a typed cell as a person would have in a CSV file."""
    match value:
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case float():
            return "" if value != value else str(value).removesuffix(".0")
        case datetime() if value.tzinfo is None and value.time() == time():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case bytes():
            return value.decode()
        case list() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def clean_cells(values: list[Any] | pa.Array) -> pa.Array:
    """Make strings without nulls, padding, foreign line ends or decomposed accents."""
    cells = _as_strings(values)
    data, offsets = bytes_of(cells)
    # Searching every cell for every oddity is slow, so look at the unusual bytes alone, each
    # with the byte before it, which an accent may combine with.
    unusual = data.view(np.int8) < ord(" ")
    unusual[:-1] |= unusual[1:]
    places = np.flatnonzero(unusual)
    sample = data[places]
    whole = sample.tobytes().decode(errors="ignore")
    is_composed = unicodedata.is_normalized("NFC", whole)
    if not is_composed or any(old in whole for old in _REPLACEMENTS):
        buffers = pa.py_buffer(np.searchsorted(places, offsets)), pa.py_buffer(sample)
        samples = pa.LargeStringArray.from_buffers(len(cells), *buffers).dictionary_encode()
        odd = np.flatnonzero(_are_odd(samples.dictionary, is_composed)[samples.indices.to_numpy()])
        mended = map(_mended, cells.take(odd).to_pylist())
        cells = replaced(cells, odd, pa.array(mended, pa.string()))
    return pc.utf8_trim_whitespace(cells)


def _are_odd(samples: pa.Array, is_composed: bool) -> np.ndarray:
    found = pc.match_substring_regex(samples, "|".join(_REPLACEMENTS))
    are_odd = found.to_numpy(zero_copy_only=False)
    if is_composed:
        return are_odd
    return are_odd | [not unicodedata.is_normalized("NFC", each) for each in samples.to_pylist()]


def _mended(text: str) -> str:
    for old, new in _REPLACEMENTS.items():
        text = text.replace(old, new)
    return unicodedata.normalize("NFC", text)


def _as_strings(values: list[Any] | pa.Array) -> pa.Array:
    if isinstance(values, pa.Array):
        if values.type == pa.float32():  # Widening would turn 0.1 into 0.10000000149.
            values = values.cast(pa.string()).cast(pa.float64())
        if values.type not in (pa.string(), pa.large_string(), pa.date32()):
            return _as_strings(values.to_pylist())
        cells = values.cast(pa.string())
    else:
        try:
            cells = pa.array(values, pa.string())
        except pa.ArrowException:
            cells = pa.array(list(map(cell_text, values)), pa.string())
    return cells.fill_null("") if cells.null_count else cells
