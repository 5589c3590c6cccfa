"""Handing out slots, and taking them back. Callers hold the study's lock, unless it says not."""

import random
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from annotation.models import Desk, Slot, Task, Term
from annotation.queue import leases
from annotation.queue.dealing import DEALT_STAGES
from annotation.queue.outcomes import settle
from annotation.queue.ranks import LAST_RANK
from annotation.raters.places import with_room
from annotation.raters.sight import may_have_seen, seen_by
from studies.database.composed import Blank, Composed
from studies.database.locks import despite_archive, locked
from studies.models import Stage, Study

# People draw at random from the first open slots, so their orders differ while terms still
# finish one after another.
WINDOW = 300


class OpenSlot(NamedTuple):
    """This is as much of a slot as a search needs, and sorts as the queue does."""

    rank: int
    term: int
    id: int


def take_slots(desk: Desk, most: int) -> list[Task]:
    """Take up to `most` slots, and return their tasks for `hand_out`. The caller saves the desk."""
    slots = _open_slots(desk, most)
    if desk.stage in DEALT_STAGES and len(slots) < most:
        dealt = Slot.objects.filter(member=desk.member_id, stage=desk.stage, is_taken=False)
        slots += dealt.order_by("rank").values_list("id", flat=True)[: most - len(slots)]
    if not slots:
        return []

    free = Q(member=None) | Q(member=desk.member_id)
    taken = Slot.objects.filter(free, pk__in=slots, is_taken=False)
    if taken.update(member=desk.member_id, is_taken=True) != len(slots):
        raise RuntimeError("A slot changed hands inside the study's lock")
    columns = ("id", "term", "term__phrase", "term__round__rate")
    tasks = {
        slot: Task(term_id=term, phrase_id=phrase, rate=rate or 0)
        for slot, term, phrase, rate in Slot.objects.filter(pk__in=slots).values_list(*columns)
    }
    return [tasks[slot] for slot in slots]


def hand_out(study: Study, desk: Desk, tasks: list[Task]) -> int:
    """Put these unsaved tasks in the person's hands, and say how many.

    A task pays the study's rate, or its own if that is higher.
    """
    if not tasks:
        return 0
    is_paid = desk.stage == Stage.RATING and desk.member.is_paid
    for task in tasks:
        task.desk, task.rate = desk, max(task.rate, study.piece_rate) * is_paid
    new = {(task.term_id, task.item_id): task for task in tasks}
    # A lapsed task comes back as itself, so that an answer still on its way finds it.
    lapsed = Task.objects.filter(desk=desk, state=Task.State.LAPSED)
    revived = defaultdict(list)
    for pk, term, item in lapsed.values_list("id", "term", "item"):
        if again := new.pop((term, item), None):
            revived[again.rate].append(pk)
    for rate, task_ids in revived.items():
        Task.objects.filter(pk__in=task_ids).update(state=Task.State.HELD, rate=rate)
    Task.objects.bulk_create(new.values())
    return len(tasks)


def suitable_slots(desk: Desk) -> QuerySet[Slot]:
    """Give the open slots of terms that this person has not met, and may take."""
    slots = _unmet_slots(desk.stage, desk.study_id, desk.member_id, desk.pk)
    if _is_restricted(desk):
        slots = with_room(slots, desk.study, desk.member.group)
        if may_have_seen(desk.member):
            seen = Term.objects.filter(seen_by(desk.member), pk=OuterRef("term"))
            slots = slots.exclude(Exists(seen))
    return slots


def _is_restricted(desk: Desk) -> bool:
    """Groups' places, or ratings that the person has seen, may rule out a term."""
    is_rating = desk.stage == Stage.RATING
    return is_rating and (bool(desk.study.group_places) or may_have_seen(desk.member))


def _unmet_slots(stage: str, study: Any, member: Any, desk: Any) -> QuerySet[Slot]:
    has_slot = Slot.objects.filter(term=OuterRef("term"), stage=stage, member=member)
    has_finished = Task.objects.filter(term=OuterRef("term"), desk=desk, state__in=Task.FINISHED)
    slots = Slot.objects.filter(study=study, stage=stage, member=None)
    # Given NOT EXISTS, PostgreSQL reads every slot there is once few are open. Given IS NULL, it
    # expects few to pass, and tries all the open ones before it takes the first.
    met = [Subquery(found.values("pk")[:1]) for found in (has_slot, has_finished)]
    return slots.alias(met=Coalesce(*met, 0, output_field=IntegerField())).exclude(met__gt=0)


def _open_slots(desk: Desk, most: int) -> list[int]:
    """Draw from the first slots that suit the person, and move their search on."""
    if not desk.cursor:
        desk.reached = None
    behind, ahead, last_id = _search(desk)
    if len(behind) == WINDOW:
        # There may be more, and weightier ones. So many are worth a search from the start.
        desk.reached = None
        behind, ahead, last_id = _search(desk)
    first_of_term: dict[int, int] = {}
    for slot in [*behind, *ahead][:WINDOW]:
        first_of_term.setdefault(slot.term, slot.id)
    # The first is always taken, so that the search moves on.
    first, others = list(first_of_term)[:1], list(first_of_term)[1:]
    terms = first + random.sample(others, min(len(others), most - 1))
    random.shuffle(terms)
    # Any slot that opens from now on has a higher id than every slot there is.
    desk.cursor = min((slot.id for slot in behind if slot.term not in terms), default=last_id + 1)
    desk.reached = ahead[0].rank if ahead else LAST_RANK
    return [first_of_term[term] for term in terms]


def _search(desk: Desk) -> tuple[list[OpenSlot], list[OpenSlot], int]:
    """Give the slots that have opened behind the search and those ahead of it, and the last id.

    Neither part passes again over the slots of terms that the person has met.
    """
    has_begun = desk.reached is not None
    if _is_restricted(desk):
        search = _compose_search(suitable_slots(desk), has_begun)
    else:
        search = _usual_search(desk.stage, has_begun)
    person = {"study": desk.study_id, "member": desk.member_id, "desk": desk.pk}
    rows = search.rows(**person, reached=desk.reached, cursor=desk.cursor)
    found = list(map(OpenSlot._make, rows))
    slots = sorted(slot for slot in found if slot.term)
    behind = [slot for slot in slots if desk.reached is not None and slot.rank < desk.reached]
    return behind, slots[len(behind) :], max((slot.id for slot in found), default=0)


@cache
def _usual_search(stage: str, has_begun: bool) -> Composed:
    suitable = _unmet_slots(stage, Blank("study"), Blank("member"), Blank("desk"))
    return _compose_search(suitable, has_begun)


def _compose_search(slots: QuerySet[Slot], has_begun: bool) -> Composed:
    suitable, reached = slots.values_list(*OpenSlot._fields), Blank("reached")
    parts = [suitable.order_by("rank")]
    if has_begun:
        # Adding nothing keeps the database to the index of ids, where the new slots are few.
        new = suitable.filter(pk__gte=Blank("cursor")).alias(place=F("rank") + 0).order_by("id")
        parts = [parts[0].filter(rank__gte=reached), new.filter(place__lt=reached)]
    last = Slot.objects.order_by("-id").values_list("rank", Value(0), "id")[:1]
    return Composed(*(part[:WINDOW] for part in parts), last, is_prepared=False)


def take_back(study: Study, desks: Iterable[int]) -> int:
    """Return these desks' unanswered tasks to the pool, and say how many terms they held."""
    terms = leases.lapse(list(desks))
    settle(study, terms, deal=False)
    return len(terms)


@despite_archive()
def take_back_abandoned(study: Study) -> None:
    """Return to the pool the tasks of everyone whose lease has run out.

    Call this before counting slots or held tasks. It takes the lock itself, if it finds any.
    """
    if leases.abandoned_desks(study):
        with locked(study) as current:
            take_back(current, leases.abandoned_desks(current))
