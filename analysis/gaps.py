"""Frequent candidate words that a lexicon lacks, and sending them to screening."""

from collections.abc import Collection

from annotation.terms import send_to_screening
from corpus.models import Candidate
from corpus.queries import candidates_of
from lexicon.models import Lexicon
from studies.errors import Refused
from studies.models import Member

USUAL_WORDS = 100
MOST_WORDS = 500
SIZES = (USUAL_WORDS, 25, 250, MOST_WORDS)


def missing_words(lexicon: Lexicon, most: int = USUAL_WORDS) -> list[Candidate]:
    """The commonest first. A term of the study has had its round, or is having it."""
    study = lexicon.study
    listed = lexicon.entries.values_list("term", "forms")
    known = {spelling for term, forms in listed for spelling in (term, *forms)}
    words = (
        candidates_of(study).filter(is_concept=False).exclude(term__in=study.terms.values("text"))
    )
    ranked = words.order_by("-count", "term")
    lacking = [pk for pk, term in ranked.values_list("pk", "term") if term not in known]
    return list(ranked.filter(pk__in=lacking[:most]).only("term", "count", "examples"))


def screen_missing_words(actor: Member, lexicon: Lexicon, words: Collection[str]) -> int:
    """Only words from the list are sent, so a second click sends nothing more."""
    wanted = [each.term for each in missing_words(lexicon, MOST_WORDS) if each.term in words]
    if not wanted:
        raise Refused("No word was sent: none was chosen, or all are terms of the study already.")
    return send_to_screening(actor, wanted)
