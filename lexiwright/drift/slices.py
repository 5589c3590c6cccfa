"""Cutting a corpus by source and period, and finding a lexicon's words in it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from lexiwright.drift.settings import DRIFT_PERIODS, DriftSettings
from lexiwright.errors import InputError, LimitExceeded
from lexiwright.measures.scoring import matcher_for, spell_out
from lexiwright.text.arrays.training_documents import Documents
from lexiwright.wording import agreeing, counted

ALL_SOURCES, NO_SOURCE = "All sources", "No source"
LEAST_DOCUMENTS = 4
MOST_SLICES = 1_000


class Slices(NamedTuple):
    """`table` has `source`, `period`, `start`, `documents`, `words` and `is_used`, in time order
    within each source. `of_document` has each document's row in it, or −1 if it has no date.
    """

    table: pd.DataFrame
    of_document: np.ndarray

    def warnings(self, settings: DriftSettings) -> list[str]:
        """Name the slices that were left out for having too little text."""
        thin = self.table[~self.table["is_used"]]
        named = [
            f"{row['source']} {row['period']} ({counted(row['words'], 'word')})"
            for row in thin.to_dict("records")
        ]
        message = (
            f"Too little text, so left out: {', '.join(named[:8])}"
            f"{f' and {len(named) - 8:,} more' * (len(named) > 8)}. A slice needs "
            f"{counted(settings.least_words, 'word')} in {LEAST_DOCUMENTS} documents."
        )
        return [message] if named else []


class Uses(NamedTuple):
    """Where each match starts, how many words it takes up, and its entry."""

    positions: np.ndarray
    lengths: np.ndarray
    entries: np.ndarray


def find_uses(documents: Documents, entries: pd.DataFrame) -> Uses:
    """Find every match of the lexicon in the documents."""
    spellings = spell_out(entries)
    matcher = matcher_for(entries, spellings)
    positions, found = matcher.match(documents.words)
    return Uses(positions, matcher.lengths[found], spellings.index.to_numpy()[found])


def cut(documents: Documents, settings: DriftSettings) -> Slices:
    """Cut the documents into slices by source and period, and mark those with enough text."""
    dates, span = documents.table["date"], DRIFT_PERIODS[settings.period]
    if dates.isna().all():
        raise InputError("No document has a date, so there are no periods to compare.")
    sources = documents.table["source"]
    by_source = settings.by_source and (sources != "").any()
    keys = pd.DataFrame(
        {
            "source": sources.replace("", NO_SOURCE) if by_source else ALL_SOURCES,
            "month": (12 * dates.dt.year + dates.dt.month - 1) // span * span,
            "words": documents.words.lengths,
        }
    )
    groups = keys.groupby(["source", "month"])
    table = groups["words"].agg(documents="size", words="sum").reset_index()
    months = table.pop("month").astype(int)
    table.insert(1, "period", [_label(month, span) for month in months])
    table.insert(2, "start", (months.to_numpy() - 12 * 1970).astype("datetime64[M]"))
    is_used = (table["words"] >= settings.least_words) & (table["documents"] >= LEAST_DOCUMENTS)
    if is_used.sum() < 2:
        raise InputError(
            "Too little text: drift compares slices, and a slice is one period’s text from one "
            f"source. It needs two slices of {counted(settings.least_words, 'word')} "
            f"in {LEAST_DOCUMENTS} documents, and {is_used.sum()} of {len(table):,} "
            f"{agreeing(is_used.sum(), 'has', 'have')} that much. Choose another length of "
            "period, or take the sources together."
        )
    if is_used.sum() > MOST_SLICES:
        raise LimitExceeded(
            f"{counted(is_used.sum(), 'slice is', 'slices are')} more than the limit of "
            f"{MOST_SLICES:,}. Choose longer periods or fewer sources."
        )
    return Slices(table.assign(is_used=is_used), groups.ngroup().fillna(-1).to_numpy(np.int64))


def _label(first_month: int, span: int) -> str:
    year, month = divmod(first_month, 12)
    short = {1: f"{year}-{month + 1:02}", 3: f"{year}Q{month // 3 + 1}", 12: str(year)}
    return short.get(span, f"{year}–{year + span // 12 - 1}")
