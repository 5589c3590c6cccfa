"""Downloading: the spaCy pipeline and WordNet, which are not shipped, and a server's release."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

SILENCE_SECONDS = 15
WHOLE_SECONDS = 600


class FetchError(Exception):
    """Its message names the cause, and fits after a colon. `status` is that of a refusal."""

    def __init__(self, cause: str, status: int = 0) -> None:
        super().__init__(cause)
        self.status = status


@contextmanager
def turn_to_fetch(target: Path) -> Iterator[Path]:
    """Give a scratch folder beside the target, once another process has had time to fetch it.

    The wait is short, so that a stalled download does not hold up one process after another.
    """
    lock = FileLock(f"{target}.lock")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(Timeout):
            lock.acquire(SILENCE_SECONDS)
        with TemporaryDirectory(dir=target.parent) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise FetchError(f"{target.parent} cannot be written ({error.strerror})") from error
    finally:
        lock.release()


def download(url: str, file: Path) -> None:
    """Write what the address holds to the file, with a progress bar on a terminal."""
    from tqdm import tqdm  # noqa: PLC0415 (few runs download anything)

    with (
        tqdm(desc=f"Fetching {file.name}", unit="B", unit_scale=True, disable=None) as bar,
        arriving(url) as (_, blocks),
        file.open("wb") as written,
    ):
        for block in blocks:
            bar.update(written.write(block))


@contextmanager
def arriving(
    url: str, token: str | None = None
) -> Iterator[tuple[Mapping[str, str], Iterator[bytes]]]:
    """Give an answer's headers, and its content in blocks. No other host is sent the token."""
    # Few runs download anything, and the rest need not load these.
    import requests  # noqa: PLC0415
    import urllib3  # noqa: PLC0415

    source = urlsplit(url).hostname
    if requests.utils.select_proxy(url, requests.utils.get_environ_proxies(url)):
        source = f"{source}, through the proxy,"
    deadline = time.monotonic() + WHOLE_SECONDS

    def sign(request: Any) -> Any:
        """As a plain header, the token would give way to a password in `.netrc`."""
        request.headers["Authorization"] = f"Bearer {token}"
        return request

    def blocks() -> Iterator[bytes]:
        while block := response.raw.read1(1024**2, decode_content=True):
            yield block
            if time.monotonic() > deadline:
                raise FetchError(f"{source} took over {WHOLE_SECONDS} seconds")

    auth = sign if token else None
    try:
        with requests.get(url, auth=auth, stream=True, timeout=SILENCE_SECONDS) as response:
            if not response.ok:
                status = response.status_code
                raise FetchError(f"{source} answered with status {status}", status)
            yield response.headers, blocks()
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise FetchError(f"{source} {_what_happened(error)}") from error


def _what_happened(error: BaseException) -> str:
    """The innermost error has the plain cause, and no proxy's password."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    if isinstance(error, TimeoutError):
        return f"sent nothing for {SILENCE_SECONDS} seconds"
    if isinstance(error, OSError):
        return f"could not be reached ({error.strerror or error})"
    return f"broke off ({type(error).__name__})"
