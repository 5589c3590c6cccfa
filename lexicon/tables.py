"""Stored lexicons as tables, for downloads and for scoring."""

import msgspec
import pandas as pd
from django.db.models import TextField
from django.db.models.functions import Cast

from corpus.methods.collector import collector_paused
from lexicon.methods.entries import entry_frame
from lexicon.models import Lexicon


@collector_paused()
def entry_table(lexicon: Lexicon) -> pd.DataFrame:
    """`term`, `score`, `categories` and `forms`, in the order in which they were listed."""
    if not lexicon.categories and not lexicon.forms:
        none: list[str] = []  # Shared: thousands of new lists would wake the garbage collector.
        plain = lexicon.entries.order_by("pk").values_list("term", "score")
        return entry_frame((term, score, none, none) for term, score in plain)
    lists = (Cast(name, TextField()) for name in ("categories", "forms"))
    rows = lexicon.entries.order_by("pk").values_list("term", "score", *lists)
    decode = msgspec.json.Decoder().decode  # Django's own decoding would take most of the time.
    return entry_frame((term, score, decode(a), decode(b)) for term, score, a, b in rows)


def flat_table(lexicon: Lexicon) -> pd.DataFrame:
    """With only the columns that it fills, and lists as text."""
    entries = entry_table(lexicon)
    filled = {"categories": lexicon.categories, "forms": lexicon.forms}
    lists = {name: entries[name].map("; ".join) for name in filled if filled[name]}
    table = entries[["term", "score"]].assign(**lists)
    return table.assign(simulated=True) if lexicon.is_simulated else table
