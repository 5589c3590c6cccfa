"""An opinion in words: as labels over the text, and as a row of a table."""

from collections.abc import Iterator
from typing import Any

from lexiwright.dimensions import SENTIMENT, Dimension
from lexiwright.extraction.concepts import polarity_names
from lexiwright.measures.aspect.opinions import ADJUSTMENTS, RULE_NAMES, Opinion, Place
from lexiwright.measures.scoring import Span


def opinion_spans(opinion: Opinion, score: float, dimension: Dimension) -> Iterator[Span]:
    """Mark an opinion's words. The last modifier carries the score and names the rule."""
    term = opinion.term or "a subject outside the vocabulary"
    if opinion.indicator:
        yield Span(*opinion.indicator, term, 0.0, "indicator", _polarity(opinion, dimension))
    for place in opinion.modifiers[:-1]:
        yield Span(*place, term, 0.0, "grammar", RULE_NAMES["noun"])
    for place, label in zip(opinion.figures, ("old", "new"), strict=False):
        yield Span(*place, term, 0.0, "grammar", label)
    for name, word in opinion.adjustments.items():
        if word:
            yield Span(*word, term, 0.0, "grammar", ADJUSTMENTS[name].label)
    label = f"{_direction(opinion, dimension)} · {RULE_NAMES[opinion.rule]}"
    yield Span(*opinion.modifiers[-1], term, score, "modifier", label)


def describe_opinion(
    text: str, opinion: Opinion, score: float, dimension: Dimension
) -> dict[str, Any]:
    """Give an opinion in the text's own words, as pages and the API show it."""

    def written(place: Place | None) -> str:
        return text[place.start : place.end] if place else ""

    return {
        "indicator": written(opinion.indicator),
        "term": opinion.term,
        "polarity": _polarity(opinion, dimension),
        "basis": _basis(opinion),
        "pair_score": opinion.rated,
        "modifier": " … ".join(map(written, sorted(opinion.modifiers))),
        "direction": _direction(opinion, dimension),
        "rule": RULE_NAMES[opinion.rule],
        "figures": list(map(written, opinion.figures)),
        "adjustments": [
            {
                "name": ADJUSTMENTS[name].label,
                "word": written(word),
                "factor": ADJUSTMENTS[name].factor,
            }
            for name, word in opinion.adjustments.items()
        ],
        "tense": opinion.tense,
        "score": score,
    }


def _basis(opinion: Opinion) -> str:
    if opinion.rated is not None:
        return "people"
    return "judgement" if opinion.is_judgement else "polarity"


def _polarity(opinion: Opinion, dimension: Dimension) -> str:
    if opinion.rated is not None:
        return f"rated {opinion.rated:.2g} by people".replace("-", "−")
    name = polarity_names(dimension)[opinion.polarity]
    return name if opinion.term else f"taken as {name}"


def _direction(opinion: Opinion, dimension: Dimension) -> str:
    if not opinion.is_judgement:
        return ("steady", "up", "down")[opinion.direction]
    ends = ("better", "worse") if dimension == SENTIMENT else (dimension.high, dimension.low)
    return ("steady", *ends)[opinion.direction]
