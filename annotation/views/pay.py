"""What the study costs and owes, payout batches, and an annotator's own statement."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.crowd.addresses import private_link
from annotation.downloads import payout_file, statement_file
from annotation.models import Payout, Visit
from annotation.models.crowd import Platform
from annotation.pay import budget, ledger, payout_files, payouts, reconciling
from annotation.pay.access import admit_payee
from annotation.planning.estimate import estimate
from annotation.quality.annotators import is_shut_out
from annotation.views.forms import BonusListForm, PlatformPaymentForm, ReconcileForm
from studies.access import ADMIN, study_view
from studies.errors import Refused
from studies.files import all_on_disk
from studies.models import Member
from studies.money import money
from studies.pages.changes import report
from studies.pages.helpers import bind, paginate, refusals_on


@study_view(ADMIN)
def pay_page(request: HttpRequest, member: Member) -> HttpResponse:
    """Show what the study has spent, owes and will yet cost, and take in Prolific's exports."""
    study = member.study
    form = bind(ReconcileForm, request)
    if form.is_valid():
        with refusals_on(form), all_on_disk(form.cleaned_data["file"]) as files:
            found = reconciling.reconcile(member, files)
            report(request, found.changed, found.summary, found.summary)
            return redirect("pay", study.slug)
    rest = estimate(study)
    accounts = rest.assumed.accounts
    held = {account.desk.pk for account in payouts.held_back(accounts)}
    # Those who need the admin come first.
    accounts.sort(
        key=lambda each: (each.desk.pk not in held, -each.overpaid, -each.owed, -each.undecided)
    )
    changes = study.audit_entries.filter(details__changes__has_key="piece_rate").order_by("-id")
    context = {
        "committed": budget.commitments(study),
        "owed": payouts.total_owed(accounts),
        "undecided": payouts.total_undecided(accounts),
        "held": held,
        "hourly": payouts.usual_hourly(accounts),
        "estimate": rest,
        "unpaid": len(ledger.unpaid_tasks(study)),
        "page": paginate(request, [account for account in accounts if account.income]),
        "batches": study.payouts.annotate(
            people=Count("lines", filter=Q(lines__amount__gt=0)), total=Sum("lines__amount")
        ).order_by("-number"),
        "rate_changes": [
            (each.created_at, each.details["changes"]["piece_rate"]) for each in changes
        ],
        "has_links": study.crowd_links.exists(),
        "uses_prolific": study.crowd_links.filter(platform=Platform.PROLIFIC).exists(),
        "form": form,
    }
    return render(request, "annotation/pay.html", context)


@study_view(ADMIN)
@require_POST
def make_payout(request: HttpRequest, member: Member) -> HttpResponse:
    """Gather what is owed into a new batch, and go to its files."""
    payout = payouts.make_payout(member)
    messages.success(request, payout_files.describe(payout))
    return redirect("payout", member.study.slug, payout.number)


@study_view(ADMIN)
def payout_page(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    """Show a batch's files."""
    return _render_payout(request, get_object_or_404(member.study.payouts, number=number))


def _render_payout(
    request: HttpRequest, payout: Payout, refused: BonusListForm | None = None
) -> HttpResponse:
    files = []
    for file in payout_files.files_of(payout):
        typed = request.GET.dict() if request.GET.get("file") == file.name else {}
        form = BonusListForm(initial=typed | {"file": file.name}, auto_id=f"{file.name}-%s")
        files.append((file, form))
    context = {"payout": payout, "files": files, "refused": refused}
    return render(request, "annotation/payout.html", context, status=400 if refused else 200)


@study_view(ADMIN)
def download_payout(request: HttpRequest, member: Member, number: int, layout: str) -> HttpResponse:
    """Download one of a batch's files. One for Prolific needs its currency confirmed."""
    payout = get_object_or_404(member.study.payouts, number=number)
    if layout == "plain":
        return payout_file(payout, layout)
    form = BonusListForm(request.GET)
    if form.is_valid():
        with refusals_on(form):
            return payout_file(payout, layout, **form.cleaned_data)
    return _render_payout(request, payout, form)


@study_view(ADMIN)
@require_POST
def record_payment(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Record what the platform paid for one visit."""
    visit = get_object_or_404(Visit, link__study=member.study, pk=pk)
    form = PlatformPaymentForm(request.POST)
    if not form.is_valid():
        raise Refused("Give what the platform paid as a number, such as 1.50.")
    paid = form.cleaned_data["paid"]
    is_news = reconciling.record_payment(member, visit, paid)
    recorded = f"It is on record that the platform paid {money(paid, member.study.currency)}."
    report(request, is_news, recorded, recorded)
    return redirect("annotator", member.study.slug, visit.member.pseudonym)


def statement_context(person: Member) -> dict[str, Any]:
    """Give what a pay statement shows, to its person and to an admin alike."""
    return {
        "account": payouts.account_of(person),
        "lines": ledger.statement(person),
        "payout_lines": person.payout_lines.select_related("payout").order_by("id"),
    }


def my_statement(request: HttpRequest, slug: str) -> HttpResponse:
    """Show a present or former annotator their own pay."""
    member = admit_payee(request, slug)
    context = statement_context(member) | {
        "private_link": private_link(request, member),
        "may_rate": member.is_annotator and not is_shut_out(member),
        "last_visit": member.visits.order_by("id").last(),
    }
    return render(request, "annotation/my_statement.html", context)


def my_statement_file(request: HttpRequest, slug: str) -> HttpResponse:
    """Download a present or former annotator's own statement."""
    return statement_file(admit_payee(request, slug))
