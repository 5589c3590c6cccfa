"""The scheduler's backups: what they share, when they go, and how the owner hears of trouble."""

import errno
import json
import os
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import timedelta

import pytest
from django.utils import timezone

from corpus import uploads
from lexiwright_site.backups import DATABASE, MANIFEST, folders, staging, stored_files
from lexiwright_site.backups.regular import back_up_if_due
from lexiwright_site.backups.status import backup_is_overdue, read_status
from lexiwright_site.backups.upgrading import back_up_before_migrating
from studies import files
from studies.errors import Refused


@pytest.fixture
def team(live_team, settings, tmp_path):
    settings.BACKUP_FOLDER, settings.BACKUPS_KEPT = tmp_path / "backups", 3
    settings.SENDS_EMAIL = True
    live_team.import_documents([{"text": "Sales were weak.", "date": "2020-01-05"}])
    return live_team


@pytest.fixture
def wait(monkeypatch):
    def wait(**time):
        later = timezone.now() + timedelta(**time)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return wait


@pytest.fixture
def next_day(wait, settings):
    """Let a day pass and the scheduler look, and give all that its folder then holds."""

    def next_day():
        wait(days=1)
        back_up_if_due()
        return sorted(settings.BACKUP_FOLDER.iterdir())

    return next_day


@pytest.fixture
def restored(tmp_path):
    def restored(backup):
        shutil.rmtree(tmp_path / "restored", ignore_errors=True)
        folders.copy_out(backup, tmp_path / "restored", lambda *_: None)
        return stored(tmp_path / "restored")

    return restored


def stored(home):
    return {name: (home / name).read_bytes() for name in stored_files(home)}


def words_in(folder):
    return min(folder.rglob("words.parquet"))


def flip_a_bit(file):
    facts, content = file.stat(), bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)
    os.utime(file, ns=(facts.st_atime_ns, facts.st_mtime_ns))


def test_unchanged_files_are_shared_and_each_backup_stays_whole(team, settings, next_day, restored):
    home = settings.DATA_FOLDER
    next_day()
    before, changed = stored(home), words_in(home)
    files.save(changed, changed.read_bytes()[::-1])
    first, second = next_day()
    shared = {name for name in before if (first / name).samefile(second / name)}
    assert shared == before.keys() - {changed.relative_to(home)} != set()
    assert not any((second / name).samefile(home / name) for name in before)
    assert restored(first) == before
    shutil.rmtree(first)
    assert restored(second) == stored(home) != before
    assert stat.S_IMODE(second.stat().st_mode) == 0o700
    assert list(settings.FILE_UPLOAD_TEMP_DIR.iterdir()) == []


def test_a_drive_without_hard_links_gets_copies(team, settings, next_day, restored, monkeypatch):
    link = os.link

    def link_except_there(source, target):
        if target.is_relative_to(settings.BACKUP_FOLDER):
            raise OSError(errno.EPERM, "Operation not permitted")
        link(source, target)

    monkeypatch.setattr(os, "link", link_except_there)
    next_day()
    first, second = next_day()
    assert not words_in(first).samefile(words_in(second))
    assert restored(second) == stored(settings.DATA_FOLDER)


def test_backups_come_when_due_and_expire_with_what_was_deleted(team, settings, next_day, wait):
    folder, recent = settings.BACKUP_FOLDER, f"{timezone.now():%Y%m%d-%H%M%S}"
    staying = ["before-upgrade-" + recent + "-ab12.zip", "lexiwright-20200101-000000.zip"]
    going = ["before-upgrade-20200101-000000-ab12.zip", ".expired-scheduled-20200101-000000"]
    folder.mkdir()
    for name in [*staying, *going, "scheduled-20200102-000000.zip"]:
        (folder / name).write_text("A backup")
    found = next_day()
    assert [path.name for path in found[:-1]] == [*staying, "scheduled-20200102-000000.zip"]
    wait(hours=23)
    back_up_if_due()
    assert sorted(folder.iterdir()) == found

    uploads.remove_upload(team.admin, team.study.uploads.get())
    assert [(len(next_day()), any(folder.rglob("*.parquet"))) for _ in range(3)] == [
        (5, True),
        (5, True),
        (5, False),
    ]
    assert [path.name for path in sorted(folder.iterdir())[:2]] == staying


def test_a_backup_dated_in_the_future_neither_stops_nor_displaces_a_new_one(
    team, settings, next_day, wait
):
    settings.BACKUPS_KEPT = 1
    [future] = next_day()
    wait(days=-100)
    [present] = next_day()
    assert present.name < future.name


def test_a_damaged_shared_file_is_refused_then_mended_and_reported(
    team, settings, next_day, restored, mailoutbox
):
    next_day()
    first, second = next_day()
    flip_a_bit(words_in(second))
    with pytest.raises(Refused, match=r"words\.parquet is not as it was stored"):
        restored(first)
    assert [restored(backup) for backup in next_day()] == [stored(settings.DATA_FOLDER)] * 3
    assert read_status().mended_files == 1
    assert "had damaged files" in mailoutbox[0].body
    assert "had damaged files" in team.client(team.admin).get("/backups/").text
    next_day()
    assert (read_status().damage, len(mailoutbox)) == ("", 1)


@pytest.mark.parametrize("lost", [folders.PACKED_DATABASE, MANIFEST])
def test_a_backup_past_mending_is_marked_and_goes_first(team, next_day, restored, lost):
    next_day()
    first, second = next_day()
    (second / lost).unlink()
    team.add("brisk")
    with pytest.raises(Refused, match="is damaged"):
        restored(second)
    next_day()
    back_up_if_due()
    assert [backup.is_damaged for backup in read_status().backups] == [False, True, False]
    assert "cannot be restored" in team.client(team.admin).get("/account/").text
    kept = next_day()
    assert (first in kept, second in kept, read_status().damage) == (True, False, "")


def test_a_manifest_cannot_name_a_file_outside_its_backup(team, next_day, restored):
    [backup] = next_day()
    manifest = json.loads((backup / MANIFEST).read_text())
    manifest["files"][f"../{backup.name}/secret-key"] = manifest["files"]["secret-key"]
    (backup / MANIFEST).write_text(json.dumps(manifest))
    with pytest.raises(Refused, match="is damaged"):
        restored(backup)
    assert folders.read_manifest(backup)["format"] == 2
    (backup / MANIFEST).write_text('{"format": 2}')
    for wrong in (backup, backup.parent):
        with pytest.raises(Refused, match="one folder whose name begins"):
            folders.read_manifest(wrong)


def test_a_damaged_database_does_not_push_good_backups_out(team, settings, next_day, monkeypatch):
    settings.BACKUPS_KEPT = 1
    good, stage = next_day(), staging.stage_installation

    def stage_with_damage(staged, progress):
        stage(staged, progress)
        with closing(sqlite3.connect(staged / DATABASE)) as database:
            query = "SELECT rootpage FROM sqlite_master WHERE name = 'studies_member'"
            [[page]] = database.execute(query)
        with (staged / DATABASE).open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))

    monkeypatch.setattr(staging, "stage_installation", stage_with_damage)
    assert next_day() == good
    assert "The database is damaged" in read_status().failure.cause


def test_the_owner_alone_hears_of_a_failure_until_a_backup_succeeds(
    team, settings, next_day, monkeypatch, mailoutbox
):
    good = next_day()
    owner, researcher = team.client(team.admin), team.client(team.researcher)
    assert good[0].name in owner.get("/backups/").text
    with monkeypatch.context() as full_disk:
        full_disk.setattr(files, "RESERVE_BYTES", 2**62)
        assert next_day() == next_day() == good
    [mail] = mailoutbox
    assert mail.to == [team.admin.user.email] and "is full" in mail.body
    for page in ("/account/", "/backups/", team.study.get_absolute_url()):
        assert "is full" in owner.get(page).text
    assert "is full" not in researcher.get("/account/").text
    answer = owner.get("/api/v1/backups/").json()
    assert answer["last_good"]["name"] == good[0].name and "is full" in answer["problem"]
    assert answer["failure"]["since"] < answer["failure"]["last_at"]

    assert len(next_day()) == 2
    assert owner.get("/api/v1/backups/").json()["problem"] == ""
    assert "See the backups" not in owner.get("/account/").text


def test_the_last_good_backup_is_still_named_while_its_drive_is_away(
    team, settings, next_day, wait
):
    [good] = next_day()
    shutil.rmtree(settings.BACKUP_FOLDER)
    settings.BACKUP_FOLDER.symlink_to("unplugged/backups")
    wait(days=1)
    back_up_if_due()
    assert read_status().last_good.name == good.name
    assert str(settings.BACKUP_FOLDER) in read_status().failure.cause


def test_an_upgrade_that_is_tried_again_and_again_keeps_one_backup(team, settings, wait):
    def upgrade():
        wait(seconds=5)
        back_up_before_migrating(plan=["a migration"])
        return sorted(settings.BACKUP_FOLDER.iterdir())

    [last_week] = upgrade()
    os.utime(last_week, (0, 0))
    first, second = upgrade(), upgrade()
    assert first[0] == second[0] == last_week and first[1] < second[1] and len(second) == 2
    settings.BACKS_UP_BEFORE_MIGRATING = False
    assert upgrade() == second


def test_a_missing_scheduler_is_noticed_unless_backups_are_off(team, settings, wait):
    wait(hours=47)
    assert not backup_is_overdue()
    wait(hours=2)
    owner = team.client(team.admin)
    assert backup_is_overdue() and "is overdue" in owner.get("/account/").text
    settings.BACKUP_HOURS = None
    back_up_if_due()
    assert not backup_is_overdue() and not settings.BACKUP_FOLDER.exists()
    assert "Regular backups are off" in owner.get("/backups/").text


def test_a_study_that_is_linked_from_another_disk_is_backed_up(
    team, settings, tmp_path, monkeypatch, next_day, restored
):
    def across_disks(*_):
        raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))

    expected, folder = stored(settings.DATA_FOLDER), team.study.folder
    folder.symlink_to(folder.rename(tmp_path / "other disk"))
    monkeypatch.setattr(os, "link", across_disks)
    [backup] = next_day()
    assert restored(backup) == expected
    assert not any(each.is_symlink() for each in backup.rglob("*"))

    (tmp_path / "other disk").rename(tmp_path / "unplugged")
    assert next_day() == [backup]
    assert "other disk" in read_status().failure.cause
    folder.unlink()


def test_a_folder_that_cannot_be_read_fails_the_backup(team, monkeypatch, next_day):
    closed, scandir = team.study.folder / "corpus", os.scandir

    def guarded(folder):
        if folder == str(closed):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), folder)
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", guarded)
    assert next_day() == []
    assert read_status().failure.cause == f"Permission denied: {closed}."
