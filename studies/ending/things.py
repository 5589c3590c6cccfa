"""Deleting something that a study holds, with all that must go with it."""

from contextlib import suppress
from functools import partial
from itertools import groupby

from django.db import transaction
from django.db.models import Model, ProtectedError
from django.utils.module_loading import autodiscover_modules

from lexiwright.wording import counted, listed
from studies import signals
from studies.database import wiping
from studies.database.locks import locked
from studies.ending.dependents import Fate, consequences_of, deletable
from studies.errors import Refused
from studies.models import FileReading, Job, Member, Study
from studies.readings.waiting_files import remove_files


class Unapproved(Refused):
    """More would be deleted than the person who asked has been shown."""


def delete_thing(actor: Member, thing: Model, approved: str = "") -> str:
    """Delete a thing, and say what happened.

    Where others would go with it, `approved` must be the digest of its consequences.
    """
    kind = deletable(thing)
    with locked(actor.study) as study:
        if not kind.among(study).filter(pk=thing.pk).exists():
            raise Refused(f"{thing} has been deleted already.")
        consequences = consequences_of(actor, thing)
        if consequences.obstacle:
            raise Refused(consequences.obstacle)
        if blocking := consequences.having(Fate.BLOCKS):
            raise Refused(f"“{blocking[0].name}” depends on {thing}. {blocking[0].note}")
        going = consequences.having(Fate.GOES)
        if going and approved != consequences.digest:
            names = listed(f"“{each.name}”" for each in going)
            raise Unapproved(f"Nothing was deleted, because {names} would go too.")
        wiping.begin_wiping()
        things = [each.thing for each in reversed(going) if each.thing]
        for their_kind, alike in groupby(things, deletable):
            their_kind.delete_all(actor, list(alike))
        said = kind.delete(actor, thing)
        transaction.on_commit(partial(remove_leftovers, study))
        transaction.on_commit(wiping.wipe_if_due)
    return f"{said} {counted(len(going), 'dependent item')} went with it." if going else said


def remove_leftovers(study: Study) -> None:
    """Let each app remove what deletions have left. After a crash, the scheduler calls this."""
    autodiscover_modules("leftovers")
    signals.removing_leftovers.send(Study, study=study)


def forget_file(record: FileReading | None) -> None:
    """Delete what was noted of an uploaded file, unless something else from it is still stored.

    Its reading and its job quote its first rows. The same bytes may also be waiting once more.
    """
    if record is None:
        return
    same = FileReading.objects.filter(
        study=record.study_id, kind=record.kind, checksum=record.checksum, stored_at=None
    )
    for each in [record, *same.exclude(job__state__in=Job.ACTIVE)]:
        with suppress(ProtectedError):
            FileReading.objects.filter(pk=each.pk).delete()
            Job.objects.filter(pk=each.job_id or 0).delete()
            transaction.on_commit(partial(remove_files, each))
