"""Merge the chunks' tallies into one table of candidates."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from corpus.methods.tally import CONTEXTS, EXAMPLES, Quote, best, most_common, varied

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
# More than are shown, because the last choice is made with the whole corpus's counts.
QUOTES_KEPT = 16


@dataclass(frozen=True)
class Merged:
    """`candidates` has `CANDIDATE_COLUMNS`; `suggestions` has `phrase` and `count`."""

    candidates: pd.DataFrame
    suggestions: pd.DataFrame


def merge_tallies(tallies: Iterable[pa.Table]) -> Merged:
    """Reads one tally at a time. Sums and best-of lists make their order irrelevant."""
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    quotes: dict[str, dict[str, list[Quote]]] = defaultdict(lambda: defaultdict(list))
    for tally in tallies:
        is_count = pc.is_valid(tally["count"])
        for kind, term, key, count in _rows(tally.filter(is_count), "kind", "term", "key", "count"):
            counts[kind][term][key] += count
        for kind, term, *quote in _rows(
            tally.filter(pc.invert(is_count)), "kind", "term", *Quote._fields
        ):
            kept = quotes[kind][term]
            kept.append(Quote(*quote))
            if len(kept) > 2 * QUOTES_KEPT:
                kept[:] = best(kept, QUOTES_KEPT)

    totals = Counter({term: pos.total() for term, pos in counts["pos"].items()})
    rows = []
    for term, count in most_common(totals).items():
        pos, concepts = counts["pos"][term], counts["concept"][term]
        examples = _typical(best(quotes["example"][term], QUOTES_KEPT), pos, concepts)
        contexts = varied(best(quotes["context"][term], QUOTES_KEPT), CONTEXTS)
        rows.append(
            (
                term,
                count,
                term in counts["is_concept"],
                most_common(pos),
                most_common(counts["form"][term]),
                most_common(concepts, TOP_CONCEPTS),
                list(map(_shown, examples)),
                list(map(_shown, contexts)),
            )
        )
    phrases = Counter({phrase: keys.total() for phrase, keys in counts["noun_phrase"].items()})
    candidates = pd.DataFrame(rows, columns=CANDIDATE_COLUMNS)
    suggestions = pd.DataFrame(
        most_common(phrases, SUGGESTIONS).items(), columns=["phrase", "count"]
    )
    return Merged(
        candidates.astype({"term": "str", "count": "int64", "is_concept": "bool"}),
        suggestions.astype({"phrase": "str", "count": "int64"}),
    )


def _rows(table: pa.Table, *columns: str) -> Iterable[tuple]:
    return zip(*(table[column].to_pylist() for column in columns), strict=True)


def _typical(quotes: list[Quote], pos: Counter[str], concepts: Counter[str]) -> list[Quote]:
    """Favour the term's usual part of speech, and the concepts that it often describes."""

    def cost(quote: Quote) -> float:
        rarity = 3 * (1 - pos[quote.pos] / pos.total()) - 0.4 * math.log1p(concepts[quote.key])
        return quote.cost + rarity

    return sorted(quotes, key=cost)[:EXAMPLES]


def _shown(quote: Quote) -> dict[str, str | int]:
    return {"text": quote.text, "start": quote.start, "end": quote.end}
