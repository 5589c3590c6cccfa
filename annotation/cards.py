"""What a person is shown of each task. An annotator's card holds nothing of anyone else's."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from annotation.models import Check, Desk, Judgement, Task
from corpus.queries import candidates_of
from studies.models import Stage

Card = dict[str, Any]


def held_cards(desk: Desk) -> list[Card]:
    tasks = Task.objects.filter(desk=desk, state=Task.State.HELD)
    order = ["term__dispute_rank", "id"] if desk.stage == Stage.REVIEW else ["id"]
    rows = tasks.order_by(*order).values_list(
        "id", "turn", "term", "item", "term__text", "phrase__text", "phrase__start", "phrase__end"
    )
    cards, of_terms, of_checks = [], {}, {}
    for task, turn, term_id, check_id, term, text, start, end in rows:
        phrase = None if text is None else _pieces(text, start, end)
        if phrase and desk.stage == Stage.RATING:
            # The word as shown, not its lemma, which would set real terms apart from gold ones.
            term = phrase[1]
        cards.append({"task": task, "turn": turn, "term": term, "phrase": phrase})
        (of_checks if check_id else of_terms)[check_id or term_id] = cards[-1]
    if of_checks:
        _add_checks(of_checks)
    if desk.stage == Stage.REVIEW and cards:
        _add_evidence(desk, of_terms)
    return cards


def _add_checks(cards: dict[int, Card]) -> None:
    """Gold and attention items look like any other card."""
    for check in Check.objects.filter(pk__in=cards):
        card = cards[check.pk]
        card["phrase"] = _pieces(check.text, check.start, check.end)
        card["term"] = card["phrase"][1]
        if check.kind == Check.Kind.PRACTICE:
            card["practice"] = {"low": check.low, "high": check.high, "feedback": check.feedback}
        elif check.kind == Check.Kind.QUALIFICATION:
            card["qualification"] = True


def _pieces(text: str, start: int, end: int) -> list[str]:
    """Before, term and after: browsers count characters differently from Python."""
    return [text[:start], text[start:end], text[end:]]


def rating_counts(term_ids: Collection[int]) -> dict[int, list[int]]:
    """For each term, how many counted ratings stand at −1, −0.9, … 1."""
    ratings = Judgement.objects.filter(
        term__in=term_ids, stage=Stage.RATING, status=Judgement.Status.COUNTED
    )
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    for term, value in ratings.values_list("term", "value"):
        counts[term][value] += 1
    return {term: [counts[term][value] for value in range(-10, 11)] for term in term_ids}


def _add_evidence(desk: Desk, cards: dict[int, Card]) -> None:
    counts = rating_counts(cards)
    found = candidates_of(desk.study).filter(term__in=[card["term"] for card in cards.values()])
    contexts = dict(found.values_list("term", "contexts"))
    for term, twentieths in desk.study.terms.filter(pk__in=cards).values_list("id", "twentieths"):
        card = cards[term]
        card["ratings"] = counts[term]
        card["median"] = (twentieths or 0) / 20
        card["contexts"] = [_pieces(**passage) for passage in contexts.get(card["term"], [])]
