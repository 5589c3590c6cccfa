"""Lexicons as tables, for downloads and for scoring."""

import pandas as pd

from lexicon.methods.entries import COLUMNS, entry_frame
from lexicon.models import Lexicon, polarity_of


def entry_table(lexicon: Lexicon) -> pd.DataFrame:
    """`term`, `score`, `categories` and `forms`, in the order in which they were listed."""
    return entry_frame(lexicon.entries.order_by("pk").values_list(*COLUMNS))


def score_table(lexicon: Lexicon) -> pd.DataFrame:
    rows = sorted(lexicon.entries.values_list("term", "score"))
    table = pd.DataFrame(rows, columns=["term", "score"])
    return table.assign(polarity=table["score"].map(polarity_of))


def scores_with_forms(lexicon: Lexicon) -> dict[str, float]:
    """Listed terms come first, since the first of two equal spellings is the one that matches."""
    entries = sorted(lexicon.entries.values_list("term", "score", "forms"))
    scores = {term: score for term, score, _ in entries}
    return scores | {form: score for _, score, forms in entries for form in forms}
