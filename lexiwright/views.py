from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from lexiwright.overview import Overview
from studies.access import EVERYONE, study_view
from studies.jobs.control import live_workers
from studies.models import Member, Stage


@study_view(EVERYONE)
def landing(request: HttpRequest, member: Member) -> HttpResponse:
    slug = member.study.slug
    if member.is_admin:
        return render(request, "overview.html", {"overview": Overview(member)})
    if member.is_annotator:
        return redirect("work", slug, Stage.RATING)
    return redirect("my-work" if member.is_author else "releases", slug)


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        return JsonResponse({"database": True, "workers": live_workers()})
    except Error:
        return JsonResponse({"database": False}, status=503)
