"""The menu, which shows each member the pages that their roles open, in the order of the work."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from annotation.pay.access import needs_pay_page
from lexiwright_site.archived_routes import CLOSED_TO_READERS
from lexiwright_site.demo.tour import tour
from studies.access import ADMIN, ANALYSTS, EDITORS, TEAM, signed_in_user
from studies.models import Member, Role, Stage, Study

AUTHOR, ANNOTATOR = (Role.AUTHOR,), (Role.ANNOTATOR,)
SET_UP, ANNOTATE, RELEASE, USE = "Set up", "Annotate", "Release", "Use"
# A menu of up to this many links is shown whole, as an author's or a researcher's is.
SHORT_MENU = 14

# Heading, then each link's label, roles, route and further arguments.
MENU: dict[str, list[tuple[Any, ...]]] = {
    "": [
        ("Overview", ADMIN, "study"),
        ("My work", AUTHOR, "my-work"),
        ("Rating", ANNOTATOR, "work", "rating"),
        ("My pay", ANNOTATOR, "statement"),
    ],
    SET_UP: [
        ("Corpus", TEAM, "corpus"),
        ("Concepts", EDITORS, "concepts"),
        ("Candidate words", EDITORS, "candidates"),
        ("Pairs", EDITORS, "pairs"),
        ("Upload your own words", ADMIN, "word-list"),
        ("People", ADMIN, "people"),
        ("Protocol", ADMIN, "protocol"),
        ("Plan", ADMIN, "plan"),
    ],
    ANNOTATE: [
        ("Terms to rate", EDITORS, "terms"),
        ("Screening", AUTHOR, "work", "screening"),
        ("Phrases", EDITORS, "check-phrases"),
        ("Review", AUTHOR, "work", "review"),
        ("Sentences", ANALYSTS, "sentence-rounds"),
        ("Onboarding", ADMIN, "onboarding"),
        ("Crowd", ADMIN, "crowd"),
        ("Groups", ADMIN, "groups"),
        ("Quality", ADMIN, "quality"),
        ("Pay", ADMIN, "pay"),
    ],
    RELEASE: [("Releases", TEAM, "releases"), ("Finished lexicons", TEAM, "lexicons")],
    USE: [
        ("Analyses", ANALYSTS, "analyses"),
        ("Standing indices", ANALYSTS, "standing-indices"),
        ("Score a text", ANALYSTS, "score-text"),
        ("Series", ANALYSTS, "series-list"),
        ("Labelled texts", ANALYSTS, "labelled-sets"),
        ("Aspect vocabulary", TEAM, "word-lists"),
        ("Missing words", ANALYSTS, "missing-words"),
    ],
    "Manage": [
        ("Jobs", ANALYSTS, "jobs"),
        ("Log", ADMIN, "log"),
        ("Archive or delete", ADMIN, "ending"),
    ],
}


@dataclass
class Link:
    """A link is one entry of the menu."""

    label: str
    url: str
    is_current: bool = False


@dataclass
class Group:
    """A group folds the links of one part of the work away under its heading."""

    heading: str
    links: list[Link]
    is_open: bool = True
    is_now: bool = False
    """The study has come this far."""
    leads_on: bool = False
    """This page is part of setting up, so it ends with a link to the admin's next step."""


def context(request: HttpRequest) -> dict[str, Any]:
    """Give every template the member, their study and their menu."""
    member: Member | None = getattr(request, "member", None)
    if member is None:
        sights: object = SimpleLazyObject(lambda: tour(signed_in_user(request)))
        return {"is_demo": settings.DEMO, "tour": sights if settings.DEMO else []}
    return {
        "member": member,
        "is_local_only": not settings.PUBLIC_URL,
        "study": member.study,
        # Lazy, since a fragment of a page has no menu.
        "menu": SimpleLazyObject(lambda: menu_of(member, request.path)),
    }


def menu_of(member: Member, path: str) -> list[Group]:
    """Build the menu. In a long one, only the study's stage and this page's group are open."""
    left_out = _routes_left_out(member)
    groups = []
    for heading, entries in MENU.items():
        if links := [
            Link(label, reverse(route, args=[member.study.slug, *arguments]))
            for label, roles, route, *arguments in entries
            if member.has_any(roles) and route not in left_out
        ]:
            groups.append(Group(heading, links))
    links = [link for group in groups for link in group.links]
    if above := [link for link in links if path.startswith(link.url)]:
        max(above, key=lambda link: len(link.url)).is_current = True
    if len(links) > SHORT_MENU:
        now, beside = _stage_of(member.study)
        for group in groups:
            group.is_now = group.heading == now
            is_here = any(link.is_current for link in group.links)
            group.is_open = is_here or group.heading in (now, beside)
            group.leads_on = is_here and group.heading == SET_UP and now != USE and member.is_admin
    return groups


def _routes_left_out(member: Member) -> set[str]:
    """Name the pages that the member's roles open, but that are of no use to them now."""
    routes = set(CLOSED_TO_READERS if member.study.archived_at else ())
    if member.is_annotator and not needs_pay_page(member):
        routes.add("statement")
    return routes


def _stage_of(study: Study) -> tuple[str, str]:
    """Name the group that the study has reached, and any other that is needed beside it."""
    if study.releases.exists():
        return USE, RELEASE
    if study.open_stages or study.begun_stages:
        return ANNOTATE, RELEASE if Stage.RATING in study.begun_stages else ""
    return SET_UP, ""
