"""What an author is shown while checking phrases. It holds no vote, rating or verdict."""

from collections import defaultdict
from decimal import Decimal
from typing import Any

from django.db.models import Count

from annotation.models import Judgement, PhraseCheck, PhraseReport, Term
from annotation.queue.cards import pieces
from annotation.terms.phrases import editing
from annotation.terms.phrases.checking import NOT_KEPT, has_unaccepted_phrase, version_of
from corpus.queries import candidates_of, signs_of
from lexiwright.extraction.phrases.doubts import doubts_about
from lexiwright.extraction.phrases.signs import Signs
from lexiwright.wording import counted
from studies.models import Stage, Study
from studies.money import money

CONTEXTS_SHOWN = 2
UNACCEPTED = "It was made from a pattern, and no author has read it yet."
Card = dict[str, Any]


def checking_cards(study: Study, term_ids: list[int]) -> list[Card]:
    """Give a card for each of these terms that is still kept, in their order."""
    kept = study.terms.exclude(state__in=NOT_KEPT)
    terms = kept.select_related("phrase").in_bulk(term_ids)
    found = candidates_of(study).filter(term__in=[term.text for term in terms.values()])
    candidates = {candidate.term: candidate for candidate in found}
    accepted = PhraseCheck.objects.filter(phrase__term__in=term_ids).order_by("id")
    checks = {check.phrase_id: check for check in accepted}
    standing = Judgement.objects.filter(term__in=term_ids, stage=Stage.RATING).exclude(
        status=Judgement.Status.SUPERSEDED
    )
    ratings = dict(standing.values_list("term").annotate(Count("id")))
    unaccepted = set(
        kept.filter(has_unaccepted_phrase(), pk__in=terms).values_list("id", flat=True)
    )
    reports = defaultdict(list)
    open_reports = editing.open_reports(study).filter(phrase__term__in=term_ids).order_by("id")
    for report in open_reports.select_related("phrase"):
        reports[report.phrase.term_id].append(report)
    signs, rivals = signs_of(study), editing.words_in_use(study, terms.values())
    rate = Decimal(0) if study.is_rating_free else study.piece_rate

    cards = []
    for term in (terms[pk] for pk in term_ids if pk in terms):
        candidate = candidates.get(term.text)
        offers = editing.offers_for(term, candidate, signs)
        choices = [
            _choice(term, offer, signs, rivals)
            for offer in offers
            if not editing.rival_of(term, offer, rivals)
        ]
        if phrase := term.phrase:
            present = _choice(term, vars(phrase) | {"made": phrase.is_made}, signs, rivals)
            present["doubts"] += [UNACCEPTED] * (term.pk in unaccepted)
            present["doubts"] += map(_as_doubt, reports[term.pk])
            choices.insert(0, present | {"is_present": True})
        check = checks.get(term.phrase_id or 0)
        is_accepted = bool(check or (phrase and phrase.written_by_id))
        contexts = candidate.contexts[:CONTEXTS_SHOWN] if candidate else []
        cards.append(
            {
                "id": term.pk,
                "term": term.text,
                "is_concept": term.is_concept,
                "count": term.count,
                "version": version_of(term, check, reports[term.pk]),
                "is_checked": is_accepted and not reports[term.pk],
                "phrases": choices,
                "contexts": [pieces(**passage) for passage in contexts],
                "cost_of_change": _cost(study, term, ratings.get(term.pk, 0), rate),
            }
        )
    return cards


def _choice(
    term: Term, passage: editing.Passage, signs: Signs, rivals: editing.WordsInUse
) -> dict[str, Any]:
    place = (passage["text"], passage["start"], passage["end"])
    doubts = []
    if term.study.is_english:
        doubts = doubts_about(*place, is_concept=term.is_concept, signs=signs)
    if rival := editing.rival_of(term, passage, rivals):
        doubts.append(f"The term “{rival}” is shown as this very word, which is then rated twice.")
    return {
        "phrase": editing.as_typed(passage),
        "pieces": pieces(*place),
        "is_made": bool(passage.get("made")),
        "is_present": False,
        "doubts": doubts,
    }


def _as_doubt(report: PhraseReport) -> str:
    return "An annotator reported it" + (f": “{report.note}”" if report.note else ".")


def _cost(study: Study, term: Term, ratings: int, rate: Decimal) -> str:
    if not ratings:
        return ""
    anew = study.ratings_per_term if study.rating_budget is None else term.share or 0
    price = anew * rate
    paid = f", for {money(price, study.currency)}" if price else ""
    return (
        f"Changing the phrase discards its {counted(ratings, 'rating')}, and asks for up to "
        f"{anew} anew{paid}. That cannot be undone."
    )
