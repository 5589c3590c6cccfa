"""`lexiwright agreement`: the reliability of a file of ratings."""

from dataclasses import asdict

import click

from lexiwright.dimensions import Dimension
from lexiwright.ratings.reader import RATING_OPTIONS
from lexiwright.verbs.ratings import agreement_of
from lexiwright_site.commands.lexicons.given_ratings import on_scale, rated_dimension_option
from lexiwright_site.commands.options import INPUT_PATH, json_option, scale_option
from lexiwright_site.commands.output import show_figures
from lexiwright_site.commands.readings import GivenFile, reading_options


@click.command("agreement")
@click.argument("ratings", type=INPUT_PATH)
@reading_options("ratings", RATING_OPTIONS)
@scale_option
@rated_dimension_option
@json_option
def command(ratings: GivenFile, scale: float | None, dimension: Dimension, as_json: bool) -> None:
    """Krippendorff's alpha, ICC and split-half reliability of RATINGS, on any scale."""
    show_figures(asdict(agreement_of(on_scale(ratings, scale, dimension), dimension)), as_json)
