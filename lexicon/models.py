"""Lexicons. Once written, a lexicon and its release never change."""

from pathlib import Path
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from annotation.models import TERM_LENGTH, Term
from lexiwright.ratings.groups import Fate
from studies.models import FileReading, Member, Study
from studies.models.base import AppendOnly, AppendOnlyQuerySet
from studies.models.dimension import OnDimension
from studies.models.language import InLanguage

NAME_LENGTH = 160


class FinishedLexicons(models.Manager["Lexicon"]):
    """This manager hides drafts, and lets no finished lexicon change."""

    def get_queryset(self) -> AppendOnlyQuerySet["Lexicon"]:
        return AppendOnlyQuerySet["Lexicon"](self.model).filter(is_draft=False)


class Lexicon(AppendOnly, OnDimension, InLanguage):
    """A lexicon is a list of scored terms: released, imported or derived from another."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="lexicons")
    name = models.CharField(max_length=NAME_LENGTH)
    checksum = models.CharField(max_length=64, help_text="Of terms, scores, categories and forms.")
    is_simulated = models.BooleanField(default=False)
    categories = models.JSONField(default=list, help_text="The names that its entries use.")
    origin = models.JSONField(default=dict, help_text="Where an imported or derived one is from.")
    reading = models.ForeignKey(FileReading, models.PROTECT, null=True, related_name="+")
    negative = models.PositiveIntegerField()
    neutral = models.PositiveIntegerField()
    positive = models.PositiveIntegerField()
    forms = models.PositiveIntegerField()
    pair_count = models.PositiveIntegerField(default=0, db_default=0)
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    is_draft = models.BooleanField(default=False, help_text="Its rows are still being written.")
    """A deleted lexicon is also a draft, without a checksum, until its rows have gone."""

    objects = FinishedLexicons()  # type: ignore[misc]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Give the address of the lexicon's page."""
        return reverse("lexicon", args=[self.study.slug, self.pk])

    @property
    def size(self) -> int:
        """Count its terms, without their forms."""
        return self.negative + self.neutral + self.positive

    @property
    def classes(self) -> list[tuple[str, int]]:
        """Count its terms on each side of 0 and at it, under the names of its dimension."""
        counts = {-1: self.negative, 0: self.neutral, 1: self.positive}
        return [(name, counts[sign]) for name, sign in self.dimension.classes.items()]

    @property
    def has_released_forms(self) -> bool:
        """Say whether its authors have decided its forms, so that none may be added."""
        return bool(self.forms) and hasattr(self, "release")

    @property
    def is_withdrawn(self) -> bool:
        """Say whether it has been withdrawn or removed."""
        return hasattr(self, "withdrawal")


class Scored(AppendOnly):
    """This is a lexicon's row. The fields from `ratings` on are filled only in a release."""

    lexicon: "models.ForeignKey[Lexicon]"
    term = models.CharField(max_length=TERM_LENGTH)
    score = models.FloatField()
    categories = models.JSONField(default=list)
    forms = models.JSONField(default=list, help_text="Other spellings that take this score.")
    ratings = models.PositiveSmallIntegerField(null=True)
    spread = models.FloatField(null=True, help_text="The ratings' sample standard deviation.")
    ci_low = models.FloatField(null=True)
    ci_high = models.FloatField(null=True)
    ci_level = models.FloatField(null=True, help_text="The level that the interval reaches.")
    count = models.PositiveBigIntegerField(null=True, help_text="In the corpus.")
    example = models.JSONField(null=True)
    trail = models.JSONField(null=True, help_text="What each stage made of it, without names.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.term

    @property
    def polarity(self) -> str:
        """Name the side of its lexicon's scale on which its score lies."""
        return self.lexicon.dimension.class_of(self.score)


class Entry(Scored):
    """An entry is one term with its score."""

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="entries", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "term"], name="one_entry")]


class Pair(Scored):
    """A pair is a concept and a direction with a score. Its `term` is as "inflation + higher"."""

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="pairs", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "term"], name="one_pair")]


class Finding(AppendOnly):
    """A finding is something that the reader noticed in an imported file."""

    class Kind(models.TextChoices):
        """Each kind is named as in the reader's own findings."""

        DUPLICATES = "duplicates", "Duplicates"
        CONFLICTS = "conflicts", "Conflicting senses"
        UNMATCHABLE = "unmatchable", "Can never match"
        LEFT_OUT = "left_out", "Removed by its authors"

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="findings")
    kind = models.CharField(max_length=12, choices=Kind)
    term = models.TextField()
    detail = models.TextField()

    def __str__(self) -> str:
        return self.term


class Release(AppendOnly):
    """A release is a lexicon that the study made, with the record of how, and its files."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="releases")
    lexicon = models.OneToOneField(Lexicon, models.PROTECT, related_name="release")
    version = models.PositiveIntegerField()
    notes = models.TextField(blank=True)
    has_examples = models.BooleanField(help_text="In its files and on its public pages.")
    names = models.JSONField(default=dict, help_text="Private: words kept or removed as names.")
    citation = models.JSONField()
    protocol = models.JSONField()
    amendments = models.JSONField()
    funnel = models.JSONField()
    groups = models.JSONField(default=list, help_text="Of raters; empty if it takes everyone's.")
    rater_groups = models.JSONField(default=dict, help_text="Private: each pseudonym's group.")
    basis = models.CharField(
        max_length=64, blank=True, help_text="A digest of those groups' work, to tell changes by."
    )
    reliability = models.JSONField()
    methods = models.TextField()
    fingerprint = models.CharField(max_length=64, help_text="Of what would make another differ.")
    key = models.CharField(max_length=32, unique=True, help_text="Names its folder.")
    files = models.JSONField(help_text="By name, each file's `sha256` and `bytes`.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "version"], name="one_version")]

    def __str__(self) -> str:
        return f"Release {self.version}"

    def get_absolute_url(self) -> str:
        """Give the address of the team's page for it."""
        return reverse("release", args=[self.study.slug, self.version])

    def get_public_url(self) -> str:
        """Give the address at which anyone can read it once it is public."""
        return reverse("public-release", args=[self.study.slug, self.version])

    @property
    def omissions(self) -> "models.QuerySet[Omission]":
        """Give the study's terms that it left out."""
        return self.lexicon.omissions.all()

    @property
    def folder(self) -> Path:
        """Give the folder that holds its files."""
        return self.study.folder / "releases" / self.key

    @property
    def is_public(self) -> bool:
        """Say whether it has ever been made public."""
        return hasattr(self, "publication")

    @property
    def file_stem(self) -> str:
        """Give the start of its downloads' names."""
        return release_stem(self.study, self.version, self.lexicon.is_simulated)


def release_stem(study: Study, version: int, is_simulated: bool) -> str:
    """Name a release's files by study and version, and say so if they are simulated."""
    return f"{study.slug}-v{version}{'-simulated' * is_simulated}"


class GroupFate(models.TextChoices):
    """A release from chosen groups also leaves terms out for these reasons."""

    TOO_FEW = Fate.TOO_FEW.value, "Too few ratings by its groups"
    UNREVIEWED = Fate.UNREVIEWED.value, "Not reviewed with this score"


OMISSION_STATES = (*GroupFate, *Term.State)


class Omission(AppendOnly):
    """An omission is a term of the study that a release does not hold."""

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="omissions", db_index=False)
    term = models.CharField(max_length=TERM_LENGTH)
    state = models.CharField(
        max_length=12, choices=[(each.value, each.label) for each in OMISSION_STATES]
    )
    score = models.FloatField(null=True)
    count = models.PositiveBigIntegerField(null=True)
    example = models.JSONField(null=True)
    trail = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "term"], name="one_omission")]
        indexes = [models.Index(fields=["lexicon", "state", "term"])]

    def __str__(self) -> str:
        return self.term

    @property
    def reasons(self) -> list[Any]:
        """List the reasons that reviewers gave for flagging it."""
        return (self.trail["review"] or {}).get("reasons", [])

    @property
    def hides_reasons(self) -> bool:
        """Say whether `queries.hide_owed` has blanked its review for the present reader."""
        return self.trail.get("reopened") == Term.State.REVIEW

    @property
    def struck_because(self) -> str:
        """Give the reason for which it was struck out, if it was."""
        return self.trail.get("struck_because", "")


class Publication(AppendOnly):
    """Anyone may read this release. The address stays for good, even after a withdrawal."""

    release = models.OneToOneField(Release, models.PROTECT, related_name="publication")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Publication of release {self.release_id}"


class Withdrawal(models.Model):
    """This marks a lexicon as no longer to be used. Its rows stay, for what was made from it."""

    lexicon = models.OneToOneField(Lexicon, models.PROTECT, related_name="withdrawal")
    notice = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Withdrawal of lexicon {self.lexicon_id}"
