"""Backups that are folders, and share by hard links the files that have not changed.

Each folder is whole by itself, so deleting one cannot harm another, and a file leaves the disk
with the last backup that has it. Damage to a shared file would reach them all. So each lists its
files' checksums, and a file is read and checked before it is shared again.
"""

import gzip
import os
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from lexiwright_site.backups import (
    BLOCK_BYTES,
    DATABASE,
    FOLDER_FORMAT,
    KEY,
    MANIFEST,
    Progress,
    new_manifest,
    staging,
    stored_files,
)
from studies.errors import Refused
from studies.files import check_room, file_checksum, replacing

# Packed, since no two backups share it.
PACKED_DATABASE = f"{DATABASE}.gz"


class Entry(msgspec.Struct, frozen=True):
    """This is a file as a backup lists it. Its size and time tell whether it has since changed."""

    sha256: str
    size: int
    modified_ns: int


class Head(msgspec.Struct):
    """This is the part of the manifest that every format has."""

    format: int
    version: str
    made_at: str


class Contents(msgspec.Struct):
    """This is the part of the manifest that lists the files."""

    files: dict[str, Entry]


@dataclass
class Findings:
    """This is what checking the earlier backups found."""

    mended_files: int
    damaged_backups: list[Path]


def contents_of(backup: Path) -> dict[str, Entry]:
    """Read a backup's list of files, which is empty if it is damaged."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        files = msgspec.json.decode((backup / MANIFEST).read_bytes(), type=Contents).files
        stay_inside = not any(Path(n).is_absolute() or ".." in Path(n).parts for n in files)
        if stay_inside and {KEY, PACKED_DATABASE} <= files.keys():
            return files
    return {}


class _EarlierBackups:
    """This reads every file of these backups, and a shared one only once."""

    def __init__(self, backups: list[Path]) -> None:
        self.sound: dict[tuple[str, int, int], tuple[Path, Entry]] = {}
        self.faults: dict[Path, dict[str, Entry]] = defaultdict(dict)
        self.unreadable: list[Path] = []
        self._checksums: dict[tuple[int, str], str] = {}
        for backup in backups:
            if not (files := contents_of(backup)):
                self.unreadable.append(backup)
            for name, entry in files.items():
                if self._found_checksum(backup, name) == entry.sha256:
                    self.sound[name, entry.size, entry.modified_ns] = backup / name, entry
                else:
                    self.faults[backup][name] = entry

    def _found_checksum(self, backup: Path, name: str) -> str:
        try:
            facts = (backup / name).stat()
            if facts.st_nlink == 1 or (facts.st_ino, name) not in self._checksums:
                self._checksums[facts.st_ino, name] = file_checksum(backup / name)
            return self._checksums[facts.st_ino, name]
        except OSError:
            return ""

    def mend(self, newest: Path, files: dict[str, Entry]) -> Findings:
        """Replace each damaged file of which the newest backup has the right content."""
        mended, damaged = set(), set(self.unreadable)
        for backup, faults in self.faults.items():
            for name, entry in faults.items():
                if name in files and files[name].sha256 == entry.sha256:
                    with suppress(OSError):
                        with replacing(backup / name) as draft:
                            _share(newest / name, draft)
                        mended.add(name)
                        continue
                damaged.add(backup)
        return Findings(len(mended), sorted(damaged))


def make_folder_backup(
    target: Path, earlier: list[Path], progress: Progress = lambda *_: None
) -> Findings:
    """Write a backup to a new folder, and check and mend the earlier ones beside it."""
    with staging.scratch() as staged:
        staging.check_target(target)
        draft = target.with_name(f".draft-{target.name}")
        staging.note_draft(draft)
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.mkdir(mode=0o700)
        check_room(draft)
        staging.stage_installation(staged, progress)
        manifest = new_manifest(FOLDER_FORMAT)
        _pack_database(staged)
        checked = _EarlierBackups(earlier)
        files = dict(_store_files(staged, draft, checked, progress))
        (draft / MANIFEST).write_bytes(msgspec.json.encode(manifest | {"files": files}))
        for written in (draft / MANIFEST, *(Path(folder) for folder, _, _ in os.walk(draft))):
            _flush(written)
        draft.rename(target)
        _flush(target.parent)
        return checked.mend(target, files)


def _pack_database(staged: Path) -> None:
    """A damaged database is refused, or its copies would in time push the good ones out."""
    with closing(sqlite3.connect(staged / DATABASE)) as database:
        [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise Refused(f"The database is damaged: {' '.join(verdict.split())}.")
    with (
        (staged / DATABASE).open("rb") as source,
        gzip.open(staged / PACKED_DATABASE, "wb", compresslevel=1) as packed,
    ):
        while block := source.read(BLOCK_BYTES):
            check_room(needed=len(block))
            packed.write(block)
    (staged / DATABASE).unlink()


def _store_files(
    staged: Path, draft: Path, earlier: _EarlierBackups, progress: Progress
) -> Iterator[tuple[str, Entry]]:
    names = [KEY, PACKED_DATABASE, *sorted(map(Path.as_posix, stored_files(staged)))]
    facts = {name: (staged / name).stat() for name in names}
    unchanged = {
        name: earlier.sound.get((name, each.st_size, each.st_mtime_ns))
        for name, each in facts.items()
    }
    check_room(draft, sum(facts[name].st_size for name in names if not unchanged[name]))
    for done, name in enumerate(names):
        progress(done / len(names), "Storing the files")
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        if found := unchanged[name]:
            file, entry = found
            _share(file, draft / name)
        else:
            checksum = file_checksum(staged / name)
            entry = Entry(checksum, facts[name].st_size, facts[name].st_mtime_ns)
            # Never a link to the file in use, since damage to that would then reach its backups.
            _copy(staged / name, draft / name)
        yield name, entry


def _share(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError:
        # Some drives have no hard links.
        _copy(source, target)


def _copy(source: Path, target: Path) -> None:
    check_room(target.parent, source.stat().st_size)
    shutil.copyfile(source, target)
    _flush(target)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def read_manifest(backup: Path) -> dict[str, Any]:
    """Read the manifest of a folder that should be a backup."""
    try:
        return msgspec.to_builtins(msgspec.json.decode((backup / MANIFEST).read_bytes(), type=Head))
    except (FileNotFoundError, ValueError, msgspec.DecodeError) as error:
        raise Refused(
            f"{backup} is damaged, or is not a backup. Name a ZIP file, or one folder whose name "
            "begins with scheduled-."
        ) from error


def copy_out(backup: Path, staged: Path, progress: Progress) -> None:
    """Make a data folder of a backup, and refuse it unless every file is as it was stored."""
    if not (files := contents_of(backup)):
        raise Refused(f"{backup} is damaged, or is not a regular backup: it lists no files.")
    check_room(needed=sum(entry.size for entry in files.values()))
    for done, (name, entry) in enumerate(files.items()):
        progress(done / len(files), "Copying")
        (staged / name).parent.mkdir(parents=True, exist_ok=True)
        if not (backup / name).is_file():
            raise Refused(f"{backup} is damaged: {name} is missing.")
        shutil.copyfile(backup / name, staged / name)
        if file_checksum(staged / name) != entry.sha256:
            raise Refused(f"{backup} is damaged: {name} is not as it was stored.")
    with gzip.open(staged / PACKED_DATABASE) as packed, (staged / DATABASE).open("wb") as database:
        shutil.copyfileobj(packed, database, BLOCK_BYTES)
    (staged / PACKED_DATABASE).unlink()
    check_room(needed=(staged / DATABASE).stat().st_size)
