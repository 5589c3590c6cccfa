from pathlib import Path

from django.db import models
from django.urls import reverse

from lexicon.models import Lexicon
from studies.models import Job, Study


class Analysis(models.Model):
    """A question put to the corpus. Its job's result is the record of how it was answered."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="analyses")
    job = models.OneToOneField(Job, models.PROTECT, related_name="analysis")
    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="analyses")

    def __str__(self) -> str:
        return self.job.title

    def get_absolute_url(self) -> str:
        return reverse("analysis", args=[self.study.slug, self.pk])

    @property
    def folder(self) -> Path:
        return self.study.folder / "analyses" / str(self.pk)
