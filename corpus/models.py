"""The corpus's catalogue. The documents themselves are in Parquet chunks under the data folder."""

import shutil
from functools import partial
from pathlib import Path
from typing import Any

from django.db import models, transaction
from django.db.models import Q
from django.db.models.signals import post_delete
from django.dispatch import receiver

from lexiwright.extraction.concepts import MAX_TERM_CHARACTERS, POLARITY_NAMES
from studies.models import FileReading, Job, Member, Study


class Upload(models.Model):
    """An upload's documents join the corpus when its import is done."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="uploads")
    key = models.CharField(max_length=32, unique=True)
    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    uploaded_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    job = models.OneToOneField(Job, models.PROTECT, null=True, related_name="upload")
    reading = models.OneToOneField(FileReading, models.CASCADE, null=True, related_name="upload")
    is_imported = models.BooleanField(default=False)
    documents = models.PositiveBigIntegerField(default=0)
    words = models.PositiveBigIntegerField(default=0)
    duplicates = models.PositiveBigIntegerField(default=0)
    filtered = models.PositiveBigIntegerField(default=0)
    rejected = models.PositiveBigIntegerField(default=0)
    first_rejects = models.JSONField(default=list)
    months = models.JSONField(default=dict, help_text="Documents in each month.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def folder(self) -> Path:
        """Locate the folder that holds all of the upload's files."""
        return self.study.folder / "corpus" / self.key

    @property
    def original(self) -> Path:
        """Locate the file where version 0.1.0 left it waiting."""
        return self.folder / "original"

    @property
    def rejects_file(self) -> Path:
        """Locate the list of the rows that could not be imported."""
        return self.folder / "rejects.csv"

    @property
    def copies_file(self) -> Path:
        """Locate the duplicates, which wait here in case their originals are removed."""
        return self.folder / "copies.parquet"

    @property
    def names_file(self) -> Path:
        """Locate the list of sources and sections, which is made again when it is needed."""
        return self.folder / "names.json"

    @property
    def undated(self) -> int:
        """Count the documents that have no date."""
        return self.documents - sum(self.months.values())


@receiver(post_delete, sender=Upload)
def _remove_folder(instance: Upload, **_: Any) -> None:
    """An upload also goes with its waiting file, when that is discarded or abandoned."""
    transaction.on_commit(partial(shutil.rmtree, instance.folder, ignore_errors=True))


class Chunk(models.Model):
    """A chunk's documents are stored, parsed and scored together."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="chunks")
    place = models.CharField(max_length=120, help_text="Its folder, within the study's.")
    checksum = models.CharField(max_length=64, help_text="Of its documents' fingerprints.")
    documents = models.PositiveIntegerField()
    words = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.place


class Concept(models.Model):
    """A concept is a thing whose descriptions the study collects."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="concepts", db_index=False)
    term = models.CharField(max_length=MAX_TERM_CHARACTERS)
    polarity = models.SmallIntegerField(choices=POLARITY_NAMES.items())
    is_default = models.BooleanField(default=False, help_text="As shipped, so model-labelled.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "term"], name="one_concept")]

    def __str__(self) -> str:
        return self.term


class Extraction(models.Model):
    """An extraction holds the candidates of one run. Only the current one is ever shown."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="extractions")
    job = models.ForeignKey(Job, models.PROTECT, related_name="+")
    is_current = models.BooleanField(default=False)
    key = models.CharField(max_length=16, help_text="Names its files in each chunk's folder.")
    pipeline = models.CharField(max_length=200)
    concepts_checksum = models.CharField(max_length=64)
    corpus_checksum = models.CharField(max_length=64)
    rules_checksum = models.CharField(max_length=64, blank=True, help_text="Empty if not known.")
    dimension = models.TextField(blank=True, db_default="", help_text="Empty for sentiment.")
    words = models.PositiveBigIntegerField()
    phrases = models.PositiveBigIntegerField()
    months = models.JSONField(help_text="Phrases in each month.")
    suggestions = models.JSONField(help_text="Frequent noun phrases, each with its count.")
    set_aside = models.JSONField(help_text="Words that only name a kind or a deed, with counts.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["study"], condition=Q(is_current=True), name="one_current_extraction"
            )
        ]

    def __str__(self) -> str:
        return f"Extraction {self.pk}"

    @property
    def fingerprint(self) -> dict[str, str | None]:
        """Give what it was made from."""
        return {
            "corpus": self.corpus_checksum,
            "concepts": self.concepts_checksum,
            "rules": self.rules_checksum or None,
            "parser": self.pipeline,
        }


class Cut(models.Model):
    """This records which candidates the study's `min_count` was last applied to."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="cut")
    fingerprint = models.JSONField()

    def __str__(self) -> str:
        return f"Cut of {self.study}"


class Candidate(models.Model):
    """A candidate is a lemma that describes concepts, or a concept that the corpus mentions."""

    extraction = models.ForeignKey(
        Extraction, models.CASCADE, related_name="candidates", db_index=False
    )
    term = models.CharField(max_length=MAX_TERM_CHARACTERS)
    count = models.PositiveBigIntegerField()
    is_concept = models.BooleanField()
    parts_of_speech = models.JSONField()
    forms = models.JSONField()
    concepts = models.JSONField()
    examples = models.JSONField()
    contexts = models.JSONField()
    # Both are null for candidates that version 0.1.0 extracted.
    matches = models.PositiveBigIntegerField(null=True, help_text="Anywhere in the text.")
    weight = models.FloatField(null=True, help_text="In the corpus's monthly index.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["extraction", "term"], name="one_candidate")]
        indexes = [
            models.Index(fields=["extraction", "is_concept", "-count", "term"]),
            models.Index(fields=["extraction", "-count", "term", "is_concept"]),
        ]

    def __str__(self) -> str:
        return self.term

    # JSON columns do not keep their keys' order in PostgreSQL.
    def usual_parts_of_speech(self) -> list[tuple[str, int]]:
        """List its parts of speech with their counts, commonest first."""
        return _most_first(self.parts_of_speech)

    def usual_forms(self) -> list[tuple[str, int]]:
        """List its spellings with their counts, commonest first."""
        return _most_first(self.forms)

    def usual_concepts(self) -> list[tuple[str, int]]:
        """List the concepts that it describes with their counts, commonest first."""
        return _most_first(self.concepts)


class CandidatePair(models.Model):
    """A pair of a concept and a direction is among the commonest that an extraction found."""

    extraction = models.ForeignKey(Extraction, models.CASCADE, related_name="pairs")
    term = models.TextField(help_text="Its name, such as “inflation + higher”.")
    concept = models.CharField(max_length=MAX_TERM_CHARACTERS)
    direction = models.CharField(max_length=6)
    count = models.PositiveBigIntegerField()
    examples = models.JSONField()

    def __str__(self) -> str:
        return self.term


def _most_first(counts: dict[str, int]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
