from pathlib import Path

import click

from lexiwright.commands.options import (
    INPUT_PATH,
    dispute_option,
    echo_figures,
    json_option,
    scale_option,
)


@click.command("replay")
@click.argument("ratings", type=INPUT_PATH)
@scale_option
@dispute_option
@click.option("--seed", type=int, default=0, show_default=True, help="For the random orders.")
@json_option
def command(ratings: Path, scale: float, dispute_percent: int, seed: int, as_json: bool) -> None:
    """Measure what adaptive rating would have saved and lost on RATINGS."""
    from dataclasses import asdict

    from annotation.methods.ratings import by_item, read_ratings
    from annotation.methods.replay import replay

    terms = by_item(read_ratings(ratings, scale))
    echo_figures(asdict(replay(terms, dispute_percent, seed)), as_json)
