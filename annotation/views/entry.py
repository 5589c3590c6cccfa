"""What a crowd participant sees on the way in and on the way out."""

from dataclasses import astuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.consent import current_consent, needs_consent
from annotation.crowd import entry, identity, visits
from annotation.crowd.addresses import private_link
from annotation.models import CrowdLink, Participant, Visit
from annotation.models.crowd import new_key
from annotation.pay.access import admit_payee
from annotation.pay.payouts import account_of
from annotation.views.onboarding import posted_version
from studies.access import study_view
from studies.errors import Refused
from studies.models import Member, Role, Stage

CONSENT_WITHIN_SECONDS = 2 * 3600
# It holds `Arrival.browser` from the consent form until the person is signed in.
ARRIVAL_COOKIE = "lexiwright_arrival"


def _first_page(member: Member) -> HttpResponse:
    slug = member.study.slug
    if not member.is_annotator or member.study.archived_at:
        return redirect("statement", slug)
    # Someone who is back for their code is not asked to agree to a newer form first.
    if needs_consent(member) and not visits.open_visit(member.pk):
        return redirect("visit-end", slug)
    return redirect("work", slug, Stage.RATING)


def _sign_in(request: HttpRequest, participant: Participant) -> HttpResponse:
    login(request, participant.member.user)
    response = _first_page(participant.member)
    response.delete_cookie(ARRIVAL_COOKIE, samesite="Lax")
    return response


@login_not_required
def enter(request: HttpRequest, secret: str) -> HttpResponse:
    """Receive a person from a platform: ask a newcomer's consent, and sign them in."""
    link = get_object_or_404(CrowdLink.objects.select_related("study"), secret=secret)
    try:
        return _decide(request, link) if request.method == "POST" else _arrive(request, link)
    except Refused as refusal:
        context = {"study": link.study, "refusal": refusal}
        return render(request, "annotation/not_admitted.html", context, status=409)


def _arrive(request: HttpRequest, link: CrowdLink) -> HttpResponse:
    browser = request.get_signed_cookie(ARRIVAL_COOKIE, None) or new_key()
    arrival = entry.read_arrival(link, request.path, request.GET.dict(), browser)
    if participant := entry.known_participant(link, arrival):
        is_signed_in = participant.member.user == request.user
        if not is_signed_in and not entry.is_theirs(link, participant, arrival):
            raise Refused(
                "This id has entered before. Open your private link in this browser first, then "
                "come back here. If you have lost it, ask the researchers for a new one."
            )
        entry.come_back(link, participant, arrival)
        return _sign_in(request, participant)
    return _ask_consent(request, link, arrival)


def _offer(link: CrowdLink) -> str:
    """Give the pay that the consent page states, so that a change to it can be noticed."""
    return f"{link.study.piece_rate} {link.base_reward} {link.screen_out_reward} {link.batch_size}"


def _ask_consent(request: HttpRequest, link: CrowdLink, arrival: entry.Arrival) -> HttpResponse:
    entry.check_open(link)
    context = {
        "study": link.study,
        "link": link,
        "consent": current_consent(link.study),
        # Prolific's token lasts two minutes, and reading the form may take longer.
        "ticket": signing.dumps([_offer(link), *astuple(arrival)], salt=_salt(link)),
    }
    response = render(request, "annotation/consent.html", context)
    response.set_signed_cookie(
        ARRIVAL_COOKIE,
        arrival.browser,
        max_age=CONSENT_WITHIN_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _salt(link: CrowdLink) -> str:
    return f"consent ticket {link.secret}"


def _decide(request: HttpRequest, link: CrowdLink) -> HttpResponse:
    if "decline" in request.POST:
        if exit_url := link.exit_url(link.no_consent_code):
            return redirect(exit_url)
        return render(request, "annotation/declined.html", {"study": link.study, "link": link})
    try:
        ticket = request.POST.get("ticket", "")
        offer, *fields = signing.loads(ticket, salt=_salt(link), max_age=CONSENT_WITHIN_SECONDS)
    except signing.BadSignature:
        raise Refused("This page has expired. Open the study again from the platform.") from None
    arrival, version = entry.Arrival(*fields), posted_version(request)
    known = entry.known_participant(link, arrival)
    if known and known.member.user == request.user:
        return _sign_in(request, known)
    if not known and (offer, version) != (_offer(link), link.study.consent_version):
        messages.warning(request, "The form or the pay has just changed. Please read it again.")
        return _ask_consent(request, link, arrival)
    return _sign_in(request, entry.enrol(link, arrival, version))


@login_not_required
def resume(request: HttpRequest, key: str) -> HttpResponse:
    """Sign a participant in by their private link, which leads to their pay once removed."""
    participants = Participant.objects.filter(member__user__isnull=False)
    return _sign_in(request, get_object_or_404(participants, resume_key=key))


@study_view((Role.ANNOTATOR,))
def visit_end(request: HttpRequest, member: Member) -> HttpResponse:
    """Send a participant back to their platform, or show them how their visit ended."""
    if request.method == "POST":
        visits.leave_paused_visit(member)
    visit = member.visits.select_related("link").order_by("id").last()
    if visit is None or visit.state == Visit.State.OPEN:
        return redirect("work", member.study.slug, Stage.RATING)
    exit_url = visit.link.exit_url(visit.code)
    # Only once, so that the private link still leads to the code and the statement.
    if exit_url and Visit.objects.filter(pk=visit.pk, was_sent_on=False).update(was_sent_on=True):
        return redirect(exit_url)
    context = {
        "visit": visit,
        "exit_url": exit_url,
        "private_link": private_link(request, member),
        "account": account_of(member),
    }
    return render(request, "annotation/visit_end.html", context)


def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    """Ask an annotator to confirm, then erase their identity and sign them out."""
    member = admit_payee(request, slug)
    if member.is_on_team and member.is_annotator:
        # They keep their place on the team, and only stop rating.
        return render(request, "annotation/stop_rating.html")
    if member.is_on_team:
        raise PermissionDenied
    if request.method == "POST":
        identity.erase(member, member)
        logout(request)
        del request.member  # type: ignore[attr-defined]
        return render(request, "annotation/withdrawn.html")
    return render(request, "annotation/withdraw.html", {"account": account_of(member)})
