"""Which encoding a file has: the one that the user gives, or the one that chardet finds."""

import codecs
import re

import chardet
import numpy as np

from lexiwright.formats.files.file import File
from lexiwright.formats.options import CODE_PAGES, ENCODING

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", *_WIDE)
_WESTERN = "cp1252"
# In a word or two, chardet often puts another code page slightly ahead of the Western one.
_CLEAR_LEAD = 1.6
# English borrows these, as in naïve and vis-à-vis, and chardet's English has never seen them.
_BORROWED_LETTERS = "àçèéïñô".encode(_WESTERN)
# In French, the end of « marché » is valid UTF-8 by chance.
_CLOSING_QUOTE = "\xa0»".encode(_WESTERN)
_SLICE_BYTES = 32
_SAMPLE_BYTES = 32_000
_ACCENTED_WORD = re.compile(r"(?<![\w’])[A-Za-z]*(?:[^\W\d_A-Za-z]|’(?=\w))[\w’]{0,30}")
_WORDS_SHOWN = 5
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
ACCENTED_WORDS = "Accented words"


def given_encoding(file: File) -> str:
    """Return the encoding that the user chose, or "" if they chose none."""
    if not (given := file.reading.choose(ENCODING)):
        return ""
    try:
        "a".encode(given)
    except (LookupError, ValueError):
        problem = f"{file.name}: there is no encoding named {given[:40]!r}."
        raise file.reading.ask(ENCODING, problem) from None
    return codecs.lookup(given).name


def is_for_certain(file: File, given: str) -> bool:
    """Say whether a given encoding must be the file's. A code page spares a folder's Unicode."""
    return given.startswith("utf") or not file.name.startswith(f"{file.reading.file}/")


def find_encoding(file: File, chunk: bytes, line: int) -> str:
    """Return the encoding of bytes that begin on `line`, or "" if they are plain ASCII."""
    sample = _accented_slices(chunk) or chunk[:_SAMPLE_BYTES]
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=(*_UNICODE, *CODE_PAGES),
        compat_names=False,
    )
    encoding = guesses[0]["encoding"]
    if sample.isascii() and encoding not in _WIDE:
        # Another file of the same folder may have shown more.
        if not file.reading.choices[ENCODING.name].value:
            file.reading.choose(ENCODING, "utf-8")
        return ""
    if encoding not in _UNICODE and (given := given_encoding(file)):
        return given
    if encoding is None:
        problem = f"{file.name}: this is not text in a usual encoding. Save it as CSV in UTF-8."
        raise file.reading.ask(ENCODING, problem)
    if encoding in CODE_PAGES:
        western = sum(each["confidence"] for each in guesses if each["encoding"] == _WESTERN)
        if holds_utf8(sample):
            encoding = "utf-8"  # Strict decoding then names the stray byte's line.
        else:
            if guesses[0]["confidence"] > _CLEAR_LEAD * western:
                _ask_if_not_western(file, chunk, line, encoding)
            encoding = _WESTERN
    file.reading.choose(ENCODING, encoding.removesuffix("-sig"))
    return encoding


def _accented_slices(chunk: bytes) -> bytes:
    """In the whole chunk, the English around them would outvote the accented words."""
    padded = chunk.ljust(len(chunk) + -len(chunk) % _SLICE_BYTES)
    slices = np.frombuffer(padded, np.uint8).reshape(-1, _SLICE_BYTES)
    is_accented = (slices.view(np.uint64) & np.uint64(0x8080808080808080)).any(axis=1)
    return slices[is_accented][: _SAMPLE_BYTES // _SLICE_BYTES].tobytes()


def holds_utf8(sample: bytes) -> bool:
    """Say whether a code page would garble much. After one stray byte chardet rules UTF-8 out."""
    sample = sample.replace(_CLOSING_QUOTE, b" ")
    intact = sample.decode("utf-8", "ignore")
    letters = len(intact) - len(intact.encode("ascii", "ignore"))
    return letters > 0 and 10 * letters >= len(sample) - len(intact.encode())


def _ask_if_not_western(file: File, chunk: bytes, first_line: int, other: str) -> None:
    """Code pages share many letters, so there is a question only where a word would differ."""
    for line, content in enumerate(chunk.splitlines(), first_line):
        for word in () if content.isascii() else content.split():
            rest = word.translate(None, _BORROWED_LETTERS)
            if rest.decode(_WESTERN, "replace") != rest.decode(other, "replace"):
                as_western, as_other = (word.decode(each, "replace") for each in (_WESTERN, other))
                raise file.reading.ask(
                    ENCODING,
                    f"{file.name}, line {line}: {as_western[:30]!r} is more likely "
                    f"{as_other[:30]!r}. The encoding seems to be {CODE_PAGES[other]}.",
                    {other: CODE_PAGES[other], **ENCODING.alternatives},
                )


def ask_if_mixed(file: File, chunk: bytes, first_line: int) -> None:
    """Ask where a file that began in a code page goes on in UTF-8, as two joined files do."""
    if not holds_utf8(chunk):
        return
    for line, content in enumerate(chunk.splitlines(), first_line):
        if word := next(filter(holds_utf8, content.split()), None):
            raise file.reading.ask(
                ENCODING,
                f"{file.name}, line {line}: {word.decode(errors='ignore')[:30]!r} is in UTF-8, "
                f"but the file's beginning is {CODE_PAGES[file.encoding]}. If it was joined from "
                "several files, save each as UTF-8 first.",
            )


def note_accented_words(file: File, text: str) -> None:
    """Show a few words by which the user can tell whether the encoding is right."""
    if ACCENTED_WORDS in file.reading.facts or not (first := _NOT_ASCII.search(text)):
        return
    start = max(first.start() - 30, 0)
    found = dict.fromkeys(_ACCENTED_WORD.findall(text, start, start + _SAMPLE_BYTES))
    # A lone "½" would read as the number of accented words.
    if words := [f"“{word}”" if word.isnumeric() else word for word in found]:
        file.reading.note(ACCENTED_WORDS, ", ".join(words[:_WORDS_SHOWN]))
