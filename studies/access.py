"""Who may use a page or an API route."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from lexiwright.errors import InputError
from studies import signals
from studies.database import rows
from studies.errors import Refused
from studies.models import Member, Role, User

View = Callable[..., HttpResponseBase]

ADMIN = (Role.ADMIN,)
EDITORS = (Role.ADMIN, Role.AUTHOR)
ANALYSTS = (Role.ADMIN, Role.RESEARCHER)
TEAM = (Role.ADMIN, Role.AUTHOR, Role.RESEARCHER)
EVERYONE = tuple(Role)


class Hidden(PermissionDenied):
    """The visitor's roles open a page, but it could tell of a term that they may yet rate."""


def signed_in_user(request: HttpRequest) -> User:
    """Give the request's user, and refuse a visitor who is not signed in."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def admit(request: HttpRequest, slug: str, roles: tuple[Role, ...]) -> Member:
    """Give the visitor's membership of a study, if they hold one of the roles.

    Outsiders get "not found", so that they do not learn which studies exist.
    """
    user = signed_in_user(request)
    member = rows.find_with(Member, "study", "slug = %s AND user_id = %s", [slug, user.pk])
    if member is None or not member.roles:
        raise Http404
    member.user = user
    request.member = member  # type: ignore[attr-defined]
    if not member.has_any(roles):
        raise PermissionDenied
    signals.member_admitted.send(Member, request=request, member=member)
    return member


def study_view(roles: tuple[Role, ...]) -> Callable[[View], View]:
    """Make a decorator that calls a view with the visitor's membership in place of the slug.

    A refused action goes back to the page that it came from, with the reason. A page that is
    hidden from a rater leads to the one that says why.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            try:
                return view(request, admit(request, slug, roles), **kwargs)
            except Hidden:
                return explain_blindness(request, slug)
            except (Refused, InputError) as refusal:
                messages.error(request, str(refusal))
                return go_back(request, request.member)  # type: ignore[attr-defined]

        return guarded

    return decorate


def explain_blindness(request: HttpRequest, slug: str) -> HttpResponseRedirect:
    """Send a rater to the page that says why this one is hidden, and that leads back to it."""
    wanted = {"next": request.get_full_path()} if request.method == "GET" else {}
    return HttpResponseRedirect(reverse("blindness", args=[slug], query=wanted))


def go_back(request: HttpRequest, member: Member) -> HttpResponseBase:
    """Redirect to our own page that sent this form, or else to the study's first page."""
    previous = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(previous, {request.get_host()})
    return redirect(previous if is_ours and request.method == "POST" else member.study)
