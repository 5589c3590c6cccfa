"""Consent and checks: the admin's pages for them, and the consent page of invited annotators."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation import consent
from annotation.crowd import visits
from annotation.models import Check, ConsentGiven
from annotation.quality import checks
from annotation.quality.annotators import is_shut_out
from annotation.quality.assessment import check_results
from annotation.raters.sight import is_blind
from annotation.terms.phrases.editing import as_typed
from annotation.views.forms import CheckForm, ConsentForm
from lexiwright.wording import counted
from studies.access import ADMIN, study_view
from studies.models import Member, Role, Stage
from studies.pages.changes import report
from studies.pages.helpers import bind, refusals_on

PURPOSES = {
    Check.Kind.PRACTICE: "New annotators rate these first, in order. Each answer gets feedback.",
    Check.Kind.QUALIFICATION: "This test follows the practice. A person has two attempts.",
    Check.Kind.GOLD: "These are terms whose right answer you know, hidden among the others. You "
    "can exclude the ratings of someone who misses many. They are still paid.",
    Check.Kind.ATTENTION: "These are hidden among the terms, to see whether people are reading. "
    "Each should be a plain instruction to choose a certain rating.",
}


def posted_version(request: HttpRequest) -> int:
    """Read which version of the consent form was shown, or 0 if that is unreadable."""
    version = request.POST.get("version", "")
    return int(version) if version.isdecimal() and len(version) < 10 else 0


@study_view(ADMIN)
def onboarding(request: HttpRequest, member: Member) -> HttpResponse:
    """Show the consent form and the checks, and publish a changed form."""
    study = member.study
    current = consent.current_consent(study)
    form = bind(
        ConsentForm,
        request,
        initial={"text": current.text if current else consent.suggested_text(study.dimension)},
    )
    if form.is_valid():
        published = consent.publish_consent(member, form.cleaned_data["text"])
        in_force = f"{published} of the consent form is in force."
        report(request, published != current, in_force, in_force)
        return redirect("onboarding", study.slug)
    items, results = (
        list(study.checks.filter(is_retired=False).order_by("id")),
        # A check may use a real term, and then tells how people rate it.
        {} if is_blind(member) else check_results(study),
    )
    context = {
        "form": form,
        "current": current,
        "agreed": ConsentGiven.objects.filter(consent=current.pk).count() if current else 0,
        "earlier": study.consents.filter(version__lt=study.consent_version).order_by("-version"),
        "groups": [
            (kind, purpose, [(item, results.get(item.pk)) for item in items if item.kind == kind])
            for kind, purpose in PURPOSES.items()
        ],
        "has_starters": any(item.is_starter for item in items),
    }
    return render(request, "annotation/onboarding.html", context)


@study_view(ADMIN)
def edit_check(request: HttpRequest, member: Member, pk: int | None = None) -> HttpResponse:
    """Add a check, or replace or retire the one with this key."""
    study = member.study
    check = get_object_or_404(study.checks, pk=pk).latest_version() if pk else None
    if check and (check.is_retired or "remove" in request.POST):
        is_removed = checks.retire_check(member, check)
        report(request, is_removed, f"“{check}” is removed.", "The item had been removed already.")
        return redirect("onboarding", study.slug)
    initial = {"kind": request.GET.get("kind")}
    if check:
        initial = {name: getattr(check, name) for name in ("kind", "low", "high", "feedback")}
        initial["phrase"] = as_typed(vars(check))
    form = bind(CheckForm, request, dimension=study.dimension, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            saved = None
            # Replacing an item sets its answers aside, so an unchanged one is left alone.
            if check is None or form.changes():
                saved = checks.save_check(member, **form.cleaned_data, replacing=check)
            report(request, saved, f"“{saved}” is saved.")
            return redirect("onboarding", study.slug)
    return render(request, "annotation/check.html", {"form": form, "check": check})


@study_view(ADMIN)
@require_POST
def add_starters(request: HttpRequest, member: Member) -> HttpResponse:
    """Add the starter checks, and say how many were new."""
    added = checks.add_starter_checks(member)
    report(request, added, f"Added {counted(added, 'item')}.", "You have every starter item.")
    return redirect("onboarding", member.study.slug)


@study_view((Role.ANNOTATOR,))
def consent_page(request: HttpRequest, member: Member) -> HttpResponse:
    """Show an annotator the consent form, and record whether they agree."""
    if "decline" in request.POST:
        visits.decline_consent(member)
        return redirect("visit-end", member.study.slug)
    if request.method == "POST":
        consent.give_consent(member, posted_version(request))
    elif current := consent.current_consent(member.study):
        visit = visits.open_visit(member.pk)
        context = {
            "consent": current,
            "has_agreed": not consent.needs_consent(member),
            "visit": visit,
            # An open visit still needs an answer, which leads to its code.
            "has_ended": not visit and is_shut_out(member),
        }
        return render(request, "annotation/consent.html", context)
    return redirect("work", member.study.slug, Stage.RATING)
