"""The inflected forms that take a term's score: `decline` gives `declined` and `declines`."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from corpus.methods.concepts import spellings
from corpus.methods.own_words import own_words
from corpus.methods.words import can_match
from lexicon.methods.inflection_dictionary import listed_forms

if TYPE_CHECKING:
    import pandas as pd

INFLECTED = ("NOUN", "VERB", "ADJ", "ADV")
PARTICLES = {"up", "down", "out", "off", "back", "over", "in", "on", "away", "through", "around"}


def inflections(term: str, parts_of_speech: Sequence[str] = ()) -> set[str]:
    """By LemmInflect's dictionary. Without parts of speech, as every one that the word can be."""
    first, *rest = term.split(" ")
    if rest and not (len(rest) == 1 and rest[0] in PARTICLES):
        return (spellings(term) if parts_of_speech else _plurals(term)) - {term}
    parts = ["VERB"] if rest else [part for part in parts_of_speech if part in INFLECTED]
    found = {form for part in parts or INFLECTED for form in listed_forms(first, part)}
    if not found and parts == ["NOUN"]:
        found = spellings(term)
    # The dictionary also lists variant spellings of the lemma, such as "over-supply".
    return {" ".join([form, *rest]) for form in found if " " not in form} - {term}


def _plurals(phrase: str) -> set[str]:
    """Nothing says that this is a noun phrase, so only a known noun is inflected."""
    head, of, rest = phrase.partition(" of ")
    modifiers, space, noun = head.rpartition(" ")
    plurals = listed_forms(noun, "NOUN") - own_words()
    return {modifiers + space + plural + of + rest for plural in plurals}


def assign_forms(
    terms: Mapping[str, Sequence[str]], barred: Collection[str] = ()
) -> dict[str, list[str]]:
    """Each term's forms, given its parts of speech.

    A listed term outranks a form, a word in its own right (`goods`) inherits nothing, and a form
    that two terms share (`worse`, of `bad` and `ill`) goes to the one that is listed first.

    >>> assign_forms({"decline": ["VERB"], "declining": ["ADJ"], "good": ["NOUN"]})
    {'decline': ['declined', 'declines'], 'declining': [], 'good': []}
    """
    taken = {*terms, *barred, *own_words()}
    assigned = {}
    for term, parts_of_speech in terms.items():
        assigned[term] = sorted(inflections(term, parts_of_speech) - taken)
        taken.update(assigned[term])
    return assigned


def with_forms(entries: "pd.DataFrame") -> "pd.DataFrame":
    """The entries with their `forms` filled in. A lexicon that lists forms has settled them."""
    if any(map(len, entries["forms"])):
        return entries
    terms = entries["term"].tolist()
    forms = assign_forms(dict.fromkeys(filter(can_match, terms), ()))
    return entries.assign(forms=entries["term"].astype(object).map(lambda t: forms.get(t, [])))
