"""The pages on which a sentence round is begun, followed and ended."""

from dataclasses import asdict
from pathlib import Path

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from analysis.rounds import labels
from analysis.rounds.progress import RoundProgress
from analysis.shared.pages import render_file
from annotation.models import SentenceRound
from annotation.queue.progress import stalled_terms
from annotation.sentences import sampling
from annotation.sentences.rounds import set_round_open
from annotation.sentences.sampling import LIMITS
from corpus.queries import chunks_of
from lexiwright.ratings.ceiling import NO_CEILING
from studies.access import ADMIN, ANALYSTS, study_view
from studies.jobs.control import visible_jobs
from studies.models import Member, Stage
from studies.pages.changes import report
from studies.pages.helpers import paginate, refusals_on


class SentenceRoundForm(forms.Form):
    """An admin sees the cost of these choices before any sentence is drawn."""

    sentences = forms.IntegerField(**LIMITS["sentences"])
    ratings_each = forms.IntegerField(
        label="Ratings of each",
        help_text="With two or more, you also learn how well the raters agree.",
        **LIMITS["ratings_each"],
    )
    test_percent = forms.IntegerField(
        label="Kept for testing, in percent",
        help_text="These sentences are never used for fitting, so they give a fair test.",
        **LIMITS["test_percent"],
    )
    rate = forms.DecimalField(
        label="Pay per sentence",
        help_text="A sentence takes about twice as long as a word.",
        **LIMITS["rate"],
    )
    seed = forms.IntegerField(**LIMITS["seed"])
    instructions = forms.CharField(
        widget=forms.Textarea({"rows": 9}), required=False, **LIMITS["instructions"]
    )


def _round(member: Member, number: int) -> SentenceRound:
    return get_object_or_404(member.study.sentence_rounds, number=number)


@study_view(ANALYSTS)
def round_list(request: HttpRequest, member: Member) -> HttpResponse:
    """List the rounds, and let an admin cost and begin another."""
    study, is_posted = member.study, request.method == "POST"
    if is_posted and not member.is_admin:
        raise PermissionDenied
    rounds = list(study.sentence_rounds.annotate(size=Count("terms")).order_by("-number"))
    context = {
        "rounds": rounds,
        "is_one_open": any(each.is_open for each in rounds),
        "has_corpus": chunks_of(study).exists(),
        "job": visible_jobs(member).filter(kind=sampling.SamplingJob.name).first(),
    }
    if member.is_admin:
        usual = asdict(sampling.choices_for(study))
        context["form"] = form = SentenceRoundForm(
            request.POST if is_posted else usual | request.GET.dict()
        )
        if form.is_valid():
            choices = sampling.RoundChoices(**form.cleaned_data)
            with refusals_on(form):
                context["cost"] = sampling.cost_of(study, choices)
                if is_posted:
                    sampling.start_round(member, choices)
                    return redirect("sentence-rounds", study.slug)
    return render_file(request, Path(__file__).with_name("rounds.html"), context)


@study_view(ANALYSTS)
def round_page(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    """Show a round's progress, its ceiling and its sentences."""
    its_round = _round(member, number)
    progress = RoundProgress(member, its_round)
    context = {
        "round": its_round,
        "progress": progress,
        "has_sight": progress.has_sight,
        "no_ceiling": NO_CEILING,
        "stalled": stalled_terms(member.study, Stage.RATING).filter(round=its_round).count(),
        "page": paginate(request, progress.rows),
    }
    return render_file(request, Path(__file__).with_name("round.html"), context)


@study_view(ADMIN)
@require_POST
def end_round(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    """End a round, or bring the labelled texts of one that has ended up to date."""
    its_round = _round(member, number)
    messages.info(request, labels.end_round(member, its_round))
    return redirect(its_round)


@study_view(ADMIN)
@require_POST
def reopen_round(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    """Ask for the ratings that a round still lacks."""
    its_round = _round(member, number)
    report(request, set_round_open(member, its_round, True), f"{its_round} is open again.")
    return redirect(its_round)


@study_view(ANALYSTS)
def sentence_file(request: HttpRequest, member: Member, number: int, suffix: str) -> HttpResponse:
    """Send a round's sentences."""
    with_labels = request.GET.get("labels") == "true"
    return labels.sentence_file(member, _round(member, number), suffix, with_labels=with_labels)
