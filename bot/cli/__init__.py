"""The `buzzpost` command. Each subcommand imports what it needs, so that the rest start quickly."""

import atexit
import gc
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli import hosting, league, members, publishing, questions, reading, setup, simulate
from bot.cli.shared import USUAL_CONFIG
from bot.errors import UserError

_BETWEEN_COLLECTIONS = 500_000

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # importing Rich's layout would take most of the time of `--help`
)
for group in (setup, hosting, simulate, reading, publishing):
    app.add_typer(group.app)
app.add_typer(questions.app, name="questions")
app.add_typer(league.app, name="league")
app.add_typer(members.app, name="members")


@app.callback()
def options(
    context: typer.Context,
    config: Annotated[Path, typer.Option(metavar="FILE", help="The config file.")] = USUAL_CONFIG,
) -> None:
    """Buzzpost hosts game shows by email."""
    context.obj = config


def _named_for_help(words: list[str]) -> Any:
    """The subcommand, if the words are only its name and --help."""
    command: Any = typer.main.get_command(app) if words[-1:] == ["--help"] else None
    for word in words[:-1]:
        command = getattr(command, "commands", {}).get(word)
    return command


def main() -> None:
    # Nearly all that a command makes is modules, and searching them for garbage is slow.
    gc.set_threshold(_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # Asked directly, since Typer imports pydantic to read the flags above it, even absent ones.
    if command := _named_for_help(sys.argv[1:]):
        command.main(["--help"], " ".join(["buzzpost", *sys.argv[1:-1]]))
    if sys.platform == "win32" or not find_spec("fcntl"):  # file locks and signals need Unix
        sys.exit(
            "buzzpost: Buzzpost needs Linux or macOS. On Windows, run it in WSL: wsl --install"
        )
    try:
        app()
    except UserError as error:
        sys.exit(f"buzzpost: {error}")
