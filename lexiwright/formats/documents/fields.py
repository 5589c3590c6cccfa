"""Turn any corpus input into runs of documents whose fields are still text."""

import re
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path, PurePosixPath

import numpy as np
import pyarrow as pa

from lexiwright.errors import InputError, LimitExceeded, Reject
from lexiwright.formats.documents.exports.article import Article
from lexiwright.formats.documents.field_columns import map_columns, read_fields, unused_columns
from lexiwright.formats.documents.markup import without_markup
from lexiwright.formats.documents.name_dates import NO_PATTERN, dates_of_names, pattern_reader
from lexiwright.formats.documents.options import COLUMNS, FIELDS, MARKUP
from lexiwright.formats.documents.prose import read_pages
from lexiwright.formats.files.archives import Members, list_folder, list_zip
from lexiwright.formats.files.file import File, Source
from lexiwright.formats.files.recognition import (
    PROSE_SUFFIXES,
    TABLE_KINDS,
    FileFormat,
    read_blocks,
    recognise,
)
from lexiwright.formats.options import DATE_PATTERN, ENCODING, SHEET
from lexiwright.formats.reading import Question, Reading
from lexiwright.formats.tables.blocks import BLOCK_BYTES
from lexiwright.formats.tables.cells import clean_cells
from lexiwright.formats.values.dates import DateReader

PILE_FILES = 50
LINE_BITS = 32
_FORMATS = (
    "CSV, TSV, XLSX, JSON, JSON Lines, Parquet, DTA, TXT, HTML, PDF, DOCX, RTF or a ZIP of them"
)
_PREVIEW_BLOCKS = 40
_ABOUT_THE_CORPUS = re.compile(r"(?:^|/)(?:readme|licen[cs]e)(?:\.(?:txt|md))?$", re.I)
_COLUMN_OPTIONS = {option.name for option in COLUMNS.values()}


@dataclass
class RawDocuments:
    """These documents are consecutive.

    Each has a number for its place in the corpus's files, which stays the same however they are
    read: a checksum of its file's inner path, and in the low `LINE_BITS` its line or 0.
    """

    files: Sequence[str]
    lines: Sequence[int]
    places: np.ndarray
    fields: dict[str, pa.Array]
    dates: DateReader
    rejects: list[Reject] = field(default_factory=list)


def _file_place(label: str) -> int:
    return zlib.crc32(label.encode()) >> 1 << LINE_BITS


class _Pile:
    """Documents from prose files, gathered because checking them one by one would be slow."""

    def __init__(self, reader: "CorpusReader", labels: Collection[str]) -> None:
        self._reader, self._labels = reader, labels
        self._named: dict[str, str] | None = None
        self._dates = DateReader(reader.reading, lambda: (self._named or {}).values())
        self._documents: list[tuple[str, int, int, Article]] = []
        self.rejects: list[Reject] = []

    def date_of(self, label: str) -> str:
        """Names matter only once a file is found that has no dates of its own."""
        if self._named is None:
            self._named = {}
            suffixes = {
                each: PurePosixPath(each.removesuffix(".gz")).suffix for each in self._labels
            }
            prose = [each for each, suffix in suffixes.items() if suffix.lower() in PROSE_SUFFIXES]
            try:
                self._named = dates_of_names(prose or [label], self._reader.reading)
            except Question as question:
                self._reader.doubt_dates(question)
        return self._named.get(label, "")

    def add(self, file: str, line: int, place: int, article: Article) -> None:
        self._documents.append((file, line, place + line, article))

    def is_full(self) -> bool:
        size = sum(len(article["text"]) for *_, article in self._documents)
        return size >= BLOCK_BYTES or len(self._documents) + len(self.rejects) >= PILE_FILES

    def flush(self) -> Iterator[RawDocuments]:
        if self._documents or self.rejects:
            files, lines, places, articles = list(zip(*self._documents, strict=True)) or [()] * 4
            fields = {name: clean_cells([each.get(name) for each in articles]) for name in FIELDS}
            numbers = np.array(places, np.int64)
            yield RawDocuments(files, lines, numbers, fields, self._dates, self.rejects)
            self._documents, self.rejects = [], []


class CorpusReader:
    """While iterating, `fraction_read()` gives the progress.

    `doubt_dates` is told of each question about dates, and raises it if dates are needed.
    """

    def __init__(
        self, path: Source, reading: Reading, doubt_dates: Callable[[Question], None]
    ) -> None:
        self.reading, self.doubt_dates = reading, doubt_dates
        self.fraction_read: Callable[[], float] = lambda: 0.0
        self._path = path
        self._unused: set[str] = set()

    def __iter__(self) -> Iterator[RawDocuments]:
        name = self.reading.file
        if isinstance(self._path, Path) and self._path.is_dir():
            self.reading.note("Format", "Folder")
            yield from self._read_members(list_folder(self._path, name, self.reading), name)
            return
        file = File.at(self._path, reading=self.reading)
        kind = recognise(file)
        if kind == FileFormat.UNKNOWN and file.suffix in ("", ".dat", ".xls"):
            kind = FileFormat.DELIMITED
        self.reading.note("Format", kind.value)
        self.fraction_read = lambda: file.fraction_read
        pile = _Pile(self, [name])
        yield from self._read_file(file, kind, "", pile)
        yield from pile.flush()

    def _read_file(
        self, file: File, kind: FileFormat, label: str, pile: _Pile
    ) -> Iterator[RawDocuments]:
        """`label` is the file's path within a folder or an archive."""
        if kind in TABLE_KINDS:
            yield from self._read_table(file, kind)
        elif kind == FileFormat.ZIP and file.packed_size is None:
            with list_zip(file) as members:
                yield from self._read_members(members, file.name)
        elif kind == FileFormat.ZIP:
            raise InputError(f"{file.name}: an archive inside an archive. Unpack it first.")
        elif kind == FileFormat.UNKNOWN:
            raise InputError(f"{file.name}: not a format that can be read. Give {_FORMATS}.")
        else:
            self._read_prose(file, kind, label, pile)

    def _read_members(self, members: Members, name: str) -> Iterator[RawDocuments]:
        if not members:
            raise InputError(f"{name}: holds no files. Give {_FORMATS}.")
        if name == self.reading.file:
            self.reading.note("Files", len(members))
            self.fraction_read = lambda: (done + file.fraction_read * file.size) / total
        members = self._without_notes(members)
        pile = _Pile(self, members)
        total, done = sum(file.size for file in members.values()) or 1, 0
        faults: list[InputError] = []
        for label, file in members.items():
            started = False
            try:
                for run in self._read_file(file, recognise(file), label, pile):
                    started = True
                    yield from pile.flush()
                    yield run
            except InputError as error:
                # Half a file must not pass for a rejected one.
                if started or not self._is_one_files_fault(error):
                    raise
                faults.append(error.with_traceback(None))
                reason = str(error).removeprefix(file.name).lstrip(":, ")
                pile.rejects.append(Reject(file.name, 0, reason))
            if pile.is_full():
                yield from pile.flush()
            done += file.size
        if len(faults) == len(members):
            for question in (fault for fault in faults if isinstance(fault, Question)):
                raise question
        self._note_other_encodings(members)
        yield from pile.flush()

    def _without_notes(self, members: Members) -> Members:
        """As a document without a year, a README would also cast doubt on the others' years."""
        notes = list(filter(_ABOUT_THE_CORPUS.search, members))
        if len(notes) == len(members):
            return members
        self.reading.leave_out("file", "about the corpus, and not part of it", notes)
        return {label: members[label] for label in sorted(members.keys() - notes)}

    def _note_other_encodings(self, members: Members) -> None:
        """Each file has its own encoding, while the reading's choice can show only one."""
        shown = self.reading.choices.get(ENCODING.name)
        others: dict[str, list[str]] = {}
        for label, file in members.items():
            encoding = file.encoding.removesuffix("-sig")
            if shown and encoding and encoding != shown.value:
                others.setdefault(ENCODING.alternatives.get(encoding, encoding), []).append(label)
        for encoding, labels in others.items():
            more = f" and {len(labels) - 1:,} more" if labels[1:] else ""
            self.reading.note(f"Read as {encoding}", labels[0] + more)

    def _is_one_files_fault(self, error: InputError) -> bool:
        """One answer holds for all files, so it cannot help the odd one out."""
        if not isinstance(error, Question):
            return not isinstance(error, LimitExceeded)
        option = error.choice.name
        return option in _COLUMN_OPTIONS or (option == ENCODING.name and error.choice.is_given)

    def _read_prose(self, file: File, kind: FileFormat, label: str, pile: _Pile) -> None:
        articles, vendor = read_pages(file, kind)
        if vendor:
            self.reading.note(
                "Exports" if label else "Format", f"{vendor} {kind.name.replace('TEXT', 'TXT')}"
            )
        else:
            path = label or file.name
            title = articles[0].get("title") or PurePosixPath(path.removesuffix(".gz")).stem
            articles[0].update(id=path, title=title, date=pile.date_of(path))
        place = _file_place(file.name.removeprefix(self.reading.file))
        for number, article in enumerate(articles, 1):
            pile.add(file.name, number if vendor else 0, place, article)

    def _read_table(self, file: File, kind: FileFormat) -> Iterator[RawDocuments]:
        reading = self.reading
        required = [reading.given.get(COLUMNS["text"].name) or "text"]
        mapping: dict[str, str] = {}

        def whole_column() -> Iterator[str]:
            # Its own reading, or what is left out would be counted twice.
            again = replace(file, reading=Reading(reading.file, reading.given))
            most = _PREVIEW_BLOCKS if reading.most_rows else None
            for block in islice(read_blocks(again, kind, required), most):
                yield from block.cells(mapping["date"]).unique().to_pylist()

        dates = DateReader(reading, whole_column)
        for block in read_blocks(file, kind, required):
            if block.columns:
                mapping = map_columns(file, block, mapping)
                unused = [c for c in unused_columns(block, mapping) if c not in self._unused]
                reading.leave_out("column", "not needed", unused)
                self._unused.update(unused)
            fields = self._mend(read_fields(block, mapping), is_dated="date" in mapping)
            sheet = reading.choices[SHEET.name].value if kind == FileFormat.WORKBOOK else ""
            place = _file_place(file.name.removeprefix(reading.file) + (sheet or ""))
            places = np.array(block.lines, np.int64) + place
            files = [file.name] * len(block.lines)
            yield RawDocuments(files, block.lines, places, fields, dates, block.rejects)
        if not mapping:
            raise InputError(f"{file.name}: holds no readable rows. Save or export it again.")

    def _mend(self, fields: dict[str, pa.Array], *, is_dated: bool) -> dict[str, pa.Array]:
        """Take the markup out of a table's cells, and read its dates by any given pattern."""
        if self.reading.choose(MARKUP) != "keep":
            for name in ("title", "text"):
                if (plain := without_markup(fields[name])) is not None:
                    self.reading.choose(MARKUP, "remove")
                    fields[name] = plain
        if is_dated and (pattern := self.reading.choose(DATE_PATTERN)) not in (None, NO_PATTERN):
            read, cells = pattern_reader(pattern, self.reading), fields["date"].dictionary_encode()
            days = [read(cell) or cell for cell in cells.dictionary.to_pylist()]
            fields["date"] = pa.array(days, pa.string()).take(cells.indices)
        return fields
