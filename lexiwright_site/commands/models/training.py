"""What `topics`, `uncertainty` and `drift` share: their documents, and their record."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import pandas as pd

from lexiwright.formats.documents.options import ReadOptions
from lexiwright.formats.output.writing import json_rows
from lexiwright.languages import ENGLISH, read_language
from lexiwright.progress import progress
from lexiwright.text.arrays.training_documents import Documents, join_documents
from lexiwright.topics.settings import LARGEST_SEED
from lexiwright.verbs.inputs import read_batches
from lexiwright.versions import TRAINING_LIBRARIES, installed_versions
from lexiwright.wording import agreeing, counted
from lexiwright_site.commands.options import (
    corpus_argument,
    json_option,
    out_option,
    selection_options,
    together,
)
from lexiwright_site.commands.output import show_result
from lexiwright_site.commands.readings import GivenFile

titles_option = click.option(
    "--titles/--no-titles", default=True, show_default=True, help="Read titles as part of the text."
)
language_option = click.option(
    "--language", default=ENGLISH, help="Whose stop words to drop. Only English is stemmed."
)


corpus_options = together(
    corpus_argument,
    selection_options,
    click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=0),
    json_option,
    out_option,
)


def load_documents(
    corpus: GivenFile, options: ReadOptions, language: str = ENGLISH, *, with_titles: bool
) -> Documents:
    """Read the chosen documents into memory, with a progress bar."""
    code = read_language(language)
    with progress("Reading") as report:
        batches = read_batches(replace(corpus, choices=corpus.choices | options.choices()), report)
        return join_documents(
            batches, with_titles=with_titles, name=corpus.path.name, language=code
        )


def undated(documents: Documents) -> list[str]:
    """Give a warning if any documents have no date."""
    count = documents.table["date"].isna().sum()
    return (
        [
            f"{counted(count, 'document has', 'documents have')} no date and "
            f"{agreeing(count, 'is', 'are')} in no period."
        ]
        if count
        else []
    )


def record(documents: Documents, options: ReadOptions, **settings: Any) -> dict[str, Any]:
    """Give what is needed to repeat a run: its documents, settings and versions."""
    return {
        "documents": len(documents),
        "checksum": documents.checksum,
        "options": options.to_json(),
        "settings": settings,
        **({} if documents.language == ENGLISH else {"language": documents.language}),
        "versions": installed_versions(TRAINING_LIBRARIES),
    }


def show(
    tables: Mapping[str, pd.DataFrame], facts: dict[str, Any], as_json: bool, out: Path | None
) -> None:
    """Print the first table, or with `--json` the facts and every table."""
    show_result(
        next(iter(tables.values())),
        out,
        as_json,
        lambda: facts | {name: json_rows(table) for name, table in tables.items()},
    )
