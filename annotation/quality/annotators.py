"""What an admin can decide about one annotator. None of it takes back pay or alters a release."""

from django.db.models import Q, QuerySet

from annotation.models import Desk, Judgement
from annotation.queue import claims
from annotation.queue.backlog import settle_soon
from studies import audit
from studies.database.locks import locked
from studies.errors import Refused
from studies.models import Member, Stage, Study

Status = Judgement.Status


def raters_of(study: Study) -> QuerySet[Member]:
    """Give the study's annotators, and also those who have left and vendors' raters."""
    rated = study.desks.filter(stage=Stage.RATING).values("member")
    return study.members.filter(Q(is_annotator=True) | Q(pk__in=rated)).select_related("user")


def is_shut_out(member: Member) -> bool:
    """Say whether the member has been excluded, or has failed the qualification."""
    return member.desks.filter(Q(is_excluded=True) | Q(phase=Desk.Phase.FAILED)).exists()


def set_excluded(actor: Member, member: Member, is_excluded: bool, reason: str = "") -> int | None:
    """Exclude or reinstate an annotator. Count their ratings, or give None if nothing changed.

    Excluding reopens their slots. Reinstated ratings count again where a slot is free.
    """
    with locked(actor.study) as study:
        member.refresh_from_db(fields=["model_name"])
        if member.is_model:
            raise Refused(f"{member} is a model, so its ratings never count.")
        desk = Desk.for_rating(member)
        if desk.is_excluded == is_excluded:
            return None
        desk.is_excluded = is_excluded
        desk.save(update_fields=["is_excluded"])
        ratings = member.judgements.filter(stage=Stage.RATING).exclude(status=Status.SUPERSEDED)
        terms = list(ratings.values_list("term", flat=True))
        ratings.update(status=Status.EXCLUDED if is_excluded else Status.SURPLUS)
        claims.take_back(study, [desk.pk])
        settle_soon(actor, study, terms)
        action = "Excluded an annotator" if is_excluded else "Reinstated an annotator"
        audit.record(actor, action, person=member.pseudonym, ratings=len(terms), reason=reason)
    return len(terms)


def set_limits(actor: Member, member: Member, *, is_paused: bool, quota: int | None) -> bool:
    """Set an annotator's pause and quota, and say whether that is a change.

    A change takes back the tasks that they hold.
    """
    with locked(actor.study) as study:
        desk = Desk.for_rating(member)
        if is_change := (desk.is_paused, desk.quota) != (is_paused, quota):
            desk.is_paused, desk.quota = is_paused, quota
            desk.save(update_fields=["is_paused", "quota"])
            claims.take_back(study, [desk.pk])
            details = {"person": member.pseudonym, "paused": is_paused, "quota": quota}
            audit.record(actor, "Set an annotator's limits", **details)
    return is_change


def take_a_break(member: Member) -> int:
    """Hand back the person's terms, so that others need not wait for them, and count them."""
    with locked(member.study) as study:
        desks = member.desks.filter(stage=Stage.RATING)
        return claims.take_back(study, desks.values_list("id", flat=True))
