"""`lexiwright score`: an index over a corpus, without a study."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from analysis.methods.measures import FREQUENCIES, MEASURES, SUMS, WEIGHTS
from formats.options import DateOrder
from lexiwright.commands.options import INPUT_PATH, date_order_option, json_option, out_option
from lexiwright.commands.scoring_inputs import (
    forms_option,
    lexicon_option,
    load_lexicon,
    load_word_lists,
    stream_documents,
    word_lists_option,
    workers_option,
)

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from analysis.methods.aspect.batches import Scored

BATCHES_BETWEEN_SUMS = 64


@click.command("score")
@click.argument("corpus", type=INPUT_PATH)
@lexicon_option
@click.option("--measure", type=click.Choice(MEASURES), default="pessimism", show_default=True)
@click.option(
    "--by", type=click.Choice(["document", *FREQUENCIES]), default="document", show_default=True
)
@forms_option
@click.option("--category", default="", help="Use only this category of the lexicon.")
@click.option(
    "--weights", type=click.Choice(WEIGHTS), help="Default: signs for net tone, else scores."
)
@click.option(
    "--group",
    type=click.Choice(["source", "section", "concept", "tense"]),
    help="An index for each.",
)
@click.option(
    "--phrases", is_flag=True, help="Only the phrases about concepts. This parses the text."
)
@click.option(
    "--concepts",
    type=INPUT_PATH,
    help="For a word count it implies --phrases. Default: the economic list.",
)
@word_lists_option
@workers_option
@click.option("--standardize", "--standardise", "standardised", is_flag=True, help="Give z-scores.")
@click.option(
    "--smooth", type=click.IntRange(1, 10_000), default=1, help="Average this many periods."
)
@date_order_option
@json_option
@out_option
def command(
    corpus: Path,
    lexicon: Path,
    measure: str,
    by: str,
    forms: bool,
    category: str,
    weights: str | None,
    group: str | None,
    phrases: bool,
    concepts: Path | None,
    word_lists: Path | None,
    workers: int | None,
    standardised: bool,
    smooth: int,
    date_order: DateOrder | None,
    as_json: bool,
    out: Path | None,
) -> None:
    """Score CORPUS with a lexicon. A period without documents has no row."""
    import pandas as pd

    from analysis.methods.indices import by_period, index_table
    from analysis.methods.periods import period_labels
    from analysis.methods.scoring import Texts, narrow
    from formats.errors import InputError
    from formats.writing import table_bytes, write_table

    if by == "document" and smooth > 1:
        raise click.UsageError("--smooth averages periods. Add --by month, for example.")
    chosen = MEASURES[measure]
    if not chosen.reads_opinions and (group == "tense" or word_lists):
        raise click.UsageError("--group tense and --word-lists need --measure aspect.")
    entries = narrow(load_lexicon(lexicon, forms), lexicon.name, category, chosen)
    batches = _numbered(stream_documents(corpus, dated=by != "document", order=date_order))
    record = {}
    if chosen.reads_opinions:
        from analysis.methods.aspect.batches import Order, score_batches
        from corpus.methods.cores import cores

        lists = load_word_lists(word_lists, concepts)
        cut = group if group in ("concept", "tense") else ""
        order = Order(chosen, entries, weights or "", lists, cut, phrases)
        scored = score_batches(batches, order, workers or cores())
        record = {"word_lists": lists.checksum}
    else:
        if phrases or concepts or group == "concept":
            batches = _phrases(batches, concepts, by_concept=group == "concept")
        scorer = chosen.scorer(entries, weights or "")
        scored = ((batch, scorer.sums(Texts(batch["text"]))) for batch in batches)
    keys = (*([group] if group else []), *(["row", "id"] if by == "document" else ["date"]))
    sums = _sums(scored, keys)
    if by != "document":
        sums = sums.dropna(subset="date")
    if sums.empty and chosen.reads_opinions and not (phrases or group == "concept"):
        raise InputError(f"{corpus.name}: no sentence holds an opinion. Leave out --group.")
    if sums.empty:
        raise InputError(f"{corpus.name}: no phrase is about a concept. Check the concepts.")

    tables = []
    for name, rows in sums.groupby(group) if group else [("", sums)]:
        if by != "document":
            rows = by_period(rows.set_index("date")[[*SUMS, "texts"]], by)
            rows = rows.assign(period=period_labels(rows.index), **({group: name} if group else {}))
        index = index_table(rows, chosen, smooth, standardised=standardised)
        tables.append(index[index["texts"] > 0].assign(value=index["smoothed"]))
    table = pd.concat(tables).sort_index(kind="stable")
    if by == "document":
        table = table.sort_values("row", kind="stable")
    first = ["id" if by == "document" else "period", *([group] if group else [])]
    table = table[[*first, "words", "value", "matches", "positive", "negative"]]
    if as_json:
        click.echo(json.dumps(record | {"rows": json.loads(table_bytes(table, "json"))}))
    if out or not as_json:
        write_table(table, out)


def _numbered(batches: Iterator["pa.Table"]) -> Iterator["pa.Table"]:
    import numpy as np

    rows = 0
    for batch in batches:
        yield batch.append_column("row", [np.arange(rows, rows + len(batch))])
        rows += len(batch)


def _sums(scored: Iterator["Scored"], keys: tuple[str, ...]) -> "pd.DataFrame":
    import pandas as pd

    from analysis.methods.tallies import Tally, add_up

    tallies = []
    for batch, sums in scored:
        columns = {key: batch[key].to_numpy() for key in keys}
        tallies.append(Tally("", {**columns, **sums, "texts": 1}, keys))
        if "date" in keys and len(tallies) > BATCHES_BETWEEN_SUMS:
            tallies = list(add_up(tallies).values())
    return pd.DataFrame(dict(add_up(tallies)[""].columns))


def _phrases(
    batches: Iterator["pa.Table"], path: Path | None, by_concept: bool
) -> Iterator["pa.Table"]:
    import pyarrow as pa

    from analysis.methods.phrases import cut_phrases
    from corpus.methods.chunking import in_chunks
    from corpus.methods.concepts import default_concepts, read_concepts
    from corpus.methods.extraction import extract_chunk

    concepts = read_concepts(path) if path else default_concepts()
    for chunk in in_chunks(batches):
        texts = chunk["text"].to_pylist()
        found = cut_phrases(texts, extract_chunk(texts, concepts).phrases.to_pandas(), by_concept)
        documents = found["document"].to_numpy("int64")
        table = chunk.drop_columns("text").take(documents)
        for name in ("concept", "text"):
            table = table.append_column(name, pa.array(found[name].tolist(), pa.string()))
        yield table
