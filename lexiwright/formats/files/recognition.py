"""Recognise a file's format, by its content before its name, and pick the reader of a table."""

import codecs
import re
from collections.abc import Iterator, Sequence
from enum import StrEnum

from lexiwright.errors import InputError
from lexiwright.formats.files.decoding import read_text
from lexiwright.formats.files.file import File, damaged
from lexiwright.formats.tables.blocks import Block
from lexiwright.formats.tables.columns import is_known
from lexiwright.formats.tables.delimited import read_delimited
from lexiwright.formats.tables.held import read_held
from lexiwright.formats.tables.parquet import read_parquet
from lexiwright.formats.tables.records import read_json
from lexiwright.formats.tables.stata import read_stata
from lexiwright.formats.tables.workbooks import read_workbook


class FileFormat(StrEnum):
    """Each format's value is the name by which users know it."""

    DELIMITED = "CSV or TSV"
    JSON = "JSON or JSON Lines"
    WORKBOOK = "Excel workbook"
    PARQUET = "Parquet"
    STATA = "Stata"
    FRAME = "DataFrame"
    ZIP = "ZIP archive"
    TEXT = "Plain text"
    HTML = "HTML"
    PDF = "PDF"
    DOCX = "Word document"
    RTF = "RTF"
    UNKNOWN = "Unknown"


TABLE_KINDS = (
    FileFormat.DELIMITED,
    FileFormat.JSON,
    FileFormat.WORKBOOK,
    FileFormat.PARQUET,
    FileFormat.STATA,
    FileFormat.FRAME,
)
PROSE_SUFFIXES = (
    ".txt",
    ".text",
    ".md",
    ".html",
    ".htm",
    ".xhtml",
    ".pdf",
    ".docx",
    ".rtf",
    ".doc",
)
_HEADER_CHARACTERS = 4096
_BINARY_SUFFIXES = (".xlsx", ".parquet", ".zip", ".pdf", ".docx", ".rtf")
_TEXT_SUFFIXES = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), FileFormat.DELIMITED),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), FileFormat.JSON),
    **dict.fromkeys((".txt", ".text", ".md"), FileFormat.TEXT),
    **dict.fromkeys((".html", ".htm", ".xhtml"), FileFormat.HTML),
}


def recognise(file: File) -> FileFormat:
    """Tell a file's format by its content or, failing that, by its name."""
    if file.frame is not None:
        return FileFormat.FRAME
    if file.head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with file.as_zip() as archive:
            members = set(archive.namelist())
        if members & {"xl/workbook.xml", "xl/workbook.bin"} or file.suffix == ".ods":
            return FileFormat.WORKBOOK
        return FileFormat.DOCX if "word/document.xml" in members else FileFormat.ZIP
    if file.head.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{\\rtf"):
        return FileFormat.RTF
    if file.head.startswith(b"PAR1\x15"):
        return FileFormat.PARQUET
    if file.head.startswith(b"%PDF-") or (file.suffix == ".pdf" and b"%PDF-" in file.head):
        return FileFormat.PDF
    if file.head.startswith(b"\xd0\xcf\x11\xe0") and file.suffix in (".xls", ".xlsx"):
        return FileFormat.WORKBOOK
    if file.suffix == ".dta":
        return FileFormat.STATA
    if file.suffix in _BINARY_SUFFIXES:
        raise damaged(file.name, f"it does not begin like a {file.suffix} file")
    if file.suffix not in _TEXT_SUFFIXES and file.head.lstrip().startswith((b'{"', b"[{")):
        return FileFormat.JSON
    if file.suffix == ".txt" and _opens_with_header(file):
        return FileFormat.DELIMITED
    return _TEXT_SUFFIXES.get(file.suffix, FileFormat.UNKNOWN)


def _opens_with_header(file: File) -> bool:
    """Spreadsheets save tab-separated tables as .txt."""
    start = next(read_text(file), "")[:_HEADER_CHARACTERS]
    names = re.split("[\t;,]", re.split("[\r\n]", start)[0])
    return sum(map(is_known, names)) > 1 and max(map(len, names)) < 40


def read_blocks(file: File, kind: FileFormat, required: Sequence[str]) -> Iterator[Block]:
    """Stream a table. The `required` columns help to find its separator, sheet and header."""
    if file.frame is not None:
        return read_held(file, file.frame, required)
    match kind:
        case FileFormat.DELIMITED | FileFormat.TEXT | FileFormat.UNKNOWN:
            return read_delimited(file, required)
        case FileFormat.JSON:
            return read_json(file, required)
        case FileFormat.WORKBOOK:
            return read_workbook(file, required)
        case FileFormat.PARQUET:
            return read_parquet(file, required)
        case FileFormat.STATA:
            return read_stata(file)
    raise InputError(
        f"{file.name}: this is not a table ({kind}). "
        "Give one CSV, TSV, XLSX, JSON, JSON Lines, Parquet or Stata file."
    )
