"""`backup` and `restore`, from the database of this test run to either kind."""

import json
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import time
import zipfile
from contextlib import ExitStack, closing
from datetime import timedelta
from subprocess import PIPE

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.utils import timezone

from annotation.models import Slot, Task
from corpus import uploads
from harness.services import Lexiwright, Postgres
from harness.team import at_once
from lexiwright_site.backups import DATABASE, MANIFEST, databases, folders, making, stored_files
from lexiwright_site.server import pairing, scheduler
from studies import files, people
from studies.errors import Refused
from studies.models import Invitation

DOCUMENTS = [{"text": "Sales were weak, said Zoë.", "date": "2020-01-05"}]
STALLING_BACKUP = """
import django, os, pathlib, sys
os.environ["DJANGO_SETTINGS_MODULE"] = "lexiwright_site.settings"
django.setup()
from lexiwright_site.backups.making import make_backup
make_backup(pathlib.Path(sys.argv[1]), lambda _, stage: stage == "Packing" and input("Packing\\n"))
"""
to_either_database = pytest.mark.parametrize(
    "elsewhere", ["sqlite", pytest.param("postgres", marks=pytest.mark.extended)], indirect=True
)


@pytest.fixture
def team(live_team):
    live_team.ready(weak=-0.5, **{"naïve \\N\t'q'": 0.3})
    live_team.import_documents(DOCUMENTS)
    return live_team


@pytest.fixture
def elsewhere(request, users_folder):
    """An empty installation that is not running, on SQLite unless a test asks for PostgreSQL."""
    with ExitStack() as stack:
        on_postgres = getattr(request, "param", "") == "postgres"
        url = stack.enter_context(Postgres()).url if on_postgres else ""
        yield Lexiwright("restore", cwd=users_folder, DATABASE_URL=url, LEXIWRIGHT_HOME="elsewhere")


def unpacked(backup):
    with zipfile.ZipFile(backup) as archive:
        archive.extractall(backup.with_suffix(""))
    return backup.with_suffix("")


def query(folder, sql):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(sql)]


def contents(backup):
    folder, tables = unpacked(backup), {}
    for model in apps.get_models():
        rows = query(
            folder, f"SELECT * FROM {model._meta.db_table} ORDER BY {model._meta.pk.column}"
        )
        for field in model._meta.fields:
            for row in rows if field.get_internal_type() == "JSONField" else ():
                row[field.column] = json.loads(row[field.column] or "null")
        tables[model._meta.label] = rows
    kept = [*stored_files(folder), "secret-key"]
    return tables, {name: (folder / name).read_bytes() for name in kept}


@to_either_database
@pytest.mark.slow
def test_every_row_and_file_survives_a_backup_and_a_restore(team, elsewhere, tmp_path):
    team.add("brisk", screened=True)
    last_slot, last_task = Slot.objects.latest("id").pk, Task.objects.latest("id").pk
    Slot.objects.filter(pk=last_slot).delete()
    first = making.make_backup(tmp_path / "first.zip")
    folders.make_folder_backup(tmp_path / "older", [])
    folders.make_folder_backup(tmp_path / "regular", [tmp_path / "older"])
    shutil.rmtree(tmp_path / "older")
    assert "Studies: 1. Ratings: 20." in elsewhere.run("restore", tmp_path / "regular").stdout
    elsewhere.run("backup", tmp_path / "second.zip").check_returncode()

    tables, stored = contents(first)
    assert (len(tables["annotation.Judgement"]), len(stored)) == (20, 5)
    assert contents(tmp_path / "second.zip") == (tables, stored)
    last = {
        r["name"]: r["seq"] for r in query(tmp_path / "second", "SELECT * FROM sqlite_sequence")
    }
    assert last["annotation_slot"] == last_slot
    assert last_task + 10**9 < last["annotation_task"] < 2**53
    for private in (first, tmp_path / "elsewhere/secret-key"):
        assert stat.S_IMODE(private.stat().st_mode) == 0o600
    again = elsewhere.run("restore", first)
    assert (again.returncode, "never overwrites" in again.stderr) == (2, True)


def test_every_kind_of_column_has_a_known_spelling_in_both_databases():
    kinds = {
        field.get_internal_type() for model in apps.get_models() for field in model._meta.fields
    }
    alike = ("IntegerField", "AutoField", "CharField", "SlugField", "TextField", "FloatField")
    keys = {"ForeignKey", "OneToOneField"}
    assert {kind for kind in kinds - keys if not kind.endswith(alike)} <= databases.AS_SQLITE.keys()


def test_a_backup_is_of_one_moment_whatever_happens_while_it_is_made(team, tmp_path):
    [upload] = team.study.uploads.all()
    place, meanwhile = upload.chunks.get().place, []

    def work_goes_on(fraction, stage):
        if not meanwhile:
            meanwhile.append(stage)
            at_once([lambda: (team.ready(firm=0.4), uploads.remove_upload(team.admin, upload))])

    folder = unpacked(making.make_backup(tmp_path / "backup.zip", work_goes_on))
    assert meanwhile == ["Copying the database"] and not upload.folder.exists()
    for table in ("annotation_judgement", "annotation_payentry"):
        assert len(query(folder, f"SELECT * FROM {table}")) == 20
    assert query(folder, "SELECT place FROM corpus_chunk") == [{"place": place}]
    assert (folder / "studies" / str(team.study.pk) / place / "words.parquet").exists()


def rewritten(backup, name, change):
    folder = unpacked(backup)
    change(folder)
    with zipfile.ZipFile(backup.with_name(name), "w") as archive:
        for path in folder.rglob("*"):
            archive.write(path, path.relative_to(folder))
    return backup.with_name(name)


def from_the_future(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'studies', '9999_next', '')")


@to_either_database
@pytest.mark.slow
def test_a_bad_backup_is_refused_and_changes_nothing(team, elsewhere, tmp_path):
    good = making.make_backup(tmp_path / "good.zip")
    content = bytearray(good.read_bytes())
    (tmp_path / "cut.zip").write_bytes(content[: len(content) // 2])
    content[content.rindex(b"PAR1")] ^= 1
    (tmp_path / "flipped.zip").write_bytes(content)
    for bad, cause in {
        tmp_path / "cut.zip": "is damaged",
        tmp_path / "flipped.zip": "is damaged",
        rewritten(good, "other.zip", lambda f: (f / MANIFEST).unlink()): "is not a backup",
        rewritten(good, "later.zip", from_the_future): "from a later Lexiwright",
    }.items():
        refused = elsewhere.run("restore", bad)
        assert (refused.returncode, cause in refused.stderr) == (2, True), refused.stderr
    assert list(stored_files(tmp_path / "elsewhere")) == []

    stranger = tmp_path / "elsewhere/studies/1/releases/kept.csv"
    stranger.parent.mkdir(parents=True)
    stranger.touch()
    assert "holds files that the backup does not" in elsewhere.run("restore", good).stderr
    assert "is empty" in elsewhere.run("backup", tmp_path).stderr


def test_a_backup_overwrites_nothing_and_leaves_nothing_when_the_disk_fills(
    team, tmp_path, monkeypatch, settings
):
    with pytest.raises(Refused, match="exists already"):
        making.make_backup(making.make_backup(tmp_path / "out/first.zip"))

    def fill_the_disk(fraction, stage):
        if stage == "Packing":
            monkeypatch.setattr(files, "RESERVE_BYTES", 2**62)

    with pytest.raises(OSError, match="No space"):
        making.make_backup(tmp_path / "out/second.zip", fill_the_disk)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["first.zip"]
    assert list(settings.FILE_UPLOAD_TEMP_DIR.iterdir()) == []


def aged(path, days):
    path.touch()
    os.utime(path, (time.time() - days * 86_400,) * 2)
    return path


def test_the_scheduler_clears_only_what_has_expired(team, settings):
    settings.BACKUP_HOURS = None
    people.invite(team.admin, ["old@example.org", "new@example.org"], ["author"])
    long_ago = timezone.now() - timedelta(days=31)
    Invitation.objects.filter(email="old@example.org").update(expires_at=long_ago)
    team.client(team.admin)
    Session.objects.update(expire_date=long_ago)
    team.client(team.researcher)
    aged(settings.FILE_UPLOAD_TEMP_DIR / "abandoned", 3)
    arriving = aged(settings.FILE_UPLOAD_TEMP_DIR / "arriving", 0)
    scheduler.do_chores()
    assert (Invitation.objects.get().email, Session.objects.count()) == ("new@example.org", 1)
    assert list(settings.FILE_UPLOAD_TEMP_DIR.iterdir()) == [arriving]


@to_either_database
@pytest.mark.slow
def test_a_database_is_not_backed_up_with_another_data_folder(team, elsewhere, tmp_path):
    pairing.note_pairing()
    elsewhere.run("restore", making.make_backup(tmp_path / "first.zip")).check_returncode()
    home = tmp_path / "elsewhere"
    for lost, cause in (("studies", "none of the studies' files"), ("secret-key", "secret key")):
        (home / lost).rename(tmp_path / lost)
        refused = elsewhere.run("backup", tmp_path / "second.zip")
        assert (refused.returncode, cause in refused.stderr) == (2, True)


@pytest.mark.slow
def test_what_a_killed_backup_leaves_is_cleared_but_a_running_one_is_not(team, settings, tmp_path):
    with zipfile.ZipFile(making.make_backup(tmp_path / "first.zip")) as archive:
        archive.extractall(tmp_path / "other")
    settings.DATA_FOLDER, settings.BACKUP_HOURS = tmp_path / "other", None
    settings.FILE_UPLOAD_TEMP_DIR = settings.DATA_FOLDER / "incoming"
    environment = Lexiwright("backup", LEXIWRIGHT_HOME=str(settings.DATA_FOLDER)).environment

    def left():
        return [*settings.FILE_UPLOAD_TEMP_DIR.iterdir(), *(tmp_path / "out").iterdir()]

    command = [sys.executable, "-c", STALLING_BACKUP, tmp_path / "out/second.zip"]
    with subprocess.Popen(command, env=environment, stdin=PIPE, stdout=PIPE) as backup:
        assert backup.stdout.readline() == b"Packing\n"
        scheduler.do_chores()
        backup.kill()
    assert len(left()) == 2
    scheduler.do_chores()
    assert left() == []


@pytest.mark.slow
def test_a_running_server_is_not_restored_into(team, tmp_path):
    backup = making.make_backup(tmp_path / "backup.zip")
    with Lexiwright("serve", "--workers", "0", "--web-processes", "1", "--no-scheduler") as server:
        assert "is running" in server.run("restore", backup).stderr
        server.process.terminate()
        server.process.wait()
        server.run("restore", backup).check_returncode()
