from pathlib import Path
from typing import Any

from django.db import models
from django.urls import reverse

from lexicon.models import Lexicon
from studies.models import Job, Member, Study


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
    is_removed = models.BooleanField(default=False)
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.study.slug, self.pk])

    @property
    def file(self) -> Path:
        return self.study.folder / "series" / f"{self.checksum}.parquet"


class Analysis(models.Model):
    """A question put to the corpus. Its job's result is the record of how it was answered."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="analyses")
    job = models.OneToOneField(Job, models.PROTECT, related_name="analysis")
    kind = models.CharField(max_length=40)
    parameters = models.JSONField()
    lexicons = models.ManyToManyField(Lexicon, related_name="analyses")
    is_simulated = models.BooleanField(default=False)
    repeats = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.job.title

    def get_absolute_url(self) -> str:
        return reverse("analysis", args=[self.study.slug, self.pk])

    @property
    def is_done(self) -> bool:
        return self.job.state == Job.State.DONE

    @property
    def record(self) -> dict[str, Any]:
        return self.job.result

    @property
    def folder(self) -> Path:
        return self.study.folder / "analyses" / str(self.pk)

    def file_name(self, name: str) -> str:
        return f"{self.study.slug}-analysis-{self.pk}{'-simulated' * self.is_simulated}-{name}"
