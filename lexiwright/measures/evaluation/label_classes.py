"""The words and codes by which people and models name the classes of a dimension."""

import re
from collections.abc import Iterable

import pandas as pd

from lexiwright.dimensions import DIMENSIONS, SENTIMENT, STANCE, UNCERTAINTY, Dimension
from lexiwright.formats.reading import Option, Reading, Shape
from lexiwright.formats.values.answers import CLASSES, class_key

CODES = Option(
    "codes",
    "Classes behind the codes",
    Shape.TEXT,
    help="What 0, 1 and 2 stand for, in that order, such as dovish,hawkish,neutral.",
)
_NEUTRAL = {word: value for word, value in CLASSES.items() if not value}
_YES_OR_NO = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
_OTHER_WORDS = {STANCE: {"hawk": 1.0, "dove": -1.0}, UNCERTAINTY: {"uncertainty": 1.0}}
_CODE = re.compile(r"(?i)(?:label[_ ]?)?([0-2])(?:\.0+)?")


def classes_of(dimension: Dimension) -> dict[str, float]:
    """Give the value of each word that names a class on this dimension."""
    if dimension == SENTIMENT:
        return CLASSES
    low, high = class_key(dimension.low), class_key(dimension.high)
    usual = {f"very {low}": -2.0} if dimension.is_two_sided else _YES_OR_NO | {f"not {high}": 0.0}
    ends = {f"very {high}": 2.0, low: float(dimension.lowest), high: 1.0}
    return _NEUTRAL | usual | _OTHER_WORDS.get(dimension, {}) | ends


def class_values(cells: pd.Series, dimension: Dimension) -> pd.Series:
    """Give the value of each cell that names a class, and NaN for the others."""
    classes = classes_of(dimension)
    values = {cell: classes.get(class_key(cell)) for cell in cells.unique().tolist()}
    return cells.map(values).astype(float)


def class_names(dimension: Dimension, conjunction: str = "and") -> str:
    """List the classes for a message, from the high end down."""
    *others, last = reversed(dimension.classes)
    return f"{', '.join(others)} {conjunction} {last}"


def told_dimension(cells: Iterable[str], expected: Dimension) -> Dimension | None:
    """Name the dimension with most of these words as classes, if any. The expected wins a tie."""
    keys = set(map(class_key, cells)) - {*_NEUTRAL, *_YES_OR_NO, "+", "-"}
    fits = {each: len(keys & classes_of(each).keys()) for each in (expected, *DIMENSIONS.values())}
    return max(fits, key=fits.__getitem__) if any(fits.values()) else None


def decoded(cells: pd.Series, reading: Reading, dimension: Dimension, *, asks: bool) -> pd.Series:
    """Put classes in the place of the codes 0, 1 and 2, as the user says. Other cells stay.

    Models and data sets order these codes in every way: FinBERT's 0 is positive and its 2 neutral.
    With `asks`, a column of them is therefore a question.
    """
    found = {cell: _CODE.fullmatch(cell) for cell in cells.unique().tolist() if cell}
    codes = {cell: int(code[1]) for cell, code in found.items() if code}
    if not codes or len(codes) < len(found):
        return cells
    place = f"{reading.file}, column {cells.name!r}"
    if given := reading.choose(CODES):
        names = [name.strip() for name in re.split("[,;]", given)]
        is_known = all(class_key(name) in classes_of(dimension) for name in names)
        if not is_known or len(names) <= max(codes.values()):
            problem = f"name a class for each code from 0, out of {class_names(dimension)}."
            raise reading.ask(CODES, f"{place}: {problem}")
        return cells.replace({cell: names[code] for cell, code in codes.items()})
    if any(cell[0].isalpha() for cell in codes) or (asks and 2 in codes.values()):
        in_order = ",".join(dimension.classes)
        problem = f"the codes could stand for the classes in any order, such as {in_order}."
        raise reading.ask(CODES, f"{place}: {problem}")
    return cells
