"""Regular backups: when one is due, which old ones go, and telling the owner of trouble."""

import logging
import re
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db import Error
from django.template.loader import render_to_string
from django.utils import timezone

from lexiwright_site.backups import NAME_TIME, cause_of, staging
from lexiwright_site.backups.folders import contents_of, make_folder_backup
from lexiwright_site.backups.status import (
    Backup,
    Failure,
    Status,
    blank_status,
    read_status,
    write_status,
)
from studies.files import remove
from studies.models import User

# The `backup` command gives other names, so that its files never expire.
NAMES = re.compile(r"(scheduled|before-upgrade)-(\d{8}-\d{6})(-\w+)?(\.zip)?")
UPGRADE_BACKUPS_STAY = timedelta(days=30)
log = logging.getLogger(__name__)


def back_up_if_due() -> None:
    """Make a backup if the last one is old enough, and note how the backups stand."""
    before, status = read_status(), blank_status()
    damaged = {backup.name for backup in before.backups if backup.is_damaged}
    status.mended_files = before.mended_files if status.hours else 0
    try:
        status.backups = _list_backups(damaged)
        if _is_due(status) and User.objects.exists():
            _back_up(status)
        folder = settings.BACKUP_FOLDER
        status.is_on_data_disk = (
            folder.exists() and folder.stat().st_dev == settings.DATA_FOLDER.stat().st_dev
        )
    except Exception as error:
        log.exception("The backup failed, and will be tried again")
        since = before.failure.since if before.failure else timezone.now()
        status.failure = Failure(since, timezone.now(), cause_of(error))
        if not status.backups and status.folder == before.folder:
            # The drive may be away, and the owner still needs to know what it holds.
            status.backups = before.backups
    write_status(status)
    if status.failure and not before.failure:
        _tell_owner(f"A backup failed. {status.failure.cause}")
    elif status.damage and not before.damage:
        _tell_owner(status.damage)


def _list_backups(damaged: set[str]) -> list[Backup]:
    """By the folder's own names, so that a restart neither skips nor repeats one."""
    found = []
    for path in settings.BACKUP_FOLDER.iterdir() if settings.BACKUP_FOLDER.exists() else ():
        if name := NAMES.fullmatch(path.name):
            made_at = datetime.strptime(name[2], NAME_TIME).replace(tzinfo=UTC)
            if path.is_dir():
                size = sum(entry.size for entry in contents_of(path).values())
            else:
                size = path.stat().st_size
            is_damaged = path.name in damaged or not size
            found.append(Backup(path.name, made_at, size, name[1] == "scheduled", is_damaged))
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def _is_due(status: Status) -> bool:
    """A backup that a wrong clock dated in the future must not hold the others up."""
    if not status.hours:
        return False
    period, now = timedelta(hours=status.hours), timezone.now()
    return not any(
        backup.is_regular and not backup.is_damaged and abs(now - backup.made_at) < period
        for backup in status.backups
    )


def _back_up(status: Status) -> None:
    folder = settings.BACKUP_FOLDER
    target = folder / f"scheduled-{timezone.now():{NAME_TIME}}"
    earlier = [path for each in reversed(status.backups) if (path := folder / each.name).is_dir()]
    findings = make_folder_backup(target, earlier)
    log.info("Made a backup", extra={"file": str(target)})
    damaged = {path.name for path in findings.damaged_backups}
    status.mended_files, others = findings.mended_files, status.backups
    status.backups = _list_backups(damaged)
    if status.damage:
        log.warning(status.damage)
    _delete_expired(others, damaged)
    status.backups = _list_backups(damaged)


def _delete_expired(others: list[Backup], damaged: set[str]) -> None:
    """Only after a new one is whole. A damaged backup gives way before a sound one."""
    regular = sorted((b for b in others if b.is_regular), key=lambda b: b.name in damaged)
    cutoff = timezone.now() - UPGRADE_BACKUPS_STAY
    expired = regular[settings.BACKUPS_KEPT - 1 :]
    expired += [backup for backup in others if not backup.is_regular and backup.made_at < cutoff]
    folder = settings.BACKUP_FOLDER
    with staging.scratch():
        for backup in expired:
            # Renamed first, so that what a kill leaves of it is not taken for a backup.
            (folder / backup.name).rename(folder / f".expired-{backup.name}")
        for hidden in folder.glob(".*-*"):
            if NAMES.fullmatch(hidden.name.partition("-")[2]):
                remove(hidden)


def _tell_owner(problem: str) -> None:
    if not settings.SENDS_EMAIL:
        return
    body = render_to_string("mail/backups.txt", {"problem": problem, "site": settings.PUBLIC_URL})
    try:
        owners = User.objects.filter(is_owner=True).values_list("email", flat=True)
        send_mail("Lexiwright’s backups need your attention", body, None, list(owners))
    except (OSError, Error) as error:
        log.warning("The owner could not be told by e-mail: %s", error)
