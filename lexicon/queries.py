"""Reads of lexicons and releases that pages and the API share."""

import json
from collections.abc import Iterable
from typing import Any

import pandas as pd
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.http import Http404
from django.shortcuts import get_object_or_404

from annotation.models import Judgement, Term
from lexicon.models import Lexicon, Omission, Release, Scored
from lexicon.tables import entry_table
from lexiwright.garbage import collector_paused
from lexiwright.lexicons.comparison import Comparison, changes_between, compare
from lexiwright.lexicons.pair_names import split_pair
from lexiwright.lexicons.pairs import with_pair_rows
from lexiwright.text.words import as_term
from studies.errors import Refused
from studies.models import Member, Study
from studies.models.studies import ROLE_FOR_STAGE

UNFINISHED = (
    Term.State.SCREENING,
    Term.State.NEEDS_PHRASE,
    Term.State.WAITING,
    Term.State.RATING,
    Term.State.REVIEW,
)
SIGNS = {-1: Q(score__lt=0), 0: Q(score=0), 1: Q(score__gt=0)}
ORDERS: dict[str, tuple[Any, ...]] = {"term": ("term",), "-term": ("-term",)} | {
    sign + name: (order(F(name), nulls_last=True), "term")
    for name in ("score", "ratings", "spread", "count")
    for sign, order in (("", F.asc), ("-", F.desc))
}


def releases_of(study: Study) -> QuerySet[Release]:
    """Give the study's releases, newest first."""
    return study.releases.select_related("lexicon__withdrawal", "publication").order_by("-version")


def find_release(study: Study, version: int) -> Release:
    """Find a release by its version, or raise "not found"."""
    return get_object_or_404(releases_of(study), version=version)


def find_lexicon(study: Study, pk: int) -> Lexicon:
    """Find a lexicon of the study, even a withdrawn one, or raise "not found"."""
    return get_object_or_404(study.lexicons.select_related("withdrawal"), pk=pk)


def search_entries(
    lexicon: Lexicon,
    q: str = "",
    polarity: str = "",
    category: str = "",
    order: str = "",
    kind: str = "",
) -> QuerySet[Any]:
    """Find the terms that contain `q` or have it as a form: words, unless `kind` asks for pairs.

    Unless an order is given, exact matches come first.
    """
    rows = lexicon.pairs if kind == Term.Kind.PAIR else lexicon.entries
    found, classes = rows.defer("trail"), lexicon.dimension.classes
    if polarity in classes:
        found = found.filter(SIGNS[classes[polarity]])
    elif polarity:
        raise Refused(f"The polarity of this lexicon’s terms is one of: {', '.join(classes)}.")
    ordering = ORDERS.get(order, ("term",))
    if category:
        found = found.filter(_lists("categories", category))
    if q := as_term(q):
        is_form = _lists("forms", q) if lexicon.forms else Q()
        found = found.filter(Q(term__contains=q) | is_form)
        if not order:
            ordering = (Case(When(Q(term=q) | is_form, then=0), default=1), "term")
    return found.order_by(*ordering)


def _lists(field: str, word: str) -> Q:
    """Searches the list's JSON as text, which is the one way that both databases have."""
    return Q(**{f"{field}__icontains": json.dumps(word, ensure_ascii=False)})


def find_trail(release: Release, text: str, reader: Member | None) -> Scored | Omission:
    """Find a term's row in the release, whether it is in the lexicon or was left out."""
    text = text.replace("\0", "")
    rows = release.lexicon.pairs if split_pair(text) else release.lexicon.entries
    row = rows.filter(term=text).first()
    found = row or release.omissions.filter(term=text).first()
    if found is None:
        raise Http404
    hide_owed(reader, [found])
    return found


def hide_owed(reader: Member | None, rows: Iterable[Scored | Omission]) -> None:
    """Blank, in these rows, each stage in which the reader owes the term a new judgement.

    Everyone else sees the release as it was made.
    """
    if reader is None:
        return
    by_term = {row.term: row for row in rows}
    stages = [stage for stage, role in ROLE_FOR_STAGE.items() if role in reader.roles]
    given = Judgement.objects.filter(
        term=OuterRef("pk"), stage=OuterRef("state"), member=reader
    ).exclude(status=Judgement.Status.SUPERSEDED)
    owed = Term.objects.filter(~Exists(given), study=reader.study_id, state__in=stages)
    for text, stage in owed.filter(text__in=by_term).values_list("text", "state"):
        trail: Any = by_term[text].trail
        if trail[stage]:
            by_term[text].trail = trail | {stage: None, "reopened": stage}


@collector_paused()
def compare_lexicons(a: Lexicon, b: Lexicon) -> Comparison:
    """Set two stored lexicons side by side, term by term."""
    return compare(entry_table(a), entry_table(b), a.dimension, b.dimension)


@collector_paused()
def release_differences(old: Release, new: Release) -> pd.DataFrame:
    """List the words and pairs that differ between two releases."""
    unfinished = new.omissions.filter(state__in=UNFINISHED).values_list("term", flat=True)
    reopened = set(unfinished) if old.version < new.version else set()
    before, after = (with_pair_rows(entry_table(each.lexicon)) for each in (old, new))
    return changes_between(before, after, reopened, new.lexicon.dimension)
