"""Turn any corpus input into runs of documents whose fields are still text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from formats.archives import Members, date_in_name, list_folder, list_zip
from formats.blocks import Block
from formats.columns import column_key, list_columns, match_columns, unnamed
from formats.dates import DateReader
from formats.errors import InputError, LimitExceeded, Reject
from formats.files import File
from formats.kinds import TABLE_KINDS, Kind, read_blocks, recognise
from formats.options import FIELDS, ReadOptions
from formats.pages import read_pages
from formats.text import tidy

_DATE_HEADER = re.compile(r"(?<![A-Za-z])(?i:date)(?![a-z])|[a-z]Date\b")
_FORMATS = "CSV, TSV, XLSX, JSON, JSON Lines, Parquet, TXT, HTML, PDF, DOCX or a ZIP of them"


@dataclass
class Run:
    """Consecutive documents of one file. `columns` and `mapping` are set for tables."""

    file: str
    dates: DateReader
    lines: Sequence[int] = ()
    fields: dict[str, list[str]] = field(default_factory=lambda: {name: [] for name in FIELDS})
    rejects: list[Reject] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    mapping: dict[str, str] = field(default_factory=dict)


class CorpusReader:
    """While iterating, `kind` names the format and `fraction_read()` gives the progress.

    A preview is not `thorough`: it reads no further to settle the order of day and month, and
    puts up with a table whose text column is not known yet.
    """

    def __init__(self, path: Path, name: str | None, options: ReadOptions, thorough: bool) -> None:
        self.name = name or path.absolute().name
        self.kind = "Folder"
        self.fraction_read: Callable[[], float] = lambda: 0.0
        self._path = path
        self._options = options
        self._thorough = thorough

    def __iter__(self) -> Iterator[Run]:
        if self._path.is_dir():
            yield from self._read_members(list_folder(self._path, self.name), self.name)
            return
        file = File.at(self._path, self.name)
        kind = recognise(file)
        if kind == Kind.UNKNOWN and file.suffix in ("", ".dat", ".xls"):
            kind = Kind.DELIMITED
        self.kind = kind.value
        self.fraction_read = lambda: file.fraction_read
        yield from self._read_file(file, kind, file.name, DateReader(self._options.date_order))

    def _read_file(self, file: File, kind: Kind, label: str, dates: DateReader) -> Iterator[Run]:
        if kind in TABLE_KINDS:
            yield from self._read_table(file, kind)
        elif kind == Kind.ZIP and file.packed_size is None:
            with list_zip(file) as members:
                yield from self._read_members(members, file.name)
        elif kind == Kind.ZIP:
            raise InputError(f"{file.name}: an archive inside an archive. Unpack it first.")
        elif kind == Kind.UNKNOWN:
            raise InputError(f"{file.name}: not a format that can be read. Give {_FORMATS}.")
        else:
            yield self._read_prose(file, kind, label, dates)

    def _read_members(self, members: Members, name: str) -> Iterator[Run]:
        if not members:
            raise InputError(f"{name}: holds no files. Give {_FORMATS}.")
        dates = DateReader(self._options.date_order, lambda: map(date_in_name, members))
        total, done = sum(file.size for file in members.values()) or 1, 0
        if name == self.name:
            self.fraction_read = lambda: (done + file.fraction_read * file.size) / total
        for label, file in members.items():
            started = False
            try:
                for run in self._read_file(file, recognise(file), label, dates):
                    started = True
                    yield run
            except InputError as error:
                # Half a file must not pass for a rejected one.
                if started or isinstance(error, LimitExceeded):
                    raise
                reason = str(error).removeprefix(file.name).lstrip(":, ")
                yield Run(file.name, dates, rejects=[Reject(file.name, 0, reason)])
            done += file.size

    def _read_prose(self, file: File, kind: Kind, label: str, dates: DateReader) -> Run:
        articles, vendor = read_pages(file, kind)
        lines: Sequence[int] = [0]
        if vendor:
            lines, dates = range(1, len(articles) + 1), DateReader(self._options.date_order)
            if file.name == self.name:
                self.kind = vendor
        else:
            title = articles[0].get("title") or PurePosixPath(label.removesuffix(".gz")).stem
            articles[0].update(id=label, title=title, date=date_in_name(label))
        fields = {name: tidy([article.get(name, "") for article in articles]) for name in FIELDS}
        return Run(file.name, dates, lines, fields)

    def _read_table(self, file: File, kind: Kind) -> Iterator[Run]:
        required = [self._options.columns.get("text") or "text"]
        mapping: dict[str, str] = {}

        def whole_column() -> Iterator[str]:
            for block in read_blocks(file, kind, required) if self._thorough else ():
                yield from dict.fromkeys(block.cells(mapping["date"]))

        dates = DateReader(self._options.date_order, whole_column)
        for block in read_blocks(file, kind, required):
            if block.columns:
                mapping = self._map_columns(file.name, block, mapping)
            fields = {name: block.cells(mapping.get(name, "\0")) for name in FIELDS}
            yield Run(file.name, dates, block.lines, fields, block.rejects, block.columns, mapping)
        if not mapping and self._thorough:
            raise InputError(f"{file.name}: holds no readable rows. Save or export it again.")

    def _map_columns(self, name: str, block: Block, earlier: dict[str, str]) -> dict[str, str]:
        """Records need not all have the same keys, so later blocks can add to the mapping."""
        chosen = {}
        for wanted, column in self._options.columns.items():
            same = [header for header in block.columns if column_key(header) == column_key(column)]
            if column and same:
                chosen[wanted] = column if column in same else same[0]
            elif column and not earlier and self._thorough:
                raise InputError(
                    f"{name}: there is no column {column!r} to take the {wanted} from. "
                    f"Choose one of {list_columns(block.columns)}."
                )
        free = [column for column in block.columns if column not in chosen.values()]
        open_fields = [wanted for wanted in FIELDS if wanted not in self._options.columns]
        guessed = match_columns(free, open_fields)
        if "text" in open_fields and free[:1] == [unnamed(1)] and len(block.columns) == 1:
            guessed["text"] = unnamed(1)
        if "date" in open_fields and "date" not in guessed:
            guessed |= _only_date_column([c for c in free if c not in guessed.values()])
        mapping = guessed | chosen | earlier
        if "text" not in mapping and self._thorough:
            raise InputError(
                f"{name}: no column holds the text. It has {list_columns(block.columns)}. "
                "Choose one, or name it 'text'."
            )
        return mapping


def _only_date_column(columns: list[str]) -> dict[str, str]:
    """A column such as "Filing date" serves, unless there are several to choose from."""
    dated = [column for column in columns if _DATE_HEADER.search(column)]
    return {"date": dated[0]} if len(dated) == 1 else {}
