"""What a person answered, as a number or a class, however their tool wrapped it."""

import re
from collections.abc import Mapping

import pandas as pd

from lexiwright.errors import InputError
from lexiwright.formats.reading import Reading
from lexiwright.formats.values.missing import is_no_answer
from lexiwright.formats.values.numbers import parse_numbers

CLASSES = {
    **dict.fromkeys(("positive", "pos", "good", "bullish", "favourable", "favorable", "+"), 1.0),
    **dict.fromkeys(("neutral", "neu", "neut", "mixed"), 0.0),
    **dict.fromkeys(
        ("negative", "neg", "bad", "bearish", "unfavourable", "unfavorable", "-"), -1.0
    ),
    "very positive": 2.0,
    "very negative": -2.0,
}
# A value in JSON or in Python's spelling. A key is followed by a colon, and so does not match.
_WRAPPED = re.compile(r"""[\[:,]\s*(?:"([^"]*)"|'([^']*)'|([-+\w.]+))\s*(?=[,\]}])""")
_CAPTIONED = re.compile(r"([-+−]?\d+(?:[.,]\d+)?) ?[-–:=(] ?[^\W\d]\D*")
_NUMBER = re.compile(r"[-+−–‒‐－＋(]?[.,]?\d[-+\d\s.,．'’eE]*\)?")


def single_answer(cell: str) -> str:
    """Unwrap a cell's answer. Several that differ, or none, give "".

    >>> [single_answer(cell) for cell in ('[{"rating": 4}]', "['bad']", '["a", "b"]', "1 - Poor")]
    ['4', 'bad', '', '1']
    """
    if cell.startswith(("[", "{")):
        answers = {"".join(groups) for groups in _WRAPPED.findall(cell)}
        cell = answers.pop() if len(answers) == 1 else ""
    if captioned := _CAPTIONED.fullmatch(cell):
        return captioned[1]
    return "" if is_no_answer(cell) else cell


def single_answers(cells: pd.Series) -> pd.Series:
    """Unwrap each cell of a column."""
    unwrapped = cells.map({cell: single_answer(cell) for cell in cells.unique().tolist()})
    unwrapped.attrs = cells.attrs
    return unwrapped.astype("str")


def is_answer(cell: str) -> bool:
    """Tell whether a cell looks like a number or a class. A lone dash may only mark it as empty."""
    return bool(_NUMBER.fullmatch(cell)) or (len(cell) > 1 and class_key(cell) in CLASSES)


def share_of_answers(cells: pd.Series) -> float:
    """Give the share of a column's filled cells that hold a number or a class in words."""
    filled = [(single_answer(str(cell)), count) for cell, count in cells.value_counts().items()]
    fitting = sum(n for cell, n in filled if is_answer(cell))
    return fitting / max(1, sum(n for cell, n in filled if cell))


def parse_answers(
    answers: pd.Series,
    reading: Reading,
    values: Mapping[str, float] = CLASSES,
    names: str = "positive, neutral and negative",
) -> tuple[pd.Series, bool]:
    """Read unwrapped answers, none of them empty, as numbers. Also say if they were classes.

    `values` has the number of each class, and `names` lists the usual ones for a refusal.
    """
    distinct = answers.unique().tolist()
    classes = answers.map({cell: values.get(class_key(cell)) for cell in distinct})
    if classes.notna().mean() <= 0.5 and any(re.search(r"\d", cell) for cell in distinct):
        return parse_numbers(answers, reading=reading), False
    if len(unknown := answers[classes.isna()]):
        raise InputError(
            f"{reading.file}, line {unknown.index[0]}: the label {unknown.iloc[0][:60]!r} is "
            f"unknown. Use {names}, or numbers throughout."
        )
    return classes.astype(float), True


def class_key(cell: str) -> str:
    """Strip a class's name of its case and of the ways to write a space."""
    return re.sub(r"[\s_]+", " ", cell.lower())
