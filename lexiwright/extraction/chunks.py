"""From a chunk of documents to its parses, its phrases about concepts, and its tally."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from lexiwright.extraction.concepts import Concept
from lexiwright.extraction.counting.pair_counts import PairCounter
from lexiwright.extraction.counting.term_counts import TermCounter
from lexiwright.extraction.grammar.rules import Description, describe
from lexiwright.extraction.mentions import ConceptFinder, Mention
from lexiwright.extraction.phrases.signs import Signs, sentiment_signs
from lexiwright.garbage import collector_paused
from lexiwright.text.parsing.parser import parse_sentences
from lexiwright.text.parsing.parses import Parse, Sentence, read_parses, write_parses
from lexiwright.text.sentences import original_offsets, single_spaced, split_sentences

PHRASES = pa.schema(
    [
        ("document", pa.int32()),
        ("concept", pa.string()),
        ("start", pa.int32()),
        ("end", pa.int32()),
    ],
    metadata={"layout": "1"},
)


@dataclass(frozen=True)
class ExtractedChunk:
    """Tables with the schemas `PARSES`, `PHRASES` and `TALLY`."""

    parses: pa.Table
    phrases: pa.Table
    tally: pa.Table


@collector_paused()
def extract_chunk(
    texts: Sequence[str],
    concepts: Sequence[Concept],
    stored: pa.Table | None = None,
    signs: Signs | None = None,
    *,
    finds_pairs: bool = False,
) -> ExtractedChunk:
    """Parse the sentences that mention a concept, and apply the dependency rules to them.

    `stored` is the `parses` of an earlier run with the same pipeline. Its sentences are not parsed
    again, and spaCy is not even loaded when it has them all. Phrases are chosen by `signs`, which
    are those of sentiment unless given. With `finds_pairs`, the tally also has the pairs of a
    concept and a direction.
    """
    finder = ConceptFinder(concepts)
    mentions = _find_mentions(texts, finder)
    parses = read_parses(stored) if stored is not None else {}
    if new := [sentence.text for sentence in mentions if sentence.text not in parses]:
        parses |= parse_sentences(new)

    signs = signs or sentiment_signs(concepts)
    tally = TermCounter(finder, signs)
    pairs = PairCounter(concepts, signs) if finds_pairs else None
    phrases = []
    for sentence, found in mentions.items():
        parse = parses[sentence.text]
        described = {mention: describe(parse, mention) for mention in found}
        tally.add(parse, described)
        if pairs:
            pairs.add(parse, described)
        phrases += _phrases(texts[sentence.document], sentence, parse, described)
    return ExtractedChunk(
        write_parses(list(mentions), parses),
        pa.Table.from_pylist(phrases, PHRASES),
        tally.to_table(pairs.rows() if pairs else ()),
    )


def _find_mentions(texts: Sequence[str], finder: ConceptFinder) -> dict[Sentence, list[Mention]]:
    mentions = {}
    for document, text in enumerate(texts):
        for start, end in split_sentences(text):
            written = text[start:end]
            sentence = single_spaced(written)
            if found := finder.find(sentence):
                first, last = end - len(written.lstrip()), start + len(written.rstrip())
                mentions[Sentence(document, first, last, sentence)] = found
    return mentions


def _phrases(
    text: str, sentence: Sentence, parse: Parse, described: dict[Mention, list[Description]]
) -> list[dict]:
    """A phrase runs over a mention and all the words that describe it."""
    written = text[sentence.start : sentence.end]
    offsets = range(len(written)) if len(written) == len(parse.text) else original_offsets(written)
    phrases = []
    for mention, descriptions in described.items():
        if descriptions:
            start = min(mention.start, parse.offsets[min(d.term.first for d in descriptions)])
            end = max(mention.end, parse.end(max(d.term.last for d in descriptions)))
            phrases.append(
                {
                    "document": sentence.document,
                    "concept": mention.concept.term,
                    "start": sentence.start + offsets[start],
                    "end": sentence.start + offsets[end - 1] + 1,
                }
            )
    return phrases
