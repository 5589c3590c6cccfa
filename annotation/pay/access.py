"""Who may see their own pay."""

from django.http import HttpRequest

from annotation.pay.ledger import has_earned
from studies.access import admit, signed_in_user
from studies.models import Member, Role, Stage


def admit_payee(
    request: HttpRequest, slug: str, roles: tuple[Role, ...] = (Role.ANNOTATOR,)
) -> Member:
    """Give the visitor's membership if they hold one of the roles, or ever began rating."""
    former = signed_in_user(request).memberships.filter(
        study__slug=slug, study__deletion=None, is_annotator=False, desks__stage=Stage.RATING
    )
    member = former.select_related("study").first()
    if member is None:
        return admit(request, slug, roles)
    request.member = member  # type: ignore[attr-defined]
    return member


def needs_pay_page(member: Member) -> bool:
    """Say whether "My pay" is of use to a rater. A volunteer from outside withdraws there."""
    return not member.is_on_team or member.is_paid or has_earned(member)
