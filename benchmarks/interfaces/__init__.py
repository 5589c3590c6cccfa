"""Every page, API route, command and function, at the usual size and at ten times it."""

import json
from itertools import chain
from pathlib import Path

import click
from platformdirs import user_cache_path

from benchmarks.interfaces.files import Figures, time_files
from benchmarks.interfaces.installations import Installation
from benchmarks.options import data_option
from harness.services import in_new_process, wait_until

PARTS = ("files", "reads", "commands", "writes")
# The terms that are rated. The usual study is as large as the Economic Lexicon's.
STUDIES = {"demo": 0, "usual": 7_300, "large": 73_000}


@click.command("interfaces")
@click.option("--database", type=click.Choice(["sqlite", "postgres"]), default="sqlite")
@click.option(
    "--study", "studies", type=click.Choice(list(STUDIES)), multiple=True, default=list(STUDIES)
)
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS)
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_cache_path("lexiwright") / "benchmarks",
    help="Keeps the built studies between runs.",
)
@click.option("--build", "only_builds", is_flag=True, help="Build the studies again, and stop.")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print one object.")
def command(
    database: str,
    studies: tuple[str, ...],
    parts: tuple[str, ...],
    cache: Path,
    only_builds: bool,
    data: Path,
    as_json: bool,
) -> None:
    """Time every route over HTTP against the production server, and every command and function.

    A read has `first_ms`, its first request to an idle server that has just started, and `ms`,
    the median of three more. The slowest page and API read are by the worse of the two. An action
    has `done_ms`, which includes its jobs, and the longest that a rating took meanwhile. The part
    `files` needs no study. The demo always runs on SQLite. The run fails if a route, command or
    function is left out, or does not succeed.
    """
    runs, of_studies = {}, set(parts) - {"files"}
    for name in studies if of_studies else ():
        installation = Installation(STUDIES[name], database, data.resolve(), cache)
        if only_builds or not installation.archive.exists():
            click.echo(f"Building {installation.name}…", err=True)
            in_new_process(installation.build)
        if not only_builds:
            runs[name] = in_new_process(measure, installation, parts)
    if only_builds:
        return
    files = [_shown(each) for each in time_files(data.resolve())] if "files" in parts else []
    summary = {"database": database, **_summary(runs, files)}
    if as_json:
        click.echo(json.dumps(summary | runs | {"files": files}, indent=1))
    else:
        click.echo("\n".join(f"{name}: {figure}" for name, figure in summary.items()))
    if faults := [fault for run in runs.values() for fault in dict.fromkeys(run["faults"])]:
        raise click.ClickException("\n".join(faults))


def measure(installation: Installation, parts: tuple[str, ...]) -> Figures:
    """Time these parts on a running copy of the installation."""
    timings: list[Figures] = []

    def report(figures: Figures) -> None:
        timings.append(_shown(figures))

    with installation.running() as (server, services):
        from benchmarks.interfaces import commands, crowd_pay, reads, stopwatch, writes

        watch = stopwatch.Stopwatch(server, services)
        size = watch.scene.size()
        wait_until(watch.is_idle)
        if "reads" in parts:
            for figures in chain(reads.time_reads(watch), reads.time_without_cache(watch)):
                report(figures)
        if "commands" in parts:
            is_demo = not installation.terms
            for figures in commands.time_commands(server, installation.data, is_demo=is_demo):
                report(figures)
        if "writes" in parts:
            changing = writes.Writes(watch, installation.data, report)
            crowd_pay.time_crowd_pay(changing)
            changing.run()
        if {"reads", "writes"} <= set(parts):
            watch.faults += [f"{name} is not timed" for name in watch.untimed()]
        if "Traceback" in server.log():
            watch.faults.append(f"The server logged an error:\n{server.log()[-3000:]}")
    return {"size": size, "faults": watch.faults, "timings": timings}


def _shown(figures: Figures) -> Figures:
    times = "  ".join(f"{unit} {n}" for unit, n in figures.items() if unit not in ("kind", "name"))
    click.echo(f"{figures['kind']:<9}{figures['name']:<57} {times}", err=True)
    return figures


def _summary(runs: dict[str, Figures], files: list[Figures]) -> Figures:
    timings = [each | {"study": name} for name, run in runs.items() for each in run["timings"]]

    def slowest(kind: str, *units: str) -> Figures | None:
        of_kind = [each for each in timings if each["kind"] == kind]
        return max(of_kind, key=lambda each: max(each[unit] or 0 for unit in units), default=None)

    def steepest(unit: str) -> Figures | None:
        return max(files, key=lambda each: each[unit][1] / max(each[unit][0], 1), default=None)

    return {
        "slowest_page": slowest("page", "first_ms", "ms"),
        "slowest_api_route": slowest("api", "first_ms", "ms"),
        "help": slowest("help", "first_ms", "ms"),
        "slowest_without_cache": slowest("uncached", "first_ms"),
        "slowest_download": slowest("download", "first_ms", "ms"),
        "slowest_action": slowest("action", "ms"),
        "longest_wait_of_a_rating": slowest("action", "rating_waited_ms"),
        "slowest_command": slowest("command", "ms"),
        "steepest_in_time": steepest("cpu_ms"),
        "steepest_in_memory": steepest("peak_mb"),
    }
