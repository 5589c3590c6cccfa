"""One sentence's opinions: the plain ones first, then the constructions that turn them."""

import re
from collections.abc import Sequence

from lexiwright.dimensions import STANCE
from lexiwright.extraction.grammar.conditions import FINITE_TAGS
from lexiwright.measures.aspect.comparisons import QuantityComparison
from lexiwright.measures.aspect.constructions.counts import find_shares, with_counts
from lexiwright.measures.aspect.constructions.denials import with_denials
from lexiwright.measures.aspect.constructions.endings import with_endings
from lexiwright.measures.aspect.constructions.expectations import against_expectations
from lexiwright.measures.aspect.constructions.stance import as_stance
from lexiwright.measures.aspect.constructions.tightness import with_tightness
from lexiwright.measures.aspect.opinions import Opinion, without_repeats
from lexiwright.measures.aspect.sentences import ParsedSentence
from lexiwright.measures.aspect.spotted import SpottedSentence
from lexiwright.measures.aspect.unparsed import unparsed_opinions
from lexiwright.measures.aspect.vocabulary.spotting import MOVEMENTS
from lexiwright.text.parsing.parses import Parse

# Only a movement after a long subject describes an indicator that is more characters away.
REACH = 60
# A longer line without a full stop is a sentence that has lost it.
HEADLINE_WORDS = 20
_PROSE = re.compile(r"\b(?:[Tt]he|was|were|had|has|have|remained)\b")


def is_worth_parsing(sentence: SpottedSentence, comparisons: Sequence[QuantityComparison]) -> bool:
    """Say whether a parse could tie a modifier to anything that word order cannot."""
    if comparisons and sentence.mentions:
        return True
    if not sentence.modifiers:
        return False
    if find_shares(sentence):
        return True
    return not _is_headline(sentence.text) and any(
        (mention.start, mention.end) != (modifier.start, modifier.end)
        and mention.start - modifier.end <= REACH
        and (modifier.start - mention.end <= REACH or modifier.entry.kind in MOVEMENTS)
        for modifier in sentence.modifiers
        for mention in sentence.mentions
    )


def _is_headline(text: str) -> bool:
    has_stop = text.rstrip("\"'”’) ").endswith((".", "?", "!"))
    return not has_stop and text.count(" ") < HEADLINE_WORDS and not _PROSE.search(text)


def read_opinions(
    sentence: SpottedSentence, comparisons: Sequence[QuantityComparison], parse: Parse | None
) -> list[Opinion]:
    """List a sentence's opinions in the order of their modifiers."""
    if parse and (comparisons or not FINITE_TAGS.isdisjoint(parse.tags)):
        parsed = ParsedSentence(parse, sentence.mentions, sentence.modifiers, sentence.vocabulary)
        opinions = parsed.opinions(comparisons)
    else:
        opinions = unparsed_opinions(sentence)
    opinions = with_endings(sentence, opinions and with_tightness(sentence, opinions))
    if sentence.modifiers and (parse or "fewer " in sentence.folded):
        opinions = with_counts(sentence, opinions, parse)
    opinions = against_expectations(sentence, opinions)
    if not opinions:
        return []
    opinions = with_denials(sentence, opinions)
    if sentence.vocabulary.dimension == STANCE:
        opinions = as_stance(sentence, opinions)
    if len(opinions) == 1:
        return opinions
    return without_repeats(sorted(opinions, key=lambda opinion: opinion.modifiers[-1]))
