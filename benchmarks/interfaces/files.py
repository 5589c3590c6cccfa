"""Timing the commands and functions that need only files, at the usual size and ten times it."""

import gzip
import logging
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import pandas as pd

import lexiwright
from harness.services import in_new_process

CORPUS = "corpora/beige_book.jsonl.gz"
SCALES = (1, 10)
# Parsing and training have benchmarks of their own, so they get a `little` text.
COMMANDS = {
    "extract": "{little} --workers 1",
    "aggregate": "{ratings}",
    "compare": "{lexicon} {data}/lexicons/lmd.csv",
    "agreement": "{ratings} --json",
    "replay": "{ratings} --json",
    "score": "{corpus} --lexicon {lexicon} --by month",
    "evaluate": "{labelled} --lexicon {lexicon} --json",
    "calibrate": "{labelled} --lexicon {lexicon}",
    "word-lists": "",
    "regress": "{monthly} --y vix --x ep_el --lags 4 --json",
    "forecast": "{monthly} --y recession --x ep_el --x spread --json",
    "word-power": "{corpus} --lexicon {data}/lexicons/lmd.csv --market {data}/series/SP500.csv",
    "topics": "{little} --topics 5 --chains 1 --iterations 10",
    "uncertainty": "{corpus} --lexicon {data}/lexicons/lmd.csv --by month",
    "egarch": "{daily} --market {data}/series/SP500.csv",
    "drift": "{recent} --lexicon {data}/lexicons/lmd.csv --together",
}
# Each function's arguments. Only a reader is given a path: the others get its table, read before.
FUNCTIONS = {
    "read_corpus": ["corpus"],
    "read_lexicon": ["lexicon"],
    "read_series": ["daily"],
    "read_ratings": ["ratings"],
    "score": ["corpus", "lexicon"],
    "explain": ["corpus", "lexicon"],
    "extract": ["little"],
    "aggregate": ["ratings"],
    "agreement": ["ratings"],
    "compare": ["lexicon", "lexicon"],
    "evaluate": ["labelled", "lexicon"],
    "calibrate": ["labelled", "lexicon"],
}
Figures = dict[str, Any]


def time_files(data: Path) -> Iterator[Figures]:
    """Time each command and function in a new process. Each figure is a pair, for the two sizes."""
    if untimed := {name for name in lexiwright.__all__ if name.islower()} - FUNCTIONS.keys():
        raise click.ClickException(f"These functions are not timed: {', '.join(sorted(untimed))}")
    with TemporaryDirectory() as folder:
        sizes = [_inputs(Path(folder) / str(scale), data, scale) for scale in SCALES]
        for kind, names, timer in (
            ("command", COMMANDS, _time_command),
            ("function", FUNCTIONS, _time_function),
        ):
            for name in names:
                runs = [in_new_process(timer, name, inputs) for inputs in sizes]
                pairs = {unit: [run[unit] for run in runs] for unit in runs[0]}
                yield {"name": name, "kind": kind, **pairs}


def _time_command(name: str, inputs: dict[str, Path]) -> Figures:
    words = [word.format_map(inputs) for word in COMMANDS[name].split()]
    command = [str(Path(sys.executable).with_name("lexiwright")), name, *words]

    def run() -> None:
        if (done := subprocess.run(command, capture_output=True, check=False)).returncode:
            raise click.ClickException(f"{name} failed: {done.stderr.decode()[-500:]}")

    return _measure(run, resource.RUSAGE_CHILDREN)


def _time_function(name: str, inputs: dict[str, Path]) -> Figures:
    logging.getLogger("lexiwright").setLevel("ERROR")
    function, paths = getattr(lexiwright, name), [inputs[each] for each in FUNCTIONS[name]]
    given = paths if name.startswith("read_") else [_table(path) for path in paths]
    options = {"workers": 1} if name == "extract" else {}
    return _measure(lambda: function(*given, **options), resource.RUSAGE_SELF)


def _table(path: Path) -> pd.DataFrame:
    return pd.read_json(path, lines=True) if path.suffix == ".jsonl" else pd.read_csv(path)


def _measure(call: Callable[[], Any], whose: int) -> Figures:
    before, began = resource.getrusage(whose), time.perf_counter()
    call()
    seconds, after = time.perf_counter() - began, resource.getrusage(whose)
    return {
        "ms": round(1000 * seconds),
        "cpu_ms": round(1000 * (sum(after[:2]) - sum(before[:2]))),
        "peak_mb": round(after.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)),
    }


def _inputs(folder: Path, data: Path, scale: int) -> dict[str, Path]:
    """The larger corpus and series are whole. Other files are repeated, with their terms marked."""
    folder.mkdir()
    with gzip.open(data / CORPUS, "rb") as corpus:
        documents = corpus.readlines()
    step = max(SCALES) // scale
    samples = {
        "corpus": documents[::step],
        "little": documents[:: 20 * step],
        "recent": documents[-360 * scale :],
    }
    ratings = _repeated(data / "ratings" / "vader_word_ratings.csv", scale, "term", "item")
    tables = {
        "lexicon": _repeated(data / "lexicons" / "el.csv", scale, "term"),
        "ratings": ratings.assign(rating=ratings["rating"].astype(int) / 4),
        "labelled": _repeated(data / "labelled" / "financial_phrasebank.csv", scale, "text"),
        "daily": pd.read_csv(data / "series" / "VIX.csv")[: 900 * scale],
        # No monthly series is ten times as long as a usual one, so this grows in columns.
        "monthly": _widened(pd.read_csv(data / "reference" / "monthly.csv"), scale),
    }
    for name, sample in samples.items():
        (folder / f"{name}.jsonl").write_bytes(b"".join(sample))
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    return {path.stem: path for path in folder.iterdir()} | {"data": data}


def _repeated(path: Path, times: int, *marked: str) -> pd.DataFrame:
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    marks = ("", *(f"q{letter}" for letter in "abcdefghi"))[:times]
    return pd.concat(
        table.assign(**{name: table[name] + mark for name in marked}) for mark in marks
    )


def _widened(table: pd.DataFrame, times: int) -> pd.DataFrame:
    copies = (table.iloc[:, 1:].add_prefix(f"copy{number}_") for number in range(1, times))
    return pd.concat([table, *copies], axis=1)
