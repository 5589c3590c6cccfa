"""Throwaway PostgreSQL and Redis servers for tests and benchmarks, from conda-forge."""

import http.client
import json
import multiprocessing
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

import django
import psutil

from harness.conda_forge import installed

T = TypeVar("T")
PACKAGES = ["postgresql >=16", "redis-server >=7", "docker-compose"]


@cache
def programs() -> Path:
    """Give the folder of the servers' programs, which are installed if need be."""
    return installed("services", PACKAGES)


def free_port() -> int:
    """Find a loopback port on which nothing listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition: Callable[[], Any], seconds: float = 120) -> Any:
    """Give the condition's result once it is true, or raise TimeoutError."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} s")
        time.sleep(0.05)
    return result


def in_new_process(function: Callable[..., T], *arguments: Any) -> T:
    """Call the function in a new process, since Django takes one database to a process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def uv(*arguments: Any) -> None:
    """Run uv, and raise if it fails."""
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


class Service:
    """A server runs on a loopback port, with its files in a folder that goes when it does."""

    process: subprocess.Popen[bytes]
    stop_signal = signal.SIGTERM

    def __init__(self, port: int | None = None, options: Sequence[str] = ()) -> None:
        self.port, self.options = port or free_port(), options
        self.folder = Path(tempfile.mkdtemp(prefix="lexiwright-"))
        self.cwd = self.folder
        self.remove_folder = weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.process.send_signal(self.stop_signal)
        self.process.wait()
        self.remove_folder()

    def start(self) -> None:
        """Start the server, and return once it is ready."""
        raise NotImplementedError

    def kill(self) -> None:
        """End the server and its children without warning, as a crash would."""
        family = [psutil.Process(self.process.pid)]
        # Stopped first, so that none can tidy up, or start another, on seeing the rest go.
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
                family += process.children()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_until(lambda: not any(map(_is_alive, family)))

    def _launch(self, command: list[Any], is_ready: Callable[[], bool], **options: Any) -> None:
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, start_new_session=True, cwd=self.cwd, **options
            )
        wait_until(lambda: self.process.poll() is not None or is_ready(), seconds=300)
        if self.process.poll() is not None:
            raise RuntimeError(f"{command[0]} did not start:\n{self.log()}")

    def has_open(self, path: Path) -> bool:
        """Say whether one of the server's children has this file open."""
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):  # A spare worker may have just left.
                if any(file.path == str(path) for file in process.open_files()):
                    return True
        return False

    def log(self) -> str:
        """Give all that the server has printed."""
        return (self.folder / "log").read_text()


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _succeeds(*command: Any) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


class Postgres(Service):
    """This PostgreSQL server starts with an empty database."""

    stop_signal = signal.SIGINT
    user, password = "postgres", ""

    @property
    def url(self) -> str:
        """Give the value for DATABASE_URL."""
        return f"postgres://{self.user}@127.0.0.1:{self.port}/postgres"

    def start(self) -> None:
        """Create the database if there is none, and start the server."""
        owner: dict[str, Any] = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        data, port = self.folder / "data", str(self.port)
        if not data.exists():
            options = ["-U", self.user, "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
            if self.password:
                (self.folder / "password").write_text(self.password)
                options += ["-A", "scram-sha-256", "--pwfile", "password"]
            initdb = [str(programs() / "initdb"), str(data), *options]
            subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, cwd=self.folder, **owner)
        self._launch(
            [
                programs() / "postgres",
                "-D",
                data,
                "-h",
                "127.0.0.1",
                "-p",
                port,
                "-k",
                "",
                *self.options,
            ],
            lambda: _succeeds(programs() / "pg_isready", "-h", "127.0.0.1", "-p", port),
            **owner,
        )


class Redis(Service):
    """This Redis server keeps nothing on disk."""

    @property
    def url(self) -> str:
        """Give the value for REDIS_URL."""
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> None:
        """Start the server, and return once it answers."""
        port = str(self.port)
        self._launch(
            [
                programs() / "redis-server",
                "--bind",
                "127.0.0.1",
                "--port",
                port,
                "--save",
                "",
                *self.options,
            ],
            lambda: _succeeds(programs() / "redis-cli", "-h", "127.0.0.1", "-p", port, "ping"),
        )


class Lexiwright(Service):
    """A command keeps running, in a data folder of its own unless one is given."""

    def __init__(
        self,
        *arguments: str,
        program: Path | None = None,
        cwd: Path | None = None,
        **environment: str,
    ) -> None:
        super().__init__()
        self.cwd, self.given_cwd = cwd or self.folder, cwd
        self.command = [program or Path(sys.executable).with_name("lexiwright"), *arguments]
        if arguments[0] in ("serve", "demo"):
            self.command += ["--port", str(self.port)]
        ours = ("LEXIWRIGHT_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        usual = {"LEXIWRIGHT_HOME": str(self.folder / "home"), "LEXIWRIGHT_BACKUP_HOURS": "off"}
        self.environment = inherited | usual | environment

    def __exit__(self, *_: object) -> None:
        is_thrown_away = self.environment["LEXIWRIGHT_HOME"] == str(self.folder / "home")
        if is_thrown_away and self.process.poll() is None:
            # An orderly stop takes seconds, and would tidy up only what is about to be deleted.
            self.kill()
        super().__exit__()

    @property
    def url(self) -> str:
        """Give the web server's address."""
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        """Start the command, and return once it says that it is running."""
        (self.folder / "log").touch()
        starts = self.log().count("Ctrl-C")
        self._launch(
            self.command, lambda: self.log().count("Ctrl-C") > starts, env=self.environment
        )

    def run(self, *arguments: Any) -> subprocess.CompletedProcess[str]:
        """Run another command to its end, in this one's environment."""
        command = [str(word) for word in (self.command[0], *arguments)]
        return subprocess.run(
            command,
            env=self.environment,
            cwd=self.given_cwd,
            capture_output=True,
            text=True,
            check=False,
        )

    def readiness(self) -> dict[str, Any]:
        """Give the answer of `/healthz`, with its status."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            return json.load(response) | {"status": response.status}

    def attach(self) -> None:
        """Set Django up in this process, on this installation's database and data folder."""
        os.environ.clear()
        os.environ.update(self.environment, DJANGO_SETTINGS_MODULE="lexiwright_site.settings")
        django.setup()
