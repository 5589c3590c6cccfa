"""Read texts with people's labels: classes or numbers."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexiwright.dimensions import DIMENSIONS, SENTIMENT, STANCE, Dimension, read_dimension
from lexiwright.errors import InputError
from lexiwright.formats import limits
from lexiwright.formats.files.file import Source
from lexiwright.formats.options import HEADER_LINE, NUMBER_STYLE, RANGE, TABLE_OPTIONS
from lexiwright.formats.reading import ROWS_SHOWN, Option, Reading, Shape
from lexiwright.formats.tables.columns import (
    choose_column,
    column_key,
    columns_named,
    loose_column_option,
    unnamed,
)
from lexiwright.formats.tables.exports import Export, unfold
from lexiwright.formats.tables.reader import read_table
from lexiwright.formats.values.answers import class_key, is_answer, parse_answers, single_answers
from lexiwright.lexicons.files.dimensions import option_value
from lexiwright.measures.catalogue import LARGEST_NEUTRAL
from lexiwright.measures.evaluation.label_classes import (
    CODES,
    class_names,
    classes_of,
    decoded,
    told_dimension,
)
from lexiwright.measures.evaluation.prediction_columns import (
    PredictionReader,
    ReadPredictions,
    described_predictions,
)
from lexiwright.measures.evaluation.splits import count_test_texts, read_split, split_column
from lexiwright.ratings.classes import count_classes
from lexiwright.wording import agreeing, counted

DIMENSION = Option(
    "dimension",
    "Dimension",
    help="What the labels judge. Otherwise their words tell, or it is that of the study.",
    alternatives={name: name for name in DIMENSIONS},
    is_open=True,
)
PREDICTION_COLUMNS = Option(
    "prediction_columns",
    "Columns of other scorers’ predictions",
    Shape.SEVERAL,
    help="A column of another scorer’s numbers, classes or probabilities.",
)
NEUTRAL = Option(
    "neutral",
    "The neutral number",
    Shape.NUMBER,
    help="Otherwise the scale’s middle, 0 if any label is below it, or the labels’ midpoint. "
    "On a one-sided scale, its low end.",
)
SKIPPED_LABELS = Option(
    "skipped_labels",
    "Labels to leave out",
    Shape.SEVERAL,
    help="Texts with such a label, such as Irrelevant, are left out.",
)
LABELLED_OPTIONS = (
    *TABLE_OPTIONS,
    *map(loose_column_option, ("text", "label", "rater", "id", "split")),
    DIMENSION,
    PREDICTION_COLUMNS,
    NUMBER_STYLE,
    RANGE,
    NEUTRAL,
    CODES,
    SKIPPED_LABELS,
)
_MOST_OFFERED = 30
_LABEL_NAMES = (
    "sentiment polarity class score rating tone positivity decisions gold target cats stance "
    "uncertainty"
)
_ID_NAMES = ("sentenceid", "textid", "itemid", "rowid", "sno")


@dataclass(frozen=True)
class Labelled:
    """`rows` has `line`, `text`, `label` as written, `value`, which is 0 for neutral, and `row`.

    That is the row's number in the file, from 1. Where the file has them, `id` and `split` follow.
    `description` says in a few sentences how the labels were understood. `predictions` are those
    in the file's own columns.
    """

    rows: pd.DataFrame
    description: str
    dimension: Dimension = SENTIMENT
    predictions: ReadPredictions | None = None


def read_labelled(
    path: Source, reading: Reading | None = None, expected: Dimension = SENTIMENT
) -> Labelled:
    """Read a table of texts and their labels. A text that several people labelled counts once.

    The labels are of the `expected` dimension, unless they or the user tell of another.
    """
    reading = reading or Reading(path.name)
    if given := reading.given.get(DIMENSION.name):
        expected = read_dimension(given)
    table = read_table(path, required=[], reading=reading, most_rows=limits.LABELLED_TEXTS)
    export = unfold(_with_header_as_row(table, reading, expected), reading)
    columns = _choose_columns(export, reading, expected)
    table, text, label = export.table, columns.text, columns.label
    is_filled = ((table[text] != "") | (table[label] != "")).to_numpy()
    table, row_numbers = table[is_filled], np.flatnonzero(is_filled) + 1
    if len(empty := table.index[table[text] == ""]):
        problem = "a label has no text. Add it or remove the row."
        raise InputError(f"{reading.file}, line {empty[0]}: {problem}")
    labels = single_answers(table[label])
    reading.leave_out("line", "no single label", table.index[labels == ""])
    dimension = _choose_dimension(labels, reading, expected)
    # The best-known set of stance labels has 1 for hawkish and 2 for neutral.
    asks = dimension == STANCE and not (reading.given.get("range") or _has_neutral(reading))
    answers = _without_skipped(decoded(labels, reading, dimension, asks=asks), reading, dimension)
    is_kept = (answers != "").to_numpy()
    rows = pd.DataFrame({"text": table[text], "label": labels})[is_kept]
    if rows.empty and len(table):
        raise InputError(f"{reading.file}: no text has a single label in the column {label!r}.")
    numbers, are_classes = parse_answers(
        answers[is_kept], reading, classes_of(dimension), class_names(dimension)
    )
    neutral, description = 0.0, "The labels are classes."
    if not are_classes:
        neutral, description = _choose_neutral(numbers, reading, dimension)
    rows = rows.assign(value=numbers - neutral, row=row_numbers[is_kept])
    if columns.id:
        rows["id"] = table[columns.id].to_numpy()[is_kept]
    if columns.split:
        rows["split"] = read_split(table[columns.split][is_kept], reading).to_numpy()
    rows = rows.rename_axis("line").reset_index()
    if columns.rater and rows["text"].duplicated().any():
        rows = _one_label_each(rows, are_classes, reading)
    texts = table[text].nunique() if columns.rater else len(table)
    if left_out := texts - len(rows):
        description += (
            f" {left_out:,} of {counted(texts, 'text')} {agreeing(left_out, 'has', 'have')} no "
            f"single label and {agreeing(left_out, 'is', 'are')} left out."
        )
    if rows["value"].nunique() < 2 and not reading.is_partial:
        raise InputError(f"{reading.file}: there must be texts with at least two different labels.")
    if dimension != SENTIMENT:
        description += f" They judge {dimension}, from {dimension.low} to {dimension.high}."
    if tested := count_test_texts(rows):
        description += f" {columns.split!r} puts {counted(tested, 'text')} in the test part."
    _describe(rows, reading, dimension)
    predictions = None
    if columns.predictions:
        own = export.table[columns.predictions].iloc[rows["row"] - 1]
        scorers = PredictionReader(reading, rows, dimension).read(own)
        predictions = described_predictions(scorers, [], reading)
    description = f"Texts are in {text!r} and labels in {label!r}. {description}"
    return Labelled(rows, description, dimension, predictions)


def id_columns(table: pd.DataFrame) -> list[str]:
    """List the columns that are named as ids are, the likeliest first."""
    return columns_named(table, "id") or [c for c in table.columns if column_key(c) in _ID_NAMES]


def _with_header_as_row(table: pd.DataFrame, reading: Reading, expected: Dimension) -> pd.DataFrame:
    """A first row of words is taken for a header, but no column is named "neutral"."""
    if len(table.columns) != 2 or table.empty or HEADER_LINE.name in reading.given:
        return table
    # A column of "yes" and "no" may well be headed "uncertain".
    named = [header for header in table.columns if not _are_yes_or_no(table[header])]
    named = [header for header in named if column_key(header) not in DIMENSIONS]
    if not any(_are_classes(pd.Series([header, *table[header]]), expected) for header in named):
        return table
    reading.choose(HEADER_LINE, 0)
    headed = table.copy()
    headed.loc[table.index[0] - 1] = list(table.columns)
    return headed.sort_index().set_axis([unnamed(1), unnamed(2)], axis=1)


def _are_yes_or_no(cells: pd.Series) -> bool:
    return bool(cells.str.lower().isin(("yes", "no", "true", "false")).all())


def _are_classes(cells: pd.Series, expected: Dimension) -> bool:
    dimension = told_dimension(cells[:_MOST_OFFERED].tolist(), expected) or expected
    return bool(cells.str.lower().isin(classes_of(dimension)).all())


class _Columns(NamedTuple):
    text: str
    label: str
    rater: str | None
    id: str | None
    split: str | None
    predictions: list[str]


def _choose_columns(export: Export, reading: Reading, expected: Dimension) -> _Columns:
    table, predicted = export.table, reading.given.get(PREDICTION_COLUMNS.name) or []
    answers = [column for column in export.answers if column not in predicted]
    free = replace(export, table=table.drop(columns=predicted, errors="ignore"), answers=answers)
    label = choose_column(reading, table, "label", _likely_labels(free, expected))
    rest = table.drop(columns=label)
    shown = rest[[column for column in export.shown if column != label]]
    text = choose_column(reading, rest, "text", _likely_texts(shown))
    rest = rest.drop(columns=text)
    rater = choose_column(reading, rest, "rater", columns_named(rest, "rater"), is_optional=True)
    key = choose_column(reading, rest, "id", id_columns(rest)[:1], is_optional=True)
    split = split_column(rest, reading)
    others = [column for column in rest.columns if column not in (rater, key, split)]
    if unknown := [column for column in predicted if column not in others]:
        problem = f"{reading.file}: no free column is named {unknown[0][:60]!r}."
        raise reading.ask(PREDICTION_COLUMNS, problem, others)
    if others:
        reading.choose(PREDICTION_COLUMNS, alternatives=others)
    reading.leave_out("column", "not needed", (c for c in others if c not in predicted))
    if rater:
        reading.note("Raters", rest[rater][rest[rater] != ""].nunique())
    return _Columns(text, label, rater, key, split, list(dict.fromkeys(predicted)))


def _likely_labels(export: Export, expected: Dimension) -> list[str]:
    table = export.table
    names = dict.fromkeys(["label", "labels", column_key(expected.name), *_LABEL_NAMES.split()])
    if likely := export.likely_answers(" ".join(names)):
        return likely
    if classes := [header for header in table.columns if _are_classes(table[header], expected)]:
        return classes
    return list(table.columns.drop(_likely_texts(table))) if len(table.columns) == 2 else []


def _choose_dimension(labels: pd.Series, reading: Reading, expected: Dimension) -> Dimension:
    """The labels' words tell, or else the name of their column."""
    told = told_dimension(labels.unique().tolist(), expected)
    dimension = expected
    if not reading.given.get(DIMENSION.name):
        dimension = told or DIMENSIONS.get(column_key(str(labels.name)), expected)
    known = (*DIMENSIONS.values(), expected)
    values = {each: option_value(each) for each in known}
    reading.choose(DIMENSION, values[dimension], {v: each.name for each, v in values.items()})
    reading.choices[DIMENSION.name].value = values[dimension]
    if told not in (None, dimension):
        raise InputError(
            f"{reading.file}: the labels are classes of {told}, not of {dimension}. Choose that "
            f"dimension, or give labels that are {class_names(dimension, 'or')}."
        )
    return dimension


def _has_neutral(reading: Reading) -> bool:
    return reading.given.get(NEUTRAL.name) is not None


def _likely_texts(table: pd.DataFrame) -> list[str]:
    if named := columns_named(table, "text") or columns_named(table, "title"):
        return named
    return [header for header in table.columns if table[header].str.contains(" ").mean() > 0.5]


def _without_skipped(labels: pd.Series, reading: Reading, dimension: Dimension) -> pd.Series:
    """Tools offer classes such as "Irrelevant". Only the user can tell one from a misspelling."""
    distinct = [label for label in labels.unique().tolist() if label]
    classes = classes_of(dimension)
    odd = [each for each in distinct if class_key(each) not in classes and not _is_number(each)]
    given = reading.given.get(SKIPPED_LABELS.name) or []
    offered = list(dict.fromkeys([*given, *odd[:_MOST_OFFERED]]))
    if not offered or len(odd) == len(distinct):
        return labels
    reading.choose(SKIPPED_LABELS, alternatives=offered)
    if unknown := [label for label in odd if label not in given]:
        raise reading.ask(
            SKIPPED_LABELS,
            f"{reading.file}, line {labels.index[labels == unknown[0]][0]}: the label "
            f"{unknown[0][:60]!r} is no number, and not {class_names(dimension, 'or')}. "
            "Correct it, or leave its texts out.",
        )
    is_skipped = labels.isin(given)
    reading.leave_out("line", "its label is left out", labels.index[is_skipped])
    return labels.where(~is_skipped.to_numpy(), "")


def _is_number(label: str) -> bool:
    return is_answer(label) and class_key(label) not in classes_of(SENTIMENT)


def _choose_neutral(
    numbers: pd.Series, reading: Reading, dimension: Dimension
) -> tuple[float, str]:
    low, high = float(numbers.min()), float(numbers.max())
    usual, how = (0.0, "by default") if low < 0 else ((low + high) / 2, "their midpoint")
    if not dimension.is_two_sided:
        usual, how = (0.0, "by default") if 0 <= low < 1 else (low, "the lowest")
    if scale := reading.choose(RANGE):
        usual, how = sum(scale) / 2, "the scale’s middle"
        if not dimension.is_two_sided:
            usual, how = scale[0], "the scale’s low end"
        if len(beyond := numbers[~numbers.between(*scale)]):
            problem = f"line {beyond.index[0]}: the label {beyond.iloc[0]:g} is not on that scale."
            raise reading.ask(RANGE, f"{reading.file}, {problem}")
    neutral = reading.choose(NEUTRAL, usual)
    if reading.choices[NEUTRAL.name].is_given:
        how = "as given"
        if abs(neutral) > LARGEST_NEUTRAL:
            raise reading.ask(NEUTRAL, f"{reading.file}: {neutral:g} is too large to be neutral.")
    higher = "better" if dimension == SENTIMENT else f"more {dimension.high}"
    reading.note("Labels", f"from {low:g} to {high:g}, and higher is {higher}")
    return neutral, (
        f"The labels run from {low:g} to {high:g}. Higher is {higher}, and {neutral:g}, {how}, "
        "is neutral."
    )


def _one_label_each(rows: pd.DataFrame, are_classes: bool, reading: Reading) -> pd.DataFrame:
    """Midway between the classes of the two ends is a dispute, and no neutral text."""
    reading.note("A text’s label", "the commonest" if are_classes else "the median")
    if not are_classes:
        rows = rows.assign(
            value=rows.groupby("text")["value"].transform("median"),
            label=rows.groupby("text")["label"].transform(", ".join),
        )
        return rows.drop_duplicates("text").reset_index(drop=True)
    votes = rows.groupby(["text", "value"])["line"].transform("size")
    leading = rows[votes == votes.groupby(rows["text"]).transform("max")]
    leading = leading.drop_duplicates(["text", "value"])
    tied = leading.duplicated("text", keep=False)
    reading.leave_out("line", "its raters are tied", leading["line"][tied].unique())
    return leading[~tied].reset_index(drop=True)


def _describe(rows: pd.DataFrame, reading: Reading, dimension: Dimension) -> None:
    reading.note("Texts", len(rows))
    reading.note("By sign", count_classes(rows["value"].clip(dimension.lowest), dimension))
    if "split" in rows:
        tested = count_test_texts(rows)
        reading.note("Parts", f"{len(rows) - tested:,} train, {tested:,} test")
    first = rows.head(ROWS_SHOWN)
    values = first["value"].map("{:g}".format)
    cells = zip(first["label"], values, first["text"], strict=True)
    reading.show(["Label", "Value", "Text"], cells)
