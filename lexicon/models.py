"""Lexicons. Once written, none of these rows changes."""

from django.db import models
from django.urls import reverse

from annotation.models import TERM_LENGTH
from studies.models import Member, Study
from studies.models.base import AppendOnly


class Lexicon(AppendOnly):
    study = models.ForeignKey(Study, models.PROTECT, related_name="lexicons")
    name = models.CharField(max_length=160)
    checksum = models.CharField(max_length=64, help_text="Of its terms, scores and forms.")
    is_simulated = models.BooleanField(default=False)
    categories = models.JSONField(default=list, help_text="The names that its entries use.")
    origin = models.JSONField(default=dict, help_text="Where an imported or derived one is from.")
    negative = models.PositiveIntegerField()
    neutral = models.PositiveIntegerField()
    positive = models.PositiveIntegerField()
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("lexicon", args=[self.study.slug, self.pk])

    @property
    def size(self) -> int:
        return self.negative + self.neutral + self.positive


class Entry(AppendOnly):
    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="entries", db_index=False)
    term = models.CharField(max_length=TERM_LENGTH)
    score = models.FloatField()
    forms = models.JSONField(default=list, help_text="Other spellings that take this score.")
    categories = models.JSONField(default=list)
    ratings = models.PositiveSmallIntegerField(null=True)
    example = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "term"], name="one_entry")]

    def __str__(self) -> str:
        return self.term

    @property
    def polarity(self) -> str:
        return polarity_of(self.score)


def polarity_of(score: float) -> str:
    return "positive" if score > 0 else "negative" if score < 0 else "neutral"


class Release(AppendOnly):
    """A lexicon that the study made, with the record of how."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="releases")
    lexicon = models.OneToOneField(Lexicon, models.PROTECT, related_name="release")
    version = models.PositiveIntegerField()
    notes = models.TextField(blank=True)
    protocol = models.JSONField()
    omitted = models.JSONField(help_text="How many terms were left out, by their state.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "version"], name="one_version")]

    def __str__(self) -> str:
        return f"Release {self.version}"

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.study.slug, self.version])

    @property
    def file_stem(self) -> str:
        return f"{self.study.slug}-v{self.version}{'-simulated' * self.lexicon.is_simulated}"


class Withdrawal(models.Model):
    """A lexicon that is no longer to be used. Its rows stay, for what was made from it."""

    lexicon = models.OneToOneField(Lexicon, models.PROTECT, related_name="withdrawal")
    notice = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Withdrawal of lexicon {self.lexicon_id}"
