"""A study's list of concepts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from corpus import models
from lexiwright.dimensions import Dimension
from lexiwright.extraction.concepts import Concept, polarity_names
from lexiwright.measures.aspect.vocabulary.concept_sets import (
    central_banking_concepts,
    shipped_concepts,
)
from lexiwright.wording import counted
from studies import audit
from studies.database.locks import locked
from studies.errors import Refused
from studies.models import Member, Study

MOST_CONCEPTS = 20_000


@dataclass(frozen=True)
class ConceptChanges:
    """A list adds, changes and removes this many concepts, and leaves `concepts` in all."""

    added: int
    changed: int
    removed: int
    concepts: int

    def __str__(self) -> str:
        changed = f"{self.changed:,} with another polarity"
        return f"{self.added:,} added, {changed}, {self.removed:,} removed"


def on_study_created(study: Study, **_: Any) -> None:
    """Give a new study the concepts that ship for its dimension."""
    _store(study, shipped_concepts(study.dimension), is_default=True)


def on_dimension_changed(study: Study, before: Dimension, **_: Any) -> list[str]:
    """Swap the shipped concepts for the new dimension's. The team's own choices stand."""
    is_default = dict(study.concepts.values_list("term", "is_default"))
    own = {term for term in is_default if not is_default[term]}
    notes = []
    if len(own) < len(is_default):
        started_with = {each.term for each in shipped_concepts(before)}
        removed, added = started_with - is_default.keys(), is_default.keys() - started_with
        decided = own | removed
        study.concepts.filter(is_default=True).delete()
        banking = [c for c in central_banking_concepts(study.dimension) if c.term in added]
        shipped = {each.term: each for each in (*banking, *shipped_concepts(study.dimension))}
        _store(study, [shipped[term] for term in shipped if term not in decided], is_default=True)
        notes.append(f"The shipped concepts are now those for {study.dimension}.")
    if own:
        notes.append(f"Check the polarity of the {counted(len(own), 'concept')} that you saved.")
    return notes


def _store(study: Study, concepts: Sequence[Concept], *, is_default: bool) -> None:
    models.Concept.objects.bulk_create(
        (
            models.Concept(
                study=study, term=each.term, polarity=each.polarity, is_default=is_default
            )
            for each in concepts
        ),
        update_conflicts=True,
        unique_fields=["study", "term"],
        update_fields=["polarity", "is_default"],
    )


def foresee_changes(study: Study, concepts: Sequence[Concept], *, replace: bool) -> ConceptChanges:
    """Count what saving these concepts would change, or refuse if they are too many."""
    present = dict(study.concepts.values_list("term", "polarity"))
    terms = {each.term for each in concepts}
    total = len(terms if replace else terms | present.keys())
    if total > MOST_CONCEPTS:
        raise Refused(f"A study holds at most {MOST_CONCEPTS:,} concepts.")
    stated = (each for each in concepts if each.states_polarity and each.term in present)
    return ConceptChanges(
        added=len(terms - present.keys()),
        changed=sum(each.polarity != present[each.term] for each in stated),
        removed=len(present.keys() - terms) if replace else 0,
        concepts=total,
    )


def save_concepts(
    actor: Member, concepts: Sequence[Concept], *, replace: bool = False
) -> ConceptChanges:
    """Add these concepts. One that the study has keeps its polarity unless another is stated."""
    with locked(actor.study) as study:
        changes = foresee_changes(study, concepts, replace=replace)
        present = set(study.concepts.values_list("term", flat=True))
        if replace:
            study.concepts.filter(term__in=present - {each.term for each in concepts}).delete()
        written = [each for each in concepts if each.states_polarity or each.term not in present]
        _store(study, written, is_default=False)
        if len(concepts) == len(written) == 1 and not replace:
            polarity = polarity_names(study.dimension)[written[0].polarity]
            audit.record(actor, "Saved a concept", concept=written[0].term, polarity=polarity)
        else:
            audit.record(actor, "Imported concepts", concepts=len(concepts), replaced=replace)
    return changes


def missing_central_banking(study: Study) -> list[Concept]:
    """List the concepts of the central-banking list that the study lacks."""
    present = set(study.concepts.values_list("term", flat=True))
    return [each for each in central_banking_concepts(study.dimension) if each.term not in present]


def add_central_banking(actor: Member) -> ConceptChanges:
    """Add the central-banking list. A concept that the study has keeps its polarity."""
    with locked(actor.study) as study:
        missing = missing_central_banking(study)
        changes = foresee_changes(study, missing, replace=False)
        if missing:
            _store(study, missing, is_default=True)
            audit.record(actor, "Added the central-banking concepts", concepts=len(missing))
    return changes


def remove_concept(actor: Member, term: str) -> bool:
    """Take a concept off the study's list, and say whether it was on it."""
    with locked(actor.study) as study:
        if was_listed := bool(study.concepts.filter(term=term).delete()[0]):
            audit.record(actor, "Removed a concept", concept=term)
    return was_listed


def restore_defaults(actor: Member) -> None:
    """Replace the study's whole list with the default concepts."""
    with locked(actor.study) as study:
        study.concepts.all().delete()
        on_study_created(study)
        audit.record(actor, "Restored the default concepts")
