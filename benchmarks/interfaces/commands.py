"""Timing the commands that work on an installation, from start to exit."""

import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from django.db import connection

from benchmarks.interfaces import files
from benchmarks.interfaces.scenes import Scene
from harness.services import Lexiwright, Postgres
from lexiwright_site.cli import COMMANDS

HELP_RUNS = 5
SERVERS = ("demo", "serve", "worker", "scheduler")


def time_commands(server: Lexiwright, data: Path, *, is_demo: bool) -> Iterator[dict[str, Any]]:
    """Time each command to its exit, and each server until it says that it is ready."""
    runs = [_run(server, ["--help"]) for _ in range(HELP_RUNS)]
    yield {"name": "--help", "kind": "help", "first_ms": runs[0], "ms": statistics.median(runs)}
    with TemporaryDirectory() as folder:
        admin: Any = Scene().admin
        backup = Path(folder) / "backup.zip"
        arguments = {
            "backup": [backup],
            "import": [admin.study.slug, data / "corpora" / "ecb_accounts.jsonl.gz"],
            "reset-link": [admin.user.email],
            "health": ["web", "--port", server.port],
        }
        if untimed := set(COMMANDS) - {*arguments, "restore", *SERVERS, *files.COMMANDS}:
            raise click.ClickException(f"These commands are not timed: {sorted(untimed)}")
        for name, words in arguments.items():
            yield {"name": name, "kind": "command", "ms": _run(server, [name, *words])}
        with _empty_installation(on_postgres=connection.vendor == "postgresql") as empty:
            restoring = _run(empty, ["restore", backup])
        yield {"name": "restore", "kind": "command", "ms": restoring}
    ours = ("LEXIWRIGHT_HOME", "DATABASE_URL")
    place = {name: server.environment[name] for name in ours if name in server.environment}
    for name in SERVERS[not is_demo :]:
        began = time.perf_counter()
        with Lexiwright(name, program=None, cwd=None, **({} if name == "demo" else place)):
            milliseconds = round(1000 * (time.perf_counter() - began))
        yield {"name": name, "kind": "command", "ms": milliseconds}


@contextmanager
def _empty_installation(*, on_postgres: bool) -> Iterator[Lexiwright]:
    with Postgres() if on_postgres else nullcontext() as postgres:
        empty = Lexiwright("serve", DATABASE_URL=postgres.url if postgres else "")
        try:
            yield empty
        finally:
            shutil.rmtree(empty.folder)


def _run(server: Lexiwright, arguments: list[Any]) -> int:
    began = time.perf_counter()
    if (done := server.run(*arguments)).returncode:
        raise click.ClickException(f"{arguments[0]} failed: {done.stderr[-500:]}")
    return round(1000 * (time.perf_counter() - began))
