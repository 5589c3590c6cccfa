"""The `lexiwright` command, which is also `python manage.py`."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from formats.errors import InputError
from studies.errors import Refused

COMMANDS = (
    "demo",
    "serve",
    "worker",
    "scheduler",
    "health",
    "backup",
    "restore",
    "extract",
    "aggregate",
    "compare",
    "agreement",
    "replay",
    "score",
    "evaluate",
    "word-lists",
    "regress",
    "forecast",
    "word-power",
    "topics",
    "uncertainty",
    "egarch",
    "drift",
    "import",
    "reset-link",
)


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Loads a command only when it is asked for, and hands other names to Django."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return _django_command(cmd_name)
        module = {"import": "import_corpus"}.get(cmd_name, cmd_name.replace("-", "_"))
        return import_module(f"lexiwright.commands.{module}").command

    def invoke(self, ctx: click.Context) -> Any:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexiwright.settings")
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A terminal that cannot show a character should not cost a finished result.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except (InputError, Refused) as error:
            raise BadInput(str(error)) from error


def _django_command(name: str) -> click.Command | None:
    import django
    from django.core import management

    # The apps' commands, such as `clearsessions`, are found only once the apps are loaded.
    django.setup()
    if name not in management.get_commands() or name == "runserver":
        return None

    @click.command(name, add_help_option=False, context_settings={"ignore_unknown_options": True})
    @click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
    def command(arguments: tuple[str, ...]) -> None:
        management.execute_from_command_line(["lexiwright", name, *arguments])

    return command


@click.group(
    "lexiwright", cls=Commands, epilog="Django's own commands, such as `check`, work here too."
)
@click.version_option(package_name="lexiwright")
def main() -> None:
    """Build a sentiment lexicon by human annotation, then use it."""
