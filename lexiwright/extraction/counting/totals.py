"""Add up the chunks' tallies, term by term."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from lexiwright.extraction.counting.quotes import Quote, best
from lexiwright.extraction.counting.same_words import is_inflected, same_words
from lexiwright.extraction.counting.term_counts import most_common

# More than are shown, because the last choice is made with the whole corpus's counts.
QUOTES_KEPT = 16
ONE_FORM_SHARE = 0.9

# Both go by a tally's `kind`, and then by its `term`.
Counts = dict[str, dict[str, Counter[str]]]
Quotes = dict[str, dict[str, list[Quote]]]


def corpus_totals(tallies: Iterable[pa.Table]) -> tuple[Counts, Quotes]:
    """Sum the counts and keep the best quotes, with the spellings of one word as one term."""
    counts: Counts = defaultdict(lambda: defaultdict(Counter))
    quotes: Quotes = defaultdict(lambda: defaultdict(list))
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
    _join_same_words(counts, quotes)
    return counts, quotes


def _join_same_words(counts: Counts, quotes: Quotes) -> None:
    """The tagger takes "subdued" for an adjective here and for a verb there."""
    for group in same_words(sorted(counts["pos"].keys() - counts["is_concept"].keys())):
        forms = sum((counts["form"][term] for term in group), Counter[str]())
        name = _name_of(group, forms, counts["pos"])
        part = commonest(counts["pos"][name])
        for other in sorted(set(group) - {name}):
            counts["pos"][name][part] += counts["pos"].pop(other).total()
            for kind in ("form", "usage", "concept", "frame"):
                counts[kind][name] += counts[kind].pop(other, Counter())
            for found in quotes.values():
                found[name] += found.pop(other, [])
        if is_inflected(name):
            examples = quotes["example"][name]
            examples[:] = [q for q in examples if q.text[q.start : q.end].lower() == name]


def _name_of(group: list[str], forms: Counter[str], pos: dict[str, Counter[str]]) -> str:
    """The lemma names the word, unless the corpus hardly has it but as one adjective."""
    form = commonest(forms)
    if form in group and pos[form]["ADJ"] and forms[form] >= ONE_FORM_SHARE * forms.total():
        return form
    lemmas = [term for term in group if not is_inflected(term)]
    return max(lemmas or group, key=lambda term: pos[term].total())


def commonest(counts: Counter[str]) -> str:
    """Give the key with the highest count, and of those the first in the alphabet."""
    return next(iter(most_common(counts)))


def _rows(table: pa.Table, *columns: str) -> Iterable[tuple]:
    return zip(*(table[column].to_pylist() for column in columns), strict=True)
