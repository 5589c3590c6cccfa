"""Fetching a release from a Lexiwright server."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import Message
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from lexiwright.errors import InputError
from lexiwright.fetching import FetchError, arriving
from lexiwright.formats.files.file import check_whole_size

_PUBLIC = re.compile(r"/r/[\w-]+/\d+/?$")
_PRIVATE = re.compile(r"/(?:s|api/v1/studies)/([\w-]+)/releases/(\d+)(?:/files/([^/]+)|/?)$")
_NEEDS_TOKEN = "A private release needs `token`, which you make on your account page."
_REFUSALS = {
    401: f"the token is missing or not valid. {_NEEDS_TOKEN}",
    403: "this account may not read the release.",
    404: "there is no such release, or it is not public, or not in a study of yours.",
    410: "the release has been withdrawn. Its page gives the reason.",
}


def is_address(source: object) -> bool:
    """Tell an address on the web from a path."""
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


@contextmanager
def fetched(address: str, token: str | None) -> Iterator[Path]:
    """Give a passing copy of the file at an address. A release's page stands for its lexicon."""
    if token and not re.fullmatch(r"[!-~]+", token := token.strip()):
        raise InputError("`token` holds characters that no token has. Copy it again.")
    with TemporaryDirectory() as folder:
        try:
            path = _download(address, token, Path(folder))
        except (FetchError, OSError, ValueError) as error:
            if reason := _REFUSALS.get(getattr(error, "status", 0)):
                raise InputError(f"{address}: {reason}") from None
            raise InputError(f"{address} cannot be read: {error}. Check the address.") from error
        yield path


def _download(address: str, token: str | None, folder: Path) -> Path:
    parts = urlsplit(address)
    path = _PRIVATE.sub(_in_the_api, parts.path)
    if _PUBLIC.search(path):
        path = path.rstrip("/") + "/lexicon.csv"
    with arriving(parts._replace(path=path).geturl(), token) as (headers, blocks):
        if headers.get("Content-Type", "").lower().startswith("text/html"):
            raise InputError(f"{address} is a page, and no release or lexicon. {_NEEDS_TOKEN}")
        described = Message()
        described["Content-Disposition"] = headers.get("Content-Disposition", "")
        name = PurePosixPath(described.get_filename() or path).name
        copy = folder / (re.sub(r"[^\w. -]", "_", name).strip(".")[-100:] or "lexicon.csv")
        with copy.open("wb") as file:
            for block in blocks:
                check_whole_size(address, file.tell() + len(block))
                file.write(block)
    return copy


def _in_the_api(found: re.Match[str]) -> str:
    return f"/api/v1/studies/{found[1]}/releases/{found[2]}/files/{found[3] or 'lexicon.csv'}"
