"""Reading the corpus and the lexicon of a file command."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from formats.errors import InputError
from formats.options import DateOrder, ReadOptions
from lexiwright.commands.options import INPUT_PATH

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa
    from tqdm import tqdm

    from analysis.methods.aspect.lists import WordLists

lexicon_option = click.option("--lexicon", type=INPUT_PATH, required=True, help="A lexicon file.")
forms_option = click.option("--forms", is_flag=True, help="Match the terms' inflected forms too.")
word_lists_option = click.option(
    "--word-lists",
    type=INPUT_PATH,
    help="For the aspect measures, in place of the defaults that `word-lists` prints.",
)
workers_option = click.option(
    "--workers", type=click.IntRange(1, 1024), help="Processes that parse. Default: all cores."
)


def load_word_lists(words: Path | None, concepts: Path | None) -> "WordLists":
    from analysis.methods.aspect.lists import combine, default_entries, read_entries
    from corpus.methods.concepts import read_concepts

    entries = read_entries(words) if words else default_entries()
    lists = combine(entries, read_concepts(concepts) if concepts else None)
    click.echo(f"Word lists: {lists.checksum[:12]}", err=True)
    return lists


def load_lexicon(path: Path, forms: bool) -> "pd.DataFrame":
    from lexicon.methods.forms import with_forms
    from lexicon.methods.reading import read_lexicon

    lexicon = read_lexicon(path)
    for warning in lexicon.warnings():
        click.echo(warning, err=True)
    return with_forms(lexicon.entries) if forms else lexicon.entries


def stream_documents(corpus: Path, *, dated: bool, order: DateOrder | None) -> Iterator["pa.Table"]:
    """Every row as given. One without an `id` gets its number, counted from 1."""
    import pyarrow as pa
    import pyarrow.compute as pc
    from tqdm import tqdm

    from formats.documents import read_documents

    # Where dates play no part, an ambiguous one must not stop the run.
    options = ReadOptions(columns={} if dated else {"date": ""}, date_order=order)
    rows = with_text = with_date = 0
    with tqdm(total=1, desc="Scoring", delay=2, bar_format="{l_bar}{bar}| {remaining}") as bar:
        for batch in read_documents(
            corpus, options, progress=lambda done: _advance(bar, done), needs_text=False
        ):
            if batch.rejects:
                raise InputError(f"{batch.rejects[0]}. Correct or remove it.")
            if not len(documents := batch.documents):
                continue
            numbers = pa.arange(rows + 1, rows + 1 + len(documents)).cast(pa.string())
            ids = pc.if_else(pc.equal(documents["id"], ""), numbers, documents["id"])
            rows += len(documents)
            with_text += pc.sum(pc.not_equal(documents["text"], "")).as_py()
            with_date += pc.count(documents["date"]).as_py()
            yield documents.set_column(0, "id", ids)
    if not with_text:
        raise InputError(f"{corpus.name}: no document has any text. Check the text column.")
    if dated and not with_date:
        raise InputError(f"{corpus.name}: no document has a date. Add a column named 'date'.")
    if dated and with_date < rows:
        click.echo(f"{rows - with_date:,} documents have no date and are left out.", err=True)


def _advance(bar: "tqdm", done: float) -> None:
    bar.update(done - bar.n)
