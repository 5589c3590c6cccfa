"""Authors check the kept terms' phrases: they accept one, put another in its place, or undo that.

Rating does not wait for the check, or a team that overlooked it would stall. A made phrase is
offered on the screening card too, where a yes vote accepts it.
"""

from datetime import timedelta
from typing import NamedTuple, cast

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, When
from django.utils import timezone

from annotation.models import YES, Judgement, Phrase, PhraseCheck, PhraseHold, PhraseReport, Term
from annotation.queue.outcomes import BATCH
from annotation.terms.phrases import editing
from annotation.terms.rerating import start_over
from annotation.terms.term_forms import TURNED_DOWN
from corpus.queries import signs_of
from lexiwright.extraction.phrases.doubts import doubts_about
from studies import audit
from studies.database.bulk import batches, update_rows
from studies.database.locks import locked
from studies.errors import Refused
from studies.models import Member, Stage, Study

State = Term.State
# A term that waits for a later round may never be shown, so nobody spends time on its phrase.
NOT_KEPT = (State.SCREENING, State.WAITING, *TURNED_DOWN)
HOLD = timedelta(minutes=10)
# About half a second's work.
MOST_COUNTED_AT_ONCE = 1000
WEIGHTIEST = (F("weight").desc(nulls_last=True), F("count").desc(nulls_last=True), "text")


class Outdated(Refused):
    """The term is no longer as its card showed it, so the author should look again."""


class CheckProgress(NamedTuple):
    """This counts the kept terms. `doubtful` are among the `waiting`, and `missing` among those."""

    checked: int
    waiting: int
    doubtful: int
    missing: int


def kept_terms(study: Study) -> QuerySet[Term]:
    """Give the words that have passed or skipped screening, and have not been turned down since."""
    return study.terms.words().exclude(state__in=NOT_KEPT)


def _is_reported(study: Study) -> Q:
    return Q(pk__in=editing.open_reports(study).values("phrase__term"))


def _is_waiting(study: Study) -> Q:
    """An author's own phrase needs no check, and a report calls any phrase back."""
    is_accepted = Exists(PhraseCheck.objects.filter(phrase=OuterRef("phrase")))
    return Q(~is_accepted, phrase__written_by=None) | _is_reported(study)


def has_unaccepted_phrase() -> Q:
    """Select the terms with a made phrase that no author has chosen, accepted or voted for."""
    votes = Judgement.objects.filter(
        term=OuterRef("pk"),
        phrase=OuterRef("phrase"),
        stage=Stage.SCREENING,
        status=Judgement.Status.COUNTED,
        value=YES,
    )
    checks = PhraseCheck.objects.filter(phrase=OuterRef("phrase"))
    return Q(phrase__is_made=True, phrase__written_by=None) & ~Exists(checks) & ~Exists(votes)


def _has_doubts() -> Q:
    return Q(phrase__doubts__gt=0) | has_unaccepted_phrase()


def _is_doubtful(study: Study) -> Q:
    return Q(phrase=None) | _has_doubts() | _is_reported(study)


def check_progress(study: Study) -> CheckProgress:
    """Count the phrases that have been checked, and those that wait."""
    counts = (
        kept_terms(study)
        .filter(_is_waiting(study))
        .aggregate(
            waiting=Count("id"),
            doubtful=Count("id", filter=_is_doubtful(study)),
            missing=Count("id", filter=Q(phrase=None)),
        )
    )
    return CheckProgress(checked=kept_terms(study).count() - counts["waiting"], **counts)


def unchecked_in_rating(study: Study, *, only_doubtful: bool) -> int:
    """Count the terms that annotators are to see in a phrase that no author has accepted."""
    terms = study.terms.words().filter(_is_waiting(study), state=State.RATING)
    return (terms.filter(_has_doubts()) if only_doubtful else terms).count()


def _count_doubts(study: Study) -> None:
    """Phrases from before the check existed have no count. Each call counts the weightiest."""
    if not study.is_english:
        return
    uncounted = kept_terms(study).filter(phrase__isnull=False, phrase__doubts=None)
    first = uncounted.filter(phrase__written_by=None).order_by(*WEIGHTIEST)[:MOST_COUNTED_AT_ONCE]
    if not (term_ids := list(first.values_list("id", flat=True))):
        return
    signs = signs_of(study)
    for batch in batches(term_ids, BATCH):
        terms = list(Term.objects.filter(pk__in=batch).select_related("phrase"))
        rivals, counts = editing.words_in_use(study, terms), []
        for term in terms:
            if phrase := term.phrase:
                place = (phrase.text, phrase.start, phrase.end)
                doubts = doubts_about(*place, is_concept=term.is_concept, signs=signs)
                is_paid_twice = bool(editing.rival_of(term, vars(phrase), rivals))
                counts.append((len(doubts) + is_paid_twice, phrase.pk))
        with locked(study):
            update_rows(Phrase, ["doubts"], counts)


def next_to_check(member: Member, most: int, without: list[int]) -> list[int]:
    """Give the ids of the next terms, doubtful ones first, and keep them from others for a while.

    What another author holds comes last rather than never, so a forgotten tab stalls nothing.
    """
    study, now = member.study, timezone.now()
    _count_doubts(study)
    holds = PhraseHold.objects.filter(member__study=study)
    is_held = Q(pk__in=holds.filter(until__gt=now).exclude(member=member).values("term"))
    urgency = Case(
        When(Q(phrase=None) | _is_reported(study), then=0),
        When(_has_doubts() & Q(twentieths=None), then=1),
        When(_has_doubts(), then=2),
        When(twentieths=None, then=3),
        default=4,
    )
    waiting = kept_terms(study).filter(_is_waiting(study)).exclude(pk__in=without)
    ordered = waiting.order_by(urgency, *WEIGHTIEST)
    with locked(study):
        holds.filter(until__lte=now).delete()
        term_ids = list(ordered.exclude(is_held).values_list("id", flat=True)[:most])
        holds.filter(term__in=term_ids).delete()
        PhraseHold.objects.bulk_create(
            PhraseHold(term_id=pk, member=member, until=now + HOLD) for pk in term_ids
        )
    return term_ids or list(ordered.values_list("id", flat=True)[:most])


def last_check(term: Term) -> PhraseCheck | None:
    """Give the latest acceptance of the term's present phrase."""
    return PhraseCheck.objects.filter(phrase=term.phrase_id or 0).order_by("id").last()


def version_of(term: Term, check: PhraseCheck | None, reports: list[PhraseReport]) -> str:
    """Name what a card shows: which phrase, its acceptance, and its latest open report."""
    reported = max((report.pk for report in reports), default=0)
    return f"{term.phrase_id or 0}.{check.pk if check else 0}.{reported}"


def accept_phrase(
    actor: Member, term: Term, version: str, typed: str, *, rate_again: bool = False
) -> PhraseCheck | None:
    """Accept this phrase for a term, whether it has it already or not, and give the check.

    `version` is the card's. If the phrase has been accepted meanwhile, that check stands, which
    makes a repeated request harmless. It is None where an author wrote it on the term's page.
    """
    with locked(actor.study) as study:
        term.refresh_from_db()
        if term.state in NOT_KEPT or not term.is_word:
            raise Outdated(f"The phrase of “{term}” no longer needs a check.")
        previous, check = term.phrase, last_check(term)
        is_same = editing.is_present(term, typed)
        reports = list(editing.open_reports(study).filter(phrase__term=term))
        if version != version_of(term, check, reports):
            if is_same and previous and (check or previous.written_by_id) and not reports:
                return check
            raise Outdated(
                f"Someone has just worked on or reported the phrase of “{term}”. Look again."
            )
        if not is_same and not rate_again and editing.has_ratings(term):
            raise Outdated(f"“{term}” has ratings. Confirm that it should be rated again.")
        change = editing.set_phrase(actor, term, typed, rate_again=rate_again and not is_same)
        if reports and not change.is_reworded:
            editing.dismiss_reports(actor, term)
        return PhraseCheck.objects.create(
            phrase=cast("Phrase", term.phrase),
            member=actor,
            previous=previous,
            set_ratings_aside=change.is_rated_again,
            closed_reports=[report.pk for report in reports],
        )


def undo_check(actor: Member, term: Term) -> None:
    """Take back the actor's acceptance of a term's phrase, and restore the one that it replaced."""
    with locked(actor.study) as study:
        term.refresh_from_db()
        check = last_check(term)
        if check is None or check.member_id != actor.pk:
            raise Refused(
                f"The latest change to the phrase of “{term}” is not yours, so you cannot undo it."
            )
        if check.previous_id != check.phrase_id:
            if check.set_ratings_aside:
                raise Refused(f"The ratings of “{term}” were set aside, which cannot be undone.")
            if editing.has_ratings(term):
                raise Refused(f"“{term}” has been rated in its new phrase, which therefore stays.")
            study.terms.filter(pk=term.pk).update(phrase=check.previous_id)
            start_over(study, [term.pk])
            audit.record(actor, "Undid a change of phrase", term=term.text)
        PhraseReport.objects.filter(pk__in=check.closed_reports).update(is_dismissed=False)
        check.delete()
        term.refresh_from_db()
