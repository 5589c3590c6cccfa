"""The human work on terms.

A term has a fixed number of slots in each stage. Claiming a slot gives a person a task, and
answering the task gives a judgement. Screening, rating and review all work this way.
"""

from decimal import Decimal
from typing import Self

from django.db import models
from django.db.models import Q

from annotation.models.checks import Check
from annotation.models.terms import Phrase, Term
from studies.models import Member, Stage, Study
from studies.models.base import MoneyField

# A vote's answer is whether to keep the word; a verdict's is whether to keep the term.
YES, NO = 1, 0


class Slot(models.Model):
    """A slot is room for one judgement: open (no member), dealt to a member, or taken by one.

    Slots are taken by rank, and a person's search goes on from the rank where their last one ended.
    A slot that reopens is a new row. Under the study's lock ids only grow, so they tell which slots
    have opened behind that place since.
    """

    study = models.ForeignKey(Study, models.CASCADE, related_name="slots", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="slots", db_index=False)
    stage = models.CharField(max_length=10, choices=Stage)
    position = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    is_taken = models.BooleanField(default=False)
    rank = models.IntegerField(default=0, help_text="The lowest is taken first.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["term", "stage", "position"], name="one_slot"),
            models.UniqueConstraint(fields=["term", "stage", "member"], name="one_slot_a_person"),
            models.CheckConstraint(
                condition=Q(is_taken=False) | Q(member__isnull=False), name="taken_by_someone"
            ),
        ]
        indexes = [
            models.Index(
                fields=["study", "stage", "id"], condition=Q(member=None), name="open_slots"
            ),
            models.Index(
                fields=["study", "stage", "rank"], condition=Q(member=None), name="ranked_slots"
            ),
            models.Index(
                fields=["member", "stage", "rank"],
                condition=Q(is_taken=False, member__isnull=False),
                name="dealt_slots",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.stage} slot {self.position} of term {self.term_id}"


class Desk(models.Model):
    """A desk is one person's place in one stage, with the limits that apply to them there.

    They share a row because every rating checks the limits against the running totals.
    """

    class Phase(models.TextChoices):
        """An annotator practises, and must then qualify, before they rate terms."""

        NEW = "new"
        PRACTICE = "practice"
        QUALIFICATION = "qualification"
        FAILED = "failed", "Did not qualify"
        WORK = "work"
        MODEL = "model", "Is a model, and is handed nothing"

    study = models.ForeignKey(Study, models.CASCADE, related_name="desks", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="desks", db_index=False)
    stage = models.CharField(max_length=10, choices=Stage)

    # Their place in the queue. The lease covers all the tasks that they hold.
    lease_until = models.DateTimeField(null=True)
    # No open slot suits them that has both an id before `cursor` and a rank before `reached`.
    cursor = models.BigIntegerField(default=0, help_text="0 starts their search afresh.")
    reached = models.IntegerField(null=True, help_text="The rank that their search has come to.")
    refill_at = models.PositiveSmallIntegerField(null=True, help_text="Set when the pool ran dry.")
    is_away = models.BooleanField(default=False, help_text="Reassigned, and not back since.")
    answered = models.PositiveIntegerField(default=0)

    # The rest matters in rating only. First, how far they have come in joining.
    consent_version = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=13, choices=Phase, default=Phase.NEW)
    failed_attempts = models.PositiveSmallIntegerField(default=0)

    # Running totals, which spare each rating a sum over their history.
    earned = MoneyField(default=Decimal(0), help_text="The running sum of their ledger entries.")
    used = models.PositiveIntegerField(
        default=0, help_text="Tasks that have earned pay, even if undone. Limits count these."
    )
    handed = models.PositiveIntegerField(default=0, help_text="Tasks, for pacing the checks.")
    milliseconds = models.PositiveBigIntegerField(default=0, help_text="Time spent on tasks.")

    # What an admin or a crowd link has set for them.
    quota = models.PositiveIntegerField(null=True, blank=True, help_text="In place of the study's.")
    visit_ends_at = models.PositiveIntegerField(null=True, help_text="For a crowd, in `used`.")
    is_paused = models.BooleanField(default=False)
    is_excluded = models.BooleanField(default=False)

    # For the methods paragraph, which must stay true after they have left.
    was_on_team = models.BooleanField(default=False, help_text="When they were handed terms.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "stage"], name="one_desk")]
        indexes = [models.Index(fields=["study", "lease_until"])]

    def __str__(self) -> str:
        return f"{self.stage} desk of member {self.member_id}"

    @classmethod
    def for_rating(cls, member: Member) -> "Desk":
        """Give the member's desk for rating, which is stored now if they have none."""
        return cls.objects.get_or_create(
            study_id=member.study_id, member=member, stage=Stage.RATING
        )[0]


class Task(models.Model):
    """A task is a term or a check, as it was put to one person."""

    class State(models.TextChoices):
        """A task is held until it is answered or skipped, or is taken from its person."""

        HELD = "held"
        LAPSED = "lapsed", "Its slot went back, but a late answer is still kept"
        ANSWERED = "answered"
        SKIPPED = "skipped"
        VOID = "void", "Its phrase was replaced, or its qualification attempt is over"

    FINISHED = (State.ANSWERED, State.SKIPPED)

    desk = models.ForeignKey(Desk, models.PROTECT, related_name="tasks", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, null=True, related_name="tasks", db_index=False)
    item = models.ForeignKey(Check, models.PROTECT, null=True, related_name="tasks", db_index=False)
    phrase = models.ForeignKey(Phrase, models.RESTRICT, null=True, related_name="+")
    state = models.CharField(max_length=8, choices=State, default=State.HELD)
    turn = models.PositiveIntegerField(default=0, help_text="How many actions have been applied.")
    rate = MoneyField(default=Decimal(0), help_text="The pay promised when it was handed out.")
    is_paid = models.BooleanField(default=False)
    is_owed = models.BooleanField(default=False, help_text="Late, and the budget had no room.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["term", "desk"], condition=~Q(state="void"), name="one_task_a_person"
            ),
            models.UniqueConstraint(
                fields=["desk", "item"],
                condition=Q(item__isnull=False) & ~Q(state="void"),
                name="one_check_a_person",
            ),
            models.CheckConstraint(condition=Q(term=None) ^ Q(item=None), name="term_or_check"),
        ]
        indexes = [
            models.Index(fields=["desk", "state"]),
            models.Index(fields=["term", "desk"]),
            models.Index(fields=["desk"], condition=Q(is_owed=True), name="owed_tasks"),
        ]

    def __str__(self) -> str:
        return f"Task {self.pk}"


class JudgementQuerySet(models.QuerySet["Judgement"]):
    """These are the usual selections of judgements."""

    def uncounted(self, study: Study) -> Self:
        """Keep those of the study that do not count, by their own small index.

        A further condition on the stage would lead SQLite to read every judgement instead.
        """
        counted = Judgement.Status.COUNTED
        return self.filter(
            ~Q(status=counted),
            # So would leaving the other statuses unnamed.
            status__in=sorted(set(Judgement.Status.values) - {counted}),
            member__in=study.members.values("pk"),
        )


class Judgement(models.Model):
    """A judgement is a vote, a rating in tenths, or a verdict. Only its status ever changes."""

    class Status(models.TextChoices):
        """Only counted judgements decide a term. A surplus one waits for a free slot."""

        COUNTED = "counted"
        SUPERSEDED = "superseded"
        EXCLUDED = "excluded"
        SURPLUS = "surplus"
        MODEL = "model", "A model gave it, so it never counts"

    task = models.ForeignKey(Task, models.PROTECT, related_name="judgements")
    term = models.ForeignKey(Term, models.PROTECT, related_name="judgements", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="judgements", db_index=False)
    stage = models.CharField(max_length=10, choices=Stage)
    phrase = models.ForeignKey(Phrase, models.PROTECT, null=True, related_name="+")
    value = models.SmallIntegerField()
    note = models.CharField(max_length=500, blank=True)
    milliseconds = models.PositiveIntegerField(null=True, help_text="Time on screen.")
    status = models.CharField(max_length=10, choices=Status, default=Status.COUNTED)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = JudgementQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["term", "stage", "member"],
                condition=~Q(status="superseded"),
                name="one_judgement_a_person",
            ),
            models.CheckConstraint(
                condition=Q(stage="rating", value__range=(-10, 10)) | Q(value__in=(NO, YES)),
                name="judgement_in_range",
            ),
        ]
        indexes = [
            models.Index(fields=["term", "stage", "status"]),
            # It covers the overview's counts by day.
            models.Index(fields=["member", "stage", "id"]),
            models.Index(
                fields=["member", "status"], condition=~Q(status="counted"), name="uncounted"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.stage} judgement {self.pk}"

    @property
    def score(self) -> Decimal:
        """Give a rating on the scale from −1 to 1."""
        return Decimal(self.value) / 10


class CheckAnswer(models.Model):
    """An answer to a check is kept apart from ratings, so that it can never enter a median."""

    task = models.ForeignKey(Task, models.PROTECT, related_name="check_answers")
    value = models.SmallIntegerField()
    is_right = models.BooleanField()
    is_superseded = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Answer to task {self.task_id}"
