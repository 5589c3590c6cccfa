"""The list of terms, a term's own page, and applying the frequency cut."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation import phrases, progress, terms
from annotation.cards import rating_counts
from annotation.models import Judgement, Term
from corpus.forms import CutForm
from corpus.methods.words import normalise
from corpus.queries import candidates_of
from studies.access import ADMIN, EDITORS, study_view
from studies.errors import Refused
from studies.models import Member, Stage
from studies.pages import bind, chosen, paginate, refusals_on, search_text

ORDERS = {
    "count": ("-count", "text"),
    "term": ("text",),
    "score": ("twentieths", "text"),
    "dispute": ("dispute_rank", "text"),
}


class PhraseForm(forms.Form):
    phrase = forms.CharField(
        label="Phrase",
        max_length=1000,
        help_text="Short and typical, with no negation, and not about something bad such as "
        "unemployment. [Square brackets] mark the term.",
    )
    rate_again = forms.BooleanField(
        required=False, label="Set its ratings aside and pay to have it rated again"
    )


@study_view(EDITORS)
def term_list(request: HttpRequest, member: Member) -> HttpResponse:
    study = member.study
    found = study.terms.select_related("phrase")
    if query := search_text(request):
        found = found.filter(text__contains=normalise(query))
    state = chosen(request, "state", {"": "All"} | dict(Term.State.choices))
    if state:
        found = found.filter(state=state)
    if request.GET.get("stalled") in Stage.values:
        found = found.filter(pk__in=progress.stalled_terms(study, Stage(request.GET["stalled"])))
    order = chosen(request, "order", ORDERS)
    if state == Term.State.REVIEW and "order" not in request.GET:
        order = "dispute"
    if order == "score":
        found = found.exclude(twentieths=None)
    counts = progress.count_terms(study)
    context = {
        "page": paginate(request, found.order_by(*ORDERS[order])),
        "state": state,
        "total": counts.total,
        "states": [(value, label, counts.states[value]) for value, label in Term.State.choices],
    }
    return render(request, "annotation/terms.html", context)


@study_view(EDITORS)
def term_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    study = member.study
    term = get_object_or_404(study.terms.select_related("phrase"), pk=pk)
    typed = phrases.as_typed(vars(term.phrase)) if term.phrase else ""
    form = bind(PhraseForm, request, initial={"phrase": typed})
    if form.is_valid():
        with refusals_on(form):
            needed_one = term.state == Term.State.NEEDS_PHRASE
            typed, rate_again = form.cleaned_data["phrase"], form.cleaned_data["rate_again"]
            phrases.set_phrase(member, term, typed, rate_again=rate_again)
            messages.success(request, f"The phrase for “{term}” is saved.")
            waiting = study.terms.filter(state=Term.State.NEEDS_PHRASE).order_by("-count", "text")
            return redirect((needed_one and waiting.first()) or term)
    if not phrases.has_ratings(term):
        del form.fields["rate_again"]

    candidate = candidates_of(study).filter(term=term.text).first()
    examples = candidate.examples if candidate else []
    counted = term.judgements.filter(status=Judgement.Status.COUNTED).select_related("member__user")
    # While a stage is undecided, someone still owes a judgement and must not see the others'.
    decided = counted.exclude(stage=term.state).order_by("id")
    context = {
        "term": term,
        "form": form,
        "candidate": candidate,
        "others": [(e, phrases.as_typed(e)) for e in examples if phrases.as_typed(e) != typed],
        "votes": decided.filter(stage=Stage.SCREENING),
        "verdicts": decided.filter(stage=Stage.REVIEW) if term.score is not None else [],
        "given": counted.filter(stage=term.state).count(),
        "ratings": rating_counts([term.pk])[term.pk] if term.score is not None else None,
        "versions": term.phrases.select_related("written_by__user").order_by("-id"),
    }
    return render(request, "annotation/term.html", context)


@study_view(ADMIN)
@require_POST
def apply_cut(request: HttpRequest, member: Member) -> HttpResponse:
    form = CutForm(request.POST)
    if not form.is_valid():
        raise Refused("The cut must be a whole number of at least 1.")
    added, left = terms.apply_cut(member, form.cleaned_data["min_count"])
    also = f", and {left:,} below the cut left it" if left else ""
    messages.success(request, f"{added:,} terms joined the study{also}.")
    return redirect(member.study)
