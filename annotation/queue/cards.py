"""What a person is shown of each task. An annotator's card holds nothing of anyone else's."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from annotation.models import Check, Desk, Judgement
from corpus.queries import candidate_pairs, candidates_of
from lexiwright.extraction.phrases.doubts import is_degree_word
from studies.database import rows
from studies.models import Stage

Card = dict[str, Any]


HELD = """
    SELECT task.id, task.turn, term.id, term.text,
        COALESCE(phrase.text, item.text), COALESCE(phrase.start, item.start),
        COALESCE(phrase."end", item."end"), phrase.is_made,
        item.kind, item.lowest, item.highest, item.feedback
    FROM annotation_task task
    LEFT JOIN annotation_term term ON term.id = task.term_id
    LEFT JOIN annotation_phrase phrase ON phrase.id = task.phrase_id
    LEFT JOIN annotation_check item ON item.id = task.item_id
    WHERE task.desk_id = %s AND task.state = 'held'
    ORDER BY COALESCE(term.dispute_rank, 0), task.id
"""


def held_cards(desk: Desk) -> list[Card]:
    """Give a card for each task that the person holds.

    Gold and attention items look like any other card.
    """
    cards, by_term = [], {}
    for task, turn, term_id, term, text, start, end, made, *check in rows.execute(HELD, [desk.pk]):
        phrase = None if text is None else pieces(text, start, end)
        if phrase and desk.stage == Stage.RATING:
            # The word as shown, not its lemma, which would set real terms apart from gold ones.
            term = phrase[1]
        card = by_term[term_id] = {"task": task, "turn": turn, "term": term, "phrase": phrase}
        if desk.stage == Stage.SCREENING:
            is_degree = desk.study.is_english and is_degree_word(term)
            card |= {"is_degree_word": is_degree, "phrase_is_made": bool(made)}
        kind, lowest, highest, feedback = check
        if kind == Check.Kind.PRACTICE:
            card["practice"] = {"low": lowest / 10, "high": highest / 10, "feedback": feedback}
        elif kind == Check.Kind.QUALIFICATION:
            card["qualification"] = True
        cards.append(card)
    if desk.stage == Stage.REVIEW and cards:
        _add_evidence(desk, by_term)
    return cards


def pieces(text: str, start: int, end: int) -> list[str]:
    """Cut a passage before and after its term, since browsers count characters otherwise."""
    return [text[:start], text[start:end], text[end:]]


def rating_counts(term_ids: Collection[int]) -> dict[int, list[int]]:
    """Count, for each term, the counted ratings that stand at −1, −0.9, … 1."""
    ratings = Judgement.objects.filter(
        term__in=term_ids, stage=Stage.RATING, status=Judgement.Status.COUNTED
    )
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    for term, value in ratings.values_list("term", "value"):
        counts[term][value] += 1
    return {term: [counts[term][value] for value in range(-10, 11)] for term in term_ids}


def _add_evidence(desk: Desk, cards: dict[int, Card]) -> None:
    counts = rating_counts(cards)
    terms = [card["term"] for card in cards.values()]
    words, pairs = candidates_of(desk.study), candidate_pairs(desk.study)
    contexts = dict(words.filter(term__in=terms).values_list("term", "contexts"))
    contexts.update(pairs.filter(term__in=terms).values_list("term", "examples"))
    for term, twentieths in desk.study.terms.filter(pk__in=cards).values_list("id", "twentieths"):
        card = cards[term]
        card["ratings"] = counts[term]
        card["median"] = (twentieths or 0) / 20
        card["contexts"] = [pieces(**passage) for passage in contexts.get(card["term"], [])]
