"""What one chunk contributes to the candidates: counts, and its best phrases and sentences."""

import math
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from corpus.methods import word_classes as classes
from corpus.methods.examples import cut_example
from corpus.methods.mentions import ConceptFinder, Mention
from corpus.methods.noun_phrases import noun_phrases
from corpus.methods.parses import Parse
from corpus.methods.rules import Description
from corpus.methods.words import normalise

# `kind` says what a row holds:
#   pos, form, concept   how often `term` came with that `key`
#   is_concept           that `term` is on the concept list
#   noun_phrase          how often `term` was a noun phrase
#   example, context     a `text` that shows `term` from `start` to `end`, describing concept `key`
TALLY = pa.schema(
    [
        ("kind", pa.string()),
        ("term", pa.string()),
        ("key", pa.string()),
        ("count", pa.int64()),
        ("cost", pa.float64()),
        ("text", pa.string()),
        ("start", pa.int32()),
        ("end", pa.int32()),
        ("pos", pa.string()),
    ],
    metadata={"layout": "1"},
)
EXAMPLES = 5
CONTEXTS = 6
# Cutting a phrase costs more than counting it, so only a term's most promising uses are tried.
USES_TRIED = 20
NOUN_PHRASES_PER_CHUNK = 400
CONTEXT_CHARACTERS = range(40, 260)
# A capital among the first words is often where a heading ran into its sentence.
_EARLY_CAPITAL = re.compile(r"(?:\S+ ){1,5}[A-Z][a-z]")


class Quote(NamedTuple):
    """An example or a context. Quotes sort best first, and never tie."""

    cost: float
    text: str
    start: int
    end: int
    key: str
    pos: str


class Use(NamedTuple):
    """A place where a term stands, from `start` to `end`: as a mention or as a description."""

    parse: Parse
    mentions: Sequence[Mention]
    mention: Mention
    description: Description | None
    start: int
    end: int
    pos: str


class Tally:
    def __init__(self, finder: ConceptFinder) -> None:
        self.finder = finder
        self.counts: Counter[tuple[str, str, str]] = Counter()
        self.uses: dict[str, list[Use]] = defaultdict(list)
        self.noun_phrases: Counter[str] = Counter()
        self.mentioned: Counter[str] = Counter()
        self.mentions = 0

    def add(self, parse: Parse, described: dict[Mention, list[Description]]) -> None:
        mentions = list(described)
        counted: set[int] = set()
        for mention, descriptions in described.items():
            concept = mention.concept.term
            self.mentioned[concept] += 1
            self.mentions += 1
            self._count(concept, "NOUN", parse.text[mention.start : mention.end])
            for description in descriptions or [None]:
                self.uses[concept].append(
                    Use(parse, mentions, mention, description, mention.start, mention.end, "NOUN")
                )
            for description in descriptions:
                term = description.term
                start, end = parse.offsets[term.first], parse.end(term.last)
                self.counts["concept", term.lemma, concept] += 1
                is_mention = any(other.start <= start < other.end for other in mentions)
                # A word that describes two concepts, or is one, is still one occurrence.
                if term.first not in counted and not (
                    is_mention and term.lemma in self.finder.terms
                ):
                    counted.add(term.first)
                    words = dict.fromkeys((term.first, term.last))
                    self._count(term.lemma, term.pos, " ".join(map(parse.word, words)))
                if term.lemma not in self.finder.terms:
                    self.uses[term.lemma].append(
                        Use(parse, mentions, mention, description, start, end, term.pos)
                    )
        self.noun_phrases.update(noun_phrases(parse))

    def _count(self, term: str, pos: str, form: str) -> None:
        self.counts["pos", term, pos] += 1
        self.counts["form", term, normalise(form)] += 1

    def to_table(self) -> pa.Table:
        counts = dict(self.counts)
        described = {term for kind, term, _ in counts if kind == "pos"}
        counts |= {("is_concept", term, ""): 1 for term in sorted(described & self.finder.terms)}
        phrases = Counter(
            {p: n for p, n in self.noun_phrases.items() if p not in self.finder.spellings}
        )
        for phrase, count in most_common(phrases, NOUN_PHRASES_PER_CHUNK).items():
            counts["noun_phrase", phrase, ""] = count
        rows = [
            {"kind": kind, "term": term, "key": key, "count": count}
            for (kind, term, key), count in counts.items()
        ]
        for term, uses in self.uses.items():
            for kind, quotes in (
                ("example", best(self._examples(term, uses), EXAMPLES)),
                ("context", varied(map(_context, _spread(uses, 2 * CONTEXTS)), CONTEXTS)),
            ):
                rows += ({"kind": kind, "term": term, **quote._asdict()} for quote in quotes)
        return pa.Table.from_pylist(rows, TALLY)

    def _examples(self, term: str, uses: list[Use]) -> Iterator[Quote]:
        is_concept = term in self.finder.terms
        ranked = [
            (self._atypicality(term, use, use.description), index, use.description)
            for index, use in enumerate(uses)
            if use.description and (is_concept or use.mention.concept.polarity >= 0)
        ]
        for atypicality, index, description in sorted(ranked)[:USES_TRIED]:
            use = uses[index]
            if example := cut_example(use.parse, use.mention, description, use.mentions):
                yield Quote(
                    round(example.cost + atypicality, 3),
                    example.text,
                    use.start - example.start,
                    use.end - example.start,
                    use.mention.concept.term,
                    use.pos,
                )

    def _atypicality(self, term: str, use: Use, description: Description) -> float:
        concept = use.mention.concept
        spread = abs(description.term.first - description.path[0].token)
        if term == concept.term:
            # A concept is rated as more of itself, so "unemployment fell" would mislead.
            return 0.1 * spread + 4 * (description.term.lemma not in classes.RISING)
        share = self.counts["pos", term, use.pos] / max(
            self.counts["pos", term, pos] for pos in ("VERB", "ADJ", "ADV", "NOUN")
        )
        familiarity = self.mentioned[concept.term] / self.mentions
        return (
            0.1 * spread + 2 * (1 - share) - 0.3 * math.log(familiarity) + (concept.polarity == 0)
        )


def most_common(counts: Counter[str], limit: int | None = None) -> dict[str, int]:
    """Ties go by the alphabet, so that the order of counting never shows."""
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:limit])


def best(quotes: Iterable[Quote], limit: int) -> list[Quote]:
    """The best quotes that differ in more than case."""
    distinct: dict[str, Quote] = {}
    for quote in sorted(quotes):
        distinct.setdefault(quote.text.lower(), quote)
    return list(distinct.values())[:limit]


def varied(quotes: Iterable[Quote], limit: int) -> list[Quote]:
    """The best quote about each concept comes before the second about any."""
    seen: Counter[str] = Counter()
    ranked = []
    for quote in best(quotes, limit * limit):
        ranked.append((seen[quote.key], quote))
        seen[quote.key] += 1
    return [quote for _, quote in sorted(ranked)[:limit]]


def _spread(uses: list[Use], limit: int) -> list[Use]:
    return uses[:: max(1, len(uses) // limit)]


def _context(use: Use) -> Quote:
    """A checksum stands in for chance, which makes the sample the same in every run."""
    text = use.parse.text
    flaws = (len(text) not in CONTEXT_CHARACTERS) + bool(_EARLY_CAPITAL.match(text))
    cost = flaws + zlib.crc32(text.encode()) / 2**32
    return Quote(cost, text, use.start, use.end, use.mention.concept.term, use.pos)
