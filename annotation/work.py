"""One round of a person's work: record what they did, and hand them what comes next."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.db.models import Exists, OuterRef
from django.utils import timezone

from annotation import claims
from annotation.answers import Action, Result, apply
from annotation.cards import Card, held_cards
from annotation.models import Desk, Task, Term
from studies.errors import Refused
from studies.locks import locked
from studies.models import Member, Stage, Study
from studies.models.studies import ROLE_FOR_STAGE

# The browser holds a few tasks ahead, so the next one shows without waiting for the network.
PREFETCH = 12
REFILL_AT = 6

STATES_BEFORE: dict[str, list[Term.State]] = {
    Stage.SCREENING: [],
    Stage.RATING: [Term.State.SCREENING, Term.State.NEEDS_PHRASE],
    Stage.REVIEW: [Term.State.SCREENING, Term.State.NEEDS_PHRASE, Term.State.RATING],
}


class Status(StrEnum):
    WORKING = "working"
    CLOSED = "closed"
    OTHERS_HOLD = "others_hold"
    MORE_COMING = "more_coming"
    FINISHED = "finished"


@dataclass(frozen=True)
class Round:
    results: list[Result]
    cards: list[Card]
    status: Status
    desk: Desk


def work(member: Member, stage: Stage, actions: Sequence[Action] = ()) -> Round:
    """All the actions are saved, or none is. Work already handed out is accepted when paused."""
    if not member.has_any((ROLE_FOR_STAGE[stage],)):
        raise Refused(f"{stage.label} is for {ROLE_FOR_STAGE[stage]}s.")
    with locked(member.study) as study:
        desk, _ = Desk.objects.get_or_create(member=member, stage=stage, study=study)
        results = [apply(study, desk, action) for action in actions]
        cards = held_cards(desk)
        is_open = stage in study.open_stages
        if is_open and len(cards) <= REFILL_AT:
            claims.release_abandoned(study, but=desk)
            if claims.claim(study, desk, PREFETCH - len(cards)):
                cards = held_cards(desk)
        lease = timedelta(minutes=study.lease_minutes)
        desk.lease_until = timezone.now() + lease if cards else None
        desk.save(update_fields=["lease_until", "cursor", "answered", "earned"])
    if not is_open:
        return Round(results, [], Status.CLOSED, desk)
    return Round(results, cards, Status.WORKING if cards else _why_idle(study, desk), desk)


def _why_idle(study: Study, desk: Desk) -> Status:
    finished = Task.objects.filter(term=OuterRef("pk"), desk=desk, state__in=Task.FINISHED)
    if study.terms.filter(~Exists(finished), state=desk.stage).exists():
        # Screening is dealt, so the words that are left are other authors' share.
        return Status.OTHERS_HOLD if desk.stage == Stage.RATING else Status.FINISHED
    if study.terms.filter(state__in=STATES_BEFORE[desk.stage]).exists():
        return Status.MORE_COMING
    return Status.FINISHED if study.terms.exists() else Status.MORE_COMING
