"""Giving an imported lexicon inflected forms and other spellings, in a copy."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from corpus.queries import chunks_of
from corpus.storage import ChunkFiles
from lexicon.lexicons import store_lexicon, usable_lexicons
from lexicon.models import NAME_LENGTH, Lexicon
from lexicon.tables import entry_table
from lexiwright.garbage import collector_paused
from lexiwright.languages import ENGLISH
from lexiwright.lexicons.inflected_forms import with_forms
from lexiwright.text.arrays.matching import Matcher
from studies.errors import Refused
from studies.models import Member, Study

SAMPLED_CHUNKS = 8
FORMS_SHOWN = 40
WITH_FORMS = ", with forms"


@dataclass(frozen=True)
class FormsOffer:
    """An offer says what adding forms would do.

    The matches are counted in a sample of the study's corpus.
    """

    forms: int
    terms: int
    sample_words: int
    matches_before: int
    matches_after: int
    examples: list[dict[str, object]]
    """The forms that match most often, each with `form`, `term`, `score` and `matches`."""

    @property
    def gain(self) -> float | None:
        """Give the share by which matches would grow, or None if there were none."""
        return self.matches_after / self.matches_before - 1 if self.matches_before else None


def _entries_with_forms(lexicon: Lexicon) -> pd.DataFrame:
    if lexicon.forms or hasattr(lexicon, "release"):
        raise Refused(f"{lexicon} already lists its forms.")
    if lexicon.language != ENGLISH:
        raise Refused("Forms can be added only in English. List them in a column of the file.")
    return with_forms(entry_table(lexicon))


@collector_paused()
def offer_forms(lexicon: Lexicon) -> FormsOffer:
    """Work out what inflected forms would add to a lexicon, and change nothing."""
    entries = _entries_with_forms(lexicon)
    added = [
        (form, term, score)
        for term, score, forms in entries[["term", "score", "forms"]].to_numpy()
        for form in forms
    ]
    terms = entries["term"].tolist()
    words, before, after = _count_matches(lexicon.study, terms, [form for form, *_ in added])
    commonest = sorted(added, key=lambda row: -after[row[0]])[:FORMS_SHOWN]
    return FormsOffer(
        forms=len(added),
        terms=sum(map(bool, entries["forms"])),
        sample_words=words,
        matches_before=before,
        matches_after=after.total(),
        examples=[
            {"form": form, "term": term, "score": score, "matches": after[form]}
            for form, term, score in commonest
        ],
    )


def _count_matches(
    study: Study, terms: list[str], forms: list[str]
) -> tuple[int, int, Counter[str]]:
    """The sample's words, its matches without forms, and each spelling's matches with them."""
    places = list(chunks_of(study).filter(upload__is_imported=True).values_list("place", flat=True))
    if not places:
        return 0, 0, Counter()
    spellings = terms + forms
    listed, inflected = Matcher(terms), Matcher(spellings)
    words, before, after = 0, 0, np.zeros(len(spellings), np.int64)
    for place in places[:: -(-len(places) // SAMPLED_CHUNKS)]:
        chunk = ChunkFiles(study, place).read_words()
        words += len(chunk.ids)
        before += len(listed.match(chunk)[1])
        after += np.bincount(inflected.match(chunk)[1], minlength=len(spellings))
    return words, before, Counter(dict(zip(spellings, after.tolist(), strict=True)))


def add_forms(actor: Member, lexicon: Lexicon) -> tuple[Lexicon, bool]:
    """Give a copy with inflected forms, and whether it is new. The lexicon stays as published."""
    entries = _entries_with_forms(lexicon)
    origin = {"forms_added_to": lexicon.name, "checksum": lexicon.checksum}
    same = {f"origin__{key}": value for key, value in origin.items()}
    # A copy from a version that knew fewer forms is not the same.
    copies = usable_lexicons(actor.study).filter(**same, forms=sum(map(len, entries["forms"])))
    if copy := next((each for each in copies if each.dimension == lexicon.dimension), None):
        return copy, False
    if not any(entries["forms"]):
        raise Refused(f"No term of {lexicon} has a form that it does not list already.")
    name = lexicon.name[: NAME_LENGTH - len(WITH_FORMS)] + WITH_FORMS
    copy = store_lexicon(
        actor,
        name,
        entries,
        origin,
        is_simulated=lexicon.is_simulated,
        dimension=lexicon.dimension,
        language=lexicon.language,
    )
    return copy, True
