"""The one reader for every lexicon that the product takes."""

import shutil
import tempfile
from pathlib import Path, PurePosixPath

import pandas as pd

from corpus.methods.collector import collector_paused
from corpus.methods.words import can_match
from formats import limits
from formats.errors import InputError, LimitExceeded
from formats.files import File, check_whole_size
from formats.kinds import Kind, recognise
from formats.tables import read_table
from formats.text import read_line_pieces
from lexicon.methods import published, tool_files
from lexicon.methods.entries import Finding, Findings, ReadLexicon
from lexicon.methods.plain_tables import is_simulated, read_plain_table

_START_BYTES = 32_000
_NOT_LEXICONS = ("readme", "licen", "citation", ".", "_")


@collector_paused()
def read_lexicon(path: Path | str, name: str | None = None) -> ReadLexicon:
    """Entries in the file's order, with `term` (lower case), `score`, `categories` and `forms`.

    In a list of categories the score is 1 for positive, −1 for negative and otherwise 0.
    """
    file = File.at(path, name)
    check_whole_size(file.name, file.size)
    if recognise(file) == Kind.ZIP:
        return _read_archive(file)
    findings = Findings()
    layout, entries = _read(path, file, findings)
    if entries.empty:
        raise InputError(f"{file.name}: there are no entries. Add one term on each row.")
    if len(entries) > limits.LEXICON_ENTRIES:
        raise _too_long(file.name)
    for term in entries["term"].tolist():
        if placeholder := published.RENAULT_PLACEHOLDER.search(term):
            detail = f"{placeholder[0]} is a placeholder that only prepared text holds"
            findings.unmatchable.append(Finding(term, detail))
        elif not can_match(term):
            findings.unmatchable.append(Finding(term, "has signs that are no part of a word"))
    simulated = entries.attrs.pop("is_simulated", False) or "-simulated" in file.name.lower()
    return ReadLexicon(file.name, layout, entries, findings, simulated)


def _read(path: Path | str, file: File, findings: Findings) -> tuple[str, pd.DataFrame]:
    start = _start(file)
    if published.VADER_LINE.search(start):
        return "VADER", published.read_vader(file.name, _text(file), findings)
    if published.SENTIWORDNET_LINE.search(start):
        return "SentiWordNet", published.read_sentiwordnet(file.name, _text(file), findings)
    if file.suffix in (".yml", ".yaml"):
        return "quanteda", tool_files.read_quanteda(file.name, _text(file), findings)
    if file.suffix == ".dta":
        table = tool_files.read_stata(file)
    else:
        table = read_table(path, required=[], name=file.name)
    if len(table) > limits.LEXICON_ENTRIES:
        raise _too_long(file.name)
    if published.is_resaved_vader(table):
        return "VADER", published.read_resaved_vader(table, findings)
    if published.is_harvard(table.columns):
        return "Harvard IV-4", published.read_harvard(table, findings)
    if published.is_master_dictionary(table.columns):
        return "Loughran-McDonald", published.read_master_dictionary(table, findings)
    entries = read_plain_table(table, findings)
    entries.attrs["is_simulated"] = is_simulated(table)
    return "Table", entries


def _start(file: File) -> str:
    """Enough to get past a licence. Without zero bytes, ASCII is the same in every encoding."""
    start = next(file.chunks(), b"")[:_START_BYTES]
    return start.replace(b"\0", b"").replace(b"\r", b"\n").decode("ascii", "ignore")


def _text(file: File) -> str:
    text = bytearray()
    lines = 0
    for piece in read_line_pieces(file):
        text += piece
        lines += piece.count(b"\n")
        check_whole_size(file.name, len(text))
        if lines > limits.LEXICON_ENTRIES:
            raise _too_long(file.name)
    return text.decode().replace("\0", "")


def _too_long(name: str) -> LimitExceeded:
    return LimitExceeded(
        f"{name}: more than the limit of {limits.LEXICON_ENTRIES:,} entries. "
        "Keep only the terms that you need."
    )


def _read_archive(file: File) -> ReadLexicon:
    """A replication bundle, or a download that holds one lexicon beside its README."""
    with file.as_zip() as archive, tempfile.NamedTemporaryFile() as scratch:
        members = {
            member: PurePosixPath(member.filename).name
            for member in archive.infolist()
            if not member.is_dir()
        }
        found = [member for member, name in members.items() if name == "lexicon.csv"] or [
            member for member, name in members.items() if not name.lower().startswith(_NOT_LEXICONS)
        ]
        if len(found) != 1 or found[0].flag_bits & 1:
            raise InputError(f"{file.name}: unpack this archive and give the lexicon's own file.")
        check_whole_size(file.name, found[0].file_size)
        with archive.open(found[0]) as packed:
            shutil.copyfileobj(packed, scratch)
        scratch.flush()
        name = f"{file.name}/{members[found[0]]}"
        if recognise(File.at(scratch.name, name)) == Kind.ZIP:
            raise InputError(f"{file.name}: unpack this archive and give the lexicon's own file.")
        return read_lexicon(scratch.name, name)
