"""Studies, the people in them, and the log of what was done."""

import secrets
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse

from studies.models.accounts import User
from studies.models.base import AppendOnly
from studies.models.dimension import OnDimension
from studies.models.language import InLanguage
from studies.models.protocol import Protocol, Stage


class Role(models.TextChoices):
    """A member holds roles in one study. Whoever rates holds the annotator's, alone or not."""

    ADMIN = "admin"
    AUTHOR = "author"
    ANNOTATOR = "annotator"
    RESEARCHER = "researcher"


class Pay(models.TextChoices):
    """This says whether a member's ratings earn the study's rate."""

    USUAL = "usual", "Paid, unless they are also an author, a researcher or an admin"
    PAID = "paid"
    UNPAID = "unpaid"


class WordsFrom(models.TextChoices):
    """This says where a study means to get its words. It guides, and rules nothing out."""

    CORPUS = "corpus"
    WORD_LIST = "word-list"


class RatedBy(models.TextChoices):
    """This says who is meant to rate a study's terms. It guides, and rules nothing out."""

    AUTHORS = "authors"
    ANNOTATORS = "annotators"
    CROWD = "crowd"


GROUP_LENGTH, MODEL_NAME_LENGTH = 40, 128
ROLE_FOR_STAGE: dict[str, Role] = {
    Stage.SCREENING: Role.AUTHOR,
    Stage.RATING: Role.ANNOTATOR,
    Stage.REVIEW: Role.AUTHOR,
}


def study_folder(number: int) -> Path:
    """Locate the files of the study with this id in the data folder."""
    return settings.DATA_FOLDER / "studies" / str(number)


class Study(Protocol, OnDimension, InLanguage):
    """A study is one team's work on a lexicon, under one protocol."""

    name = models.CharField(max_length=120)
    slug = models.SlugField(max_length=60, unique=True)
    description = models.TextField(blank=True, max_length=2000)
    is_simulated = models.BooleanField(default=False)
    words_from = models.CharField(max_length=10, choices=WordsFrom, blank=True, default="")
    rated_by = models.CharField(max_length=10, choices=RatedBy, blank=True, default="")
    open_stages = models.JSONField(default=list, blank=True)
    begun_stages = models.JSONField(default=list, blank=True, help_text="Those with a judgement.")
    consent_version = models.PositiveIntegerField(default=0, help_text="0 while there is none.")
    recruits_crowd = models.BooleanField(default=False, help_text="It has an open crowd link.")
    group_places = models.JSONField(
        default=dict, blank=True, help_text="By group of raters, its share of each term's ratings."
    )
    min_count = models.PositiveBigIntegerField(null=True, blank=True, help_text="The applied cut.")
    created_at = models.DateTimeField(auto_now_add=True)
    archived_at = models.DateTimeField(null=True, blank=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Give the address of the study's first page."""
        return reverse("study", args=[self.slug])

    @property
    def folder(self) -> Path:
        """Locate the study's files in the data folder."""
        return study_folder(self.pk)

    @property
    def cache(self) -> Path:
        """Locate the files that can be made again, which backups leave out."""
        return self.folder / "cache"

    @property
    def pools(self) -> dict[str, int]:
        """Give each group's places, and under "" those that are left for everyone else."""
        return self.group_places | {"": self.ratings_per_term - sum(self.group_places.values())}

    def pool_of(self, group: str) -> str:
        """Name the pool whose places the raters of this group fill."""
        return group if group in self.group_places else ""

    def people(self, role: Role) -> "models.QuerySet[Member]":
        """List the members who hold a role. A model is not among them."""
        return self.members.filter(**{f"is_{role}": True}, model_name="")

    @property
    def is_rating_free(self) -> bool:
        """Say whether nobody is paid to rate, and the study waits for nobody who would be."""
        raters = list(self.people(Role.ANNOTATOR))
        if self.recruits_crowd or any(rater.is_paid for rater in raters):
            return False
        return self.rated_by == RatedBy.AUTHORS or len(raters) >= self.ratings_per_term


def new_pseudonym() -> str:
    """Draw a name that says nothing of its bearer."""
    return f"p-{secrets.token_hex(5)}"


class Member(models.Model):
    """A member is a person in one study. Someone who has left keeps the row and holds no role."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")
    pseudonym = models.CharField(max_length=20, unique=True, default=new_pseudonym)
    is_admin = models.BooleanField(default=False)
    is_author = models.BooleanField(default=False)
    is_annotator = models.BooleanField(default=False)
    is_researcher = models.BooleanField(default=False)
    joined_at = models.DateTimeField(auto_now_add=True)
    group = models.CharField(max_length=GROUP_LENGTH, blank=True, help_text="Of raters.")
    pay = models.CharField(max_length=6, choices=Pay, default=Pay.USUAL)
    model_name = models.CharField(
        max_length=MODEL_NAME_LENGTH, blank=True, help_text="Empty unless the rater is a model."
    )
    looked_at = models.DateTimeField(
        null=True, help_text="They have been shown the scores that the study had by then."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.model_name or (self.user.name if self.user else self.pseudonym)

    @property
    def is_on_team(self) -> bool:
        """Say whether the member holds a role that opens the study's results."""
        return self.is_admin or self.is_author or self.is_researcher

    @property
    def is_model(self) -> bool:
        """Say whether this rater has been declared a model."""
        return bool(self.model_name)

    @property
    def is_paid(self) -> bool:
        """Say whether the terms that the member is handed from now on earn pay."""
        return not self.is_on_team if self.pay == Pay.USUAL else self.pay == Pay.PAID

    @property
    def roles(self) -> list[Role]:
        """List the roles that the member holds now."""
        return [role for role in Role if getattr(self, f"is_{role}")]

    def has_any(self, roles: tuple[Role, ...]) -> bool:
        """Tell whether the member holds at least one of these roles."""
        return any(getattr(self, f"is_{role}") for role in roles)


class Invitation(models.Model):
    """An invitation is deleted when accepted or revoked, so only an account keeps its address."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="invitations")
    email = models.EmailField()
    roles = models.JSONField()
    group = models.CharField(max_length=GROUP_LENGTH, blank=True)
    pay = models.CharField(max_length=6, choices=Pay, default=Pay.USUAL)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "email"], name="one_invitation")]

    def __str__(self) -> str:
        return self.email


class AuditEntry(AppendOnly):
    """An entry of the study's log says who did what, and when."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="audit_entries")
    actor = models.ForeignKey(Member, models.PROTECT, related_name="+")
    action = models.CharField(max_length=60)
    details = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.action
