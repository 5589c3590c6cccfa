"""A proof as people read it: in tables, as text and as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from lexiwright.dimensions import Dimension
from lexiwright.formats.output.writing import json_rows
from lexiwright.measures.evaluation.proof import Proof, ScorerResult, leader
from lexiwright.measures.evaluation.splits import Parts
from lexiwright.wording import counted

EXCERPT_CHARACTERS = 160


@dataclass(frozen=True)
class EvaluationReport:
    """One proof as text, as a JSON object and as tables."""

    proof: Proof
    parts: Parts
    dimension: Dimension

    @property
    def rows_judged(self) -> str:
        """Say which texts the figures are from."""
        texts = f"{counted(self.proof.texts, 'text')} of {self.parts.name or 'the whole file'}"
        return f"Every figure is from the same {texts}. {self.proof.note_on_rows}".strip()

    def as_object(self, record: dict[str, Any]) -> dict[str, Any]:
        """Give the first scorer's figures, the record, and then every result."""
        results = [self._result(each) for each in self.proof.outcomes]
        facts = {
            "texts": self.proof.texts,
            "rows": self.rows_judged,
            "left_out": self.proof.left_out,
            "dimension": self.dimension.name,
        }
        differences = json_rows(self.differences())
        return results[0] | facts | record | {"results": results, "differences": differences}

    def accuracy(self) -> pd.DataFrame:
        """Give a row for each scorer, with each figure and its interval."""
        rows = []
        for outcome in self.proof.outcomes:
            row: dict[str, Any] = self._names(outcome)
            for name, (value, low, high) in self._figures(outcome).iterrows():
                row |= {str(name): value, f"{name}_low": low, f"{name}_high": high}
            row |= self._rows() | {"classes": outcome.class_rule(self.dimension)}
            rows.append(row)
        return pd.DataFrame(rows)

    def differences(self) -> pd.DataFrame:
        """Give a row for each pair of scorers and each figure."""
        return self.proof.differences.assign(**self._rows())

    def as_text(self) -> str:
        """Give a block for each scorer, and one for each pair."""
        blocks = ["\n".join(self._lines(each)) for each in self.proof.outcomes]
        pairs = self.proof.differences.groupby(["scorer", "against"], sort=False)
        blocks += ["\n".join(_pair_lines(own)) for _, own in pairs]
        return "\n\n".join([self.rows_judged, *blocks])

    def _rows(self) -> dict[str, Any]:
        return {"texts": self.proof.texts, "rows": self.parts.name or "all"}

    def _names(self, outcome: ScorerResult) -> dict[str, str]:
        return {"lexicon": outcome.entrant.lexicon, "measure": outcome.entrant.measure}

    def _figures(self, outcome: ScorerResult) -> pd.DataFrame:
        return pd.concat([outcome.evaluation.figures, outcome.evaluation.f1])

    def _result(self, outcome: ScorerResult) -> dict[str, Any]:
        figures = self._figures(outcome)
        figures = figures.astype(object).where(figures.notna(), None)
        confusion = outcome.evaluation.confusion.reset_index().rename(columns={"value": "texts"})
        return {
            **self._names(outcome),
            **{str(name): value for name, value in figures["value"].items()},
            "intervals": {name: [row["low"], row["high"]] for name, row in figures.iterrows()},
            "confusion": confusion.to_dict("records"),
            "classes": outcome.class_rule(self.dimension),
            "misses": outcome.misses.to_dict("records"),
        }

    def _lines(self, outcome: ScorerResult) -> Iterator[str]:
        entrant, figures = outcome.entrant, self._figures(outcome)
        width = max(10, *map(len, figures.index)) + 2
        texts = counted(self.proof.texts, "text")
        yield f"{entrant.lexicon}, {entrant.measure}: {texts}, with 95% intervals"
        for name, (value, low, high) in figures.iterrows():
            yield f"  {name:<{width}}{_with_interval(value, low, high)}"
        yield f"  {'classes':<{width}}{outcome.class_rule(self.dimension)}"
        headers = (f"{'scored ' + name:>24}" for name in self.dimension.classes)
        yield f"  {'labelled':<{width}}" + "".join(headers)
        for label in self.dimension.classes:
            cells = outcome.evaluation.confusion.loc[[label]].to_numpy()
            counts = (f"{texts:,} ({low:,} to {high:,})" for texts, low, high in cells)
            yield f"  {label:<{width}}" + "".join(f"{count:>24}" for count in counts)
        for miss in outcome.misses.to_dict("records"):
            excerpt = " ".join("".join(c if c.isprintable() else " " for c in miss["text"]).split())
            place = f"line {miss['line']}, labelled {miss['label']}"
            yield f"  {place}, scored {miss['score']:+.3f}: {excerpt[:EXCERPT_CHARACTERS]}"


def _pair_lines(rows: pd.DataFrame) -> Iterator[str]:
    yield f"{rows['scorer'].iloc[0]} minus {rows['against'].iloc[0]}, with paired 95% intervals"
    for _, row in rows.iterrows():
        verdict = f"{name} is ahead" if (name := leader(row)) else "no clear lead"
        gap = _with_interval(row["difference"], row["low"], row["high"], "+")
        yield f"  {row['figure']:<13}{gap}  {verdict}"


def _with_interval(value: float, low: float, high: float, sign: str = "") -> str:
    if pd.isna(value) or pd.isna(low):
        return "undefined"
    return f"{value:{sign}.3f}  ({low:{sign}.3f} to {high:{sign}.3f})"
