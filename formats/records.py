"""JSON and JSON Lines."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import msgspec

from formats.blocks import BLOCK_ROWS, Block, cell_text, in_runs
from formats.columns import unnamed
from formats.errors import InputError, Reject
from formats.files import File, check_whole_size, damaged
from formats.grids import is_blank, read_grid
from formats.text import read_lines, read_text
from formats.vendors import add_times_text, is_times_article

Record = dict[str, Any]
_NESTING = 3
_BROKEN = (ValueError, RecursionError)


def read_json(file: File, required: Sequence[str]) -> Iterator[Block]:
    """People name JSON Lines `.json` and the reverse, so the content decides."""
    start = ""
    for piece in read_text(file):
        start += piece
        if start.strip():
            break
    first = start.lstrip().partition("\n")[0].partition("\r")[0].strip()
    if not first:
        return iter(())
    if first.startswith("[") or first == "{":
        return _read_whole(file, required)
    if file.suffix in (".jsonl", ".ndjson") or _has_line_records(file):
        return _read_line_records(file)
    return _read_whole(file, required)


def _has_line_records(file: File) -> bool:
    try:
        first, _ = islice(filter(str.strip, read_lines(file)), 2)
        return isinstance(_decode(first), dict)
    except (*_BROKEN, InputError):
        return False


def _decode(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        # Scripts write NaN for a missing value and cut emoji in half. The standard parser takes
        # both, and says where anything worse is.
        value = json.loads(text.lstrip("\ufeff"), strict=False, parse_constant=lambda _: None)
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def _read_line_records(file: File) -> Iterator[Block]:
    number = 0
    for run in in_runs(read_lines(file), len):
        lines, records, rejects = [], [], []
        for line in run:
            number += 1
            try:
                record = _decode(line)
            except _BROKEN as error:
                if not line.endswith("\n") and line.strip()[-1:] not in ("", "}", "`"):
                    raise damaged(file.name, f"line {number} stops midway") from error
                if line.strip() and not line.startswith("```"):
                    rejects.append(Reject(file.name, number, "the line is not valid JSON", line))
                continue
            if type(record) is dict:
                lines.append(number)
                records.append(record)
            else:
                rejects.append(Reject(file.name, number, "the line is not a JSON object", line))
        yield _block(lines, records, rejects)


def _read_whole(file: File, required: Sequence[str]) -> Iterator[Block]:
    """Rows are numbered from 1, since a JSON file's lines mean nothing."""
    items = _find_rows(_load(file))
    if items and not any(isinstance(item, dict) for item in items):
        cells = (item if isinstance(item, list) else [item] for item in items)
        rows = enumerate(([cell_text(cell) for cell in row] for row in cells), 1)
        yield from read_grid(file.name, (row for row in rows if not is_blank(row[1])), required)
        return
    for start in range(0, len(items), BLOCK_ROWS):
        run = list(enumerate(items[start : start + BLOCK_ROWS], start + 1))
        records = {number: item for number, item in run if isinstance(item, dict)}
        rejects = [
            Reject(file.name, number, "the entry is not a JSON object", cell_text(item))
            for number, item in run
            if number not in records
        ]
        file.fraction_read = run[-1][0] / len(items)
        yield _block(list(records), list(records.values()), rejects)


def _load(file: File) -> Any:
    check_whole_size(file.name, file.size)
    text = ""
    for piece in read_text(file):
        text += piece
        check_whole_size(file.name, len(text))
    try:
        return _decode(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file.name}, line {error.lineno}: not valid JSON ({error.msg}). "
            "Correct it or, if the file was cut off, save or download it again."
        ) from error
    except _BROKEN as error:
        raise damaged(file.name, error) from error


def _find_rows(value: Any) -> list[Any]:
    """The rows of an array, of an API's envelope, or of the shapes that pandas writes."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    if "text" in value and isinstance(value["text"], str):
        return [value]
    if wrapped := max(_record_lists(value, _NESTING), key=len, default=None):
        return wrapped
    parts = list(value.values())
    if all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if all(isinstance(part, dict) for part in parts):
        if all(key.isdigit() for key in parts[0]):
            return [{name: part.get(key) for name, part in value.items()} for key in parts[0]]
        return [{unnamed(1): key, **part} for key, part in value.items()]
    if all(isinstance(part, int | float) for part in parts):
        return [["term", "score"], *map(list, value.items())]
    return [value]


def _record_lists(envelope: Record, depth: int) -> Iterator[list[Any]]:
    for key, value in envelope.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield value
        elif isinstance(value, dict) and depth and key != "schema":
            yield from _record_lists(value, depth - 1)


def _block(lines: list[int], records: list[Record], rejects: list[Reject]) -> Block:
    if any(type(value) is dict for record in records[:100] for value in record.values()):
        records = [dict(_flatten(record, "", _NESTING)) for record in records]
    if records and is_times_article(records[0]):
        records = list(map(add_times_text, records))
    columns = list(dict.fromkeys(chain.from_iterable(records)))
    return Block(columns, lines, lambda name: [record.get(name) for record in records], rejects)


def _flatten(record: Record, prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict) and depth:
            yield from _flatten(value, f"{prefix}{key}.", depth - 1)
        else:
            yield prefix + key, value
