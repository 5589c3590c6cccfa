"""`lexiwright extract`: candidate words from a corpus, without a study."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from formats.errors import InputError
from lexiwright.commands.options import INPUT_PATH, out_option

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


@click.command("extract")
@click.argument("corpus", type=INPUT_PATH)
@click.option(
    "--concepts",
    "concepts_path",
    type=INPUT_PATH,
    help="A list of concepts, with an optional polarity column. Default: the economic list.",
)
@click.option(
    "--min-count",
    type=click.IntRange(min=1),
    help="Keep terms seen this often. Default: 2 to 65, by the size of the corpus.",
)
@click.option("--workers", type=click.IntRange(1, 1024), help="Processes. Default: all cores.")
@out_option
def command(
    corpus: Path,
    concepts_path: Path | None,
    min_count: int | None,
    workers: int | None,
    out: Path | None,
) -> None:
    """List the words that describe concepts in CORPUS, each with an example phrase."""
    from tqdm import tqdm

    from corpus.methods.candidates import merge_tallies
    from corpus.methods.concepts import default_concepts, read_concepts
    from corpus.methods.cores import cores
    from corpus.methods.cuts import suggest_min_count
    from corpus.methods.fan_out import in_chunks, tally_chunks
    from corpus.methods.pipeline import pipeline_path
    from formats.writing import write_table

    concepts = read_concepts(concepts_path) if concepts_path else default_concepts()
    # Faults in the pipeline or the corpus show now, and not after hours of parsing.
    pipeline_path()
    documents, words = _measure(corpus)
    min_count = min_count or suggest_min_count(words)

    def tallies() -> Iterator["pa.Table"]:
        chunks = in_chunks(text for texts in _read_texts(corpus) for text in texts.to_pylist())
        with tqdm(total=documents, desc="Extracting", unit=" documents") as progress:
            for done, tally in tally_chunks(chunks, concepts, workers or cores()):
                progress.update(done)
                yield tally

    candidates = merge_tallies(tallies()).candidates
    kept = candidates[candidates["count"] >= min_count]
    write_table(_flatten(kept), out)
    click.echo(
        f"{len(kept):,} of {len(candidates):,} terms have a count of at least {min_count}, "
        f"in {words:,} words.",
        err=True,
    )


def _read_texts(corpus: Path) -> Iterator["pa.ChunkedArray"]:
    from formats.documents import ReadOptions, read_documents

    # Dates play no part here, so an ambiguous one must not stop the run.
    for batch in read_documents(corpus, ReadOptions(columns={"date": ""})):
        for reject in batch.rejects:
            if reject.reason != "there is no text":
                raise InputError(f"{reject}. Correct or remove it.")
        yield batch.documents["text"]


def _measure(corpus: Path) -> tuple[int, int]:
    from tqdm import tqdm

    from corpus.methods.word_arrays import split_documents

    documents = words = 0
    with tqdm(desc="Reading", unit=" documents", delay=2) as progress:
        for texts in filter(len, _read_texts(corpus)):
            documents += len(texts)
            words += len(split_documents(texts).ids)
            progress.update(len(texts))
    if not documents:
        raise InputError(f"{corpus.name}: no document has any text. Check the text column.")
    return documents, words


def _flatten(candidates: "pd.DataFrame") -> "pd.DataFrame":
    return candidates[["term", "count"]].assign(
        example=[examples[0]["text"] if examples else "" for examples in candidates["examples"]],
        is_concept=candidates["is_concept"],
        **{name: list(map(", ".join, candidates[name])) for name in ("pos", "forms", "concepts")},
    )
