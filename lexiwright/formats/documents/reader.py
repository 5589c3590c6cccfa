"""Read a corpus as checked, filtered batches of documents."""

import ctypes
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexiwright.errors import Reject
from lexiwright.formats import limits
from lexiwright.formats.documents.fields import CorpusReader, RawDocuments
from lexiwright.formats.documents.findings import DocumentFindings
from lexiwright.formats.documents.options import SOURCE
from lexiwright.formats.documents.selection import Selection
from lexiwright.formats.files.file import Source, name_of
from lexiwright.formats.reading import Question, Reading
from lexiwright.formats.tables.blocks import BLOCK_BYTES, BLOCK_ROWS
from lexiwright.formats.tables.cells import clean_cells
from lexiwright.formats.values.dates import Dates

SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("id", "title", "source", "section", "text")]
    + [("date", pa.date32()), ("time", pa.string())]
)
_RUNS_BETWEEN_TRIMS = 100
_PREVIEW_SECONDS = 2


@dataclass
class DocumentBatch:
    """A batch has the documents that were kept, the bad rows, and the number filtered out.

    `places` says where in the files each document stood, as `RawDocuments` does.
    """

    documents: pa.Table
    places: np.ndarray
    rejects: list[Reject]
    filtered: int


def _raise(question: Question) -> None:
    raise question


def read_documents(
    path: Source | str,
    reading: Reading | None = None,
    *,
    progress: Callable[[float], None] | None = None,
    needs_text: bool = True,
    doubt_dates: Callable[[Question], None] | None = None,
    findings: DocumentFindings | None = None,
) -> Iterator[DocumentBatch]:
    """Stream a corpus. An InputError can follow good batches, so publish only after the last.

    The reading gives and records `CORPUS_OPTIONS` and `FILTER_OPTIONS`. A caller that can do
    without dates gives `doubt_dates`, which is told the questions:
    doubtful ones are then left empty.
    """
    reading = reading or Reading(name_of(path))
    findings = findings or DocumentFindings(reading)
    path = Path(path) if isinstance(path, str) else path
    reader = CorpusReader(path, reading, doubt_dates or _raise)
    selection = Selection(reading)
    source = clean_cells([reading.choose(SOURCE)])[0]
    pending: list[DocumentBatch] = []
    reported, rows = 0.0, 0
    began = reported_at = time.monotonic()
    for number, run in enumerate(reader, 1):
        if number % _RUNS_BETWEEN_TRIMS == 0:
            _trim_heap()
        if reading.most_rows and number > 1 and _has_seen_enough(reading.most_rows - rows, began):
            reading.is_partial = True
            break
        rows += len(run.lines) + len(run.rejects)
        if source.as_py():
            named = run.fields["source"]
            run.fields["source"] = pc.if_else(pc.equal(named, ""), source, named)
        findings.see(run.fields)
        batch = _check(run, _read_dates(run, reader.doubt_dates), selection, needs_text)
        findings.add(batch.documents, batch.rejects, batch.filtered)
        pending.append(batch)
        is_full = _is_full(pending)
        if is_full:
            yield _merge(pending)
            pending = []
        if progress and (is_full or time.monotonic() > reported_at + 1):
            reported = min(max(reported, reader.fraction_read()), 1.0)
            reported_at = time.monotonic()
            progress(reported)
    findings.note()
    if not reading.is_partial and (question := findings.odd_dates()):
        reader.doubt_dates(question)
    if pending:
        yield _merge(pending)
    if progress:
        progress(1.0)


def _has_seen_enough(rows_left: int, began: float) -> bool:
    return rows_left <= 0 or time.monotonic() > began + _PREVIEW_SECONDS


def _trim_heap() -> None:
    """glibc keeps the holes that large buffers of varying size leave, 100 MB or so a gigabyte."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _read_dates(run: RawDocuments, doubt_dates: Callable[[Question], None]) -> Dates:
    def place(position: int) -> str:
        line = run.lines[position]
        return run.files[position] + (f", line {line}" if line else "")

    count = len(run.lines)
    try:
        dates = run.dates.read(run.fields["date"], place)
    except Question as question:
        doubt_dates(question)
        dates = Dates(pa.nulls(count, pa.date32()), pa.nulls(count, pa.string()), np.ones(count))
    return dates if doubt_dates is _raise else dates._replace(unreadable=np.zeros(count, bool))


def _check(
    run: RawDocuments, dates: Dates, selection: Selection, needs_text: bool
) -> DocumentBatch:
    lengths = pc.binary_length(run.fields["text"]).to_numpy()
    if lengths.max(initial=0) > limits.DOCUMENT_CHARACTERS:  # Counting characters is slower.
        lengths = pc.utf8_length(run.fields["text"]).to_numpy()
    faulty = (lengths > limits.DOCUMENT_CHARACTERS) | (lengths < needs_text)
    in_period = selection.in_period(dates.days)
    # A row that is not wanted anyway is no problem, unless its date is what is unknown.
    wanted = selection.in_lists(run.fields) & (in_period | dates.unreadable)
    rejected = wanted & (faulty | dates.unreadable)
    rejects = run.rejects + [_reject(run, int(position)) for position in np.flatnonzero(rejected)]
    documents = pa.table({**run.fields, "date": dates.days, "time": dates.times}, schema=SCHEMA)
    kept = wanted & ~rejected
    return DocumentBatch(
        documents if kept.all() else documents.filter(kept),
        run.places[kept],
        sorted(rejects, key=lambda reject: (reject.file, reject.line)),
        int((~wanted).sum()),
    )


def _reject(run: RawDocuments, position: int) -> Reject:
    cells = {name: values[position].as_py() for name, values in run.fields.items()}
    excerpt = cells["text"]
    if not excerpt:
        reason = "there is no text"
        # A whole file's other fields only repeat its name.
        excerpt = " | ".join(filter(None, cells.values())) if run.lines[position] else ""
    elif len(excerpt) > limits.DOCUMENT_CHARACTERS:
        reason = f"the text is longer than the limit of {limits.DOCUMENT_CHARACTERS:,} characters"
    else:
        reason = f"the date {cells['date'][:80]!r} cannot be read"
    return Reject(run.files[position], run.lines[position], reason, excerpt)


def _is_full(parts: list[DocumentBatch]) -> bool:
    rows = sum(len(part.documents) + len(part.rejects) + part.filtered for part in parts)
    return rows >= BLOCK_ROWS or sum(part.documents.nbytes for part in parts) >= BLOCK_BYTES


def _merge(parts: list[DocumentBatch]) -> DocumentBatch:
    documents = pa.concat_tables([part.documents for part in parts])
    return DocumentBatch(
        documents.combine_chunks(),
        np.concatenate([part.places for part in parts]),
        [reject for part in parts for reject in part.rejects],
        sum(part.filtered for part in parts),
    )
