"""Bringing terms and their slots into line with the judgements that count now.

Whatever changes a judgement, a task or the protocol calls `settle` afterwards, inside the study's
lock. Nothing else decides a term's state or how many slots it has.
"""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import lru_cache, partial
from itertools import chain, count
from typing import NamedTuple

from django.db import connection
from django.db.models import BooleanField, Count, DateTimeField, ExpressionWrapper, F, Q
from django.db.models.lookups import In
from django.utils import timezone

from annotation.models import NO, Desk, Judgement, Slot, Task, Term
from annotation.queue import leases
from annotation.queue.dealing import Dealer
from annotation.queue.ranks import slot_rank
from annotation.queue.rules import Outcome, derive
from annotation.queue.shares import is_sharing_due, may_move_shares, share_budget
from annotation.raters.places import Pools
from lexiwright.dimensions import Dimension
from studies.database import rows
from studies.database.bulk import batches, insert_rows, update_rows
from studies.database.composed import Blank, Composed
from studies.models import Stage, Study

# Few enough terms that a rating which waits for the lock is hardly held up.
BATCH = 250
COUNTED, SURPLUS = Judgement.Status.COUNTED, Judgement.Status.SURPLUS
SLOT_FIELDS = ("term", "stage", "position", "member", "is_taken", "rank")
OUTCOME_FIELDS = [field.name for field in fields(Outcome)]
DECIDING = (
    "kind",
    "round_id",
    "skips_screening",
    "phrase_id",
    "struck_because",
    "was_flagged",
    "share",
    *OUTCOME_FIELDS,
)
COUNTED_VALUES = f"""
    SELECT stage, value, term.{", term.".join(DECIDING)}
    FROM annotation_judgement JOIN annotation_term term ON term.id = term_id
    WHERE term_id = %s AND status = 'counted'
"""


class JudgementRow(NamedTuple):
    """This is as much of a judgement as settling needs."""

    id: int
    member: int
    value: int


class SlotRow(NamedTuple):
    """This is as much of a slot as settling needs."""

    id: int
    member: int | None
    position: int
    is_taken: bool


@dataclass
class StageWork:
    """This gathers one term's judgements, tasks and slots in one stage."""

    counted: list[JudgementRow] = field(default_factory=list)
    surplus: list[JudgementRow] = field(default_factory=list)
    holders: dict[int, int] = field(default_factory=dict)
    """Each holder's task."""
    is_abandoned: bool = False
    """A holder's lease has run out."""
    finished: set[int] = field(default_factory=set)
    """Members who have answered or skipped it, and will not be asked again."""
    slots: list[SlotRow] = field(default_factory=list)


def settle(study: Study, term_ids: Iterable[int], *, deal: bool = True) -> None:
    """Derive these terms' outcomes, and fit their slots to them.

    With `deal` off, the slots that open are left to whoever comes first.
    """
    dealer, moves_shares = Dealer(study) if deal else None, False
    for batch in term_batches(term_ids):
        work = _load(batch)
        if any(stage.is_abandoned for stages in work.values() for stage in stages.values()):
            settle(study, leases.lapse(leases.abandoned_desks(study)), deal=False)
            work = _load(batch)
        terms = Term.objects.select_related("round").in_bulk(batch)
        changes = PendingWrites(study, dealer)
        # A cut may have taken back a term that was waiting in the backlog.
        for term_id in filter(terms.__contains__, batch):
            changes.settle_term(terms[term_id], work[term_id])
        changes.save()
        moves_shares |= changes.moves_shares
    if moves_shares and is_sharing_due(study):
        settle(study, share_budget(study))


def term_batches(term_ids: Iterable[int]) -> list[list[int]]:
    """Cut the terms into batches of neighbours, whose rows share pages."""
    return batches(sorted(set(term_ids)), BATCH)


def settle_after_answer(study: Study, term_id: int) -> None:
    """Settle a term only if its newest answer has changed its outcome.

    Most answers fill a slot and change nothing else, which one quick read can tell.
    """
    found, counted = rows.execute(COUNTED_VALUES, [term_id]), defaultdict(list)
    for stage, value, *_ in found:
        counted[stage].append(value)
    term = Term(**dict(zip(DECIDING, found[0][2:], strict=True)))
    # This read does not say whose the ratings are, and so cannot tell a dispute within a group.
    may_dispute = study.group_places and term.twentieths is not None
    if may_dispute or derive(study, term, counted) != Outcome.of(term):
        settle(study, [term_id])


def set_aside(term_ids: Collection[int], stages: Collection[str]) -> None:
    """End the cards and the judgements of these stages, because what they showed has changed.

    Their people can be asked again, and an answer still on its way will not count. A flag that is
    set aside leaves its term in need of a review. The caller settles.
    """
    judgements = Judgement.objects.filter(term__in=term_ids, stage__in=stages)
    standing = judgements.exclude(status=Judgement.Status.SUPERSEDED)
    flagged = standing.filter(stage=Stage.REVIEW, value=NO).values("term")
    Term.objects.filter(pk__in=flagged).update(was_flagged=True)
    standing.update(status=Judgement.Status.SUPERSEDED)

    tasks = Task.objects.filter(term__in=term_ids, desk__stage__in=stages)
    answered = tasks.filter(state=Task.State.ANSWERED).values_list("desk").annotate(Count("id"))
    for desk, answers in answered:
        Desk.objects.filter(pk=desk).update(answered=F("answered") - answers)
    tasks.update(state=Task.State.VOID)
    # Even the open ones, which these people's searches have passed by.
    Slot.objects.filter(term__in=term_ids, stage__in=stages).delete()
    Term.objects.filter(pk__in=term_ids).update(reviewed_sign=None)
    if Stage.RATING in stages:
        # A new round asks everyone again, who must not look up the old score meanwhile.
        revealed = Term.objects.filter(pk__in=term_ids, revealed_at__isnull=False)
        revealed.update(revealed_at=timezone.now())


def _load(term_ids: Collection[int]) -> dict[int, dict[str, StageWork]]:
    work: dict[int, dict[str, StageWork]] = defaultdict(lambda: defaultdict(StageWork))
    judgements, tasks, slots = _queries_to_load(len(term_ids))
    terms = {f"term{place}": term for place, term in enumerate(term_ids)}
    for term, stage, status, *given in judgements.rows(**terms):
        getattr(work[term][stage], status).append(JudgementRow(*given))
    held, finished = Task.State.HELD.value, set(Task.FINISHED)
    for term, stage, state, task, member, has_run_out in tasks.rows(**terms, now=timezone.now()):
        if state == held:
            work[term][stage].holders[member] = task
            work[term][stage].is_abandoned |= bool(has_run_out)
        elif state in finished:
            work[term][stage].finished.add(member)
    for term, stage, *seat in slots.rows(**terms):
        work[term][stage].slots.append(SlotRow(*seat))
    return work


# Nearly every batch is one term that a rating has finished, or a full one.
@lru_cache(8)
def _queries_to_load(size: int) -> tuple[Composed, Composed, Composed]:
    is_wanted = In(F("term"), [Blank(f"term{place}") for place in range(size)])
    judgements = Judgement.objects.filter(is_wanted, status__in=[COUNTED, SURPLUS])
    tasks = Task.objects.filter(is_wanted).order_by("id")
    slots = Slot.objects.filter(is_wanted).order_by("id")
    now = Blank("now", DateTimeField())
    is_over = ExpressionWrapper(Q(desk__lease_until__lt=now), BooleanField())
    given = ("term", "stage", "status", "id", "member", "value")
    compose = partial(Composed, is_prepared=size == 1)
    return (
        compose(judgements.order_by("id").values_list(*given)),
        compose(tasks.values_list("term", "desk__stage", "state", "id", "desk__member", is_over)),
        compose(slots.values_list("term", "stage", "id", "member", "position", "is_taken")),
    )


class PendingWrites:
    """This gathers what a batch of terms needs, so that it is written in a few queries."""

    def __init__(self, study: Study, dealer: Dealer | None) -> None:
        self.study = study
        self.dealer = dealer
        self.pools = Pools(study)
        self.moves_shares = False
        self.outcomes: list[tuple[object, ...]] = []
        self.reviewed_signs: dict[int, list[int]] = defaultdict(list)
        self.promoted: list[int] = []
        self.lapsed: list[int] = []
        self.dropped_slots: list[int] = []
        self.new_slots: list[tuple[object, ...]] = []

    def settle_term(self, term: Term, work: dict[str, StageWork]) -> None:
        """Work out one term's outcome and slots, and note what has to change."""
        while True:
            counted = {
                stage.value: [given.value for given in work[stage].counted] for stage in Stage
            }
            # A release from a group takes its surplus ratings too.
            standing = chain(work[Stage.RATING].counted, work[Stage.RATING].surplus)
            ratings = ((given.member, given.value) for given in standing)
            outcome = derive(self.study, term, counted, self.pools.by_group(ratings))
            if _is_review_outdated(term, outcome, self.study.dimension):
                set_aside([term.pk], [Stage.REVIEW])
                term.refresh_from_db(fields=["was_flagged", "reviewed_sign"])
                work[Stage.REVIEW] = StageWork()
            elif not self._count_an_answer_in_hand(term, outcome, work):
                break
        if outcome.state == Term.State.REVIEW and term.reviewed_sign is None:
            self.reviewed_signs[outcome.band(self.study.dimension)].append(term.pk)
        self.moves_shares |= may_move_shares(term, outcome.state)
        if outcome != Outcome.of(term):
            if outcome.twentieths is not None and term.revealed_at is None:
                term.revealed_at = timezone.now()
            revealed_at = connection.ops.adapt_datetimefield_value(term.revealed_at)
            self.outcomes.append((*vars(outcome).values(), revealed_at, term.pk))
        for stage in Stage:
            wanted = outcome.wanted if outcome.state == stage else 0
            if wanted or work[stage].slots or work[stage].holders:
                self._fit_slots(term, outcome, stage, work[stage], wanted)

    def _count_an_answer_in_hand(
        self, term: Term, outcome: Outcome, work: dict[str, StageWork]
    ) -> bool:
        """A surplus answer fills a free slot before anyone is asked again."""
        if term.round and not term.round.is_open:
            # Nobody is asked any more, but a late or a reinstated rating still counts.
            outcome = Outcome(Term.State.RATING, term.round.ratings_each)
        stage, review = work[outcome.state], work[Stage.REVIEW]
        flags = [given for given in review.surplus if given.value == NO]
        has_room = len(review.counted) < self.study.reviewers_per_term
        if flags and has_room and outcome.twentieths is not None:
            # A review that stopped early, at another flag or at the dispute's end, has room too.
            stage, given = review, flags[0]
        elif fitting := self._fitting_surplus(outcome, stage):
            given = fitting
        else:
            return False
        stage.surplus.remove(given)
        stage.counted.append(given)
        self.promoted.append(given.id)
        return True

    def _fitting_surplus(self, outcome: Outcome, stage: StageWork) -> JudgementRow | None:
        if not stage.surplus or len(stage.counted) + len(stage.holders) >= outcome.wanted:
            return None
        if outcome.state != Stage.RATING:
            return stage.surplus[0]
        takers = [*(given.member for given in stage.counted), *stage.holders]
        return next((s for s in stage.surplus if self.pools.has_room(s.member, takers)), None)

    def _fit_slots(
        self, term: Term, outcome: Outcome, stage: Stage, work: StageWork, wanted: int
    ) -> None:
        room = max(0, wanted - len(work.counted))
        holders = list(work.holders)[:room]
        self.lapsed += list(work.holders.values())[room:]
        takers = {given.member for given in work.counted} | set(holders)
        free = room - len(holders)

        taken = [slot for slot in work.slots if slot.is_taken and slot.member in takers]
        barred = takers | work.finished
        waiting = [s for s in work.slots if not s.is_taken and s.member not in barred][:free]
        kept = taken + waiting
        self.dropped_slots += [slot.id for slot in work.slots if slot not in kept]

        positions = _unused({slot.position for slot in kept})
        for taker in sorted(takers - {slot.member for slot in taken}):
            self.new_slots.append((term.pk, stage.value, next(positions), taker, True, 0))
        if free > len(waiting):
            rng = random.Random(term.pk)
            barred |= {slot.member for slot in waiting if slot.member}
            for _ in range(free - len(waiting)):
                member = self.dealer.deal(stage, barred, rng) if self.dealer else None
                barred |= {member} if member else set()
                rank = (
                    outcome.dispute_rank if stage == Stage.REVIEW else slot_rank(term, stage, rng)
                )
                self.new_slots.append((term.pk, stage.value, next(positions), member, False, rank))

    def save(self) -> None:
        """Write all that has been noted."""
        update_rows(Term, [*OUTCOME_FIELDS, "revealed_at"], self.outcomes)
        for sign, term_ids in self.reviewed_signs.items():
            Term.objects.filter(pk__in=term_ids).update(reviewed_sign=sign)
        if self.promoted:
            Judgement.objects.filter(pk__in=self.promoted).update(status=COUNTED)
        if self.lapsed:
            Task.objects.filter(pk__in=self.lapsed).update(state=Task.State.LAPSED)
        for slots in batches(self.dropped_slots, 20 * BATCH):
            Slot.objects.filter(pk__in=slots).delete()
        if self.new_slots:
            insert_rows(Slot, SLOT_FIELDS, self.new_slots, study=self.study.pk)


def _is_review_outdated(term: Term, outcome: Outcome, dimension: Dimension) -> bool:
    """All of a term's review cards show one sign, or one band of a one-sided scale.

    A removal stands for as long as its flag does.
    """
    is_open = outcome.state in (Term.State.REVIEW, Term.State.READY)
    return is_open and term.reviewed_sign not in (None, outcome.band(dimension))


def _unused(positions: set[int]) -> Iterator[int]:
    return (position for position in count() if position not in positions)
