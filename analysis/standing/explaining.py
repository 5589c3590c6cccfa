"""The words, concepts and passages behind a change in the latest vintage."""

import json
from typing import Any

from analysis.models import Vintage
from analysis.shared.running.scoring import days_of
from analysis.shared.texts.passages import Passages
from analysis.standing.scoring import StandingScoring, recipe_of
from analysis.standing.vintages import cache_of
from corpus.queries import checksum, chunks_of, concept_pairs
from lexiwright.econometrics.periods import parse_period
from lexiwright.measures.changes import PeriodEvidence, explain_change
from studies.errors import Refused
from studies.files import made_once

WAITING = "The index is not up to date. Its change is explained once it has been updated."


def explain(vintage: Vintage, point: dict[str, Any]) -> dict[str, Any] | None:
    """Split a point's change, as `explain_change` does. The first period has no change."""
    if point["previous"] is None:
        return None
    index, study = vintage.index, vintage.index.study
    # In this order, so that the chunks are this vintage's even if an update ends meanwhile.
    index.refresh_from_db(fields=["scored"])
    if index.vintages.filter(number__gt=vintage.number).exists():
        raise Refused("There is a newer vintage. Ask again to have its change explained.")
    parameters = vintage.record["parameters"]
    concepts = parameters.get("phrases", {}).get("concepts") or concept_pairs(study)
    terms = tuple(term for term, _ in concepts)
    kept = cache_of(vintage) / f"{checksum([point, terms])}.json"
    # A removal must also take the document's passages off the page at once.
    present = dict(chunks_of(study).values_list("place", "pk"))
    if not present.keys() >= index.scored["chunks"].keys():
        raise Refused(WAITING)

    def work_out() -> bytes:
        if {vintage.record["recipe"], index.scored["recipe"]} != {recipe_of(parameters)}:
            raise Refused(WAITING)
        scoring = StandingScoring(study, parameters)
        spans = {(present[place], place): span for place, span in index.scored["chunks"].items()}
        before, now = (
            _evidence(scoring, spans, point, point[period], terms)
            for period in ("previous", "period")
        )
        return json.dumps(explain_change(before, now, Passages.describe, point["unit"])).encode()

    return json.loads(made_once(kept, work_out))


def _evidence(
    scoring: StandingScoring,
    spans: dict[tuple[int, str], dict[str, Any]],
    point: dict[str, Any],
    period: str,
    concepts: tuple[str, ...],
) -> PeriodEvidence:
    prepared, when = scoring.lexicons[point["place"]], parse_period(period, scoring.frequency)
    (first, last), narrower = days_of(when), scoring.behind(prepared, when, point["group"])
    evidence = PeriodEvidence(prepared.scorer, scoring.measure, concepts)
    for (chunk, place), span in sorted(spans.items()):
        overlaps = span["first"] <= last and span["last"] >= first
        if overlaps and len((passages := scoring.passages(chunk, place, **narrower)).rows):
            evidence.add(passages)
    return evidence
