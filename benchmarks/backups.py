"""Time and disk for a first regular backup, a second of the same corpus, and a ZIP file."""

import time
from collections.abc import Callable
from pathlib import Path

import click

from benchmarks.options import data_option
from harness.services import Lexiwright


@click.command("backups")
@data_option
@click.option("--studies", default=20, show_default=True, help="Each imports the Beige Book.")
def command(data: Path, studies: int) -> None:
    """Back up a large corpus twice, and once as a ZIP file, on SQLite."""
    with Lexiwright("serve", "--workers", "0", "--no-scheduler") as installation:
        installation.attach()
        from lexiwright_site.backups.folders import make_folder_backup
        from lexiwright_site.backups.making import make_backup

        words = _import_corpus(data / "corpora/beige_book.jsonl.gz", studies)
        click.echo(f"{words:,} words")
        folder = installation.folder / "backups"
        first, second = folder / "first", folder / "second"
        backups: dict[str, Callable[[], object]] = {
            "First": lambda: make_folder_backup(first, []),
            "Second": lambda: make_folder_backup(second, [first]),
            "ZIP file": lambda: make_backup(folder / "whole.zip"),
        }
        for name, make in backups.items():
            used, began, cpu = _disk_bytes(folder), time.perf_counter(), time.process_time()
            make()
            seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
            added = (_disk_bytes(folder) - used) / 1e6
            click.echo(f"{name:<10}{seconds:6.1f} s, {cpu:5.1f} s of CPU, {added:7.1f} MB more")


def _import_corpus(file: Path, studies: int) -> int:
    from corpus import uploads
    from studies import people
    from studies.accounts import users
    from studies.jobs.runner import run_next_step

    owner = users.create_account("admin@example.invalid", "Admin", None, is_owner=True)
    words = 0
    for number in range(studies):
        admin = people.create_study(owner, f"Study {number}")
        upload = uploads.receive(admin, file)
        uploads.start_import(admin, upload)
        while run_next_step():
            pass
        upload.refresh_from_db()
        words += upload.words
    return words


def _disk_bytes(folder: Path) -> int:
    """Count the blocks of each file and folder, and those of a shared file once."""
    found = [path.stat() for path in folder.rglob("*")]
    return 512 * sum({each.st_ino: each.st_blocks for each in found}.values())
