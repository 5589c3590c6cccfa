"""What `topics`, `uncertainty` and `drift` share: choosing documents, progress and output."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analysis.methods.model_settings import LARGEST_SEED, LIBRARIES
from formats.errors import InputError
from formats.options import ReadOptions
from lexiwright.commands.options import INPUT_PATH, date_order_option, json_option, out_option

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from analysis.methods.documents import Documents

DAY = click.DateTime(["%Y-%m-%d"])
FILTERS = {
    "skip_sections": "Leave out this section. Repeatable, like the next three.",
    "only_sections": "Take only this section.",
    "skip_sources": "Leave out this source.",
    "only_sources": "Take only this source.",
}
titles_option = click.option(
    "--titles/--no-titles", default=True, show_default=True, help="Read titles as part of the text."
)


def corpus_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `corpus`, `seed`, `as_json` and `out`, and the choice of documents as `options`."""

    @wraps(command)
    def with_options(since: datetime | None, until: datetime | None, **rest: Any) -> None:
        chosen = {name: rest.pop(name) for name in (*FILTERS, "date_order")}
        options = ReadOptions(
            since=since.date() if since else None, until=until.date() if until else None, **chosen
        )
        command(options=options, **rest)

    decorated: Callable[..., None] = with_options
    for decorate in reversed(
        [
            click.argument("corpus", type=INPUT_PATH),
            click.option("--since", type=DAY, help="Leave out earlier documents."),
            click.option("--until", type=DAY, help="Leave out later documents."),
            *(
                click.option(f"--{name[:-1].replace('_', '-')}", name, multiple=True, help=text)
                for name, text in FILTERS.items()
            ),
            date_order_option,
            click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=0),
            json_option,
            out_option,
        ]
    ):
        decorated = decorate(decorated)
    return decorated


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    from tqdm import tqdm

    layout = "{l_bar}{bar}| {remaining}"
    with tqdm(total=1, desc=label, delay=2, mininterval=1, bar_format=layout) as bar:

        def report(done: float) -> None:
            bar.update(min(done, 1) - bar.n)

        yield report


def load_documents(corpus: Path, options: ReadOptions, *, with_titles: bool) -> "Documents":
    from analysis.methods.documents import gather
    from formats.documents import read_documents

    def batches(report: Callable[[float], None]) -> Iterator["pa.Table"]:
        for batch in read_documents(corpus, options, progress=report, needs_text=False):
            if batch.rejects:
                raise InputError(f"{batch.rejects[0]}. Correct or remove it.")
            yield batch.documents

    with progress("Reading") as report:
        return gather(batches(report), with_titles=with_titles, name=corpus.name)


@contextmanager
def about(corpus: Path) -> Iterator[None]:
    """Methods know nothing of files, so the file's name joins their messages here."""
    try:
        yield
    except InputError as problem:
        raise InputError(f"{corpus.name}: {problem}") from problem


def warn(lines: list[str]) -> None:
    for line in filter(None, lines):
        click.echo(line, err=True)


def undated(documents: "Documents") -> list[str]:
    count = documents.table["date"].isna().sum()
    return [f"{count:,} documents have no date and are in no period."] if count else []


def record(documents: "Documents", options: ReadOptions, **settings: Any) -> dict[str, Any]:
    return {
        "documents": len(documents),
        "checksum": documents.checksum,
        "options": options.to_json(),
        "settings": settings,
        "versions": {name: version(name) for name in LIBRARIES},
    }


def show(
    tables: Mapping[str, "pd.DataFrame"], facts: dict[str, Any], as_json: bool, out: Path | None
) -> None:
    """The first table, or with `--json` the facts and every table."""
    from formats.writing import table_bytes, write_table

    if as_json:
        rows = {name: json.loads(table_bytes(table, "json")) for name, table in tables.items()}
        click.echo(json.dumps(facts | rows, ensure_ascii=False))
    if out or not as_json:
        write_table(next(iter(tables.values())), out)
