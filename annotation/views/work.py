"""The pages on which people screen, rate and review."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from annotation import progress, reassigning
from annotation.dealing import DEALT_STAGES
from annotation.models import Term
from studies.access import ADMIN, go_back, study_view
from studies.models import Member, Role, Stage
from studies.models.studies import ROLE_FOR_STAGE


@study_view((Role.AUTHOR, Role.ANNOTATOR))
@ensure_csrf_cookie
def work_page(request: HttpRequest, member: Member, stage: Stage) -> HttpResponse:
    if ROLE_FOR_STAGE[stage] not in member.roles:
        raise PermissionDenied
    context = {
        "stage": stage,
        "instructions": member.study.instructions(stage),
        "is_new": not member.desks.filter(stage=stage, answered__gt=0).exists(),
        "endpoint": reverse("api-work", args=[member.study.slug, stage]),
    }
    return render(request, f"annotation/{stage}.html", context)


@study_view((Role.AUTHOR,))
def my_work(request: HttpRequest, member: Member) -> HttpResponse:
    study = member.study
    context = {
        "stages": [progress.authors_share(member, stage) for stage in DEALT_STAGES],
        "without_phrase": study.terms.filter(state=Term.State.NEEDS_PHRASE).count(),
    }
    return render(request, "annotation/my_work.html", context)


@study_view(ADMIN)
@require_POST
def reassign(request: HttpRequest, member: Member, pseudonym: str) -> HttpResponseBase:
    person = get_object_or_404(member.study.members, pseudonym=pseudonym)
    reassigning.reassign(member, person)
    messages.success(request, f"The work that waited for {person} is open to the others.")
    return go_back(request, member)
