"""The one reader for every lexicon that the product takes."""

from pathlib import Path

import pandas as pd

from corpus.methods.words import can_match
from formats.errors import InputError
from formats.files import File
from formats.tables import read_table
from lexicon.methods import published
from lexicon.methods.entries import Finding, Findings, ReadLexicon
from lexicon.methods.plain_tables import read_plain_table


def read_lexicon(path: Path | str, name: str | None = None) -> ReadLexicon:
    """Entries in the file's order, with `term` (lower case), `score`, `categories` and `forms`.

    In a list of categories the score is 1 for positive, −1 for negative and otherwise 0.
    """
    file = File.at(path, name)
    findings = Findings()
    layout, entries = _read(path, file, findings)
    if entries.empty:
        raise InputError(f"{file.name}: there are no entries. Add one term on each row.")
    findings.unmatchable += [
        Finding(term, "has signs that are no part of a word")
        for term in entries["term"].tolist()
        if not can_match(term)
    ]
    return ReadLexicon(file.name, layout, entries, findings)


def _read(path: Path | str, file: File, findings: Findings) -> tuple[str, pd.DataFrame]:
    from formats.text import read_line_pieces

    start = file.head.decode("ascii", "ignore")
    if published.VADER_LINE.search(start) or published.SENTIWORDNET_LINE.search(start):
        text = b"".join(read_line_pieces(file)).decode()
        if published.VADER_LINE.search(start):
            return "VADER", published.read_vader(file.name, text, findings)
        return "SentiWordNet", published.read_sentiwordnet(file.name, text, findings)
    table = read_table(path, required=[], name=file.name)
    if published.is_harvard(table.columns):
        return "Harvard IV-4", published.read_harvard(table, findings)
    if published.is_master_dictionary(table.columns):
        return "Loughran-McDonald", published.read_master_dictionary(table, findings)
    return "Table", read_plain_table(table, findings)
