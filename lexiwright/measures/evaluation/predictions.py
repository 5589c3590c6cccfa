"""Read a file of other scorers' predictions, and join it to the labelled texts."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from lexiwright.dimensions import Dimension
from lexiwright.errors import InputError
from lexiwright.formats import limits
from lexiwright.formats.files.file import Source
from lexiwright.formats.options import NO_COLUMN, NUMBER_STYLE, TABLE_OPTIONS
from lexiwright.formats.reading import ROWS_SHOWN, Option, Reading, Shape
from lexiwright.formats.tables.columns import (
    choose_column,
    column_key,
    columns_named,
    is_unnamed,
    loose_column_option,
    unnamed,
)
from lexiwright.formats.tables.reader import read_table
from lexiwright.formats.values.answers import is_answer
from lexiwright.measures.evaluation.label_classes import CODES, class_values, told_dimension
from lexiwright.measures.evaluation.labelled import id_columns
from lexiwright.measures.evaluation.prediction_columns import (
    Predicted,
    PredictionReader,
    ReadPredictions,
    described_predictions,
    plain_answers,
)
from lexiwright.measures.evaluation.splits import TRAIN
from lexiwright.wording import counted, repeats_numbered

COLUMNS = Option(
    "columns", "Columns of predictions", Shape.SEVERAL, help="A column that holds predictions."
)
NEUTRAL = Option(
    "neutral",
    "The neutral number",
    Shape.NUMBER,
    help="Otherwise 0 if any number is below it, 0.5 if none is above 1, or else their midpoint.",
)
PREDICTION_OPTIONS = (
    *TABLE_OPTIONS,
    *map(loose_column_option, ("id", "text")),
    COLUMNS,
    NUMBER_STYLE,
    NEUTRAL,
    CODES,
)
_NO_PREDICTIONS = {"year", "month", "date", "time", "line", "words", "matches", "agreement"}
_ROW_NUMBERS = re.compile(r"(unnamed|level|x|index|row)?\d*")
_CONFIDENCE = {"score", "confidence", "probability", "prob", "proba"}
_DIGITS_THAT_DIFFER = 6
# A model may have been given its texts cut short.
_LETTERS_COMPARED = 30


def read_predictions(
    path: Source, reading: Reading | None = None, *, labelled: pd.DataFrame, dimension: Dimension
) -> ReadPredictions:
    """Read predictions of the `labelled` rows. Missing, extra and repeated ids are reported."""
    reading = reading or Reading(path.name)
    table = read_table(path, required=[], reading=reading, most_rows=limits.LABELLED_TEXTS)
    key = choose_column(reading, table, "id", _likely_ids(table), is_optional=True)
    rest = table.drop(columns=[key] if key else [])
    text = choose_column(reading, rest, "text", columns_named(rest, "text")[:1], is_optional=True)
    rest = rest.drop(columns=[text] if text else [])
    by, theirs, ours = _keys(table, key, text, labelled, reading)
    gold = pd.Series(labelled["label"].to_numpy(), ours.to_numpy())
    gold = theirs.map(gold[~gold.index.duplicated()])
    columns = reading.choose(COLUMNS, _likely_columns(rest, gold, dimension), rest.columns)
    if not columns:
        raise reading.ask(COLUMNS, f"{reading.file}: no column holds numbers or classes.")
    reading.leave_out("column", "not needed", rest.columns.drop(columns))
    reader = PredictionReader(reading, labelled, dimension, reading.choose(NEUTRAL))
    scorers = reader.read(rest[list(dict.fromkeys(columns))])
    rows, report = _join(by, theirs, ours, labelled, scorers, reading)
    if key and text:
        _check_texts(table[text].iloc[rows], labelled["text"][rows.index], reading)
    joined = [replace(s, values=s.values.iloc[rows].set_axis(rows.index)) for s in scorers]
    said = [
        f"Joined by {by} to {len(rows):,} of the {counted(len(labelled), 'labelled text')}.",
        *report,
    ]
    _describe(joined, labelled, rows, reading)
    return described_predictions(joined, said, reading)


def _likely_ids(table: pd.DataFrame) -> list[str]:
    """pandas and R write their row numbers first, under no header."""
    first = [c for c in table.columns[:1] if c == unnamed(1) and len(table.columns) > 1]
    return (id_columns(table) or columns_named(table, "row", is_exact=True) or first)[:1]


def _keys(
    table: pd.DataFrame, key: str | None, text: str | None, labelled: pd.DataFrame, reading: Reading
) -> tuple[str, pd.Series, pd.Series]:
    """Say what joins the two files, and give it for each prediction and each labelled row."""
    has_ids = "id" in labelled
    if key and has_ids and not (text and key == unnamed(1)):
        return "id", _tidy_ids(table[key]), _tidy_ids(labelled["id"])
    if text:
        return "text", _tidy_texts(table[text]), _tidy_texts(labelled["text"])
    if "row" not in labelled:
        raise InputError(
            f"{reading.file}: the labelled texts were stored without ids. Add a column with the "
            "texts here, or upload them again."
        )
    if key:
        numbers = _tidy_ids(table[key])
        if (numbers == "0").any():
            raise InputError(
                f"{reading.file}: the labelled texts have no ids, so their rows count from 1, and "
                "these ids count from 0. Add 1 to them, or add a column with the texts."
            )
        return "row number", numbers, labelled["row"].astype("str")
    option = loose_column_option("id")
    if reading.given.get(option.name) != NO_COLUMN:
        raise reading.ask(
            option,
            f"{reading.file}: no column holds ids or texts. Name one, or choose none if the rows "
            "stand in the order of the labelled file.",
        )
    if len(table) != labelled["row"].max():
        raise InputError(
            f"{reading.file}: {counted(len(table), 'row')} cannot stand in the order of the "
            f"{labelled['row'].max():,} of the labelled file. Add a column with ids or texts."
        )
    numbers = pd.Series(np.arange(1, len(table) + 1), table.index).astype("str")
    return "row number", numbers, labelled["row"].astype("str")


def _tidy_ids(ids: pd.Series) -> pd.Series:
    """Spreadsheets and data frames write the id 7 as 7.0."""
    return ids.astype("str").str.replace(r"^(\d+)[.,]0$", r"\1", regex=True)


def _tidy_texts(texts: pd.Series) -> pd.Series:
    return texts.str.normalize("NFC").str.split().str.join(" ").astype("str")


def _likely_columns(table: pd.DataFrame, gold: pd.Series, dimension: Dimension) -> list[str]:
    """Take the columns of numbers or classes, but not what came along from the labelled file."""
    classes, numbers = [], []
    for header in table.columns:
        cells = plain_answers(table[header])
        cells = cells[(cells != "").to_numpy()]
        distinct = cells.unique().tolist()
        if column_key(header) in _NO_PREDICTIONS or not distinct or _numbers_rows(header, cells):
            continue
        is_coded = cells.str.match(r"(?i)label[_ ]?\d$") | class_values(cells, dimension).notna()
        if is_coded.mean() > 0.5 or told_dimension(distinct[:10], dimension):
            classes.append(header)
        elif np.mean([is_answer(cell) for cell in distinct]) > 0.5:
            numbers.append(header)
    copies = [
        header
        for header in (*classes, *numbers)
        if column_key(header) in ("label", "gold", "target", "score", "sentiment", "stance")
        and _count_alike(table[header], gold) > 0.98 * gold.count()
    ]
    if len(copies) < len(classes) + len(numbers):
        classes, numbers = ([c for c in each if c not in copies] for each in (classes, numbers))
    # Beside a class, a classifier's "score" says how sure it is, and not in which direction.
    sure = [c for c in numbers if column_key(c) in _CONFIDENCE and classes]
    sure = [c for c in sure if not table[c].str.match("[-−]").any()]
    return [header for header in table.columns if header in {*classes, *numbers} - set(sure)]


def _numbers_rows(header: str, cells: pd.Series) -> bool:
    """pandas and R add a column of row numbers, and name it when they read it back."""
    has_no_name = is_unnamed(header) or _ROW_NUMBERS.fullmatch(column_key(header))
    return bool(has_no_name and cells.is_unique and cells.str.isdigit().all())


def _count_alike(cells: pd.Series, gold: pd.Series) -> int:
    """On its way through R or a spreadsheet, the label 0.0 becomes 0."""
    here, there = (pd.to_numeric(each, errors="coerce").to_numpy() for each in (cells, gold))
    return int(((cells.to_numpy() == gold.to_numpy()) | (here == there)).sum())


def _join(
    by: str,
    theirs: pd.Series,
    ours: pd.Series,
    labelled: pd.DataFrame,
    scorers: list[Predicted],
    reading: Reading,
) -> tuple[pd.Series, list[str]]:
    """Give the file's row for each labelled row that has one, and sentences on the others."""
    keys = pd.Series(theirs.to_numpy(), name="key")
    values = pd.concat([keys, *(s.values["score"] for s in scorers)], axis=1, ignore_index=True)
    is_same_again = values.round(_DIGITS_THAT_DIFFER).duplicated()
    is_used = keys.isin(ours) & (keys != "")
    distinct = keys[is_used & ~is_same_again]
    disputed = set(distinct[distinct.duplicated()])
    shared = set()
    if by == "id":
        shared = set(ours[labelled.groupby(ours)["text"].transform("nunique") > 1]) & set(distinct)
    usable = distinct[~distinct.isin(disputed | shared)]
    rows = ours.map(pd.Series(usable.index, usable.to_numpy())).dropna().astype("int64")
    if rows.empty:
        examples = [
            repr(str(each.iloc[0])[:40]) if len(each) else "nothing" for each in (keys, ours)
        ]
        raise InputError(
            f"{reading.file}: no row can be joined to a labelled text by its {by}. This file "
            f"begins with {examples[0]}, and the labelled texts with {examples[1]}."
        )
    repeats = keys[is_used & is_same_again].tolist()
    is_missing = ~ours.isin(keys[is_used])
    is_train = labelled.get("split", pd.Series("", labelled.index)) == TRAIN
    problems = {
        "missing here": ours[is_missing & ~is_train].tolist(),
        "missing here, and in the train part": ours[is_missing & is_train].tolist(),
        "not among the labelled texts": keys[~is_used].tolist(),
        "repeated with the same prediction, and counted once": repeats,
        "repeated with different predictions, and left out": sorted(disputed),
        "shared by different labelled texts, and left out": sorted(shared),
    }
    for reason, names in problems.items():
        reading.leave_out(by, reason, names)
    return rows, [f"{each}." for each in reading.left_out if each.what == by]


def _check_texts(theirs: pd.Series, ours: pd.Series, reading: Reading) -> None:
    """Two files may each number their rows, and so share ids by chance."""
    here, there = (each.str.lower().str.replace(r"\W", "", regex=True) for each in (theirs, ours))
    differs = here.str[:_LETTERS_COMPARED].to_numpy() != there.str[:_LETTERS_COMPARED].to_numpy()
    if differs.mean() > 0.5:
        raise reading.ask(
            loose_column_option("id"),
            f"{reading.file}, line {theirs.index[differs][0]}: most ids belong to other texts "
            "than in the labelled file. Choose none to join by the texts.",
        )


def _describe(
    scorers: list[Predicted], labelled: pd.DataFrame, rows: pd.Series, reading: Reading
) -> None:
    reading.note("Labelled texts with a prediction", f"{len(rows):,} of {len(labelled):,}")
    first = labelled.loc[rows.index[:ROWS_SHOWN]]
    scores = (each.values["score"][:ROWS_SHOWN].map("{:.3g}".format) for each in scorers)
    cells = zip(first["label"], *scores, first["text"], strict=True)
    reading.show(["Label", *repeats_numbered([each.name for each in scorers]), "Text"], cells)
