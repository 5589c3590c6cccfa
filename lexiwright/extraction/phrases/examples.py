"""Cut a short phrase around a description, and judge how well it reads on its own."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from lexiwright.extraction.grammar.conditions import FINITE_TAGS
from lexiwright.extraction.grammar.rules import Description, WalkStep, mention_tokens
from lexiwright.extraction.grammar.terms import is_hyphenated
from lexiwright.extraction.mentions import Mention
from lexiwright.extraction.phrases.doubts import doubts_about
from lexiwright.extraction.phrases.plainness import is_plain
from lexiwright.extraction.phrases.shorter_cuts import NEEDED_AFTER, shorter_cuts
from lexiwright.extraction.phrases.signs import Signs
from lexiwright.text import word_classes as classes
from lexiwright.text.parsing.parses import Parse

MAX_TOKENS = 16
IDEAL_TOKENS = 5
LONG_WORD = 9
# Added to the cost of a phrase that is not fit to rate, which then ranks behind all that are.
UNFIT = 100

# Dependents without which a phrase dangles.
NEEDED_BEFORE = frozenset(
    {"det", "predet", "poss", "amod", "compound", "nmod", "nummod", "quantmod"}
    | {"aux", "auxpass", "nsubj", "nsubjpass"}
)
CLAUSES = frozenset({"relcl", "advcl", "acl", "appos", "dep", "pcomp", "mark"})
UNREADABLE = re.compile(r"""[;:()\[\]"“”/*|<>=@_]|--|—|–|- """)


class Example(NamedTuple):
    """A phrase, where it starts in its sentence, and what speaks against it: 0 is best."""

    text: str
    start: int
    cost: float


def cut_example(
    parse: Parse,
    mention: Mention,
    description: Description,
    mentions: Sequence[Mention],
    signs: Signs,
) -> Example | None:
    """Cut the phrase word for word from the text, or give None if it would mislead or dangle.

    If the phrase is not plain, it is cut shorter. If that fails too, it is `UNFIT`.
    """
    whole = _extent(parse, mention, description)
    if _is_negated(parse, whole[1], description):
        return None
    term, tokens = description.term, range(whole[0], whole[1] + 1)
    shorter = shorter_cuts(parse, mention_tokens(parse, mention), description, tokens, signs)
    for cut in chain([tokens], (each for each in shorter if each != tokens)):
        if is_plain(parse, cut, description, mentions) and (
            example := _example(parse, cut[0], cut[-1], description)
        ):
            start, end = parse.offsets[term.first], parse.end(term.last)
            place = start - example.start, end - example.start
            if not doubts_about(example.text, *place, signs=signs):
                return example
    start, end = parse.offsets[whole[0]], parse.end(whole[1])
    if any(
        other.concept.term in signs.opposite_heads and start <= other.start < end
        for other in mentions
        if other.start != parse.offsets[term.first]
    ):
        return None
    example = _example(parse, *whole, description)
    return example and example._replace(cost=example.cost + UNFIT)


def _example(parse: Parse, first: int, last: int, description: Description) -> Example | None:
    start = parse.offsets[first]
    text = parse.text[start : parse.end(last)]
    if (
        last - first >= MAX_TOKENS
        or UNREADABLE.search(text)
        or _is_run_in(parse, first, last)
        or _is_cut_short(parse, first, last)
        or not _has_clean_edges(parse, first, last)
    ):
        return None
    return Example(text, start, _cost(parse, first, last, description.path))


def _extent(parse: Parse, mention: Mention, description: Description) -> tuple[int, int]:
    tokens = mention_tokens(parse, mention)
    anchors = [tokens[0], tokens[-1], description.term.last]
    for token, role in description.path:
        anchors += (_left_edge(parse, token), _right_edge(parse, token, role))
    return min(anchors), max(anchors)


def _left_edge(parse: Parse, token: int) -> int:
    while True:
        is_modifier = parse.deps[token] in ("amod", "advmod")
        for child in parse.children.get(token, ()):
            dep = parse.deps[child]
            if child < token and (
                dep in NEEDED_BEFORE or (is_modifier and dep in ("advmod", "npadvmod"))
            ):
                token = child
                break
        else:
            return token


def _right_edge(parse: Parse, token: int, role: str) -> int:
    while needed := [
        child
        for child in parse.children.get(token, ())
        if child > token and _is_needed_after(parse, child, role)
    ]:
        token, role = needed[-1], ""
    return token


def _is_needed_after(parse: Parse, token: int, role_of_head: str) -> bool:
    dep, head = parse.deps[token], parse.heads[token]
    if dep in NEEDED_AFTER:
        return True
    if parse.lemmas[token - 1] == ",":
        return False
    if dep == "prep":
        return _completes(parse, token, role_of_head)
    if dep == "npadvmod":
        return parse.lemmas[token] in ("percent", "%")
    if dep in ("advmod", "amod"):
        is_vague = parse.lemmas[token] in classes.REFERENCES | classes.EMPTY_ADVERBS
        return _left_edge(parse, token) == head + 1 and not is_vague
    return False


def _completes(parse: Parse, preposition: int, role_of_head: str) -> bool:
    """Whether a prepositional phrase is part of what is said, and not its time or place."""
    lemma, head = parse.lemmas[preposition], parse.heads[preposition]
    if lemma == "of":
        return True
    if lemma in classes.CIRCUMSTANCES or role_of_head in ("concept", "partner", "measure"):
        return False
    target = parse.child(preposition, "pobj")
    if target is None:
        return preposition == head + 1 and lemma in classes.PARTICLES | {"as"}
    if _is_setting(parse, preposition, target):
        return parse.lemmas[head] in classes.LINKING_VERBS and preposition == head + 1
    return role_of_head in ("predicate", "action", "noun") or preposition == head + 1


def _is_setting(parse: Parse, preposition: int, target: int) -> bool:
    noun, lemma = parse.lemmas[target], parse.lemmas[preposition]
    if noun in classes.TIMES:
        return lemma in classes.SETTINGS or lemma in ("by", "from")
    return lemma in classes.SETTINGS and (
        noun in classes.PLACES
        or parse.tags[target] in ("NNP", "NNPS")
        or (len(noun) == 4 and noun.isdigit())
    )


def _is_negated(parse: Parse, last: int, description: Description) -> bool:
    """A negation before the phrase may govern it: "nobody expects sales to rise"."""
    own = description.term.first
    return not classes.NEGATIONS.isdisjoint(parse.lemmas[:own] + parse.lemmas[own + 1 : last + 1])


def _is_run_in(parse: Parse, first: int, last: int) -> bool:
    """A capital inside a sentence marks a name, or the end of a heading that has lost its line."""
    for token in range(max(first, 1), last + 1):
        word = parse.word(token)
        if word[0].isupper() and not word.isupper() and token > first:
            return True
    return False


def _has_clean_edges(parse: Parse, first: int, last: int) -> bool:
    text, start, end = parse.text, parse.offsets[first], parse.end(last)
    return (
        not parse.tags[last].startswith(("IN", "TO", "DT", "CC", "MD", "W", "PRP$", "POS", "HYPH"))
        and not parse.tags[first].startswith(("CC", "W", "POS", "HYPH", "MD"))
        and parse.lemmas[first] not in ("be", "have", "do")
        and text[start].isalnum()
        and text[start - 1 : start] != "-"
        and text[end : end + 1] != "-"
    )


def _is_cut_short(parse: Parse, first: int, last: int) -> bool:
    """Whether the phrase stops inside a noun phrase, or holds a preposition without its object."""
    if "".join(tag[:2] for tag in parse.tags[last : last + 2]) == "NNNN":
        return True
    for token in range(first, last + 1):
        head, dep = parse.heads[token], parse.deps[token]
        if head > last and dep in ("det", "poss", "amod", "compound", "nmod", "nummod"):
            return True
        if dep == "prep" and any(child > last for child in parse.children.get(token, ())[:1]):
            return True
    return False


def _cost(parse: Parse, first: int, last: int, path: Sequence[WalkStep]) -> float:
    tokens = range(first, last + 1)
    lemmas, tags, deps = (
        column[first : last + 1] for column in (parse.lemmas, parse.tags, parse.deps)
    )
    return (
        0.35 * max(0, len(tokens) - IDEAL_TOKENS)
        + 0.3 * len(path)
        + _incompleteness(parse, first, last, path)
        + 2.0 * sum(lemma in classes.REFERENCES for lemma in lemmas)
        + 1.0 * (parse.lemmas[path[0].token] in classes.ACTORS)
        + 0.3 * sum(len(lemma) > LONG_WORD for lemma in lemmas)
        + 1.0 * sum(lemma in classes.DEGREE_WORDS for lemma in lemmas)
        + 1.5 * lemmas.count(",")
        # Capitals mostly mark a heading. They are no fault, since some corpora have nothing else.
        + 3.0 * parse.text[parse.offsets[first] : parse.end(last)].isupper()
        + 1.0 * sum(tag in ("CD", "NNP", "NNPS", "CC") for tag in tags)
        + 2.0 * sum(dep in CLAUSES for dep in deps)
        + 0.5 * (deps.count("compound") + sum(is_hyphenated(parse, token) for token in tokens))
    )


def _incompleteness(parse: Parse, first: int, last: int, path: Sequence[WalkStep]) -> float:
    """A main clause that ends where its author paused reads best, and is least often misparsed."""
    following = parse.tags[last + 1] if last + 1 < len(parse.tags) else "."
    stop = {".": 0, ",": 0.5, ":": 0.5}.get(following, 1.5)
    verbs = [token for token, role in path if role in ("predicate", "action")]
    if not verbs:
        noun = [token for token, role in path if role in ("concept", "partner", "noun")][-1]
        is_argument = parse.deps[noun] in ("dobj", "pobj", "nsubj", "nsubjpass", "attr")
        # In "deep water drilling" the adjective may belong to either noun.
        is_ambiguous = path[-1].role == "attribute" and noun - path[-1].token > 1
        has_lost_article = parse.child(noun, "det") in range(first)
        return 1.5 + is_ambiguous + has_lost_article + 0.7 * stop + 2 * (not is_argument)
    verb = verbs[0]
    has_subject = first < verb and parse.child(verb, "nsubj", "nsubjpass") is not None
    if not has_subject or FINITE_TAGS.isdisjoint(parse.tags[first : verb + 1]):
        return 4 + stop + 2 * has_subject
    # A bare present tense is often a noun mistaken for a verb: "sales declines".
    stop += verb == last and parse.tags[verb] in ("VBZ", "VBP")
    is_reported = parse.lemmas[parse.heads[verb]] in classes.REPORTING_VERBS
    return stop + (0 if parse.deps[verb] == "ROOT" or is_reported else 1)
