"""Storing lexicons, and which of a study's are there to be used."""

from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from annotation.models import TERM_LENGTH
from corpus.queries import checksum
from lexicon.models import Entry, Lexicon
from studies import audit
from studies.errors import Refused
from studies.locks import locked
from studies.models import Member, Study

if TYPE_CHECKING:
    import pandas as pd

NAME_LENGTH = 160


def usable_lexicons(study: Study) -> QuerySet[Lexicon]:
    """Releases, imports and derived lexicons, newest first, without the withdrawn ones."""
    return study.lexicons.filter(withdrawal=None).order_by("-pk")


def store_lexicon(
    actor: Member,
    name: str,
    entries: "pd.DataFrame",
    origin: dict[str, Any],
    *,
    is_simulated: bool = False,
) -> Lexicon:
    """`entries` has `term` and `score`, and may have `categories` and `forms`."""
    terms, scores = entries["term"].tolist(), entries["score"].astype(float).tolist()
    categories, forms = (
        list(map(list, entries[column])) if column in entries else [[] for _ in terms]
        for column in ("categories", "forms")
    )
    if not terms:
        raise Refused("A lexicon needs at least one term.")
    if len(longest := max(terms, key=len)) > TERM_LENGTH:
        raise Refused(
            f"The term that begins {longest[:40]!r} is longer than the limit of {TERM_LENGTH} "
            "characters. Shorten or remove it."
        )
    rows = list(zip(terms, scores, forms, categories, strict=True))
    with locked(actor.study) as study:
        lexicon = Lexicon.objects.create(
            study=study,
            name=name[:NAME_LENGTH],
            checksum=checksum(rows),
            is_simulated=is_simulated,
            categories=sorted({category for names in categories for category in names}),
            origin=origin,
            negative=sum(score < 0 for score in scores),
            neutral=sum(score == 0 for score in scores),
            positive=sum(score > 0 for score in scores),
            created_by=actor,
        )
        Entry.objects.bulk_create(
            (Entry(lexicon=lexicon, term=t, score=s, forms=f, categories=c) for t, s, f, c in rows),
            batch_size=2000,
        )
        audit.record(actor, "Added a lexicon", name=lexicon.name, terms=len(rows))
    return lexicon
