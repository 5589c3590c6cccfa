"""What has changed since the candidates were extracted, and since they were cut."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from corpus.models import Candidate, Cut, Extraction
from corpus.queries import checksum, concept_pairs, corpus_checksum, recorded_dimension
from lexiwright.errors import InputError
from lexiwright.extraction.rules_checksum import rules_checksum
from lexiwright.text.parsing.pipeline import pipeline_id
from lexiwright.wording import counted, listed
from studies.freshness import Change, Input, changes_since
from studies.models import Study

UNFINISHED = "unfinished"


def extraction_changes(extraction: Extraction) -> list[Change]:
    """List what would make another extraction differ from this one."""
    study = extraction.study
    inputs = [
        Input("corpus", lambda: corpus_checksum(study), "Documents have been added or removed."),
        Input("concepts", lambda: checksum(concept_pairs(study)), "The concepts have changed."),
        Input("dimension", lambda: recorded_dimension(study), "The dimension has changed."),
        Input("rules", rules_checksum, "An upgrade has changed the rules of extraction."),
        Input("parser", _parser, lambda then, now: now and f"The parser is {now}, not {then}."),
    ]
    # Version 0.1.0 recorded no checksum, and its rules were not today's.
    recorded = {"rules": extraction.rules_checksum, "dimension": extraction.dimension}
    return changes_since(extraction.fingerprint | recorded, inputs)


def _parser() -> str:
    try:
        return pipeline_id()
    except InputError:
        # Only workers parse, so this process may lack the pipeline, and then cannot tell.
        return ""


def _cut_inputs(extraction: Extraction) -> list[Input]:
    """Give what a cut is made from: the current candidates, and which terms are concepts."""
    study = extraction.study
    # With every state named, the terms' index leads straight to the concepts.
    concepts = study.terms.filter(state__in=study.terms.model.State, is_concept__in=[True])
    former = concepts.exclude(text__in=study.concepts.values("term"))
    return [
        Input(
            "candidates",
            lambda: checksum(extraction.fingerprint),
            lambda then, _: _describe_cut(extraction, is_finished=then != UNFINISHED),
        ),
        Input(
            "former_concepts",
            former.count,
            lambda _, now: f"The terms include {counted(now, 'former concept')}.",
        ),
    ]


def record_cut(study: Study, extraction: Extraction | None, *, with_rare_concepts: bool) -> None:
    """Note the extraction that the cut has been applied to, or None while it is being applied."""
    candidates = checksum(extraction.fingerprint) if extraction else UNFINISHED
    fingerprint = {"candidates": candidates, "with_rare_concepts": with_rare_concepts}
    Cut.objects.update_or_create(study=study, defaults={"fingerprint": fingerprint})


def takes_rare_concepts(study: Study) -> bool:
    """Say whether the last cut took the concepts below it, as every cut of version 0.1.0 did."""
    if cut := Cut.objects.filter(study=study).first():
        return cut.fingerprint.get("with_rare_concepts", True)
    return study.terms.filter(is_concept=True, is_from_cut=True).exists()


def passes_cut(min_count: int, with_rare_concepts: bool) -> Q:
    """Give the condition that a candidate must meet to become a term."""
    is_frequent = Q(count__gte=min_count)
    return is_frequent | Q(is_concept=True) if with_rare_concepts else is_frequent


def cut_changes(extraction: Extraction) -> list[Change]:
    """List what applying the study's cut again would change, if one has been applied."""
    if extraction.study.min_count is None:
        return []
    # A new round can set a cut too, and leaves no record.
    cut = Cut.objects.filter(study=extraction.study).first()
    recorded = cut.fingerprint if cut else {"candidates": "unknown"}
    return changes_since(recorded | {"former_concepts": 0}, _cut_inputs(extraction))


def not_yet_terms(extraction: Extraction, min_count: int) -> QuerySet[Candidate]:
    """Give the concepts and words that this cut would add to the study's terms."""
    study = extraction.study
    is_term = Exists(study.terms.filter(text=OuterRef("term")))
    is_form = Exists(study.form_choices.filter(text=OuterRef("term"), is_form=True))
    passes = passes_cut(min_count, takes_rare_concepts(study))
    return extraction.candidates.filter(passes, ~is_term, Q(is_concept=True) | ~is_form)


def count_below_cut(extraction: Extraction, min_count: int) -> int:
    """Count the terms that an earlier cut added, and that this one would not."""
    study = extraction.study
    passing = extraction.candidates.filter(passes_cut(min_count, takes_rare_concepts(study)))
    return study.terms.filter(is_from_cut=True).exclude(text__in=passing.values("term")).count()


def _describe_cut(extraction: Extraction, *, is_finished: bool) -> str:
    study = extraction.study
    new = not_yet_terms(extraction, study.min_count or 1).values_list("is_concept")
    if kinds := new.annotate(Count("id")).order_by("is_concept"):
        nouns = {False: "more word", True: "more concept"}
        return f"It would now add {listed(counted(n, nouns[kind]) for kind, n in kinds)}."
    if not is_finished:
        return "It has not been applied to the end."
    is_same = Exists(extraction.candidates.filter(term=OuterRef("text"), count=OuterRef("count")))
    recounted = study.terms.filter(~is_same, is_from_cut=True).count()
    return f"The corpus has other counts for {counted(recounted, 'term')}." if recounted else ""
