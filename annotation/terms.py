"""Turning candidates into the study's terms."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Exists, OuterRef, Q, Subquery

from annotation.models import PHRASE_LENGTH, TERM_LENGTH, Judgement, Phrase, Task, Term
from annotation.outcomes import BATCH, settle
from corpus.queries import candidates_of, current_extraction
from studies import audit
from studies.errors import Refused
from studies.locks import locked
from studies.models import Member, Stage, Study


@dataclass(frozen=True)
class NewTerm:
    text: str
    example: dict[str, Any] | None = None
    count: int | None = None
    part_of_speech: str = ""
    is_concept: bool = False
    skips_screening: bool = False
    is_from_cut: bool = False


def add_terms(study: Study, new_terms: Iterable[NewTerm]) -> int:
    """Add those that the study lacks, and say how many.

    Called outside the study's lock, it commits in batches, so that people can go on working.
    """
    listed = list(new_terms)
    random.Random(study.pk).shuffle(listed)
    added = 0
    for start in range(0, len(listed), BATCH):
        with locked(study) as current:
            added += _add_batch(current, listed[start : start + BATCH])
    return added


def _add_batch(study: Study, new_terms: list[NewTerm]) -> int:
    texts = [term.text for term in new_terms]
    known = set(study.terms.filter(text__in=texts).values_list("text", flat=True))
    new = {
        term.text: term
        for term in new_terms
        if term.text not in known and len(term.text) <= TERM_LENGTH
    }
    terms = Term.objects.bulk_create(
        (
            Term(
                study=study,
                text=term.text,
                count=term.count,
                part_of_speech=term.part_of_speech,
                is_concept=term.is_concept,
                is_from_cut=term.is_from_cut,
                skips_screening=term.skips_screening or term.is_concept,
            )
            for term in new.values()
        ),
        batch_size=BATCH,
    )
    _give_phrases(study, {term.pk: new[term.text].example for term in terms})
    settle(study, [term.pk for term in terms])
    return len(terms)


def _give_phrases(study: Study, examples: dict[int, dict[str, Any] | None]) -> None:
    Phrase.objects.bulk_create(
        (
            Phrase(term_id=term, text=example["text"], start=example["start"], end=example["end"])
            for term, example in examples.items()
            if example and len(example["text"]) <= PHRASE_LENGTH
        ),
        batch_size=BATCH,
    )
    first = Phrase.objects.filter(term=OuterRef("pk")).values("pk")[:1]
    study.terms.filter(phrase=None).update(phrase=Subquery(first))


def send_to_screening(actor: Member, words: Iterable[str]) -> int:
    """Make terms of these words, with what the corpus knows of them. Says how many were new."""
    with locked(actor.study) as study:
        added = add_terms(study, describe_words(study, words))
        audit.record(actor, "Sent words to screening", added=added)
    return added


def describe_words(study: Study, words: Iterable[str]) -> list[NewTerm]:
    """Each word with its count and example, where it is among the candidates."""
    words = list(dict.fromkeys(words))
    found = {
        term.text: term
        for start in range(0, len(words), BATCH)
        for term in _from_candidates(study, Q(term__in=words[start : start + BATCH]))
    }
    return [found.get(word) or NewTerm(word) for word in words]


def fill_missing_phrases(study: Study, examples: Mapping[str, dict[str, Any] | None]) -> int:
    """Give terms that lack a phrase one of these, and say how many. Needs the study's lock."""
    lacking = study.terms.filter(phrase=None).values_list("id", "text")
    given = {pk: examples[text] for pk, text in lacking if examples.get(text)}
    _give_phrases(study, given)
    settle(study, given)
    return len(given)


def _from_candidates(study: Study, condition: Q) -> list[NewTerm]:
    chosen = candidates_of(study).filter(condition).order_by("-count", "term")
    return [
        NewTerm(term, example, count, _by_frequency(parts), is_concept)
        for term, example, count, parts, is_concept in chosen.values_list(
            "term", "examples__0", "count", "parts_of_speech", "is_concept"
        )
    ]


def apply_cut(actor: Member, min_count: int) -> tuple[int, int]:
    """Make terms of the concepts and of the words seen at least `min_count` times.

    Words below the cut leave again unless work has been done on them. Returns how many terms
    were added and how many left.
    """
    with locked(actor.study) as study:
        if current_extraction(study) is None:
            raise Refused("Extract candidates from the corpus first.")
        wanted = _from_candidates(study, Q(count__gte=min_count) | Q(is_concept=True))
        left = _withdraw_unworked(study, keep={term.text for term in wanted})
        _refresh(study, {term.text: term for term in wanted})
    added = add_terms(study, (replace(term, is_from_cut=True) for term in wanted))
    with locked(actor.study) as study:
        study.min_count = min_count
        study.save(update_fields=["min_count"])
        audit.record(actor, "Applied a frequency cut", min_count=min_count, added=added, left=left)
    actor.study = study
    return added, left


def _by_frequency(parts: dict[str, int]) -> str:
    """The parts of speech that make up at least a tenth of a word's uses."""
    usual = [part for part, count in parts.items() if 10 * count >= sum(parts.values())]
    return " ".join(sorted(usual, key=lambda part: (-parts[part], part))[:4])


def _withdraw_unworked(study: Study, keep: set[str]) -> int:
    # A rating that has been handed out may be on its way from an offline browser.
    handed_out = Task.objects.filter(term=OuterRef("pk"), desk__stage=Stage.RATING)
    judged = Judgement.objects.filter(term=OuterRef("pk"))
    edited = Phrase.objects.filter(term=OuterRef("pk"), written_by__isnull=False)
    unworked = study.terms.filter(
        ~Exists(handed_out), ~Exists(judged), ~Exists(edited), is_from_cut=True
    )
    leaving = [pk for pk, text in unworked.values_list("id", "text") if text not in keep]
    for start in range(0, len(leaving), BATCH):
        Term.objects.filter(pk__in=leaving[start : start + BATCH]).delete()
    return len(leaving)


def _refresh(study: Study, wanted: dict[str, NewTerm]) -> None:
    """After a new extraction, terms take its counts, new concepts and missing examples."""
    changed, new_concepts = [], []
    for term in study.terms.only("study", "text", "count", "is_concept"):
        found = wanted.get(term.text)
        if found and found.is_concept and not term.is_concept:
            new_concepts.append(term.pk)
        if found and term.count != found.count:
            term.count = found.count
            changed.append(term)
    Term.objects.bulk_update(changed, ["count"], batch_size=250)
    study.terms.filter(pk__in=new_concepts).update(is_concept=True, skips_screening=True)
    settle(study, new_concepts)
    fill_missing_phrases(study, {text: term.example for text, term in wanted.items()})
