"""A study's first page, and the page for a server's error."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views import defaults

from annotation.pay.access import admit_payee
from lexiwright_site.overview import Overview
from lexiwright_site.study_path import StudyPath
from studies.access import EVERYONE
from studies.files import storage_fault
from studies.models import Stage

RETRY = {"Retry-After": "5"}


def landing(request: HttpRequest, slug: str) -> HttpResponse:
    """Show an admin the overview, and send everyone else to their work or their last pay."""
    member = admit_payee(request, slug, EVERYONE)
    if not member.roles:
        return redirect("statement", slug)
    if member.is_admin:
        overview = Overview(member)
        return render(request, "overview.html", {"overview": overview, "path": StudyPath(overview)})
    if member.study.archived_at:
        return redirect("releases" if member.is_on_team else "statement", slug)
    if member.is_annotator and not member.is_author:
        return redirect("work", slug, Stage.RATING)
    return redirect("my-work" if member.is_author else "releases", slug)


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer an error without touching the database.

    An outage says what it is and asks for a retry.
    """
    error = sys.exception()
    if isinstance(error, OperationalError | InterfaceError):
        cause = "The database is not answering, or its disk is full."
    elif not (cause := storage_fault(error)):
        return defaults.server_error(request)
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": cause}, status=503, headers=RETRY)
    return HttpResponse(render_to_string("503.html", {"cause": cause}), status=503, headers=RETRY)
