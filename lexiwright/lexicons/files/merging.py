"""From a file's rows, which may repeat a term, to one entry for each term."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import pandas as pd

from lexiwright.formats import limits
from lexiwright.formats.files.file import File
from lexiwright.lexicons.entries import COLUMNS, Finding, Findings, check_entries, entry_frame
from lexiwright.lexicons.files.category_names import SIGNS
from lexiwright.text.words import as_term


class Row(NamedTuple):
    """An entry as one line of a file gives it."""

    line: int
    term: str
    score: float = 0.0
    categories: Sequence[str] = ()
    forms: Sequence[str] = ()


def first_rows(file: File, rows: Iterator[Row]) -> list[Row]:
    """Take as many rows as a preview wants, or else all of them within the limit."""
    enough = file.reading.most_rows
    taken = list(islice(rows, (enough or limits.LEXICON_ENTRIES) + 1))
    check_entries(file.name, len(taken))
    file.reading.is_partial |= bool(enough and len(taken) > enough)
    return taken


def by_term(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """Group the rows by their terms as these are stored, in order of appearance."""
    grouped = defaultdict(list)
    for row in rows:
        grouped[as_term(row.term)].append(row)
    return grouped


def name_lines(rows: Sequence[Row]) -> str:
    """Name the first few of the rows' lines, for a finding."""
    return "lines " + ", ".join(str(row.line) for row in rows[:6]) + "…" * (len(rows) > 6)


def merge_scores(
    rows: Iterable[Row], findings: Findings, choose: Callable[[list[Row]], Row] = min
) -> pd.DataFrame:
    """Make one entry for each term. Of repeated rows, `choose` picks the score that counts."""
    kept: dict[str, Row] = {}
    repeated: dict[str, list[Row]] = {}
    for row in rows:
        if (first := kept.setdefault(term := as_term(row.term), row)) is not row:
            repeated.setdefault(term, [first]).append(row)
    for term, listed in sorted(repeated.items(), key=lambda each: each[1][0].line):
        kept[term] = _merged(term, listed, choose(listed), findings)
    # A million terms without categories or forms share one empty list.
    nothing: list[str] = []
    return entry_frame(
        (term, row.score, list(row.categories) or nothing, list(row.forms) or nothing)
        for term, row in kept.items()
    )


def _merged(term: str, listed: list[Row], chosen: Row, findings: Findings) -> Row:
    if len(scores := list(dict.fromkeys(row.score for row in listed))) > 1:
        given = ", ".join(f"{score:g}" for score in scores[:6])
        detail = f"{name_lines(listed)} give {given}; {chosen.score:g} is used"
        findings.conflicts.append(Finding(term, detail))
    if _repeats(listed):
        findings.duplicates.append(Finding(term, name_lines(listed)))
    return chosen._replace(
        categories=list(dict.fromkeys(name for row in listed for name in row.categories)),
        forms=list(dict.fromkeys(form for row in listed for form in row.forms)),
    )


def merge_categories(
    rows: Iterable[Row], findings: Findings, *, rows_are_senses: bool = False
) -> pd.DataFrame:
    """Give each term all its rows' categories. One both positive and negative is neither."""
    entries = []
    for term, listed in by_term(rows).items():
        categories = list(dict.fromkeys(name for row in listed for name in row.categories))
        if not rows_are_senses and _repeats(listed):
            findings.duplicates.append(Finding(term, name_lines(listed)))
        if all(name in categories for name in SIGNS):
            detail = "both positive and negative; counted as neither"
            findings.conflicts.append(Finding(term, detail))
            categories = [name for name in categories if name not in SIGNS] or ["ambiguous"]
        score = sum(SIGNS.get(name, 0) for name in categories)
        entries.append((term, score, categories, list(listed[0].forms)))
    return entry_frame(entries)


def join_opposites(first: pd.DataFrame, second: pd.DataFrame, findings: Findings) -> pd.DataFrame:
    """Join a file of positive terms with one of negative terms. A term in both takes the sum."""
    entries = {entry[0]: entry for entry in first[COLUMNS].itertuples(index=False, name=None)}
    for term, score, categories, forms in second[COLUMNS].itertuples(index=False, name=None):
        if term in entries:
            _, other_score, other_categories, other_forms = entries[term]
            total = round(score + other_score, 12) + 0.0
            detail = f"the two files give {other_score:g} and {score:g}; their sum is used"
            findings.conflicts.append(Finding(term, detail))
            names = dict.fromkeys([*other_categories, *categories])
            unsigned = [name for name in names if name not in SIGNS] or ["ambiguous"]
            joined = list(dict.fromkeys([*other_forms, *forms]))
            entries[term] = (term, total, unsigned if names else [], joined)
        else:
            entries[term] = (term, score, categories, forms)
    return entry_frame(entries.values())


def _repeats(listed: Sequence[Row]) -> bool:
    """A term may well have one row for each of its categories."""
    return len({tuple(row.categories) for row in listed}) < len(listed)
