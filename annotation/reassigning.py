"""Moving work on when people come, go or stop, and when the protocol changes."""

from typing import Any

from annotation import claims
from annotation.dealing import DEALT_STAGES
from annotation.models import Slot
from annotation.outcomes import settle
from annotation.pay.budget import commitments
from annotation.pay.ledger import pay_arrears
from studies import audit
from studies.display import money
from studies.errors import Refused
from studies.locks import locked
from studies.models import Member, Role, Study
from studies.models.studies import ROLE_FOR_STAGE

OUTCOME_FIELDS = {
    "votes_per_word",
    "votes_to_keep",
    "collect_every_vote",
    "ratings_per_term",
    "adaptive_rating",
    "dispute_percent",
    "reviewers_per_term",
}


def reassign(actor: Member, person: Member) -> None:
    """Open everything that waits for this person to whoever comes first."""
    with locked(actor.study) as study:
        claims.release(study, person.desks.values_list("id", flat=True))
        for stage in DEALT_STAGES if person.is_author else ():
            study.desks.update_or_create(member=person, stage=stage, defaults={"is_away": True})
        dealt = Slot.objects.filter(member=person, is_taken=False)
        terms = list(dealt.values_list("term", flat=True))
        dealt.delete()
        settle(study, terms, deal=False)
        audit.record(actor, "Reassigned work", person=person.pseudonym)


def on_roles_changed(study: Study, was_author: bool, member: Member, **_: Any) -> None:
    left = [stage for stage, role in ROLE_FOR_STAGE.items() if role not in member.roles]
    claims.release(study, member.desks.filter(stage__in=left).values_list("id", flat=True))
    if was_author != (Role.AUTHOR in member.roles):
        study.slots.filter(stage__in=DEALT_STAGES, is_taken=False).delete()
        settle(study, study.terms.filter(state__in=DEALT_STAGES).values_list("id", flat=True))


def on_protocol_changed(study: Study, fields: set[str], **_: Any) -> None:
    if fields & OUTCOME_FIELDS:
        settle(study, study.terms.values_list("id", flat=True))
    if "budget" in fields:
        committed = commitments(study).total
        if study.budget is not None and study.budget < committed:
            raise Refused(f"{money(committed, study.currency)} is earned or promised already.")
        pay_arrears(study)
