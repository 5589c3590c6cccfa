import json
from pathlib import Path
from typing import Any

import click

from lexiwright.commands.options import INPUT_PATH, out_option


@click.command("compare")
@click.argument("a", type=INPUT_PATH)
@click.argument("others", metavar="B...", type=INPUT_PATH, nargs=-1, required=True)
@click.option("--disagreements", is_flag=True, help="List the terms whose signs differ instead.")
@click.option("--json", "as_json", is_flag=True, help="Print one object, with the sign table.")
@out_option
def command(
    a: Path, others: tuple[Path, ...], disagreements: bool, as_json: bool, out: Path | None
) -> None:
    """Compare the lexicon A with each B: counts by sign, common terms and agreement on sign."""
    import pandas as pd

    from formats.writing import write_table
    from lexicon.methods.comparison import compare
    from lexicon.methods.reading import read_lexicon

    if len(others) > 1 and (as_json or disagreements):
        raise click.UsageError("--json and --disagreements compare two lexicons. Give one B.")
    first, *rest = lexicons = [read_lexicon(path) for path in (a, *others)]
    for warning in (line for lexicon in lexicons for line in lexicon.warnings()):
        click.echo(warning, err=True)
    comparisons = [compare(first.entries, other.entries) for other in rest]
    summaries = [comparison.summary() for comparison in comparisons]
    if disagreements:
        table = comparisons[0].disagreements()
        summaries[0]["disagreements"] = table.to_dict("records")
    else:
        rows = [{"lexicon": a.stem, **summaries[0]["a"]}, *map(_row, others, summaries)]
        table = pd.DataFrame(rows, dtype=object)
    if as_json:
        click.echo(json.dumps(summaries[0], indent=2))
    if out or not as_json:
        write_table(table, out)


def _row(path: Path, summary: dict[str, Any]) -> dict[str, Any]:
    return {
        "lexicon": path.stem,
        **summary["b"],
        **{name: summary[name] for name in ("common", "agree")},
        "agree_negative": summary["signs"]["negative"]["negative"],
        **{name: summary[name] for name in ("opposite", "only_a", "only_b")},
    }
