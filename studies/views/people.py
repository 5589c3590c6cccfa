"""A study's people, their roles and their invitations."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from lexiwright.wording import listed
from studies import people
from studies.access import ADMIN, study_view
from studies.accounts.mail import send_invitations
from studies.filters import PeopleFilters
from studies.models import Invitation, Member, Role
from studies.pages.changes import keep_to_show, report, take_to_show
from studies.pages.helpers import bind, paginate, refusals_on
from studies.showing.responses import absolute_url
from studies.views.forms.people import InvitationForm, RolesForm

GONE = "That invitation had already been accepted, replaced or revoked."


@study_view(ADMIN)
def people_list(request: HttpRequest, member: Member) -> HttpResponse:
    """List the members and the open invitations, and invite more. `?invite=` ticks a role."""
    study = member.study
    form = bind(InvitationForm, request, initial={"roles": request.GET.getlist("invite")})
    if form.is_valid():
        with refusals_on(form):
            done = people.invite_each(member, **form.cleaned_data, replaces=False)
            if done.members:
                messages.warning(request, f"Already in the study: {listed(done.members)}.")
            if done.waiting:
                messages.warning(
                    request,
                    f"Already invited: {listed(done.waiting)}. They keep the link and the roles "
                    "that they had. Press “New link” if one is lost, or revoke it to change roles.",
                )
            return _pass_on(request, member, done.secrets)
    filters = PeopleFilters.of_page(request)
    members = study.members.select_related("user", "participant").order_by(
        "is_annotator", "user__name", "id"
    )
    context = {
        "form": form,
        "links": take_to_show(request, f"links-{study.pk}"),
        "days": people.INVITATION_DAYS,
        "page": paginate(request, filters.narrow(members), 100),
        "asked": filters.validated_data,
        "roles": Role.choices,
        "invitations": study.invitations.order_by("email"),
        "now": timezone.now(),
        "shortages": people.shortages(study),
        "groups": people.groups_of(study),
    }
    return render(request, "studies/people.html", context)


def _pass_on(request: HttpRequest, member: Member, secrets: dict[str, str]) -> HttpResponse:
    """Mail the new links if there is a mail server, and go on to show them with their fates."""
    links = {email: absolute_url(request, "join", key) for email, key in secrets.items()}
    failures = send_invitations(member, links) if settings.SENDS_EMAIL else {}
    mailed = [email for email in links if settings.SENDS_EMAIL and email not in failures]
    if mailed:
        messages.success(request, f"A link was mailed to {listed(mailed)}.")
    if failures:
        messages.error(request, f"No mail went to {listed(failures)}. Pass each link on yourself.")
    if links:
        shown = [
            {"email": email, "url": url, "is_mailed": email in mailed, "why": failures.get(email)}
            for email, url in links.items()
        ]
        keep_to_show(request, f"links-{member.study_id}", shown)
    return redirect("people", member.study.slug)


@study_view(ADMIN)
def edit_roles(request: HttpRequest, member: Member, pseudonym: str) -> HttpResponse:
    """Show and save one member's roles, group and pay, or take all their roles away."""
    person = get_object_or_404(member.study.members, pseudonym=pseudonym)
    if "remove" in request.POST:
        changed = people.set_roles(member, person, [])
        said = f"{person} is removed. Their work and pay stay, and their open work moves on."
        report(request, changed, said, f"{person} had already left the study.")
        return _onward(member, person)
    ticked = [*person.roles, Role.AUTHOR] if "as-author" in request.GET else person.roles
    form = bind(
        RolesForm, request, initial={"roles": ticked, "group": person.group, "pay": person.pay}
    )
    if form.is_valid():
        with refusals_on(form):
            sent = {
                name: form.cleaned_data[name] for name in ("group", "pay") if name in request.POST
            }
            sent["roles"] = form.cleaned_data["roles"]
            changed = people.change_member(member, person, **sent)
            report(request, changed, _standing(person))
            return _onward(member, person)
    context = {"form": form, "person": person, "groups": people.groups_of(member.study)}
    return render(request, "studies/roles.html", context)


def _onward(member: Member, person: Member) -> HttpResponse:
    is_admin = person != member or person.is_admin
    return redirect("people", member.study.slug) if is_admin else redirect("home")


def _standing(person: Member) -> str:
    group = f" They are in the group “{person.group}”." if person.group else ""
    if person.user_id is None:
        return f"{person} is saved.{group}"
    if not person.roles:
        return f"{person} has left the study."
    said = f"{person} is now {listed(person.roles)}.{group}"
    if person.is_annotator and (person.is_on_team or not person.is_paid):
        said += " They are paid for rating." if person.is_paid else " They rate without pay."
    if person.is_annotator and person.looked_at:
        said += " They are not asked about terms whose scores they have been shown."
    return said


@study_view(ADMIN)
@require_POST
def revoke_invitation(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Make an invitation's link stop working."""
    _refuse_other_studies(member, pk)
    revoked = people.revoke_invitation(member, pk)
    report(request, revoked, f"The link for {revoked} no longer works.", GONE)
    return redirect("people", member.study.slug)


@study_view(ADMIN)
@require_POST
def renew_invitation(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Give an invited person a new link in place of their old one."""
    _refuse_other_studies(member, pk)
    secrets = people.renew_invitation(member, pk)
    report(request, secrets, f"The earlier link for {listed(secrets)} no longer works.", GONE)
    return _pass_on(request, member, secrets)


def _refuse_other_studies(member: Member, pk: int) -> None:
    """An invitation that is merely gone gets a message, since an older tab still offers it."""
    if Invitation.objects.filter(pk=pk).exclude(study=member.study).exists():
        raise Http404
