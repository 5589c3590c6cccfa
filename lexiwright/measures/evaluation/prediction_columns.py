"""Other scorers' predictions in a table's columns: numbers, classes or class probabilities."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np
import pandas as pd

from lexiwright.dimensions import Dimension
from lexiwright.errors import InputError
from lexiwright.formats.reading import Reading
from lexiwright.formats.tables.columns import column_key, is_unnamed, list_columns
from lexiwright.formats.values.answers import class_key, single_answers
from lexiwright.formats.values.numbers import parse_numbers
from lexiwright.measures.evaluation.label_classes import (
    class_names,
    class_values,
    classes_of,
    decoded,
    told_dimension,
)
from lexiwright.wording import repeats_numbered

NUMBERS, CLASSES, PROBABILITIES = "numbers", "classes", "probabilities"
# Headers, and parts of headers, that say what a column holds and not whose it is.
_GENERIC = re.compile(
    r"(p|probs?|probas?|probability|pred|preds|predicted|predictions?|labels?|class|scores?|value)+"
)
_PROBABILITY_ROUNDING = 0.02


@dataclass(frozen=True)
class Predicted:
    """One scorer's `score` and `class` for each row, NaN where it has none.

    A score of 0 is neutral. Numbers have no class until thresholds are chosen.
    """

    name: str
    kind: str
    how: str
    values: pd.DataFrame


@dataclass(frozen=True)
class ReadPredictions:
    """`table` has a row for each prediction, and `description` says how they were read.

    The columns are the labelled row's `place`, `score`, `class`, `scorer` and `kind`.
    """

    table: pd.DataFrame
    description: str


class PredictionReader:
    """Reads the columns of one table, as predictions of these `labelled` rows."""

    def __init__(
        self,
        reading: Reading,
        labelled: pd.DataFrame,
        dimension: Dimension,
        neutral: float | None = None,
    ) -> None:
        self.reading, self.dimension, self.neutral = reading, dimension, neutral
        self.label_values = dict(zip(labelled["label"], labelled["value"], strict=True))

    def read(self, table: pd.DataFrame) -> list[Predicted]:
        """Give a scorer for each column, or for each set of probabilities."""
        groups = dict(self._probability_columns(list(table.columns)))
        found = [self._probabilities(table, name, own) for name, own in groups.items()]
        grouped = {column for own in groups.values() for column in own}
        singles = {c: self._single(table[c]) for c in table.columns if c not in grouped}
        echoes = [c for c, own in singles.items() if any(_echoes(own, each) for each in found)]
        self.reading.leave_out("column", "only the likeliest class of the probabilities", echoes)
        own = {column: each for column, each in singles.items() if column not in echoes}
        # Two columns such as `label` and `prediction` would both be named after the file.
        names = Counter(each.name for each in (*found, *own.values()))
        return found + [
            replace(each, name=f"{each.name} ({column})") if names[each.name] > 1 else each
            for column, each in own.items()
        ]

    def _name(self, header: str) -> str:
        is_generic = not header or is_unnamed(header) or _GENERIC.fullmatch(column_key(header))
        return PurePath(self.reading.file).stem if is_generic else header

    def _probability_columns(self, headers: Sequence[str]) -> Iterator[tuple[str, dict[str, int]]]:
        """Headers that differ only in the class that they name belong to one scorer."""
        classes = classes_of(self.dimension)
        longest_first = sorted(classes, key=len, reverse=True)
        names = "|".join(re.escape(name) for name in longest_first if len(name) > 1)
        groups: dict[str, dict[str, int]] = defaultdict(dict)
        for header in headers:
            if found := re.search(rf"(?<![^\W_])(?:{names})(?![^\W_])", class_key(header)):
                rest = re.findall(r"[^\W_]+", found.string.replace(found[0], " ", 1))
                owner = " ".join(word for word in rest if not _GENERIC.fullmatch(word))
                groups[owner][header] = int(np.sign(classes[found[0]]))
        ends = {self.dimension.lowest, 1}
        return ((owner, own) for owner, own in groups.items() if ends <= set(own.values()))

    def _probabilities(self, table: pd.DataFrame, owner: str, signs: dict[str, int]) -> Predicted:
        shares = pd.DataFrame({c: self._numbers(table[c]).to_numpy() for c in signs})
        totals, is_known = shares.sum(axis=1), shares.notna().all(axis=1)
        whole = 100 if totals.median() > 50 else 1
        shares, totals = shares / whole, totals / whole
        # Where neutral has no column, it has what the others leave.
        gap = (totals - 1).abs() if 0 in signs.values() else totals - 1
        is_wrong = is_known & ((shares < 0).any(axis=1) | (gap > _PROBABILITY_ROUNDING))
        if is_wrong.any():
            raise InputError(
                f"{self.reading.file}, line {table.index[is_wrong.to_numpy()][0]}: "
                f"{list_columns(list(signs))} are not probabilities that add up to 1. Give "
                "probabilities, or one column of scores."
            )
        by_sign = (
            shares.T.groupby(pd.Series(signs)).sum().T.reindex(columns=[0, -1, 1], fill_value=0.0)
        )
        if 0 not in signs.values():
            by_sign[0] = 1 - totals
        score = by_sign[1] - by_sign[self.dimension.lowest]
        values = pd.DataFrame({"score": score, "class": by_sign.idxmax(axis=1)}).where(is_known)
        how = (
            f"probabilities. Its score is that of {self.dimension.high} minus that of "
            f"{self.dimension.class_of(self.dimension.lowest)}, and its class is the likeliest"
        )
        return Predicted(self._name(owner), PROBABILITIES, how, values)

    def _single(self, column: pd.Series) -> Predicted:
        name, cells = self._name(str(column.name)), plain_answers(column)
        filled = set(cells.unique().tolist()) - {""}
        if self.neutral is None and filled <= self.label_values.keys():
            return self._classes(name, cells.map(self.label_values), "written as the labels are")
        asks = self.neutral is None and self.dimension.is_two_sided
        cells = decoded(cells, self.reading, self.dimension, asks=asks)
        values = class_values(cells, self.dimension)
        is_number = cells.str.contains(r"\d") & values.isna()
        if is_number.sum() > values.count():
            return self._centred(name, self._numbers(cells))
        if len(unknown := cells[(values.isna() & (cells != "")).to_numpy()]):
            told = told_dimension(unknown.unique().tolist(), self.dimension)
            why = f"a class of {told}, not of {self.dimension}" if told else "unknown"
            raise InputError(
                f"{self.reading.file}, line {unknown.index[0]}, column {column.name!r}: "
                f"{unknown.iloc[0][:60]!r} is {why}. Use {class_names(self.dimension)}, or "
                "numbers throughout."
            )
        return self._classes(name, values, CLASSES)

    def _classes(self, name: str, values: pd.Series, how: str) -> Predicted:
        scores = values.to_numpy(float)
        classes = np.sign(scores).clip(self.dimension.lowest)
        return Predicted(name, CLASSES, how, pd.DataFrame({"score": scores, "class": classes}))

    def _numbers(self, cells: pd.Series) -> pd.Series:
        return parse_numbers(cells, reading=self.reading)

    def _centred(self, name: str, numbers: pd.Series) -> Predicted:
        low, high = float(numbers.min()), float(numbers.max())
        if self.neutral is not None:
            neutral = self.neutral
        elif low < 0:
            neutral = 0.0
        else:
            neutral = 0.5 if high <= 1 else (low + high) / 2
        how = f"numbers from {low:.3g} to {high:.3g}, of which {neutral:.3g} is neutral"
        values = pd.DataFrame({"score": numbers.to_numpy() - neutral, "class": np.nan})
        return Predicted(name, NUMBERS, how, values)


def _echoes(single: Predicted, probabilities: Predicted) -> bool:
    """A model's class beside its probabilities is no second scorer. Rounding can turn a tie."""
    is_its_own = column_key(probabilities.name) in column_key(single.name)
    is_alike = single.values["class"].fillna(2) == probabilities.values["class"].fillna(2)
    return single.kind == CLASSES and is_its_own and is_alike.mean() > 0.98


def plain_answers(cells: pd.Series) -> pd.Series:
    """Unwrap each answer, without the stars, quotes and full stops of a language model."""
    return single_answers(cells).str.replace(r"^[*\"']*([^\W\d].*?)[*\"'.]*$", r"\1", regex=True)


def described_predictions(
    scorers: Sequence[Predicted], said: Sequence[str], reading: Reading
) -> ReadPredictions:
    """Stack scorers whose values are indexed by the labelled rows' places, and add to `said`."""
    tables, sentences = [], list(said)
    for name, each in zip(repeats_numbered([s.name for s in scorers]), scorers, strict=True):
        known = each.values.dropna(subset="score")
        if known.empty:
            raise InputError(f"{reading.file}: {name} has no value for any labelled text.")
        how = each.how
        if empty := len(each.values) - len(known):
            how += f". It has no value for {empty:,} of the texts"
        reading.note(f"Scorer “{name}”", how)
        sentences.append(f"{name}: {how}.")
        tables.append(known.assign(scorer=name, kind=each.kind))
    return ReadPredictions(pd.concat(tables).reset_index(names="place"), " ".join(sentences))
