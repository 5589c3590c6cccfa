"""Several scorers against one set of labels, on the same texts, as commands and studies show it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexiwright.dimensions import Dimension
from lexiwright.errors import InputError
from lexiwright.measures.evaluation.accuracy import (
    Evaluation,
    evaluate,
    paired_differences,
    worst_misses,
)
from lexiwright.measures.evaluation.prediction_columns import NUMBERS
from lexiwright.measures.evaluation.splits import Parts
from lexiwright.measures.evaluation.thresholds import Thresholds, choose_thresholds
from lexiwright.wording import repeats_numbered


class Entrant(NamedTuple):
    """A scorer with its scores by the places of the labelled rows, and any classes of its own.

    For other scorers' predictions, `lexicon` is the scorer's name.
    """

    lexicon: str
    measure: str
    scores: pd.Series
    classes: pd.Series | None = None
    is_ours: bool = True

    def __str__(self) -> str:
        return f"{self.lexicon}, {self.measure}" if self.is_ours else self.lexicon


class ScorerResult(NamedTuple):
    """How one scorer did. `thresholds` is None where it gave its classes itself."""

    entrant: Entrant
    evaluation: Evaluation
    thresholds: Thresholds | None
    misses: pd.DataFrame

    def class_rule(self, dimension: Dimension) -> str:
        """Say how its texts got their classes."""
        return self.thresholds.in_words(dimension) if self.thresholds else "as it gave them"


@dataclass(frozen=True)
class Proof:
    """Every figure is from the same `texts`, and `left_out` more lacked a prediction.

    `differences` has `scorer`, `against`, `figure`, both values, `difference`, `low` and `high`.
    """

    outcomes: list[ScorerResult]
    differences: pd.DataFrame
    texts: int
    left_out: int

    @property
    def note_on_rows(self) -> str:
        """Say how many texts no scorer was judged on, if any."""
        if not self.left_out:
            return ""
        return f"Texts that lack a prediction are left out for every scorer: {self.left_out:,}."


def given_entrants(tables: Iterable[pd.DataFrame]) -> list[Entrant]:
    """Make an entrant of each scorer in tables of predictions."""
    groups = [own for table in tables for _, own in table.groupby("scorer", sort=False)]
    entrants = []
    for name, own in zip(
        repeats_numbered([g["scorer"].iloc[0] for g in groups]), groups, strict=True
    ):
        values, kind = own.set_index("place"), own["kind"].iloc[0]
        classes = None if kind == NUMBERS else values["class"]
        entrants.append(Entrant(name, f"given {kind}", values["score"], classes, is_ours=False))
    return entrants


def scored_by_all(parts: Parts, entrants: Iterable[Entrant]) -> pd.DataFrame:
    """Give the rows to be judged that no entrant lacks, or refuse if there are none."""
    rows = parts.judged
    for entrant in entrants:
        rows = rows[rows.index.isin(entrant.scores.index)]
        if rows.empty:
            raise InputError(
                f"{entrant} predicts no text of {parts.name or 'the set'} that the other scorers "
                "do. Check its ids, or choose other texts."
            )
    return rows


def prove(
    parts: Parts,
    entrants: Sequence[Entrant],
    dimension: Dimension,
    *,
    seed: int = 0,
    misses: int = 5,
    report: Callable[[float], None] = lambda _: None,
) -> Proof:
    """Judge the entrants on the rows that all of them scored, and compare them in pairs."""
    rows = scored_by_all(parts, entrants)
    labels, outcomes, judged = rows["value"].to_numpy(), [], []
    for done, entrant in enumerate(entrants):
        report(done / len(entrants) / 2)
        scores = entrant.scores.loc[rows.index].to_numpy()
        if entrant.classes is None:
            thresholds = _thresholds(parts.training, entrant.scores, dimension)
            classes = thresholds.classes(scores, dimension)
        else:
            thresholds, classes = None, entrant.classes.loc[rows.index].to_numpy()
        evaluation = evaluate(labels, scores, seed, classes, dimension)
        worst = worst_misses(rows, scores, misses, None if dimension.is_two_sided else classes)
        outcomes.append(ScorerResult(entrant, evaluation, thresholds, worst))
        judged.append((scores, classes))
    differences = paired_differences(labels, judged, _pairs(entrants), seed, dimension)
    names = np.array([str(each) for each in entrants], object)
    differences = differences.assign(**{c: names[differences[c]] for c in ("scorer", "against")})
    return Proof(outcomes, differences, len(rows), len(parts.judged) - len(rows))


def _thresholds(training: pd.DataFrame, scores: pd.Series, dimension: Dimension) -> Thresholds:
    known = training[training.index.isin(scores.index)]
    own = scores.loc[known.index].to_numpy()
    return choose_thresholds(known["value"].to_numpy(), own, dimension)


def _pairs(entrants: Sequence[Entrant]) -> list[tuple[int, int]]:
    """Ours meet each of the others. Among ours alone, the first meets the rest."""
    ours = [at for at, each in enumerate(entrants) if each.is_ours]
    others = [at for at, each in enumerate(entrants) if not each.is_ours]
    if not others:
        return [(0, at) for at in ours[1:]]
    return list(product(ours, others) if ours else combinations(others, 2))


def leader(difference: pd.Series) -> str:
    """Name the scorer that is ahead in a row of `differences`, unless the interval holds 0."""
    if difference["low"] > 0:
        return difference["scorer"]
    return difference["against"] if difference["high"] < 0 else ""
