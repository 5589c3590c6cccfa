"""Whether text is English, for the methods that rest on English grammar.

Only signs of another language count against a passage: its stop words, or its script. A lack of
English ones does not, so headlines, tweets and tables pass.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexiwright.errors import InputError
from lexiwright.languages import ENGLISH, LANGUAGES, OTHER
from lexiwright.text.arrays.word_arrays import split_documents
from lexiwright.text.inflection_dictionary import all_spellings
from lexiwright.text.languages.function_words import function_words
from lexiwright.text.words import WORD

EXTRACTION, ASPECT = "Extraction", "The aspect measure"
# Long texts are judged in pieces, so that one in two languages is noticed.
PASSAGE_CHARACTERS = 1000
# A passage with this share of English words needs no closer look.
PLAINLY_ENGLISH = 0.7
# Another language needs this many different stop words, and this share of the words.
LEAST_SIGNS, LEAST_SIGN_SHARE = 2, 0.12
# Less than this share of the text, such as a few quotations, only earns a warning.
MOST_FOREIGN = 0.05
# After this much text that is mostly foreign, the rest need not be read.
ENOUGH_CHARACTERS = 1_000_000
EXCERPT_CHARACTERS = 60
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u3040-\ud7af]")
_LINK_OR_TAG = re.compile(r"https?://\S+|[@#$]\w+")
_REMEDY = "Word lists can be rated and counted in any language."


class NotEnglish(InputError):
    """A method that reads only English was given another language."""


def require_english(language: str, method: str) -> None:
    """Refuse a method that reads only English to a study or a lexicon in another language."""
    if language != ENGLISH:
        raise NotEnglish(
            f"{method} reads only English, and the language is set to {LANGUAGES[language]}. "
            f"{_REMEDY}"
        )


def check_english(batches: Iterable[Sequence[str]], method: str) -> list[str]:
    """Refuse texts that are not English, and give a warning if only a little of them is not."""
    check = EnglishCheck(method)
    for texts in batches:
        check.add(texts)
    return check.finish()


class EnglishCheck:
    """This takes a corpus in batches, and counts its characters in each other language."""

    def __init__(self, method: str) -> None:
        self.method, self.characters = method, 0
        self.foreign: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    @property
    def share(self) -> float:
        """Give the share of the text so far that is not English."""
        return self.foreign.total() / max(self.characters, 1)

    def add(self, texts: Sequence[str]) -> None:
        """Judge more texts, and refuse them at once if a large corpus is plainly foreign."""
        size = PASSAGE_CHARACTERS
        passages = [text[at : at + size] for text in texts for at in range(0, len(text), size)]
        self.characters += sum(map(len, passages))
        unclear = []
        for passage in _doubtful(passages):
            if language := _language_of(passage):
                self._count(language, passage)
            else:
                unclear.append(passage)
        # Headlines are too short to tell one by one.
        if len(unclear) > 1 and (language := _language_of("\n".join(unclear))):
            for passage in unclear:
                self._count(language, passage)
        if self.characters > ENOUGH_CHARACTERS and self.share > 0.5:
            self.finish()

    def _count(self, language: str, passage: str) -> None:
        self.foreign[language] += len(passage)
        self._examples.setdefault(language, " ".join(passage.split())[:EXCERPT_CHARACTERS])

    def finish(self) -> list[str]:
        """Refuse the texts, or give the warning that they need, if any."""
        if not self.foreign:
            return []
        [(language, _)] = self.foreign.most_common(1)
        share = f"{self.share:.0%}" if self.share >= 0.01 else "less than 1%"
        found = (
            f"{self.method} reads only English, and {share} of the text is not English. "
            f"It looks like {LANGUAGES[language]}, as in “{self._examples[language]}”."
        )
        if self.share >= MOST_FOREIGN:
            raise NotEnglish(f"{found} Leave that text out. {_REMEDY}")
        return [f"{found} That part is read as if it were English."]


def _doubtful(passages: list[str]) -> list[str]:
    if not passages:
        return []
    words = split_documents(pa.chunked_array([passages], pa.string()))
    known = _english_words()
    is_known = [word in known for word in words.vocabulary.to_pylist()]
    is_number = pc.utf8_is_digit(words.vocabulary).to_numpy(zero_copy_only=False)
    running = np.append(0, (np.array(is_known, bool) | is_number)[words.ids].cumsum())
    english = np.diff(running[words.offsets])
    return [passages[at] for at in np.flatnonzero(english < PLAINLY_ENGLISH * words.lengths)]


def _language_of(passage: str) -> str | None:
    """Name the other language that has more signs in the passage than English has."""
    written = WORD.findall(_LINK_OR_TAG.sub(" ", passage).replace("’", "'"))
    words = Counter(word for word in written if word[0].isalpha())
    # "Los Angeles" and "DE" are names. Text that is all in capitals keeps its longer words.
    is_shouted = passage.isupper()
    signs: dict[str, Counter[str]] = defaultdict(Counter)
    english = other_script = 0
    for word, count in words.items():
        lower = word.lower()
        if _OTHER_SCRIPT.match(word) and len(word) > 1:
            # A run of a script without spaces holds a word in every few letters.
            other_script += count * (1 + len(word) // 8)
        if lower in _english_words():
            english += count * (len(lower) > 3 or lower not in _languages_by_word())
        elif word == lower or (is_shouted and len(word) > 2):
            short, apostrophe, _ = lower.partition("'")
            for language in _languages_by_word().get(short + apostrophe, ()):
                signs[language][short] += count
    best = max(signs, key=lambda language: signs[language].total(), default=OTHER)
    found = signs[best]
    # Two words of two letters, as in "de la", may be part of a name.
    least = LEAST_SIGNS + all(len(word) <= 2 for word in found)
    is_enough = len(found) >= least and found.total() >= LEAST_SIGN_SHARE * words.total()
    if other_script > max(words.total() / 2, LEAST_SIGNS):
        return best if is_enough else OTHER
    return best if is_enough and found.total() > english else None


@cache
def _english_words() -> frozenset[str]:
    return all_spellings() | function_words(ENGLISH)


@cache
def _languages_by_word() -> dict[str, list[str]]:
    """A single Latin letter is as often an initial or a label."""
    found = defaultdict(list)
    for language in sorted(LANGUAGES.keys() - {ENGLISH}):
        for word in function_words(language):
            if len(word) > 1 or not word.isascii():
                found[word].append(language)
    return dict(found)
