"""An upload's way from the preview to the study, for pages and API routes alike."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from lexiwright.errors import InputError
from lexiwright.formats.reading import Question, Reading
from studies.database.bulk import ignore_progress
from studies.database.locks import check_not_archived, locked
from studies.errors import Refused
from studies.jobs.control import cancel_job, start_job
from studies.models import FileReading, Job, Member, Study
from studies.readings.kinds import UploadKind, kind_of
from studies.readings.storing import check_waiting, question_json, store_with_reading
from studies.readings.waiting_files import Source, check_kept, keep_files, remove_files

# The scheduler clears the folder of incoming files at the same age.
WAITS_FOR = timedelta(days=2)


@dataclass(frozen=True)
class Preview:
    """A preview has the reading as JSON, and any question or fault at which it stopped."""

    reading: dict[str, Any]
    question: dict[str, str] = field(default_factory=dict)
    fault: str = ""


def receive(
    actor: Member, kind: type[UploadKind], source: Source, **parameters: Any
) -> FileReading:
    """Keep a file until it is confirmed, with the choices that it was last stored with."""
    check_not_archived(actor.study)
    forget_abandoned()
    record = FileReading(
        study=actor.study,
        kind=kind.name,
        key=secrets.token_hex(8),
        uploaded_by=actor,
        parameters=parameters,
    )
    keep_files(source, record)
    if earlier := earlier_reading(record):
        record.choices = earlier.choices
    record.save()
    return record


def forget_abandoned() -> None:
    """Remove the files that nobody confirmed in time, and all that was noted of them."""
    old = FileReading.objects.filter(stored_at=None, created_at__lt=timezone.now() - WAITS_FOR)
    for record in old.exclude(job__state__in=Job.ACTIVE):
        remove_files(record)
        record.delete()


def earlier_reading(record: FileReading) -> FileReading | None:
    """Find the last time that the same bytes were stored in the study as the same kind."""
    same = record.study.readings.filter(kind=record.kind, checksum=record.checksum)
    return same.exclude(stored_at=None).exclude(key=record.key).order_by("stored_at").last()


def recent_readings(study: Study, kind: type[UploadKind]) -> QuerySet[FileReading]:
    """List the last few files of a kind that wait or were stored, newest first."""
    return _last_readings(study, kind)


def waiting_readings(
    study: Study, kind: type[UploadKind], **parameters: Any
) -> QuerySet[FileReading]:
    """List the last few files of a kind that are not stored yet, and came with these parameters."""
    sent_with = {f"parameters__{name}": value for name, value in parameters.items()}
    return _last_readings(study, kind, stored_at=None, **sent_with)


def _last_readings(study: Study, kind: type[UploadKind], **filters: Any) -> QuerySet[FileReading]:
    records = study.readings.filter(kind=kind.name, **filters).select_related("job").defer("shown")
    abandoned = {"stored_at": None, "created_at__lt": timezone.now() - WAITS_FOR}
    return records.exclude(**abandoned).order_by("-id")[:5]


def preview(actor: Member, record: FileReading) -> Preview:
    """Read the file's beginning with the record's choices, and store nothing."""
    check_kept(record)
    if record.question:
        return Preview(record.shown, record.question)
    kind = kind_of(actor, record)
    reading = Reading(record.name, record.choices, most_rows=kind.rows_at_once)
    try:
        kind.read(record.path, reading)
    except Question as question:
        return Preview(reading.to_json(), question_json(question))
    except (InputError, Refused) as fault:
        return Preview(reading.to_json(), fault=str(fault))
    return Preview(reading.to_json())


def change_choices(actor: Member, record: FileReading, choices: Mapping[str, Any]) -> None:
    """Replace the user's choices, and forget what an earlier job made of the old ones."""
    with locked(actor.study):
        check_waiting(record)
        record.choices, record.job, record.shown, record.question = dict(choices), None, {}, {}
        record.save(update_fields=["choices", "job", "shown", "question"])


def confirm(
    actor: Member, record: FileReading, choices: Mapping[str, Any], *, may_use_job: bool = True
) -> None:
    """Store the file as these choices read it, or start the job that will.

    Afterwards the record has either its `result` or its `job`. A second call is refused.
    """
    check_waiting(record)
    check_kept(record)
    kind = kind_of(actor, record)
    reading = Reading(record.name, choices, most_rows=kind.rows_at_once if may_use_job else None)
    data = kind.read(record.path, reading)
    if may_use_job and kind.is_large(reading):
        start_reading_job(actor, record, choices)
        return
    with kind.drafts:
        prepared = kind.prepare(data, ignore_progress)
        with locked(actor.study):
            check_waiting(record)
            store_with_reading(record, reading, partial(kind.store, prepared), kind.forget)
    remove_files(record)


def start_reading_job(actor: Member, record: FileReading, choices: Mapping[str, Any]) -> Job:
    """Leave the file to a job, which reads it with these choices."""
    kind = kind_of(actor, record)
    with locked(actor.study):
        change_choices(actor, record, choices)
        record.job = start_job(actor, kind.job, f"Import the {kind.noun}: {record}")
        record.save(update_fields=["job"])
        kind.job_started()
    return record.job


def discard(actor: Member, record: FileReading) -> None:
    """Remove a file that waits. One that is being read has its job cancelled first."""
    if record.job and record.is_being_read:
        cancel_job(actor, record.job)
    with locked(actor.study):
        check_waiting(record)
        record.delete()
    remove_files(record)
