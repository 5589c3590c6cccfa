"""Having terms rated outside: a task sheet goes out, and ratings come back. The vendor bills."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.db.models import Count, F

from annotation.answers import mark_begun
from annotation.crowd.entry import id_digest
from annotation.models import Desk, ErasedId, Judgement, Task, Term
from annotation.models.crowd import ID_LENGTH, Platform
from annotation.outcomes import BATCH, settle
from annotation.phrases import as_typed
from formats.errors import InputError
from studies import audit
from studies.locks import locked
from studies.models import Member, Stage, Study

if TYPE_CHECKING:
    import pandas as pd

Status = Judgement.Status
IMPORTED = "Imported ratings"
UNRATEABLE = (Term.State.SCREENING, Term.State.DROPPED, Term.State.NEEDS_PHRASE)


def task_sheet(study: Study) -> "pd.DataFrame":
    """`item` names the phrase, so that ratings of one that has since been replaced are noticed."""
    import pandas as pd

    slots = study.slots.filter(stage=Stage.RATING, member=None)
    needed = dict(slots.values_list("term").annotate(Count("id")))
    terms = study.terms.filter(state=Term.State.RATING).select_related("phrase").order_by("text")
    rows = [
        (term.phrase_id, term.text, as_typed(vars(term.phrase)), needed[term.pk])
        for term in terms
        if term.pk in needed
    ]
    return pd.DataFrame(rows, columns=["item", "term", "phrase", "ratings_needed"])


@dataclass(frozen=True)
class Imported:
    counted: int
    surplus: int
    known: int
    raters: int


def import_ratings(actor: Member, path: Path, name: str, **layout: Any) -> Imported:
    """All of the file or none of it. Importing it again changes nothing."""
    from annotation.methods.vendor_sheets import Layout, read_vendor_ratings

    sheet = read_vendor_ratings(path, name, Layout(**layout))
    checksum = hashlib.sha256(sheet.to_csv(index=False).encode()).hexdigest()
    with locked(actor.study) as study:
        if study.audit_entries.filter(action=IMPORTED, details__checksum=checksum).exists():
            # Its ratings may have been superseded since, and must not fill a new round.
            return Imported(0, 0, len(sheet), sheet["rater"].nunique())
        desks = {rater: _desk_of(study, rater, name) for rater in sheet["rater"].unique()}
        new = _new_ratings(study, sheet, desks, name)
        tasks = Task.objects.bulk_create([rating.task for rating in new], batch_size=BATCH)
        Judgement.objects.bulk_create(new, batch_size=BATCH)
        for desk, answered in Counter(task.desk_id for task in tasks).items():
            Desk.objects.filter(pk=desk).update(answered=F("answered") + answered)
        if new:
            mark_begun(study, Stage.RATING)
        settle(study, [rating.term_id for rating in new])
        members = [desk.member_id for desk in desks.values()]
        added = Judgement.objects.filter(member__in=members, pk__gte=new[0].pk if new else 2**62)
        counted = added.filter(status=Status.COUNTED).count()
        done = Imported(counted, len(new) - counted, len(sheet) - len(new), len(desks))
        audit.record(actor, IMPORTED, **vars(done), checksum=checksum)
    return done


def _desk_of(study: Study, rater: str, file: str) -> Desk:
    if len(rater) > ID_LENGTH:
        raise InputError(f"{file}: the rater {rater[:40]!r}… is over {ID_LENGTH} characters.")
    if ErasedId.objects.filter(digest=id_digest(study, Platform.VENDOR, rater)).exists():
        raise InputError(f"{file}: the rater {rater!r} has been erased. Remove their ratings.")
    known = study.participants.filter(platform=Platform.VENDOR, outside_id=rater).first()
    if known:
        return Desk.objects.get(member=known.member_id, stage=Stage.RATING)
    member = study.members.create()
    study.participants.create(member=member, platform=Platform.VENDOR, outside_id=rater)
    return study.desks.create(member=member, stage=Stage.RATING, phase=Desk.Phase.WORK)


def _new_ratings(
    study: Study, sheet: "pd.DataFrame", desks: dict[str, Desk], file: str
) -> list[Judgement]:
    rateable = study.terms.exclude(state__in=UNRATEABLE)
    terms = {text: ids for text, *ids in rateable.values_list("text", "id", "phrase")}
    standing = Judgement.objects.filter(member__in=[desk.member_id for desk in desks.values()])
    rows = standing.exclude(status=Status.SUPERSEDED).values_list("member", "term", "value")
    given = {(member, term): value for member, term, value in rows}
    new = []
    row: Any
    for row in sheet.itertuples():
        place, desk = f"{file}, line {row.Index}", desks[row.rater]
        if row.term not in terms:
            raise InputError(f"{place}: {row.term!r} is not a term that this study rates.")
        term, phrase = terms[row.term]
        if row.item and row.item.removesuffix(".0") != str(phrase):
            raise InputError(
                f"{place}: item {row.item} is not the present phrase of {row.term!r}. "
                "Remove the row, and send the term out again."
            )
        if (earlier := given.get((desk.member_id, term))) is not None:
            if earlier != row.tenths:
                raise InputError(
                    f"{place}: {row.rater!r} has already rated {row.term!r} as {earlier / 10:g}. "
                    "Remove the row, or rename the rater if this is someone else."
                )
            continue
        given[desk.member_id, term] = row.tenths
        shown = {"term_id": term, "phrase_id": phrase}
        new.append(
            Judgement(
                task=Task(desk=desk, state=Task.State.ANSWERED, turn=1, is_paid=True, **shown),
                member_id=desk.member_id,
                stage=Stage.RATING,
                value=row.tenths,
                milliseconds=round(1000 * row.seconds) if 0 <= row.seconds < 86_400 else None,
                # Settling counts it if its term has a free slot.
                status=Status.EXCLUDED if desk.is_excluded else Status.SURPLUS,
                **shown,
            )
        )
    return new
