"""Read a corpus as checked, filtered batches of documents, or preview its beginning."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import compress, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from formats import limits
from formats.blocks import BLOCK_CHARACTERS, BLOCK_ROWS
from formats.dates import AmbiguousDates, Dates
from formats.errors import Reject
from formats.fields import CorpusReader, Run
from formats.options import FIELDS, ReadOptions
from formats.text import tidy

__all__ = [
    "FIELDS",
    "SCHEMA",
    "DocumentBatch",
    "Preview",
    "ReadOptions",
    "Reject",
    "preview_documents",
    "read_documents",
]

SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("id", "title", "source", "section", "text")]
    + [("date", pa.date32()), ("time", pa.string())]
)
PREVIEW_ROWS = 5
_PREVIEW_FILES = 30


@dataclass
class DocumentBatch:
    documents: pa.Table
    rejects: list[Reject]
    filtered: int


@dataclass
class Preview:
    """What the beginning of a corpus holds. `sources` and `sections` ignore the filters."""

    kind: str
    columns: list[str]
    mapping: dict[str, str]
    rows: list[dict[str, Any]]
    sources: dict[str, int]
    sections: dict[str, int]
    date_question: str | None
    problems: list[Reject]


def read_documents(
    path: Path | str,
    options: ReadOptions | None = None,
    *,
    name: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> Iterator[DocumentBatch]:
    """Stream a corpus. An InputError can follow good batches, so publish only after the last."""
    options = options or ReadOptions()
    reader = CorpusReader(Path(path), name, options, thorough=True)
    pending, reported = _Pending(options), 0.0
    for run in reader:
        pending.add(run, _read_dates(run))
        if pending.is_full():
            yield pending.to_batch()
            pending = _Pending(options)
            if progress:
                reported = min(max(reported, reader.fraction_read()), 1.0)
                progress(reported)
    if pending.seen:
        yield pending.to_batch()
    if progress:
        progress(1.0)


def preview_documents(
    path: Path | str, options: ReadOptions | None = None, *, name: str | None = None
) -> Preview:
    options = options or ReadOptions()
    reader = CorpusReader(Path(path), name, options, thorough=False)
    pending = _Pending(options)
    sources: Counter[str] = Counter()
    sections: Counter[str] = Counter()
    table, question = None, None
    for run in islice(reader, _PREVIEW_FILES):
        table = table or (run if run.columns else None)
        sources.update(filter(None, run.fields["source"]))
        sections.update(filter(None, run.fields["section"]))
        try:
            dates = _read_dates(run)
        except AmbiguousDates as error:
            question = question or str(error)
            dates = Dates([None] * len(run.lines), [None] * len(run.lines), set())
            pending.options = replace(options, since=None, until=None)
        pending.add(run, dates, needs_text=not run.columns or "text" in run.mapping)
        if pending.is_full():
            break
    batch = pending.to_batch()
    return Preview(
        kind=reader.kind,
        columns=table.columns if table else [],
        mapping=table.mapping if table else {},
        rows=batch.documents.slice(0, PREVIEW_ROWS).to_pylist(),
        sources=dict(sources.most_common()),
        sections=dict(sections.most_common()),
        date_question=question,
        problems=batch.rejects,
    )


def _read_dates(run: Run) -> Dates:
    def place(position: int) -> str:
        return f"{run.file}, line {run.lines[position]}" if run.lines[position] else run.file

    return run.dates.read(run.fields["date"], place)


@dataclass
class _Pending:
    """Documents gathered for the next batch, which may come from many small files."""

    options: ReadOptions
    columns: dict[str, list[Any]] = field(default_factory=lambda: {n: [] for n in SCHEMA.names})
    rejects: list[Reject] = field(default_factory=list)
    filtered: int = 0
    seen: int = 0
    characters: int = 0

    def add(self, run: Run, dates: Dates, needs_text: bool = True) -> None:
        keep = _pass_filters(run, dates.days, self.options)
        rejects = list(run.rejects)
        for position, reason, excerpt in _find_faults(run, dates, needs_text):
            # A row that is not wanted anyway is no problem, unless its date is what is unknown.
            if keep[position] or run.fields["date"][position] in dates.unreadable:
                rejects.append(Reject(run.file, run.lines[position], reason, excerpt))
                keep[position] = False
        columns: dict[str, list[Any]] = {**run.fields, "date": dates.days, "time": dates.times}
        for name, values in columns.items():
            self.columns[name] += compress(values, keep)
        self.rejects += sorted(rejects, key=lambda reject: reject.line)
        self.filtered += keep.count(False) - (len(rejects) - len(run.rejects))
        self.seen += len(keep) + len(run.rejects)
        self.characters += sum(map(len, run.fields["text"]))

    def is_full(self) -> bool:
        # Half a block, so that a table's block is a batch and is not held over.
        return self.seen >= BLOCK_ROWS // 2 or self.characters >= BLOCK_CHARACTERS // 2

    def to_batch(self) -> DocumentBatch:
        return DocumentBatch(pa.table(self.columns, schema=SCHEMA), self.rejects, self.filtered)


def _find_faults(run: Run, dates: Dates, needs_text: bool) -> Iterator[tuple[int, str, str]]:
    """The position, the reason and an excerpt of each document that cannot be used."""
    for position, (text, day) in enumerate(
        zip(run.fields["text"], run.fields["date"], strict=True)
    ):
        if needs_text and not text:
            others = (values[position] for values in run.fields.values())
            yield position, "there is no text", " | ".join(filter(None, others))
        elif len(text) > limits.DOCUMENT_CHARACTERS:
            limit = f"{limits.DOCUMENT_CHARACTERS:,}"
            yield position, f"the text is longer than the limit of {limit} characters", text
        elif day in dates.unreadable:
            yield position, f"the date {day[:80]!r} cannot be read", text


def _pass_filters(run: Run, days: list[date | None], options: ReadOptions) -> list[bool]:
    keep = [True] * len(days)
    if options.since or options.until:
        since, until = options.since or date.min, options.until or date.max
        keep = [day is not None and since <= day <= until for day in days]
    for cells, listed, wanted in (
        (run.fields["source"], options.only_sources, True),
        (run.fields["source"], options.skip_sources, False),
        (run.fields["section"], options.only_sections, True),
        (run.fields["section"], options.skip_sections, False),
    ):
        if listed:
            names = {name.casefold() for name in tidy(list(listed))}
            keep = [
                kept and (cell.casefold() in names) == wanted
                for kept, cell in zip(keep, cells, strict=True)
            ]
    return keep
