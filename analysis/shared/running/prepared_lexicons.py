"""A stored lexicon, made ready for scoring."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd

from lexicon.models import Lexicon
from lexicon.tables import entry_table
from lexiwright.lexicons.entries import entry_frame, fit_date
from lexiwright.lexicons.inflected_forms import with_forms
from lexiwright.measures.aspect.vocabulary.lists import WordLists
from lexiwright.measures.catalogue import LISTS_ALONE, Measure
from lexiwright.measures.scoring import WordScorer, narrow


@dataclass(frozen=True, eq=False)
class PreparedLexicon:
    """`lexicon` is None where a measure reads opinions from the word lists alone."""

    lexicon: Lexicon | None
    label: str
    entries: pd.DataFrame
    scorer: WordScorer

    @property
    def fitted_until(self) -> str | None:
        """Give the last day of any returns that the weights were fitted to."""
        return fit_date(self.entries)

    @property
    def first_unseen_day(self) -> str:
        """Give the first day of the text that it may score, or "" if it may score any."""
        return str(np.datetime64(self.fitted_until) + 1) if self.fitted_until else ""

    def is_after_fit(self, dates: np.ndarray) -> np.ndarray:
        """Mark the dates that are later than its fit. An undated text never is."""
        return dates > np.datetime64(self.fitted_until)


def prepare_lexicons(
    lexicons: list[Lexicon],
    measure: Measure,
    weights: str = "",
    category: str = "",
    forms: bool = False,
    lists: WordLists | None = None,
) -> list[PreparedLexicon]:
    """Make lexicons ready to score, with labels that differ even where their names do not.

    Without any, a measure that reads opinions still gets one scorer.
    """
    if not lexicons and measure.reads_opinions:
        entries = entry_frame([])
        return [
            PreparedLexicon(None, LISTS_ALONE, entries, measure.scorer(entries, weights, lists))
        ]
    return [
        replace(
            prepare(each, each.checksum, label, measure, weights, category, forms, lists),
            lexicon=each,
        )
        for each, label in zip(lexicons, distinct_labels(lexicons), strict=True)
    ]


def distinct_labels(lexicons: list[Lexicon]) -> list[str]:
    """Give the lexicons' names, with a number after any that repeats an earlier one."""
    labels: list[str] = []
    for each in lexicons:
        labels.append(_with_number(each) if each.name in labels else each.name)
    return labels


def is_label_of(lexicon: Lexicon, label: str) -> bool:
    """Say whether a result could call the lexicon so, with its number or with a category."""
    names = (lexicon.name, _with_number(lexicon))
    return any(label == name or label.startswith(f"{name}: ") for name in names)


def _with_number(lexicon: Lexicon) -> str:
    return f"{lexicon.name} (no. {lexicon.pk})"


def entries_of(lexicon: Lexicon, forms: bool) -> pd.DataFrame:
    """Read a lexicon's entries, with forms if they are asked for. A release has its own."""
    entries = entry_table(lexicon)
    return with_forms(entries) if forms and not lexicon.has_released_forms else entries


@lru_cache(maxsize=16)
def prepare(
    lexicon: Lexicon,
    _checksum: str,
    name: str,
    measure: Measure,
    weights: str,
    category: str,
    forms: bool,
    lists: WordLists | None,
) -> PreparedLexicon:
    """Narrow one lexicon and build its scorer. The latest few are remembered."""
    entries = narrow(entries_of(lexicon, forms), name, category, measure)
    label = f"{name}: {category}" if category else name
    return PreparedLexicon(lexicon, label, entries, measure.scorer(entries, weights, lists))
