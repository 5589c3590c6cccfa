"""The words and passages behind one point of an index, and the matches in a pasted text."""

from typing import Any

import numpy as np
import pandas as pd

from analysis.models import Analysis
from analysis.shared.running.prepared_lexicons import PreparedLexicon
from analysis.shared.running.run import LATER_ENTRIES, Run
from analysis.shared.running.scoring import days_of
from analysis.shared.texts.passages import ROWS_PER_CHUNK, UNNAMED, Passages
from corpus.queries import chunks_of
from lexiwright.econometrics.periods import parse_period, period_labels
from lexiwright.measures.catalogue import SUMS, Measure
from lexiwright.measures.explaining import (
    PointEvidence,
    telling_passages,
    telling_words,
    value_of,
)
from lexiwright.measures.indices import after_fit, only_later_text
from lexiwright.measures.scoring import WordScorer
from studies.errors import Refused

# Passages are sought in the documents that weigh most, so that a busy period is no slower.
DOCUMENTS_EACH_WAY = 30
PERIOD_LENGTH, LARGEST_DOCUMENT = 40, 2**53


def explain_point(
    analysis: Analysis,
    lexicon: int = 0,
    *,
    period: str = "",
    by: str = "",
    document: int | None = None,
    group: str | None = None,
) -> dict[str, Any]:
    """Give the words and passages behind a document or a period, by default the last.

    `lexicon` counts from 0 in the analysis's list.

    A word's `effect` is its part in the point's value minus its part in the value of all the
    chosen text, so the effects add up to the gap.
    """
    run = Run(analysis, analysis.job.plan)
    if "uploads" not in analysis.parameters:
        raise Refused("This analysis reads no corpus, so it has no points.")
    if not 0 <= lexicon < len(run.lexicons):
        raise Refused("This analysis has no such lexicon.")
    run.found = {
        path.stem: pd.read_parquet(path) for path in (analysis.folder / "found").glob("[!.]*")
    }
    if "chunks" not in run.found:
        raise Refused("This kind of analysis has no points to explain.")
    prepared, measure, chunks = run.lexicons[lexicon], run.measure, run.found["chunks"]
    point: dict[str, Any] = {
        "lexicon": prepared.label,
        "lexicons": [each.label for each in run.lexicons],
        "measure": measure.label,
        "direction": measure.direction,
        "dimension": measure.dimension,
    }
    when = None
    if document is not None:
        wanted = [document // ROWS_PER_CHUNK]
    else:
        index = run.index(prepared, by or run.frequency)
        periods = pd.PeriodIndex(index.index[index["documents"] > 0])
        when = parse_period(period, by or run.frequency) if period else periods[-1]
        first, last = days_of(when)
        wanted = chunks[(chunks["first"] <= last) & (chunks["last"] >= first)]["chunk"].tolist()
        point |= _neighbours(when, periods)
    places = chunks_of(run.study).filter(pk__in=set(wanted) & set(chunks["chunk"]))
    if document is None and len(places) < len(wanted):
        raise Refused("The documents behind this point have been removed from the corpus.")
    whole, of_group = (
        run.behind(prepared, when, each) | {"document": document} for each in (None, group)
    )
    groups = set[str]()
    evidence = PointEvidence(np.zeros(len(prepared.scorer.terms), np.int64))
    for chunk in places:
        if len((passages := run.passages(chunk.pk, chunk.place, **whole)).rows):
            if run.group:
                groups.update(passages.split(run.group).column(run.group))
            if of_group != whole:
                passages = run.passages(chunk.pk, chunk.place, **of_group)
            if len(passages.rows):
                _collect(evidence, passages, prepared.scorer, measure)
    if prepared.fitted_until and not groups and not evidence.sums["documents"]:
        raise Refused(only_later_text(prepared.label, prepared.fitted_until))
    overall, counts = _all_text(run, prepared)
    return point | {
        "groups": sorted(name or UNNAMED for name in groups),
        **{name: int(evidence.sums[name]) for name in ("documents", "words", "matches")},
        "value": value_of(measure, evidence.sums),
        "usual": value_of(measure, overall),
        **telling_words(prepared.scorer, measure, evidence, counts, overall),
        **telling_passages(prepared.scorer, measure, evidence),
    }


def _all_text(run: Run, prepared: PreparedLexicon) -> tuple[pd.Series, np.ndarray]:
    """The sums and the entries' counts of all the chosen text that the lexicon may score."""
    days = run.rows("days", prepared)
    # Results of the first release have only the counts of all the text, which the sums must match.
    if not (prepared.fitted_until and LATER_ENTRIES in run.found):
        return days[list(SUMS)].sum(), run.counts(prepared)
    later = after_fit(days, prepared.fitted_until)
    return later[list(SUMS)].sum(), run.counts(prepared, LATER_ENTRIES)


def _neighbours(when: pd.Period, periods: pd.PeriodIndex) -> dict[str, str]:
    around = {
        "previous": periods[periods < when][-1:],
        "period": pd.PeriodIndex([when]),
        "next": periods[periods > when][:1],
    }
    return {name: next(iter(period_labels(index)), "") for name, index in around.items()}


def _collect(
    evidence: PointEvidence, passages: Passages, scorer: WordScorer, measure: Measure
) -> None:
    sums = passages.sums(scorer)
    evidence.sums += pd.Series({name: values.sum() for name, values in sums.items()})
    evidence.counts += np.bincount(passages.hits(scorer).entries, minlength=len(scorer.terms))
    pulls = measure.sign * sums[measure.numerator]
    ranked = np.argsort(pulls)
    ends = np.unique([*ranked[:DOCUMENTS_EACH_WAY], *ranked[-DOCUMENTS_EACH_WAY:]])
    for at, text in zip(ends, passages.strings.take(ends).to_pylist(), strict=True):
        evidence.texts.append((pulls[at], text, passages.describe(at)))
    evidence.texts.sort(key=lambda each: each[0])
    del evidence.texts[DOCUMENTS_EACH_WAY:-DOCUMENTS_EACH_WAY]
