"""Merge the chunks' tallies into one table of candidates."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import inflection
import pandas as pd
import pyarrow as pa

from lexiwright.extraction.counting.pair_counts import commonest_pairs
from lexiwright.extraction.counting.quotes import Quote, best, varied
from lexiwright.extraction.counting.setting_aside import ENOUGH_USES, is_set_aside
from lexiwright.extraction.counting.term_counts import CONTEXTS, EXAMPLES, most_common
from lexiwright.extraction.counting.totals import QUOTES_KEPT, Counts, commonest, corpus_totals
from lexiwright.extraction.phrases.examples import UNFIT
from lexiwright.extraction.phrases.made_phrases import Made, made_description, made_mention
from lexiwright.extraction.phrases.signs import Signs, sentiment_signs

CANDIDATE_COLUMNS = (
    "term",
    "count",
    "is_concept",
    "pos",
    "forms",
    "concepts",
    "examples",
    "contexts",
)
TOP_CONCEPTS = 5
SUGGESTIONS = 200
# A phrase in so rare a use shows another sense of the word, or a slip of the parser.
RARE_USAGE = 0.1


@dataclass(frozen=True)
class MergedCandidates:
    """`candidates` has `CANDIDATE_COLUMNS`; `suggestions` has `phrase` and `count`.

    `set_aside` has the `term` and `count` of words that say nothing of how a concept fares.
    `pairs` has `PAIR_COLUMNS`.
    """

    candidates: pd.DataFrame
    suggestions: pd.DataFrame
    set_aside: pd.DataFrame
    pairs: pd.DataFrame


def merge_tallies(tallies: Iterable[pa.Table], signs: Signs | None = None) -> MergedCandidates:
    """Add up the chunks' tallies into candidates. Their order makes no difference.

    `signs` are those by which the tallies were made: by default, the shipped ones.
    """
    signs = signs or sentiment_signs()
    counts, quotes = corpus_totals(tallies)
    totals = Counter({term: pos.total() for term, pos in counts["pos"].items()})
    rows, set_aside = [], {}
    for term, count in most_common(totals).items():
        pos, forms, usages, concepts = (
            counts[kind][term] for kind in ("pos", "form", "usage", "concept")
        )
        is_concept = term in counts["is_concept"]
        found = _ranked(
            best(quotes["example"][term], QUOTES_KEPT),
            counts["wording"][term] if is_concept else usages,
            concepts,
        )
        has_fit_phrase = bool(found) and _is_fit(found[0])
        if is_set_aside(term, counts, signs, has_fit_phrase):
            set_aside[term] = count
            continue
        examples = [_shown(quote) | {"made": False} for quote in found]
        if not has_fit_phrase:
            examples.insert(0, _made_example(term, counts, signs))
        contexts = varied(best(quotes["context"][term], QUOTES_KEPT), CONTEXTS)
        rows.append(
            (
                term,
                count,
                is_concept,
                most_common(pos),
                most_common(forms),
                most_common(concepts, TOP_CONCEPTS),
                examples[:EXAMPLES],
                list(map(_shown, contexts)),
            )
        )
    candidates = pd.DataFrame(rows, columns=CANDIDATE_COLUMNS)
    return MergedCandidates(
        candidates.astype({"term": "str", "count": "int64", "is_concept": "bool"}),
        _count_table("phrase", _suggest(counts["noun_phrase"])),
        _count_table("term", set_aside),
        commonest_pairs(counts, quotes),
    )


def _count_table(column: str, counts: dict[str, int]) -> pd.DataFrame:
    table = pd.DataFrame(list(counts.items()), columns=[column, "count"])
    return table.astype({column: "str", "count": "int64"})


def _ranked(quotes: list[Quote], usages: Counter[str], concepts: Counter[str]) -> list[Quote]:
    """Favour the way the term is most often used, and the concepts that it often describes."""

    def cost(quote: Quote) -> float:
        if not usages:
            return quote.cost
        share = usages[quote.usage] / usages.total()
        bonus = 3 * math.sqrt(share) + 0.4 * math.log1p(concepts[quote.key])
        is_rare = share < RARE_USAGE and usages[quote.usage] < ENOUGH_USES
        return quote.cost - bonus + UNFIT * is_rare

    return sorted(quote._replace(cost=cost(quote)) for quote in quotes)


def _is_fit(quote: Quote) -> bool:
    """The other costs and bonuses come nowhere near half of `UNFIT`."""
    return quote.cost < UNFIT / 2


def _made_example(term: str, counts: Counts, signs: Signs) -> Made:
    if not counts["frame"][term]:
        return made_mention(term, counts["wording"][term])
    frames = Counter[tuple[str, str]]()
    for key, count in counts["frame"][term].items():
        frame, _, head = key.partition(":")
        frames[frame, head] = count
    return made_description(term, commonest(counts["form"][term]), frames, counts["wording"], signs)


def _suggest(counts: dict[str, Counter[str]]) -> dict[str, int]:
    """Singular and plural count together, under the commoner spelling."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for phrase, keys in counts.items():
        groups[inflection.singularize(phrase)][phrase] = keys.total()
    totals = {commonest(group): group.total() for group in groups.values()}
    return most_common(Counter(totals), SUGGESTIONS)


def _shown(quote: Quote) -> dict[str, str | int]:
    return {"text": quote.text, "start": quote.start, "end": quote.end}
