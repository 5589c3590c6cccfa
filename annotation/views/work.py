"""The pages on which people screen, rate and review."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from annotation.consent import needs_consent
from annotation.crowd.addresses import private_link
from annotation.field_limits import JUDGEMENT_NOTE_LENGTH
from annotation.pay.access import needs_pay_page
from annotation.planning.drawing import day_charts
from annotation.planning.outlook import Outlook
from annotation.quality import annotators
from annotation.queue import progress, reassigning
from annotation.queue.dealing import DEALT_STAGES
from annotation.sentences import wording
from annotation.terms.phrases.checking import check_progress
from annotation.terms.phrases.editing import reported_terms
from lexiwright.wording import counted
from studies.access import ADMIN, EDITORS, go_back, study_view
from studies.models import Member, Role, Stage
from studies.models.studies import ROLE_FOR_STAGE


@study_view((Role.AUTHOR, Role.ANNOTATOR))
@ensure_csrf_cookie
def work_page(request: HttpRequest, member: Member, stage: Stage) -> HttpResponse:
    """Show the screen of one stage, once an annotator has given their consent."""
    if ROLE_FOR_STAGE[stage] not in member.roles:
        raise PermissionDenied
    if stage == Stage.RATING and needs_consent(member):
        return redirect("consent", member.study.slug)
    return _render_screen(request, member, stage, stage.value)


@study_view((Role.AUTHOR,))
@ensure_csrf_cookie
def screening_grid(request: HttpRequest, member: Member) -> HttpResponse:
    """Show the screen on which an author votes on many words at once."""
    return _render_screen(request, member, Stage.SCREENING, "grid")


def _render_screen(request: HttpRequest, member: Member, stage: Stage, screen: str) -> HttpResponse:
    context = {
        "stage": stage,
        "screen": screen,
        "note_length": JUDGEMENT_NOTE_LENGTH,
        "instructions": member.study.instructions(stage),
        "has_pairs": stage == Stage.RATING and member.study.terms.pairs().exists(),
        "is_new": not member.desks.filter(stage=stage, answered__gt=0).exists(),
        "endpoint": reverse("api-work", args=[member.study.slug, stage]),
        "private_link": private_link(request, member),
    }
    if stage == Stage.RATING:
        # Even without a round, since one may begin while the page is open.
        context["sentences"] = {
            "question": wording.question(member.study.dimension),
            "instructions": wording.present_instructions(member.study),
        }
    return render(request, f"annotation/{screen}.html", context)


@study_view((Role.ANNOTATOR,))
@require_POST
def take_a_break(request: HttpRequest, member: Member) -> HttpResponse:
    """Hand back an annotator's terms, and show them their pay or else their other work."""
    annotators.take_a_break(member)
    messages.success(request, "You are on a break. Go back to Rating whenever you like.")
    if needs_pay_page(member):
        return redirect("statement", member.study.slug)
    # A researcher's first page is the rating screen, which would take terms again.
    return redirect("study" if member.has_any(EDITORS) else "corpus", member.study.slug)


@study_view((Role.AUTHOR,))
def my_work(request: HttpRequest, member: Member) -> HttpResponse:
    """Show an author what waits for them."""
    study = member.study
    reassigning.welcome_back(member)
    outlook = Outlook(member)
    context = {
        "outlook": outlook,
        "day_charts": day_charts(outlook),
        "stages": [progress.authors_share(member, stage) for stage in DEALT_STAGES],
        "has_terms_to_rate": progress.has_work(member, Stage.RATING),
        "reported": reported_terms(member).count(),
        "phrases": check_progress(study),
    }
    return render(request, "annotation/my_work.html", context)


@study_view(ADMIN)
@require_POST
def reassign(request: HttpRequest, member: Member, pseudonym: str) -> HttpResponseBase:
    """Open one person's waiting work to the others."""
    person = get_object_or_404(member.study.members, pseudonym=pseudonym)
    if terms := reassigning.reassign(member, person):
        said = f"Opened to the others: {counted(terms, 'term')} that waited for {person}."
    else:
        said = f"Nothing was waiting for {person}."
    if person.is_author:
        said += " They get no more terms until they come back."
    messages.success(request, said)
    return go_back(request, member)
