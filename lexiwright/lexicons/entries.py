"""A lexicon in memory, and what its reader had to say about the file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from lexiwright.dimensions import Dimension
from lexiwright.errors import InputError
from lexiwright.formats import limits
from lexiwright.languages import ENGLISH, counting_limit
from lexiwright.wording import counted

COLUMNS = ["term", "score", "categories", "forms"]
FITTED_UNTIL = "fitted_until"
"""A further column of weights that were fitted to returns: the last day of those, as 2015-12-31."""
DIMENSION_COLUMN = "dimension"
"""A further column of a file whose scores are not sentiment: the dimension's `description`."""
LANGUAGE_COLUMN = "language"
"""A further column of a lexicon that is not English: its language's code."""
EXCEPTIONS = "exceptions"
"""A further column of a lexicon's part: the other entries that a wildcard must leave alone."""


@dataclass(frozen=True)
class Finding:
    """Something that the reader noticed about a term."""

    term: str
    detail: str


@dataclass
class Findings:
    """All that the reader noticed in a file, by kind."""

    duplicates: list[Finding] = field(default_factory=list)
    conflicts: list[Finding] = field(default_factory=list)
    unmatchable: list[Finding] = field(default_factory=list)
    left_out: list[Finding] = field(default_factory=list)


@dataclass(frozen=True)
class ReadLexicon:
    """A file's entries, with its layout and findings."""

    name: str
    layout: str
    entries: pd.DataFrame
    findings: Findings
    is_simulated: bool = False
    dimension: Dimension | None = None
    """What the file records or the user chose. With neither, the scores are taken for sentiment."""

    def warnings(self) -> list[str]:
        """Write one line for each kind of finding, for a command's standard error."""
        kinds = {
            "listed more than once": self.findings.duplicates,
            "with conflicting senses": self.findings.conflicts,
            "that can never match": self.findings.unmatchable,
            "left out": self.findings.left_out,
        }
        limit = counting_limit(language_of(self.entries))
        return [limit] * bool(limit) + [
            f"{self.name}: {counted(len(found), 'entry', 'entries')} {kind}, "
            f"such as {found[0].term!r} ({found[0].detail})."
            for kind, found in kinds.items()
            if found
        ]


def check_entries(name: str, count: int) -> None:
    """Refuse a lexicon with more entries than the limit."""
    remedy = "Keep only the terms that you need."
    limits.check(name, count, limits.LEXICON_ENTRIES, "entries", remedy)


def no_entries(name: str) -> InputError:
    """Make the refusal of a file in which no term was found."""
    return InputError(f"{name}: there are no entries. Add one term on each row.")


def entry_frame(rows: Iterable[tuple[str, float, Sequence[str], Sequence[str]]]) -> pd.DataFrame:
    """Make a table of entries from rows of `COLUMNS`."""
    frame = pd.DataFrame(list(rows), columns=COLUMNS, dtype=object)
    return frame.astype({"term": "str", "score": "float64"})


def with_fit_date(entries: pd.DataFrame, day: str | None) -> pd.DataFrame:
    """Mark entries with the last day of the returns that they were fitted to, if there is one."""
    return entries.assign(**{FITTED_UNTIL: day}) if day else entries


def with_dimension(table: pd.DataFrame, dimension: Dimension) -> pd.DataFrame:
    """Mark a table that goes into a file with its dimension. An unmarked one is sentiment."""
    if dimension.is_sentiment:
        return table
    return table.assign(**{DIMENSION_COLUMN: dimension.description})


def with_language(table: pd.DataFrame, language: str) -> pd.DataFrame:
    """Mark entries with their language. Unmarked ones are English."""
    return table if language == ENGLISH else table.assign(**{LANGUAGE_COLUMN: language})


def language_of(entries: pd.DataFrame) -> str:
    """Give the language with which `with_language` marked these entries."""
    is_marked = LANGUAGE_COLUMN in entries and len(entries)
    return entries[LANGUAGE_COLUMN].iloc[0] if is_marked else ENGLISH


def fit_date(entries: pd.DataFrame) -> str | None:
    """Give the day up to which these entries must score no text, if they have one."""
    return entries[FITTED_UNTIL].max() if FITTED_UNTIL in entries else None


def with_sentiment(entries: pd.DataFrame) -> pd.DataFrame:
    """Drop the words that a category list files only under other headings, such as litigious.

    Their score of 0 means "not judged", which is not the same as neutral.
    """
    is_judged = [not names or "neutral" in names for names in entries["categories"]]
    return keep_entries(
        entries, (entries["score"] != 0) | pd.Series(is_judged, entries.index, bool)
    )


def exceptions_of(entries: pd.DataFrame) -> list[str]:
    """List the words that these entries' wildcards must leave alone."""
    return entries[EXCEPTIONS].explode().dropna().tolist() if EXCEPTIONS in entries else []


def keep_entries(entries: pd.DataFrame, is_kept: Sequence[bool] | pd.Series) -> pd.DataFrame:
    """Keep some entries, without letting their wildcards take the words of the others.

    If `kind*` is positive and `kindergarten` is filed under family, the latter is never positive.
    """
    mask = np.asarray(is_kept, bool)
    kept = entries[mask]
    if mask.all() or not kept["term"].str.endswith("*").any():
        return kept
    terms = kept["term"].tolist()
    exceptions: list[list[str]] = [[] for _ in terms]
    places = {term[:-1]: place for place, term in enumerate(terms) if term.endswith("*")}
    for term in entries["term"][~mask].tolist():
        stems = (term[:length] for length in range(len(term), 0, -1))
        if " " not in term and (stem := next(filter(places.__contains__, stems), None)):
            exceptions[places[stem]].append(term)
    return kept.assign(**{EXCEPTIONS: pd.Series(exceptions, kept.index, object)})
