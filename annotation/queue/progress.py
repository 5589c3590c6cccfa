"""How far each stage and each person has come, and what cannot finish."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
)
from django.db.models.lookups import GreaterThan

from annotation.models import Desk, Slot, Task, Term
from annotation.queue.claims import suitable_slots, take_back_abandoned
from annotation.queue.dealing import DEALT_STAGES
from annotation.raters.sight import MAY_HAVE_SEEN, finished_by, seen_by
from studies.models import Member, Stage, Study
from studies.models.studies import ROLE_FOR_STAGE

State = Term.State
NOT_PASSED = (State.SCREENING, State.DROPPED, State.STRUCK)
SCORED = (State.REVIEW, State.REMOVED, State.READY)


@dataclass(frozen=True)
class StageProgress:
    """This says how much of a stage is done, for the study or for one author."""

    stage: Stage
    is_open: bool
    done: int
    waiting: int

    @property
    def total(self) -> int:
        """Count what is done and what is waiting together."""
        return self.done + self.waiting


class TermGroup(NamedTuple):
    """So many terms are alike in all that is counted. The order is that of the terms' index."""

    state: str
    is_concept: bool
    skips_screening: bool
    is_disputed: bool
    kind: str
    size: int


@dataclass(frozen=True)
class TermCounts:
    """These are the numbers of a study's terms, of every kind unless narrowed by `of`."""

    groups: list[TermGroup]

    def of(self, kind: str) -> "TermCounts":
        """Give the numbers of one kind of term."""
        return TermCounts([group for group in self.groups if group.kind == kind])

    @cached_property
    def words(self) -> "TermCounts":
        """Give the numbers without pairs and sentences."""
        return self.of(Term.Kind.WORD)

    @cached_property
    def without_sentences(self) -> "TermCounts":
        """Give the numbers of words and pairs, which the protocol's numbers are for."""
        return TermCounts([group for group in self.groups if group.kind != Term.Kind.SENTENCE])

    @cached_property
    def states(self) -> Counter[str]:
        """Count the terms in each state."""
        states: Counter[str] = Counter()
        for group in self.groups:
            states[group.state] += group.size
        return states

    @property
    def concepts(self) -> int:
        """Count the terms that are concepts."""
        return sum(group.size for group in self.groups if group.is_concept)

    @property
    def screened(self) -> int:
        """Count the terms that need votes, whether or not they have them yet."""
        return sum(group.size for group in self.groups if not group.skips_screening)

    @property
    def reviewed(self) -> int:
        """Count the terms that were removed in review, or are ready although disputed."""
        kept = (g.size for g in self.groups if g.state == State.READY and g.is_disputed)
        return self.states[State.REMOVED] + sum(kept)

    @property
    def total(self) -> int:
        """Count all the terms."""
        return self.states.total()

    @property
    def kept(self) -> int:
        """Count the terms that have passed or skipped screening, and are not struck out."""
        return self.total - sum(self.states[state] for state in NOT_PASSED)

    @property
    def rated(self) -> int:
        """Count the terms whose rating is over."""
        return sum(self.states[state] for state in SCORED)

    def stages(self, study: Study) -> list[StageProgress]:
        """Give the progress of each stage, in their order."""
        done = {
            Stage.SCREENING: self.screened - self.states[State.SCREENING],
            Stage.RATING: self.rated,
            Stage.REVIEW: self.reviewed,
        }
        return [
            StageProgress(stage, stage in study.open_stages, done[stage], self.states[stage])
            for stage in Stage
        ]


def count_terms(study: Study) -> TermCounts:
    """Count the study's terms by their state."""
    # An answer that waited for an abandoned slot may be the one that finishes its term.
    take_back_abandoned(study)
    groups = study.terms.values_list(*TermGroup._fields[:-1]).annotate(Count("id"))
    return TermCounts([TermGroup(*group) for group in groups])


@dataclass
class PersonProgress:
    """This says, for each stage, what one person has answered and has still to do."""

    member: Member
    answered: Counter[str] = field(default_factory=Counter)
    waiting: Counter[str] = field(default_factory=Counter)
    """Tasks in their hands, slots dealt to them, and an author's lapsed ones still open."""

    @property
    def to_do(self) -> int:
        """Count what waits for them in all stages."""
        return self.waiting.total()


def progress_of_people(study: Study, members: list[Member]) -> list[PersonProgress]:
    """Give the progress of each of these members, in their order."""
    take_back_abandoned(study)
    people = {member.pk: PersonProgress(member) for member in members}
    desks = study.desks.filter(member__in=people)
    for desk in desks:
        people[desk.member_id].answered[desk.stage] = desk.answered
    held = Task.objects.filter(desk__in=desks, state=Task.State.HELD)
    authors = [member for member in members if member.is_author]
    dealt = Slot.objects.filter(member__in=authors, member__isnull=False, is_taken=False)
    slots = Slot.objects.filter(term=OuterRef("term"), stage=OuterRef("desk__stage"))
    left_undone = Task.objects.filter(
        Exists(slots.filter(member=None)),
        ~Exists(slots.filter(member=OuterRef("desk__member"))),
        desk__in=desks.filter(stage__in=DEALT_STAGES, is_away=False, member__in=authors),
        state=Task.State.LAPSED,
    )
    for member, stage, tasks in [
        *left_undone.values_list("desk__member", "desk__stage").annotate(Count("id")),
        *held.values_list("desk__member", "desk__stage").annotate(Count("id")),
        *dealt.values_list("member", "stage").annotate(Count("id")),
    ]:
        people[member].waiting[stage] += tasks
    return list(people.values())


def _desk_or_blank(member: Member, stage: Stage) -> Desk:
    """Someone who has not begun has no desk, and a look at their work must not store one."""
    blank = Desk(pk=0, study=member.study, member=member, stage=stage)
    return member.desks.filter(stage=stage).first() or blank


def authors_share(member: Member, stage: Stage) -> StageProgress:
    """Count what an author has done in a stage, and what is theirs or open to them."""
    take_back_abandoned(member.study)
    desk = _desk_or_blank(member, stage)
    waiting = (
        Task.objects.filter(desk=desk.pk, state=Task.State.HELD).count()
        + Slot.objects.filter(member=member, stage=stage, is_taken=False).count()
        + suitable_slots(desk).values("term").distinct().count()
    )
    return StageProgress(stage, stage in member.study.open_stages, desk.answered, waiting)


def has_work(member: Member, stage: Stage) -> bool:
    """Say whether the stage's screen has a term for this person now."""
    study = member.study
    if stage not in study.open_stages or ROLE_FOR_STAGE[stage] not in member.roles:
        return False
    if member.desks.filter(_is_unable(study), stage=stage).exists():
        return False
    desk = _desk_or_blank(member, stage)
    return (
        Task.objects.filter(desk=desk.pk, state=Task.State.HELD).exists()
        or Slot.objects.filter(member=member, stage=stage, is_taken=False).exists()
        or suitable_slots(desk).exists()
    )


def _is_unable(study: Study) -> Q:
    is_stopped = Q(is_excluded=True) | Q(is_away=True) | Q(is_paused=True)
    return is_stopped | Q(phase=Desk.Phase.FAILED) | _at_limit(study)


def _at_limit(study: Study) -> Q:
    limit = Q(used__gte=F("quota")) | Q(used__gte=F("visit_ends_at"))
    if study.quota is not None:
        limit |= Q(quota=None, used__gte=study.quota)
    return limit & Q(stage=Stage.RATING)


def stalled_terms(study: Study, stage: Stage) -> QuerySet[Term]:
    """Give the terms with more open slots than there are people left to fill them."""
    if stage == Stage.RATING and study.recruits_crowd:
        return study.terms.none()
    take_back_abandoned(study)
    unable = study.desks.filter(_is_unable(study), stage=stage)
    able = study.people(ROLE_FOR_STAGE[stage]).exclude(pk__in=unable.values("member"))
    people, desks = able.count(), study.desks.filter(stage=stage)
    skipped = Task.objects.filter(desk__in=desks.filter(member__in=able), state=Task.State.SKIPPED)
    terms = study.terms.filter(state=stage)
    sighted = able.filter(MAY_HAVE_SEEN) if stage == Stage.RATING else []
    barred = [seen_by(member) & ~finished_by(member) for member in sighted]
    if people >= study.people_needed(stage):
        # With enough people, only a skip, a look at its ratings or a round's own number of
        # ratings can leave a term short.
        short = Q(pk__in=skipped.values("term")) | Q(round__isnull=False)
        terms = terms.filter(short | Q(revealed_at__isnull=False) if barred else short)
    # Each of a term's slots takes one of the able people, unless another has filled it, and so does
    # each skip. Most often the slots are too many whoever has filled them, and need no counting.
    others = list(desks.exclude(member__in=able).values_list("member", flat=True))
    filled = Slot.objects.filter(stage=stage).alias(by=F("member") + 0).filter(by__in=others)
    skips = Case(When(pk__in=skipped.values("term"), then=_count(skipped)), default=0)
    needed = F("wanted") + skips - (_count(filled) if others else 0)
    for is_barred in barred:
        needed += Case(When(is_barred, then=1), default=0)
    return terms.filter(Q(wanted__gt=people + len(others)) | GreaterThan(needed, people))


def _count(rows: QuerySet[Any]) -> Subquery:
    """Of those that belong to the outer query's term."""
    return Subquery(
        rows.filter(term=OuterRef("pk")).values(
            n=Func("pk", function="COUNT", output_field=IntegerField())
        )
    )
