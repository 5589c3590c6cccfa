"""Cut documents into sentences without parsing them, so that most need never be parsed."""

import re
from collections.abc import Iterator
from itertools import pairwise

# Past this, text is a table or a list that lost its punctuation. It is parsed in pieces.
MAX_SENTENCE_CHARACTERS = 1200

_BREAK = re.compile(
    r"""
    [.!?]["'”’)\]]*\s+(?=["'“‘(\[]*[^\W_a-z])  # a stop, then a capital or a digit
    | \n[^\S\n]*\n\s*                          # an empty line; one line break may be wrapping
    """,
    re.VERBOSE,
)
ABBREVIATIONS = (
    "[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Ft|Mt|Gov|Sen|Rep|Gen|Jr|Sr|Inc|Corp|Co|Ltd"
    "|Nos?|vs|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
)
_ABBREVIATION = re.compile(rf"(?<![^\s(.-])(?:{ABBREVIATIONS})\.\Z")
_PIECE = re.compile(
    rf"\S(?:.{{0,{MAX_SENTENCE_CHARACTERS - 1}}}(?!\S)|.{{{MAX_SENTENCE_CHARACTERS - 1}}})", re.S
)
_NOT_SPACE = re.compile(r"\S+")


def split_sentences(text: str) -> Iterator[tuple[int, int]]:
    """Give each sentence's start and end. A missed break is harmless: the parser finds it."""
    breaks = [
        found.end()
        for found in _BREAK.finditer(text)
        if found.group().count("\n") > 1
        or not _ABBREVIATION.search(text, max(0, found.start() - 5), found.start() + 1)
    ]
    for start, end in pairwise([0, *breaks, len(text)]):
        if end - start > MAX_SENTENCE_CHARACTERS:
            yield from (piece.span() for piece in _PIECE.finditer(text, start, end))
        else:
            yield start, end


def single_spaced(text: str) -> str:
    """Put a text on one line, with one space between its words."""
    return " ".join(text.split())


def original_offsets(sentence: str) -> list[int]:
    """Give the position in `sentence` of each character of `single_spaced(sentence)`."""
    runs = _NOT_SPACE.finditer(sentence)
    return [offset for run in runs for offset in range(run.start(), run.end() + 1)]
