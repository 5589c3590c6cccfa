"""Options that several commands share."""

import json
from pathlib import Path
from typing import Any

import click


def _check_destination(_context: click.Context, _option: object, out: Path | None) -> Path | None:
    if out is not None:
        from formats.writing import check_destination

        check_destination(out)
    return out


out_option = click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_check_destination,
    help="Write here, in the format that the suffix names. Default: CSV on standard output.",
)
port_option = click.option(
    "--port", type=click.IntRange(1, 65535), default=8000, show_default=True, help="Web port."
)
INPUT_PATH = click.Path(exists=True, path_type=Path)
dispute_option = click.option(
    "--dispute-percent",
    type=click.IntRange(1, 50),
    default=20,
    show_default=True,
    help="Disputed: at least this share of the ratings has each sign.",
)
scale_option = click.option(
    "--scale",
    type=click.FloatRange(0, 1e9, min_open=True),
    default=1,
    metavar="N",
    help="The ratings run from -N to N. Default: 1.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def echo_figures(figures: dict[str, Any], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(figures))
        return
    for name, value in figures.items():
        shown = f"{value:.4f}" if isinstance(value, float) else value
        click.echo(f"{name:<24}{'undefined' if value is None else shown}")


date_order_option = click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"]),
    help="Whether days or months come first, where the dates do not show it.",
)
