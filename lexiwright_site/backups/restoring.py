"""Restoring a backup into an empty installation, on either database."""

import filecmp
import json
import os
import sqlite3
import subprocess
import sys
import time
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DataError, connection
from django.db.migrations.loader import MigrationLoader

from annotation.models import Task
from lexiwright_site.backups import (
    DATABASE,
    FOLDER_FORMAT,
    KEY,
    MANIFEST,
    ZIP_FORMAT,
    Progress,
    databases,
    folders,
    staging,
    stored_files,
)
from lexiwright_site.caches import fill_cache
from studies.errors import Refused
from studies.files import check_room
from studies.jobs import presence
from studies.models import Process, Study, User

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


def restore_backup(backup: Path, progress: Progress = lambda *_: None) -> dict[str, Any]:
    """Restore a backup and give its manifest. Nothing changes until all of it is checked."""
    if User.objects.exists():
        raise Refused(
            "This installation has accounts, and restoring never overwrites. "
            "Name an empty one with LEXIWRIGHT_HOME and, for PostgreSQL, DATABASE_URL."
        )
    if presence.live().exists():
        raise Refused("This installation is running, or was a moment ago. Stop it, then restore.")
    with staging.scratch() as staged:
        manifest = (_copy_out if backup.is_dir() else _unpack)(backup, staged, progress)
        _check_key(staged)
        _check_nothing_is_in_the_way(staged)
        _bring_up_to_date(staged, manifest)
        _prepare_to_run(staged / DATABASE)
        # Files first: if this is cut short, the database is still empty and it can be run again.
        (staged / KEY).chmod(0o600)
        for name in [*stored_files(staged), Path(KEY)]:
            (settings.DATA_FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / name).replace(settings.DATA_FOLDER / name)
        os.sync()
        try:
            databases.load(staged / DATABASE, lambda done: progress(done, "Loading the database"))
        except DataError as error:
            raise Refused(f"The database refused a value, and is still empty: {error}") from error
    _fill_caches(progress)
    return manifest


def _fill_caches(progress: Progress) -> None:
    """In a large study this takes seconds, which would otherwise fall on its first pages."""
    studies = list(Study.objects.filter(deletion=None))
    for done, study in enumerate(studies):
        progress(done / len(studies), "Filling the caches")
        fill_cache(study)


def _copy_out(folder: Path, staged: Path, progress: Progress) -> dict[str, Any]:
    manifest = folders.read_manifest(folder)
    if manifest["format"] > FOLDER_FORMAT:
        raise Refused(_too_new(manifest))
    folders.copy_out(folder, staged, progress)
    return manifest


def _unpack(file: Path, staged: Path, progress: Progress) -> dict[str, Any]:
    try:
        with zipfile.ZipFile(file) as archive:
            if not {MANIFEST, DATABASE, KEY} <= set(archive.namelist()):
                raise Refused(f"{file} is not a backup made by `lexiwright backup`.")
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] > ZIP_FORMAT:
                raise Refused(_too_new(manifest))
            total, unpacked = sum(member.file_size for member in archive.infolist()), 0
            check_room(needed=total + archive.getinfo(DATABASE).file_size)
            for member in archive.infolist():
                archive.extract(member, staged)
                unpacked += member.file_size
                progress(unpacked / total, "Unpacking")
    except DAMAGE as error:
        raise Refused(f"{file} is damaged, or is not a backup ({error}).") from error
    return manifest


def _too_new(manifest: dict[str, Any]) -> str:
    return f"This backup is from a later Lexiwright, {manifest['version']}. Upgrade, then restore."


def _check_key(staged: Path) -> None:
    """Returning crowd participants are recognised by a digest that depends on the key."""
    if os.environ.get("LEXIWRIGHT_SECRET_KEY", "") not in ("", (staged / KEY).read_text()):
        raise Refused(
            "LEXIWRIGHT_SECRET_KEY is not the key of this backup. Unset it, or set it to the "
            f"content of the file {KEY} in the backup."
        )


def _check_nothing_is_in_the_way(staged: Path) -> None:
    """The backup's own files may be there already, from a restore that was cut short."""
    home = settings.DATA_FOLDER
    names = list(stored_files(home))
    # It may hold later ratings, and would go on being served and backed up by mistake.
    if connection.vendor != "sqlite" and (home / DATABASE).exists():
        raise Refused(
            f"{home} holds a SQLite installation. Name a new folder with LEXIWRIGHT_HOME."
        )
    _, different, missing = filecmp.cmpfiles(home, staged, names, shallow=False)
    if others := different + missing:
        raise Refused(
            f"{home} holds files that the backup does not, such as {others[0]}. "
            "Name an empty folder with LEXIWRIGHT_HOME."
        )


def _bring_up_to_date(staged: Path, manifest: dict[str, Any]) -> None:
    with closing(sqlite3.connect(staged / DATABASE)) as database:
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    known = set(MigrationLoader(None, replace_migrations=False).graph.nodes)
    if applied - known:
        raise Refused(_too_new(manifest))
    if known - applied:
        # As an installation of its own, so that migrations find its files beside its database.
        there = os.environ | {
            "LEXIWRIGHT_HOME": str(staged),
            "DATABASE_URL": "",
            "LEXIWRIGHT_UPGRADE_BACKUP": "off",
        }
        migrate = [sys.executable, "-P", "-m", "lexiwright_site", "migrate", "--verbosity", "0"]
        subprocess.run(migrate, env=there, check=True)


def _prepare_to_run(file: Path) -> None:
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(f"DELETE FROM {Process._meta.db_table}")
        # Browsers may still hold answers to tasks that were handed out after the backup. If those
        # ids were used again, an answer would land on another term. The clock is ahead of them all.
        databases.set_last_id(database, Task._meta.db_table, time.time_ns() // 100_000)
