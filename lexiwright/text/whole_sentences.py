"""Tell a sentence that can be read by itself from a heading, a fragment or a line of a table.

Only its shape decides. A parser would pass the sentences that it finds easy, and so flatter the
measures that parse.
"""

import re
from itertools import takewhile

from lexiwright.text.sentences import single_spaced

LEAST_WORDS, MOST_CHARACTERS = 4, 500
LEAST_SHARE_OF_LETTERS = 0.6
MOST_SHARE_CAPITALISED = 0.7
LONGEST_HEADING = 50
_SHAPE = re.compile(r"""["'“‘]?[^\W_].*([^.\s]\.|\S[!?])["'”’)]*""")
_DEBRIS = re.compile(r"https?:|www\.|[@©|<>{}•\ufffd\x00-\x1f]|\. ?\. ?\.|…|__")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")


def whole_sentence(span: str) -> str:
    """Give the span on one line and without a heading above it, or "" if it is no sentence.

    >>> whole_sentence("Labor Markets\\nFirms hired more\\nworkers than before. ")
    'Firms hired more workers than before.'
    >>> whole_sentence("Summary of Economic Activity."), whole_sentence("and prices rose a little.")
    ('', '')
    """
    text = single_spaced(_without_headings(span))
    if len(text) > MOST_CHARACTERS or not _SHAPE.fullmatch(text) or _DEBRIS.search(text):
        return ""
    words = _WORD.findall(text)
    is_whole = (
        len(words) >= LEAST_WORDS
        and not text.lstrip("\"'“‘")[0].islower()
        and sum(map(len, words)) >= LEAST_SHARE_OF_LETTERS * len(text.replace(" ", ""))
        and text.count("(") == text.count(")")
        and not _is_title(words[1:])
    )
    return text if is_whole else ""


def begins_with_heading(sentence: str, document: str) -> bool:
    """Say whether a heading that lost its line break runs into the sentence.

    Its opening capitals then include a word that the document does not write as a name.

    >>> text = "Banking Loan demand rose. Few loan officers in New York saw new risks."
    >>> begins_with_heading(text[:25], text), begins_with_heading("In New York it fell.", text)
    (True, False)
    """
    opening = takewhile(_is_heading_word, sentence.split())
    capitalised = [re.escape(word) for word in list(opening)[1:] if word[0].isupper()]
    return any(
        re.search(rf" {word.lower()}\b", document)
        and not re.search(rf"\b(?!and |of )[a-z]+,? (?:[A-Z]\w+ )?{word}\b", document)
        for word in capitalised
    )


def _is_heading_word(word: str) -> bool:
    return word.isalpha() and (word.istitle() or word in ("and", "of"))


def repeat_key(sentence: str) -> str:
    """Give what repeats share. Sentences that differ only in figures or punctuation are repeats."""
    return "".join(filter(str.isalpha, sentence.casefold()))


def _is_title(words: list[str]) -> bool:
    """Titles leave their short words in lower case."""
    telling = [word for word in words if len(word) > 3] or words
    return sum(word[0].isupper() for word in telling) > MOST_SHARE_CAPITALISED * len(telling)


def _without_headings(span: str) -> str:
    """A short line before a capital is a heading. A line that was wrapped is full."""
    lines = [line.strip() for line in span.strip().splitlines()]
    while len(lines) > 1 and len(lines[0]) <= LONGEST_HEADING and lines[1][:1].isupper():
        # A sentence may begin near the end of a wrapped line, and go on with a name.
        last = lines[0].split()[-1] if lines[0] else ""
        if last.endswith(",") or (last.islower() and len(last) <= 4):
            break
        del lines[0]
    return " ".join(lines)
