"""`lexiwright evaluate`: how well lexicons and other scorers agree with people's labels."""

import json
from pathlib import Path
from typing import Any

import click

from lexiwright.formats.output.writing import write_table
from lexiwright.lexicons.files.options import LEXICON_OPTIONS
from lexiwright.measures.catalogue import (
    HALVES,
    SIGNED_MEASURES,
    WEIGHTS,
)
from lexiwright.measures.evaluation.predictions import PREDICTION_OPTIONS
from lexiwright.verbs.evaluating import LABEL_OPTIONS, TABLES, evaluate_scorers
from lexiwright_site.commands.lexicon_options import dimension_option
from lexiwright_site.commands.measures.shared_options import (
    text_and_label_options,
    vocabulary_options,
    with_text_and_label,
)
from lexiwright_site.commands.options import INPUT_PATH, forms_option, json_option, out_option
from lexiwright_site.commands.output import warn
from lexiwright_site.commands.readings import GivenFile, reading_options


@click.command("evaluate")
@click.argument("labelled", type=INPUT_PATH)
@click.option(
    "--lexicon",
    "lexicons",
    type=INPUT_PATH,
    multiple=True,
    help="Repeat for more. The aspect measures need none.",
)
@reading_options("lexicons", LEXICON_OPTIONS, prefix="lexicon")
@click.option(
    "--measure",
    "measures",
    type=click.Choice(SIGNED_MEASURES),
    multiple=True,
    help="Repeat for more. Default: pessimism with its sign reversed, or else intensity.",
)
@dimension_option
@click.option(
    "--predictions",
    type=INPUT_PATH,
    multiple=True,
    help="Another scorer's numbers, classes or probabilities, by id. Repeat for more.",
)
@reading_options("predictions", PREDICTION_OPTIONS, prefix="predictions")
@click.option("--baseline", is_flag=True, help="Add SentiWordNet, by its score per word.")
@forms_option
@click.option("--weights", type=click.Choice(WEIGHTS), help="Default: the measure's own.")
@click.option("--concepts", type=INPUT_PATH, help="For the aspect measures.")
@vocabulary_options
@text_and_label_options
@reading_options("labelled", LABEL_OPTIONS)
@click.option(
    "--half",
    type=click.Choice(HALVES),
    help="By the file's split, or else by a hash of the text. Default: its test part, or all.",
)
@click.option(
    "--table",
    type=click.Choice(TABLES),
    default="accuracy",
    help="What --out writes: each scorer's figures (the default), or the paired differences.",
)
@click.option("--misses", type=click.IntRange(0, 10_000), default=5, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@json_option
@out_option
def command(
    labelled: GivenFile,
    text: str | None,
    label: str | None,
    as_json: bool,
    out: Path | None,
    **request: Any,
) -> None:
    """Set scores beside the classes or numbers that people gave the texts in LABELLED."""
    table, report, record = evaluate_scorers(with_text_and_label(labelled, text, label), **request)
    if out:
        warn([report.rows_judged])
        write_table(table, out)
    if as_json:
        click.echo(json.dumps(report.as_object(record)))
    elif not out:
        click.echo(report.as_text())
