"""The opinions in many texts. Only sentences with an indicator and a modifier are parsed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from threading import Lock
from typing import NamedTuple, Protocol

from lexiwright.garbage import collector_paused
from lexiwright.measures.aspect.comparisons import find_comparisons
from lexiwright.measures.aspect.opinions import Opinion
from lexiwright.measures.aspect.reading import is_worth_parsing, read_opinions
from lexiwright.measures.aspect.spotted import SpottedSentence
from lexiwright.measures.aspect.vocabulary.lists import WordLists
from lexiwright.measures.aspect.vocabulary.spotting import Vocabulary
from lexiwright.text.parsing.parser import parse_sentences
from lexiwright.text.parsing.parses import Parse, Sentence
from lexiwright.text.sentences import single_spaced, split_sentences

# Explaining a point of an index reads its passages again, so those of a few chunks are kept.
MOST_REMEMBERED = 40_000
# A web worker's threads share one pipeline.
_PARSING = Lock()


class ParseStore(Protocol):
    def read(self, sentences: Collection[str]) -> dict[str, Parse]:
        """Give the stored parses among these."""

    def add(self, sentences: Sequence[Sentence], parses: dict[str, Parse]) -> None:
        """Keep the parses of these sentences for later."""


class SentenceOpinions(NamedTuple):
    sentence: Sentence
    opinions: list[Opinion]


class OpinionFinder:
    """What it finds depends on the word lists alone, so all lexicons can share it."""

    def __init__(self, lists: WordLists) -> None:
        self.vocabulary = Vocabulary(lists)
        self._remembered: dict[str, list[Opinion]] = {}

    @collector_paused()
    def read(self, texts: Sequence[str], store: ParseStore | None = None) -> list[SentenceOpinions]:
        """List the sentences that hold opinions, in order. Text without a store leaves no trace."""
        sentences, remembered = list(_sentences(texts)), self._remembered
        found: dict[str, list[Opinion]] = {}
        waiting = {}
        for text in dict.fromkeys(sentence.text for sentence in sentences):
            if store is None and text in remembered:
                found[text] = remembered[text]
                continue
            spotted, comparisons = SpottedSentence.of(text, self.vocabulary), find_comparisons(text)
            if is_worth_parsing(spotted, comparisons):
                waiting[text] = spotted, comparisons
            elif opinions := read_opinions(spotted, comparisons, None):
                found[text] = opinions

        parses = _parse(waiting.keys(), sentences, store)
        for text, (spotted, comparisons) in waiting.items():
            found[text] = read_opinions(spotted, comparisons, parses[text])
        if store is not None:
            self._remembered = found if len(remembered) > MOST_REMEMBERED else remembered | found
        return [
            SentenceOpinions(each, found[each.text]) for each in sentences if found.get(each.text)
        ]


def finder_for(lists: WordLists) -> OpinionFinder:
    """Give the finder that all scorers with these lists share, whatever their pairs' scores."""
    return _shared_finder(replace(lists, pairs=()))


_shared_finder = lru_cache(maxsize=2)(OpinionFinder)


def _sentences(texts: Sequence[str]) -> Iterator[Sentence]:
    for document, text in enumerate(texts):
        for start, end in split_sentences(text):
            yield Sentence(document, start, end, single_spaced(text[start:end]))


def _parse(
    wanted: Collection[str], sentences: list[Sentence], store: ParseStore | None
) -> dict[str, Parse]:
    parses = store.read(wanted) if store else {}
    if missing := [text for text in wanted if text not in parses]:
        with _PARSING:
            new = parse_sentences(missing)
        if store:
            store.add([sentence for sentence in sentences if sentence.text in new], new)
        parses |= new
    return parses
