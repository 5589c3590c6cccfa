"""Counts, names, days and lists as messages write them."""

from collections.abc import Iterable
from datetime import date


def counted(count: int, noun: str, plural: str = "") -> str:
    """Write a count with its noun, as in "1 word" and "5,535 words"."""
    return f"{count:,} {agreeing(count, noun, plural or noun + 's')}"


def agreeing(count: int, one: str, several: str) -> str:
    """Choose the words that agree with a count which stands elsewhere in the sentence."""
    return one if count == 1 else several


def capitalised(name: str) -> str:
    """Begin a name with a capital, and keep any others that it has, as in “ESG concern”."""
    return name[:1].upper() + name[1:]


def day_in_words(day: date) -> str:
    """Write a day as in "1 February 2024", which cannot be read in another order."""
    return f"{day.day} {day:%B %Y}"


def numbered(name: str, taken: Iterable[str], longest: int, keeping: str = "") -> str:
    """Give the name or, if it is taken in any case, the first free one like "name (2)".

    What must go to make room is taken from before `keeping`.
    """
    used = {each.casefold() for each in taken}
    stem, *rest = name[:longest].partition(keeping) if keeping else (name[:longest],)
    tails = ("".join(rest) + f" ({n})" * (n > 1) for n in range(1, len(used) + 2))
    names = (stem[: max(0, longest - len(tail))] + tail for tail in tails)
    return next(each for each in names if each.casefold() not in used)


def repeats_numbered(names: Iterable[str]) -> list[str]:
    """Add its place in the list to a name that repeats an earlier one, as in "LM (no. 3)"."""
    distinct: list[str] = []
    for number, name in enumerate(names, 1):
        distinct.append(f"{name} (no. {number})" if name in distinct else name)
    return distinct


def listed(names: Iterable[object], most: int = 8) -> str:
    """Write names as in "a, b and c", and only count those beyond the first few."""
    words = list(map(str, names))
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
