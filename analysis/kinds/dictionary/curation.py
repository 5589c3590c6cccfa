"""Pruning a dictionary, and taking its words further."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db import transaction

from analysis.models import Analysis
from analysis.shared.results.edits import locked_edits, rows_of
from annotation.terms.adding import send_to_screening
from lexicon.columns import columns_of
from lexicon.lexicons import store_lexicon, usable_lexicons
from lexicon.models import Lexicon
from lexiwright.dimensions import SENTIMENT, UNCERTAINTY
from lexiwright.lexicons.entries import entry_frame
from lexiwright.wording import listed
from studies import audit
from studies.errors import Refused
from studies.models import Member

SIMILARITY_RANGE: dict[str, Any] = {"min_value": -1, "max_value": 1}


class Pruning(NamedTuple):
    """A pruning dropped these words, and restored those."""

    dropped: list[str]
    restored: list[str]

    def __bool__(self) -> bool:
        return bool(self.dropped or self.restored)

    def __str__(self) -> str:
        done = {"Dropped": self.dropped, "Restored": self.restored}
        return " ".join(f"{verb} {listed(words)}." for verb, words in done.items() if words)


def marked_entries(dictionary: Analysis) -> list[dict[str, Any]]:
    """List the dictionary's entries, each marked as kept or dropped."""
    dropped = set(dictionary.edits.get("dropped", []))
    return [
        row | {"is_kept": row["term"] not in dropped} for row in rows_of(dictionary, "dictionary")
    ]


def kept_terms(dictionary: Analysis) -> list[str]:
    """List the terms that people have not dropped."""
    return [entry["term"] for entry in marked_entries(dictionary) if entry["is_kept"]]


@transaction.atomic
def prune(
    actor: Member,
    dictionary: Analysis,
    drop: Iterable[str] = (),
    restore: Iterable[str] = (),
    least_similarity: float | None = None,
) -> Pruning:
    """Drop or restore words. A dropped word stays listed, so that it can be restored."""
    before = set(locked_edits(dictionary).get("dropped", []))
    similarity = {row["term"]: row["similarity"] for row in rows_of(dictionary, "dictionary")}
    drop, restore = set(drop), set(restore)
    if unknown := sorted((drop | restore) - similarity.keys()):
        raise Refused(f"The dictionary has no term “{unknown[0][:60]}”.")
    dropped = (before - restore) | drop
    if least_similarity is not None:
        dropped |= {term for term, value in similarity.items() if value < least_similarity}
    if len(dropped) == len(similarity):
        raise Refused("Keep at least one word.")
    if dropped != before:
        dictionary.edits["dropped"] = sorted(dropped)
        dictionary.save(update_fields=["edits"])
        kept = len(similarity) - len(dropped)
        audit.record(actor, "Pruned a dictionary", analysis=dictionary.pk, kept=kept)
    return Pruning(sorted(dropped - before), sorted(before - dropped))


def save_dictionary(actor: Member, dictionary: Analysis, name: str = "") -> Lexicon:
    """Save the kept words as a lexicon, in the category “uncertainty”.

    They score 0 on sentiment and 1 on uncertainty. The same words are saved once under one name.
    """
    terms, name = kept_terms(dictionary), name or f"Uncertainty dictionary {dictionary.pk}"
    origin = {"method": "clusters of word vectors", "analysis": dictionary.pk}
    for earlier in usable_lexicons(actor.study).filter(name__startswith=name):
        is_named_so = re.fullmatch(r"( \(\d+\))?", earlier.name[len(name) :])
        if is_named_so and earlier.origin == origin and columns_of(earlier).terms == terms:
            return earlier
    # Beside sentiment lexicons it is one more category, as Loughran and McDonald's is.
    dimension = SENTIMENT if actor.study.dimension.is_sentiment else UNCERTAINTY
    score = int(dimension == UNCERTAINTY)
    entries = entry_frame((term, score, ["uncertainty"], []) for term in terms)
    return store_lexicon(actor, name, entries, origin, dimension=dimension)


def screen_dictionary(actor: Member, dictionary: Analysis) -> int:
    """Send the kept words to screening, and say how many were new."""
    return send_to_screening(actor, kept_terms(dictionary))
