"""Bytes to text, streamed."""

import codecs
import io
import unicodedata
from collections.abc import Iterator
from itertools import chain

import chardet

from formats import limits
from formats.errors import InputError, LimitExceeded
from formats.files import File

# Every further candidate makes a misreading of short Western files more likely.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_REPLACEMENTS = {"\r\n": "\n", "\r": "\n", "\0": "", "\ufeff": "", "\xa0": " "}


def read_text(file: File) -> Iterator[str]:
    """Pieces of the file's text."""
    chunks = file.chunks()
    for chunk in chunks:
        # Plain ASCII says nothing about the encoding: the first accent may be gigabytes in.
        if chunk.isascii() and b"\0" not in chunk:
            yield chunk.decode("ascii")
            continue
        chunk += next(chunks, b"")
        guess = chardet.detect(chunk, max_bytes=len(chunk), include_encodings=ENCODINGS)
        if guess["encoding"] is None:
            raise InputError(f"{file.name}: this is not text. Save it as CSV in UTF-8.")
        try:
            yield from codecs.iterdecode(chain([chunk], chunks), guess["encoding"])
        except UnicodeDecodeError as error:
            before = error.object[max(error.start - 40, 0) : error.start]
            raise InputError(
                f"{file.name}: the encoding stops being {guess['encoding']} after "
                f"{before.decode(error.encoding, 'ignore')!r}. Save the whole file as UTF-8."
            ) from error


def read_lines(file: File) -> Iterator[str]:
    """Lines, each ending in a line feed whatever the file used, except perhaps the last."""
    return chain.from_iterable(_line_lists(file))


def _line_lists(file: File) -> Iterator[list[str]]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished, count = "", 0
    for piece in read_text(file):
        *lines, rest = newlines.decode(piece).split("\n")
        if lines:
            lines[0], unfinished = unfinished + lines[0], ""
            count += len(lines)
            yield [line + "\n" for line in lines]
        unfinished += rest
        if len(unfinished) > limits.ROW_CHARACTERS:
            raise LimitExceeded(
                f"{file.name}, line {count + 1}: longer than the limit of "
                f"{limits.ROW_CHARACTERS:,} characters. Put one document on each line."
            )
    if last := unfinished + newlines.decode("", final=True):
        yield [last]


def tidy(cells: list[str]) -> list[str]:
    """Remove differences that nobody can see: padding, line ends, decomposed accents."""
    everything = "".join(cells)
    for old, new in _REPLACEMENTS.items():
        if old[0] in everything:
            cells = [cell.replace(old, new) for cell in cells]
    if not everything.isascii():
        cells = [unicodedata.normalize("NFC", cell) for cell in cells]
    return list(map(str.strip, cells))
