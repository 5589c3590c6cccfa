from pathlib import Path
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.text import slugify

from analysis.series.origins import analysis_named_in
from annotation.models import SentenceRound
from lexicon.models import Lexicon
from lexiwright.extraction.concepts import Concept
from lexiwright.formats.series.options import HOLDS
from lexiwright.measures.aspect.vocabulary.lists import (
    MAX_WORD_CHARACTERS,
    ListedWord,
    WordLists,
    combine,
)
from studies.models import FileReading, Job, Member, Study
from studies.models.dimension import OnDimension


class Series(models.Model):
    """Its values never change, and a removed one stays for the results that used it."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="series")
    name = models.CharField(max_length=120)
    origin = models.CharField(max_length=400, help_text="Its file, or how it was derived.")
    frequency = models.CharField(max_length=10)
    checksum = models.CharField(max_length=64, help_text="Of its dates and values.")
    observations = models.PositiveIntegerField()
    first = models.CharField(max_length=10)
    last = models.CharField(max_length=10)
    is_binary = models.BooleanField()
    holds = models.CharField(
        max_length=10,
        blank=True,
        choices=list(HOLDS.alternatives.items()),
        help_text="As a user said. Where empty, the values tell prices from returns.",
    )
    reading = models.ForeignKey(FileReading, models.PROTECT, null=True, related_name="+")
    is_removed = models.BooleanField(default=False)
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.study.slug, self.pk])

    @property
    def source_analysis(self) -> int | None:
        """Give the id of the result whose index it was saved or derived from, if any."""
        return analysis_named_in(self.origin)

    @property
    def file(self) -> Path:
        """Give the path of its dates and values."""
        return self.study.folder / "series" / f"{self.checksum}.parquet"


class WordListVersion(OnDimension):
    """The aspect measure's word lists and the study's concepts at one time. It never changes."""

    study = models.ForeignKey(
        Study, models.PROTECT, related_name="word_list_versions", db_index=False
    )
    number = models.PositiveIntegerField()
    entries = models.JSONField(help_text="Each word, its list and its parts of speech.")
    concepts = models.JSONField(help_text="Each term, its polarity and whether it is as shipped.")
    change = models.CharField(max_length=300)
    created_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_list_version")]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @property
    def words(self) -> list[ListedWord]:
        """Give the listed words, without the concepts."""
        return [ListedWord(word, kind, tuple(parts)) for word, kind, parts in self.entries]

    @property
    def lists(self) -> WordLists:
        """Give the words and concepts as the aspect measure takes them."""
        untouched = {term for term, _, is_default in self.concepts if is_default}
        concepts = [Concept(*row[:2]) for row in self.concepts]
        return combine(self.words, concepts, untouched, self.dimension)


class WordSuggestion(models.Model):
    """A word that might join a list. Only an author's or admin's decision puts it there."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    study = models.ForeignKey(
        Study, models.PROTECT, related_name="word_suggestions", db_index=False
    )
    word = models.CharField(max_length=MAX_WORD_CHARACTERS)
    kind = models.CharField(max_length=20)
    parts = models.CharField(max_length=40)
    source = models.CharField(max_length=20)
    reason = models.TextField()
    rank = models.PositiveIntegerField(help_text="Among its source's suggestions for its list.")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    decided_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["study", "word", "kind"], name="one_word_suggestion")
        ]

    def __str__(self) -> str:
        return self.word


class LabelledSet(OnDimension):
    """Texts with people's labels. A removed one stays for the results that used it."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="labelled_sets")
    name = models.CharField(max_length=200)
    checksum = models.CharField(max_length=64, help_text="Of its texts and labels.")
    texts = models.PositiveIntegerField()
    test_texts = models.PositiveIntegerField(default=0, help_text="In a test part of its own.")
    reading = models.TextField(help_text="How its file was understood.")
    file_reading = models.OneToOneField(FileReading, models.PROTECT, null=True, related_name="+")
    round = models.ForeignKey(
        SentenceRound, models.PROTECT, null=True, related_name="labelled_sets"
    )
    is_simulated = models.BooleanField(default=False, db_default=False)
    is_removed = models.BooleanField(default=False)
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def file(self) -> Path:
        """Give the path of its texts and labels."""
        return self.study.folder / "labelled" / f"{self.checksum}.parquet"


def named_sets(parameters: dict[str, Any]) -> list[int]:
    """Give the ids of an analysis's labelled sets. An evaluation has one, a calibration several."""
    named = parameters.get("labelled") or []
    return named if isinstance(named, list) else [named]


class Predictions(models.Model):
    """What other scorers made of a set's texts. Removed ones stay for their results."""

    labelled = models.ForeignKey(LabelledSet, models.PROTECT, related_name="predictions")
    name = models.CharField(max_length=200)
    scorers = models.JSONField(help_text="Their names.")
    checksum = models.CharField(max_length=64, help_text="Of the scores and the texts' places.")
    reading = models.TextField(help_text="How they were understood and joined to the texts.")
    file_reading = models.ForeignKey(FileReading, models.PROTECT, related_name="+")
    is_removed = models.BooleanField(default=False)
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def file(self) -> Path:
        """Give the path of the scores."""
        return self.labelled.study.folder / "labelled" / f"predictions-{self.checksum}.parquet"


class Analysis(models.Model):
    """A question put to the corpus. Its job's result is the record of how it was answered."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="analyses")
    job = models.OneToOneField(Job, models.PROTECT, related_name="analysis")
    kind = models.CharField(max_length=40)
    parameters = models.JSONField()
    lexicons = models.ManyToManyField(Lexicon, related_name="analyses")
    is_simulated = models.BooleanField(default=False)
    edits = models.JSONField(default=dict, help_text="Names of topics, or words dropped, since.")
    labels = models.JSONField(default=dict, help_text="Its charts' titles, names and events.")
    repeats = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.job.title

    def get_absolute_url(self) -> str:
        return reverse("analysis", args=[self.study.slug, self.pk])

    @property
    def is_done(self) -> bool:
        """Say whether its job has ended with a result."""
        return self.job.state == Job.State.DONE

    @property
    def record(self) -> dict[str, Any]:
        """Give the inputs, settings and versions that the result was computed with."""
        return self.job.result

    @property
    def folder(self) -> Path:
        """Give the folder of its tables and figures."""
        return self.study.folder / "analyses" / str(self.pk)

    def file_name(self, name: str) -> str:
        """Name a download, so that it tells its study and whether it is simulated."""
        return f"{self.study.slug}-analysis-{self.pk}{'-simulated' * self.is_simulated}-{name}"


class StandingIndex(models.Model):
    """A saved index, which takes in new documents and keeps a vintage of each update."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="standing_indices")
    name = models.CharField(max_length=120)
    key = models.CharField(max_length=16, unique=True, help_text="Names its folder.")
    parameters = models.JSONField(help_text="As an index's. Without `uploads` it reads all.")
    settings = models.JSONField(help_text="The parameters in words.")
    lexicons = models.ManyToManyField(Lexicon, related_name="standing_indices")
    labels = models.JSONField(default=dict, help_text="Its chart's title, names and events.")
    scored = models.JSONField(
        default=dict, help_text="The chunks scored so far, by what settings, and their sums' file."
    )
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="one_standing_index")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("standing-index", args=[self.study.slug, self.pk])

    @property
    def folder(self) -> Path:
        """Give the folder of its sums and its vintages."""
        return self.study.folder / "standing" / self.key

    @property
    def cache(self) -> Path:
        """Give the folder of the files that are made from its vintages on request."""
        return self.study.cache / "standing" / self.key

    @property
    def lane(self) -> str:
        """Name the lane in which its updates run in turn."""
        return f"s-{self.key}"

    @property
    def latest_job(self) -> Job | None:
        """Give the job of its newest update."""
        return self.study.jobs.filter(lane=self.lane).defer("plan").order_by("-pk").first()


class Vintage(models.Model):
    """A standing index as one update left it. It never changes."""

    index = models.ForeignKey(
        StandingIndex, models.CASCADE, related_name="vintages", db_index=False
    )
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=16, help_text="Names its files.")
    record = models.JSONField(help_text="The settings, lexicons and versions that made it.")
    cause = models.TextField(help_text="What came or changed since the vintage before.")
    documents = models.PositiveBigIntegerField()
    added = models.PositiveBigIntegerField()
    removed = models.PositiveBigIntegerField()
    revised = models.PositiveBigIntegerField(help_text="Earlier values that it revised.")
    last_period = models.CharField(max_length=10, blank=True)
    is_simulated = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["index", "number"], name="one_vintage")]

    def __str__(self) -> str:
        return f"Vintage {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("vintage", args=[self.index.study.slug, self.index_id, self.number])

    def file(self, table: str) -> Path:
        """Give the path of its `periods`, its `documents` or its `revisions`."""
        return self.index.folder / "vintages" / f"{self.key}-{table}.parquet"

    def file_name(self, name: str) -> str:
        """Name a download, so that it tells its index, its vintage and whether it is simulated."""
        index = slugify(self.index.name)[:60] or f"index-{self.index_id}"
        simulated = "-simulated" * self.is_simulated
        return f"{self.index.study.slug}-{index}-vintage-{self.number}{simulated}-{name}"


class ShareLink(models.Model):
    """Whoever knows its token can read a standing index's latest vintage. Revoking deletes it."""

    index = models.OneToOneField(StandingIndex, models.CASCADE, related_name="link")
    token = models.CharField(max_length=32, unique=True)
    shows_words = models.BooleanField(default=True)
    shows_passages = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Link to {self.index}"
