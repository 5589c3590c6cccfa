"""A visit is one batch of ratings. Beginning and ending one need the study's lock."""

from django.db.models import F

from annotation.consent import needs_consent
from annotation.models import CrowdLink, Desk, Task, Visit
from annotation.queue import claims
from studies.database.locks import despite_archive, locked
from studies.errors import Refused
from studies.models import Member, Stage, Study

State = Visit.State


def open_visit(member_id: int) -> Visit | None:
    """Give the person's open visit, of which there is at most one."""
    return Visit.objects.filter(member=member_id, state=State.OPEN).first()


def begin_visit(
    study: Study, link: CrowdLink, member: Member, submission: str, platform_study: str
) -> None:
    """Allow the member one more batch of ratings, at the pay that is offered now."""
    member.visits.filter(state=State.OPEN).update(state=State.LEFT)
    desk = Desk.for_rating(member)
    member.visits.create(
        link=link,
        submission=submission,
        platform_study=platform_study,
        earlier_answers=desk.used,
        earlier_skips=_skips(desk),
        piece_rate=study.piece_rate,
        base_reward=link.base_reward,
        screen_out_reward=link.screen_out_reward,
    )
    desk.visit_ends_at = desk.used + link.batch_size
    desk.save(update_fields=["visit_ends_at"])


def _skips(desk: Desk) -> int:
    return desk.tasks.filter(term__isnull=False, state=Task.State.SKIPPED).count()


def end_visit(study: Study, desk: Desk) -> None:
    """End the person's open visit, for which the queue has no more work.

    Running out of work is no fault of the visitor's, so it completes the visit, unless they ran
    out by skipping every term.
    """
    visit = open_visit(desk.member_id)
    if visit is None:
        return
    # A pause cuts a visit short, whatever its visitor had done until then.
    has_run_out = Stage.RATING in study.open_stages
    if desk.phase == Desk.Phase.FAILED:
        _close(study, visit, State.SCREENED_OUT)
    elif has_run_out and desk.used == visit.earlier_answers and _skips(desk) > visit.earlier_skips:
        _close(study, visit, State.SKIPPED)
    else:
        _close(study, visit, State.COMPLETED)


def abandon(study: Study, visit: Visit) -> None:
    """End an open visit without a code, because it is over on its platform."""
    _close(study, visit, State.LEFT)


def _close(study: Study, visit: Visit, state: str) -> None:
    visit.state = state
    if visit.code:
        # The platform has yet to answer the code, whatever was known of the open visit.
        visit.status, visit.paid = "", None
    visit.save(update_fields=["state", "status", "paid"])
    desks = Desk.objects.filter(member=visit.member_id, stage=Stage.RATING)
    desks.update(visit_ends_at=F("used"))
    claims.take_back(study, desks.values_list("id", flat=True))


def decline_consent(member: Member) -> Visit:
    """End the open visit of someone who does not agree to a changed form. Their pay stays.

    A batch that is full already was done under the form that they agreed to, so it is complete.
    """
    with locked(member.study) as study:
        member.study = study
        visit = member.visits.order_by("id").last()
        if visit is None or not needs_consent(member):
            raise Refused("No visit of yours is waiting for your consent. To leave, withdraw.")
        if visit.state == State.OPEN:
            is_full = member.desks.filter(visit_ends_at__lte=F("used")).exists()
            _close(study, visit, State.COMPLETED if is_full else State.DECLINED)
    return visit


@despite_archive()
def leave_paused_visit(member: Member) -> None:
    """End a visit at the visitor's wish, which is allowed only while rating is paused."""
    with locked(member.study) as study:
        if Stage.RATING in study.open_stages:
            raise Refused("Rating is open again, so your batch goes on.")
        for desk in member.desks.filter(stage=Stage.RATING):
            end_visit(study, desk)
