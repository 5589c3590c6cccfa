"""Noun phrases that might be concepts."""

from collections.abc import Iterator

from corpus.methods import word_classes as classes
from corpus.methods.conditions import COMMON_NOUN_TAGS
from corpus.methods.parses import Parse
from corpus.methods.words import WORD, normalise

MAX_TOKENS = 3
ARGUMENTS = frozenset({"nsubj", "nsubjpass", "dobj", "pobj"})


def noun_phrases(parse: Parse) -> Iterator[str]:
    """Common nouns with the words that say what kind they are: "steel mill", "federal aid"."""
    for head, dep in enumerate(parse.deps):
        if dep not in ARGUMENTS or parse.tags[head] not in COMMON_NOUN_TAGS:
            continue
        first = head
        while first and _classifies(parse, first - 1, head):
            first -= 1
        lemma = parse.lemmas[head]
        if lemma in classes.TIMES or (first == head and lemma in classes.GENERAL_NOUNS):
            continue
        start = parse.offsets[first]
        if head - first < MAX_TOKENS and parse.text[start - 1 : start] != "-":
            phrase = normalise(parse.text[start : parse.offsets[head]]) + lemma
            if WORD.fullmatch(phrase.replace(" ", "-")):
                yield phrase


def _classifies(parse: Parse, token: int, head: int) -> bool:
    return token < parse.heads[token] <= head and (
        (parse.deps[token] == "compound" and parse.tags[token] in COMMON_NOUN_TAGS)
        or parse.lemmas[token] in classes.KIND_ADJECTIVES
    )
