"""The list of terms, a term's own page, and applying the frequency cut."""

from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation.models import Judgement, Term
from annotation.queue import progress
from annotation.queue.cards import rating_counts
from annotation.raters.sight import RATED, TELLING_STATES, is_blind, look, veil
from annotation.terms import jobs, striking, term_forms
from annotation.terms.filters import TermFilters
from annotation.terms.judgements import decided_judgements
from annotation.terms.phrases import editing
from annotation.views.forms import PhraseForm, StrikeForm
from corpus.forms import CutForm
from corpus.queries import candidates_of, current_extraction, signs_of
from lexiwright.extraction.phrases.doubts import with_marks
from lexiwright.extraction.phrases.signs import Signs
from lexiwright.wording import counted
from studies.access import ADMIN, EDITORS, study_view
from studies.errors import Refused
from studies.models import Member, Stage
from studies.pages.changes import report
from studies.pages.helpers import bind, paginate, refusals_on, report_outcome


@study_view(EDITORS)
def term_list(request: HttpRequest, member: Member) -> HttpResponse:
    """List the terms, with the most frequent first or, in review, the most disputed."""
    study = member.study
    is_review = request.GET.get("state") == Term.State.REVIEW
    filters = TermFilters.of_page(request, order="dispute" if is_review else "count")
    every_kind = progress.count_terms(study)
    counts = every_kind.of(filters.validated_data.get("kind", Term.Kind.WORD))
    page = paginate(request, filters.narrow(study.terms.select_related("phrase")))
    states = [s for s in Term.State if s != Term.State.WAITING or study.rating_budget]
    if not (has_sight := look(member)):
        page.object_list = [veil(term) for term in page]
        states = [state for state in states if state not in TELLING_STATES]
    context = {
        "has_sight": has_sight,
        "page": page,
        "has_weights": any(term.weight is not None for term in page),
        "asked": filters.validated_data,
        "total": counts.total,
        "kinds": [(kind, total) for kind in Term.Kind if (total := every_kind.of(kind).total)],
        "reported": editing.reported_terms(member).count(),
        "states": [(state.value, state.label, counts.states[state]) for state in states],
    }
    return render(request, "annotation/terms.html", context)


@study_view(EDITORS)
def term_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Show a term with its decided judgements, and save a new phrase for it."""
    study = member.study
    term = get_object_or_404(study.terms.select_related("phrase"), pk=pk)
    form = bind(PhraseForm, request, initial={"phrase": _typed(term)})
    if form.is_valid():
        with refusals_on(form):
            needed_one = term.state == Term.State.NEEDS_PHRASE
            typed, rate_again = form.cleaned_data["phrase"], form.cleaned_data["rate_again"]
            change = editing.set_phrase(member, term, typed, rate_again=rate_again)
            report(
                request,
                any(change),
                _what_changed(member, term, change),
                "That is its phrase already.",
            )
            waiting = study.terms.filter(state=Term.State.NEEDS_PHRASE).order_by("-count", "text")
            return redirect((needed_one and waiting.first()) or term)
    return _render_term(request, member, term, form, _strike_form(term))


def _typed(term: Term) -> str:
    return editing.as_typed(vars(term.phrase)) if term.phrase else ""


def _strike_form(term: Term, data: QueryDict | None = None) -> StrikeForm:
    # The phrase's form is on the same page, and has a field of the same name.
    return StrikeForm(data, initial={"reason": term.struck_because}, auto_id="strike_%s")


def _render_term(
    request: HttpRequest, member: Member, term: Term, form: PhraseForm, strike_form: StrikeForm
) -> HttpResponse:
    study, has_sight = term.study, look(member)
    term = term if has_sight else veil(term)
    if not editing.has_ratings(term):
        del form.fields["rate_again"]
    form.fields["phrase"].help_text = _phrase_advice(term)
    candidate = candidates_of(study).filter(term=term.text).first()
    signs = signs_of(study)
    offers = editing.offers_for(term, candidate, signs)
    has_forms = term.is_word and term.state not in (*term_forms.TURNED_DOWN, RATED)
    earlier = term.phrases.exclude(pk=term.phrase_id or 0)
    context = {
        "term": term,
        "has_sight": has_sight,
        "form": form,
        "strike_form": strike_form,
        "candidate": candidate,
        "reports": editing.open_reports(study).filter(phrase__term=term).order_by("id"),
        "others": [(_marked(term, offer, signs), editing.as_typed(offer)) for offer in offers],
        "doubts": term.phrase and _marked(term, vars(term.phrase), signs).get("doubts"),
        "forms": term_forms.forms_of(term) if has_forms else None,
        "votes": decided_judgements(term, Stage.SCREENING),
        "verdicts": decided_judgements(term, Stage.REVIEW),
        "given": term.judgements.filter(stage=term.state, status=Judgement.Status.COUNTED).count(),
        "ratings": rating_counts([term.pk])[term.pk] if term.score is not None else None,
        "versions": earlier.select_related("written_by__user").order_by("-id"),
    }
    return render(request, "annotation/term.html", context)


def _marked(term: Term, passage: editing.Passage, signs: Signs) -> editing.Passage:
    """Doubts are about the words around a term, and a statement has none."""
    can_doubt = term.is_word and term.study.is_english
    return with_marks(passage, term.is_concept, signs) if can_doubt else passage


def _phrase_advice(term: Term) -> str:
    dimension = term.study.dimension
    if term.kind == Term.Kind.PAIR:
        return "People rate all of it. State just this change, with no negation or condition."
    avoided = "not about something bad such as unemployment"
    if not dimension.is_sentiment:
        avoided = f"no other word that {dimension.carries}"
    return f"Short and typical, with no negation, and {avoided}. [Square brackets] mark the term."


def _what_changed(member: Member, term: Term, change: editing.PhraseChange) -> str:
    saved = f"The phrase for “{term}” is saved. " if change.is_reworded else ""
    set_aside = f"The ratings of “{term}” are set aside. {_standing(member, term)}"
    return (saved + set_aside * change.is_rated_again).strip()


def _standing(member: Member, term: Term) -> str:
    shown = veil(copy(term)) if is_blind(member) else term
    return f"It now stands as “{shown.get_state_display()}”."


@study_view(ADMIN)
@require_POST
def apply_cut(request: HttpRequest, member: Member) -> HttpResponse:
    """Apply the cut that the candidates' page described, or show what a newly typed one does."""
    described, typed = request.POST.get("min_count"), request.POST.get("typed")
    if typed and typed != described:
        if described:
            messages.warning(request, "You typed another cut. See what it does, and then apply it.")
        return redirect(
            reverse("candidates", args=[member.study.slug], query={"min_count": typed[:20]})
        )
    form = CutForm(request.POST)
    if not form.is_valid():
        raise Refused("The cut must be a whole number of at least 1.")
    outcome = jobs.begin_cut(member, **form.cleaned_data)
    return report_outcome(request, outcome, member.study)


@study_view(EDITORS)
@require_POST
def dismiss_reports(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Keep a reported phrase, and go back to its term."""
    term = get_object_or_404(member.study.terms, pk=pk)
    closed = editing.dismiss_reports(member, term)
    report(request, closed, f"Closed {counted(closed, 'report')}.", "No report was open.")
    return redirect(term)


@study_view(EDITORS)
@require_POST
def strike(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """Strike a term out, correct the reason or bring it back, as the pressed button says."""
    term = get_object_or_404(member.study.terms, pk=pk)
    form = _strike_form(term, request.POST)
    if "back" in request.POST:
        changed = striking.bring_back(member, term)
        report(
            request,
            changed,
            f"“{term}” is back. {_standing(member, term)}",
            "It is not struck out.",
        )
    elif form.is_valid():
        changed = striking.strike(member, term, form.cleaned_data["reason"])
        said = f"“{term}” is struck out, with the reason “{term.struck_because}”."
        report(request, changed, said, said)
    else:
        return _render_term(
            request, member, term, PhraseForm(initial={"phrase": _typed(term)}), form
        )
    return redirect(term)


@study_view(ADMIN)
@require_POST
def screen_words(request: HttpRequest, member: Member) -> HttpResponse:
    """Send to screening the chosen words, of those that extraction set aside."""
    extraction = current_extraction(member.study)
    offered = {word for word, _ in extraction.set_aside} if extraction else set()
    outcome = jobs.begin_screening(member, sorted(offered & set(request.POST.getlist("word"))))
    return report_outcome(request, outcome, "candidates", member.study.slug)
