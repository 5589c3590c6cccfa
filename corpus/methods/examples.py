"""Cut a short phrase around a description, and judge how well it reads on its own."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpus.methods import word_classes as classes
from corpus.methods.mentions import Mention
from corpus.methods.parses import Parse
from corpus.methods.rules import Description, Step, mention_tokens
from corpus.methods.terms import is_hyphenated

MAX_TOKENS = 16
IDEAL_TOKENS = 5

# Dependents without which a phrase dangles.
NEEDED_BEFORE = frozenset(
    "det predet poss amod compound nmod nummod quantmod aux auxpass nsubj nsubjpass".split()
)
NEEDED_AFTER = frozenset("prt dobj dative attr acomp oprd xcomp ccomp agent pobj pcomp".split())
# Prepositions that add circumstances, and so can go.
CIRCUMSTANTIAL = frozenset(
    """across according after although amid among because before compare compared despite due during
    except following given including since throughout unlike until""".split()
)
UNREADABLE = re.compile(r"""[;:()\[\]"“”/*|<>=@_]|--|—|–| - """)


class Example(NamedTuple):
    """A phrase, where it starts in its sentence, and what speaks against it: 0 is best."""

    text: str
    start: int
    cost: float


def cut_example(
    parse: Parse, mention: Mention, description: Description, others: Sequence[Mention]
) -> Example | None:
    """The phrase, word for word as in the text, or None where it would mislead or dangle."""
    first, last = _extent(parse, mention, description)
    if last - first >= MAX_TOKENS:
        return None
    start, end = parse.offsets[first], parse.end(last)
    text = parse.text[start:end]
    if (
        UNREADABLE.search(text)
        or _is_negated(parse, last, description)
        or _is_run_in(parse, first, last)
        or not _has_clean_edges(parse, first, last)
        or any(
            other.concept.polarity < 0 and start <= other.start < end
            for other in others
            if other != mention and other.start != parse.offsets[description.term.first]
        )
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
        is_bare = parse.lemmas[head] in classes.EMPTY_VERBS or parse.deps[head] == "prep"
        return token == head + 1 and (is_bare or parse.lemmas[token] in classes.PLAIN_ADVERBS)
    return False


def _completes(parse: Parse, preposition: int, role_of_head: str) -> bool:
    """Whether a prepositional phrase is part of what is said, and not its time or place."""
    lemma, head = parse.lemmas[preposition], parse.heads[preposition]
    if lemma == "of":
        return True
    if lemma in CIRCUMSTANTIAL or role_of_head in ("concept", "partner", "measure"):
        return False
    target = parse.child(preposition, "pobj")
    if target is None:
        return preposition == head + 1
    noun = parse.lemmas[target]
    is_setting = noun in classes.TIMES or noun in classes.PLACES
    if is_setting or parse.tags[target] in ("NNP", "NNPS", "CD"):
        return parse.lemmas[head] in classes.LINKING_VERBS and preposition == head + 1
    return role_of_head in ("predicate", "action", "noun") or preposition == head + 1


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
        and not parse.tags[first].startswith(("CC", "W", "POS", "HYPH"))
        and text[start].isalnum()
        and text[start - 1 : start] != "-"
        and text[end : end + 1] != "-"
    )


def _cost(parse: Parse, first: int, last: int, path: Sequence[Step]) -> float:
    tokens = range(first, last + 1)
    lemmas, tags, deps = (
        column[first : last + 1] for column in (parse.lemmas, parse.tags, parse.deps)
    )
    verbs = [token for token, role in path if role in ("predicate", "action")]
    is_clause = bool(verbs) and parse.child(verbs[0], "nsubj", "nsubjpass") is not None
    is_finite = any(tag in ("VBD", "VBZ", "VBP", "MD") for tag in tags)
    return (
        0.4 * max(0, len(tokens) - IDEAL_TOKENS)
        + (0 if is_clause and is_finite else 3 if verbs else 1)
        + 0.3 * len(path)
        + 2.0 * sum(lemma in classes.REFERENCES for lemma in lemmas)
        + 1.5 * lemmas.count(",")
        + 1.0 * sum(tag in ("CD", "NNP", "NNPS", "CC") for tag in tags)
        + 2.0 * sum(dep in ("relcl", "advcl", "ccomp", "acl", "appos", "dep") for dep in deps)
        + 0.5 * (deps.count("compound") + sum(is_hyphenated(parse, token) for token in tokens))
    )
