"""The whole uncertainty study on the New York Times file, beside the bare library calls."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

import click
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.options import data_option
from lexiwright.econometrics.egarch.markets import fit_market
from lexiwright.econometrics.series import on_its_calendar
from lexiwright.formats.documents.options import ReadOptions
from lexiwright.formats.documents.reader import read_documents
from lexiwright.formats.reading import Reading
from lexiwright.formats.series.reader import read_dated, read_variables
from lexiwright.text.arrays.training_documents import join_documents
from lexiwright.topics import dictionary, lda
from lexiwright.topics.settings import DictionarySettings, TopicSettings
from lexiwright.topics.stemming import stem

CORPUS = "corpora/nyt_headlines_2019_2020.jsonl.gz"
SINCE, UNTIL = date(2019, 1, 2), date(2020, 5, 1)
NEWS = (
    *("U.S.", "World", "Business Day", "New York", "Opinion"),
    *("Technology", "Science", "Health", "Climate", "The Upshot"),
)
MARKETS = ("SP500", "DJIA", "NASDAQ", "VIX", "TNX")
SUBJECTS = ("coronavirus", "trade")


@click.command("topics")
@data_option
@click.option("--seed", default=0, show_default=True)
@click.option("--bare/--no-bare", default=True, help="Also time the libraries alone.")
@click.option("--keep", type=click.Path(path_type=Path), help="Leave the results in this folder.")
def command(data: Path, seed: int, bare: bool, keep: Path | None) -> None:
    """Topics, dictionary, indices and five EGARCH models, by the commands that a user runs."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        started = time.perf_counter()
        indices, markets = _whole_job(data, folder, seed)
        wall = time.perf_counter() - started
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    whole = children.ru_utime + children.ru_stime
    for name, index in indices.items():
        click.echo(f"Topic “{name}” peaks on {index.idxmax()}")
    converged = [name for name in MARKETS if name not in markets["failures"]]
    click.echo(f"EGARCH: {len(converged)} converged; the table has {', '.join(markets['markets'])}")
    click.echo(f"Whole job: {wall:.0f} s on the clock, {whole:.0f} s of CPU")

    with threadpool_limits(1):
        if bare:
            libraries = _bare_calls(data, seed)
            click.echo(f"Bare library calls: {libraries:.0f} s of CPU")
            click.echo(f"Whole job / bare calls: {whole / libraries:.2f}×")
        series = {name: _series(data, name) for name in MARKETS}
        for name in converged:
            seconds, model = _timed(fit_market, series[name], indices, series["VIX"])
            days, terms = model.statistics["observations"], len(model.coef)
            click.echo(f"EGARCH of {name}, {days} days, {terms} parameters: {seconds:.2f} s of CPU")


def _lexiwright(*arguments: object) -> Any:
    """`egarch` exits with 1 if some market did not converge, which the report then shows."""
    line = [sys.executable, "-m", "lexiwright_site", *map(str, arguments), "--json"]
    finished = subprocess.run(line, stdout=subprocess.PIPE, check=False)
    if not finished.stdout:
        raise click.ClickException(f"`lexiwright {arguments[0]}` failed.")
    return json.loads(finished.stdout)


def _whole_job(data: Path, folder: Path, seed: int) -> tuple[pd.DataFrame, Any]:
    model, table = folder / "model", folder / "indices.csv"
    chosen = [f"--since={SINCE}", f"--until={UNTIL}", *(f"--only-section={s}" for s in NEWS)]
    topics = _lexiwright("topics", data / CORPUS, *chosen, "--seed", seed, "--save", model)[
        "topics"
    ]
    names = [_topic_about(subject, topics) for subject in SUBJECTS]
    saved = ["--save-dictionary", folder / "dictionary.csv", "--out", table]
    _lexiwright("uncertainty", data / CORPUS, "--model", model, "--seed", seed, *saved)
    markets = _lexiwright(
        *("egarch", table, "--vix", data / "series/VIX.csv"),
        *("--wide", "--out", folder / "egarch.csv"),
        *(f"--x={name}" for name in names),
        *(f"--market={data / 'series' / name}.csv" for name in MARKETS),
    )
    return read_variables(table, names).to_period("D"), markets


def _topic_about(word: str, topics: list[dict[str, Any]]) -> str:
    """The one that lists the word earliest."""
    places = {
        t["name"]: t["words"].split().index(word) for t in topics if word in t["words"].split()
    }
    if not places:
        raise click.ClickException(f"No topic is about “{word}”.")
    return min(places, key=places.__getitem__)


def _series(data: Path, name: str) -> pd.Series:
    return on_its_calendar(read_dated(data / f"series/{name}.csv")[0]).rename(name)


def _timed(call: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    started = time.process_time()
    result = call(*arguments)
    return time.process_time() - started, result


def _bare_calls(data: Path, seed: int) -> float:
    """tomotopy, gensim and scikit-learn with the same settings, on words prepared beforehand."""
    options = ReadOptions(since=SINCE, until=UNTIL, only_sections=NEWS)
    batches = (
        batch.documents
        for batch in read_documents(data / CORPUS, Reading(CORPUS, options.choices()))
    )
    documents = join_documents(batches, with_titles=True)
    topics, vectors = TopicSettings(seed=seed), DictionarySettings(seed=seed)
    stems = stem(documents, topics)
    stemmed = list(stems.for_training())
    sentences = list(dictionary.TrainingSentences(documents, list(vectors.seed_words)))

    def train() -> None:
        for count, chain in topics.runs:
            model = lda.new_model(stems, count, seed, chain)
            for words in stemmed:
                model.add_doc(words)
            model.train(topics.iterations, workers=1)
        embedding = dictionary.new_embedding(vectors, sum(map(len, sentences)))
        embedding.build_vocab(sentences)
        embedding.train(sentences, total_examples=len(sentences), epochs=embedding.epochs)
        dictionary.new_clustering(vectors, len(embedding.wv)).fit(embedding.wv.get_normed_vectors())

    return _timed(train)[0]
