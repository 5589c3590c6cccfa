"""Terms, and the human work on them.

A term has a fixed number of slots in each stage. Claiming a slot gives a person a task, and
answering the task gives a judgement. Screening, rating and review all work this way.
"""

from decimal import Decimal

from django.db import models
from django.db.models import Q
from django.urls import reverse

from studies.models import Member, Stage, Study
from studies.models.base import AppendOnly, MoneyField

TERM_LENGTH = 120
PHRASE_LENGTH = 300
# A vote's answer is whether to keep the word; a verdict's is whether to keep the term.
YES, NO = 1, 0


class Term(models.Model):
    class State(models.TextChoices):
        SCREENING = "screening", "In screening"
        DROPPED = "dropped", "Screened out"
        NEEDS_PHRASE = "needs_phrase", "Needs a phrase"
        RATING = "rating", "In rating"
        REVIEW = "review", "In review"
        REMOVED = "removed", "Removed in review"
        READY = "ready", "Ready to release"

    study = models.ForeignKey(Study, models.PROTECT, related_name="terms", db_index=False)
    text = models.CharField(max_length=TERM_LENGTH)
    is_concept = models.BooleanField(default=False)
    skips_screening = models.BooleanField(default=False)
    is_from_cut = models.BooleanField(default=False, help_text="A higher cut can take it back.")
    count = models.PositiveBigIntegerField(null=True, help_text="In the corpus, if from one.")
    part_of_speech = models.CharField(max_length=40, blank=True, help_text="Most frequent first.")
    phrase = models.OneToOneField("Phrase", models.SET_NULL, null=True, related_name="+")

    # Derived from the judgements that count now; only `outcomes.settle` writes these.
    state = models.CharField(max_length=12, choices=State, default=State.SCREENING)
    wanted = models.PositiveSmallIntegerField(default=0, help_text="Slots in the current stage.")
    twentieths = models.SmallIntegerField(null=True, help_text="The median, once rating is over.")
    is_disputed = models.BooleanField(default=False)
    dispute_rank = models.IntegerField(default=0, help_text="Lowest for the most disputed.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "text"], name="one_term")]
        indexes = [models.Index(fields=["study", "state"])]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("term", args=[self.study.slug, self.pk])

    @property
    def score(self) -> Decimal | None:
        return None if self.twentieths is None else Decimal(self.twentieths) / 20


class Phrase(models.Model):
    """One version of a term's example; `text[start:end]` is the term. Never edited."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="phrases")
    text = models.CharField(max_length=PHRASE_LENGTH)
    start = models.PositiveSmallIntegerField()
    end = models.PositiveSmallIntegerField()
    written_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text


class Slot(models.Model):
    """Open (no member), dealt to a member, or taken by one.

    A slot that reopens is a new row. Under the study's lock ids only grow, so a person's search
    for open slots can start where their last one ended.
    """

    study = models.ForeignKey(Study, models.CASCADE, related_name="slots", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="slots", db_index=False)
    stage = models.CharField(max_length=10, choices=Stage)
    position = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    is_taken = models.BooleanField(default=False)
    rank = models.IntegerField(default=0, help_text="The order of a person's dealt slots.")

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
                fields=["member", "stage", "rank"],
                condition=Q(is_taken=False, member__isnull=False),
                name="dealt_slots",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.stage} slot {self.position} of term {self.term_id}"


class Desk(models.Model):
    """One person's place in one stage. Its lease covers all the tasks that they hold."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="desks", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="desks", db_index=False)
    stage = models.CharField(max_length=10, choices=Stage)
    lease_until = models.DateTimeField(null=True)
    cursor = models.BigIntegerField(default=0, help_text="No open slot before this id suits them.")
    answered = models.PositiveIntegerField(default=0)
    earned = MoneyField(default=Decimal(0), help_text="The running sum of their ledger entries.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "stage"], name="one_desk")]
        indexes = [models.Index(fields=["study", "lease_until"])]

    def __str__(self) -> str:
        return f"{self.stage} desk of member {self.member_id}"


class Task(models.Model):
    """A term as it was put to one person."""

    class State(models.TextChoices):
        HELD = "held"
        LAPSED = "lapsed", "Its slot went back, but a late answer is still kept"
        ANSWERED = "answered"
        SKIPPED = "skipped"
        VOID = "void", "The phrase that it showed has been replaced"

    FINISHED = (State.ANSWERED, State.SKIPPED)

    desk = models.ForeignKey(Desk, models.PROTECT, related_name="tasks", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="tasks", db_index=False)
    phrase = models.ForeignKey(Phrase, models.RESTRICT, null=True, related_name="+", db_index=False)
    state = models.CharField(max_length=8, choices=State, default=State.HELD)
    turn = models.PositiveIntegerField(default=0, help_text="How many actions have been applied.")
    rate = MoneyField(default=Decimal(0), help_text="The pay promised when it was handed out.")
    is_paid = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["term", "desk"], condition=~Q(state="void"), name="one_task_a_person"
            )
        ]
        indexes = [models.Index(fields=["desk", "state"]), models.Index(fields=["term", "desk"])]

    def __str__(self) -> str:
        return f"Task {self.pk}"


class Judgement(models.Model):
    """A vote, a rating in tenths, or a verdict. Only its status ever changes."""

    class Status(models.TextChoices):
        COUNTED = "counted"
        SUPERSEDED = "superseded"
        EXCLUDED = "excluded"
        SURPLUS = "surplus"

    task = models.ForeignKey(Task, models.PROTECT, related_name="judgements")
    term = models.ForeignKey(Term, models.PROTECT, related_name="judgements", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="judgements")
    stage = models.CharField(max_length=10, choices=Stage)
    phrase = models.ForeignKey(Phrase, models.PROTECT, null=True, related_name="+", db_index=False)
    value = models.SmallIntegerField()
    note = models.CharField(max_length=500, blank=True)
    milliseconds = models.PositiveIntegerField(null=True, help_text="Time on screen.")
    status = models.CharField(max_length=10, choices=Status, default=Status.COUNTED)
    created_at = models.DateTimeField(auto_now_add=True)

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
        indexes = [models.Index(fields=["term", "stage", "status"])]

    def __str__(self) -> str:
        return f"{self.stage} judgement {self.pk}"

    @property
    def score(self) -> Decimal:
        return Decimal(self.value) / 10


class PayEntry(AppendOnly):
    member = models.ForeignKey(Member, models.PROTECT, related_name="pay_entries")
    task = models.OneToOneField(Task, models.PROTECT, null=True, related_name="+")
    amount = MoneyField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Pay entry {self.pk}"
