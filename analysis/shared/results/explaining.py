"""Finding the statistics in a result's table, to read one value of each in words.

This works on the printed rows, as a page is shown. So results that were stored earlier are
explained too, and no stored file or download holds the wording.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from studies.showing.statistics import Explained, explain

# By the header of a column, or the name of a row.
LABELS = {
    "Spearman": "spearman",
    "Macro-F1": "macro_f1",
    "Weighted F1": "weighted_f1",
    "Correlation": "correlation",
    "Correlation of scores": "correlation",
    "Correlation of signs": "correlation",
    "R²": "r2",
    "AIC": "aic",
    "AUC": "auc",
    "Brier score": "brier",
    "p": "p",
    "P": "p",
    "Coherence": "coherence",
    "Stability": "stability",
    "Perplexity": "perplexity",
}
# By the key of a table whose headers are the names of lexicons.
WHOLE_TABLES = {"auc": "auc", "correlations": "correlation"}
# Its rows are named by a figure, but hold differences too.
UNREAD_TABLES = {"differences"}
# The best value is read, except where a reader looks for the weakest.
READ_AT_LOWEST = {"aic", "brier", "p", "residual_p", "perplexity", "coherence", "stability"}
NUMBER = re.compile(r"(?:< )?(−?\d[\d,]*\.\d+(?:e[−+]\d+)?)")


@dataclass
class Found:
    """This is one printed value of a statistic, and the row or column that it belongs to."""

    value: float
    printed: str
    owner: str


def explanations(table: dict[str, Any]) -> list[Explained]:
    """Read the highest or the lowest value of each statistic in a table's entry."""
    found: dict[str, list[Found]] = {}
    for name, text, owner in _cells(table):
        if name and (number := NUMBER.match(text)):
            value = float(number[1].replace("−", "-").replace(",", ""))
            found.setdefault(name, []).append(Found(value, number[0], owner))
    read = [_read(name, values, table["key"]) for name, values in found.items()]
    return [*_first_coefficient(table), *read]


def _first_coefficient(table: dict[str, Any]) -> Iterator[Explained]:
    """Read the stars of the first index in a table of regressions."""
    if table["rule_at"] and table["headers"][1] == "(1)":
        term, *cells = table["rows"][0]
        model, printed = next((number, text) for number, text in enumerate(cells, 1) if text)
        where = f"{term}, model {model}" if len(cells) > 1 else term
        yield explain("coefficient", printed.count("*"), printed, where)


def _cells(table: dict[str, Any]) -> Iterator[tuple[str | None, str, str]]:
    """Give each cell with the statistic that it holds, if any, and whose value it is."""
    if table["key"] in UNREAD_TABLES:
        return
    headers, whole = table["headers"], WHOLE_TABLES.get(table["key"])
    for place, row in enumerate(table["rows"]):
        of_row = LABELS.get(row[headers.index("Figure")]) if "Figure" in headers else None
        if 0 < table["rule_at"] <= place:
            of_row = "residual_p" if row[0].endswith(", p") else LABELS.get(row[0])
        for header, text in zip(headers[1:], row[1:], strict=True):
            if header in LABELS:
                yield LABELS[header], text, _row_name(headers, row)
            elif whole and header != row[0]:
                yield whole, text, f"{header}, {headers[0].lower()} {row[0]}"
            elif header != "Gain":
                yield of_row, text, re.sub(r"^\((\d+)\)$", r"model \1", header)


def _row_name(headers: list[str], row: list[str]) -> str:
    if headers[1] in ("Measure", "Against"):
        return f"{row[0]}{', ' if headers[1] == 'Measure' else ' against '}{row[1]}"
    if headers[0] == "Topics":
        return f"{row[0]} topics"
    return f"{headers[0].lower()} {row[0]}" if row[0].isdecimal() else row[0]


def _read(name: str, values: list[Found], key: str) -> Explained:
    if name in READ_AT_LOWEST or key.startswith(("robustness", "own-words")):
        end, chosen = "lowest", min(values, key=lambda each: each.value)
    elif name == "correlation":
        end, chosen = "strongest", max(values, key=lambda each: abs(each.value))
    else:
        end, chosen = "highest", max(values, key=lambda each: each.value)
    where = f"the {end} here: {chosen.owner}" if len(values) > 1 else ""
    return explain(name, chosen.value, chosen.printed, where)
