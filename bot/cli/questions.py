"""Commands over the question bank."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.fetching import fetch
from bot.cli.shared import (
    File,
    Force,
    argument,
    config_of,
    read_file,
    sheet_suffix,
    transact,
    write_file,
)

if TYPE_CHECKING:
    from bot.questions.export import Plans
    from bot.questions.importing.imported import Imported
    from rules.engine.questions import Question

app = typer.Typer(no_args_is_help=True, help="Fill the question bank, and look into it.")
app.command()(fetch)


@app.command("import")
def import_files(
    context: typer.Context,
    files: Annotated[list[Path], argument("FILE")],
    update: Annotated[
        bool, typer.Option("--update", help="Let the file overwrite questions that differ.")
    ] = False,
) -> None:
    """Import files: CSV, XLSX, ODS and more.

    Quiz sites' sheets, Open Trivia DB's JSON, and Aiken's and OpenTriviaQA's text are read too.
    """
    from bot.commands.from_hosts.by_shell import worded
    from bot.commands.host.imports import add_imported, refusal
    from bot.sheets.faults import BadFile

    config, failed = config_of(context), False
    for path in files:
        try:
            imported = _read(path)
        except BadFile as fault:
            told, is_sound = refusal(path.name, fault), False
        else:
            job = partial(add_imported, imported=imported, update=update, most_listed=None)
            told, is_sound = transact(context, job), bool(imported.questions)
        typer.echo(worded(config, "events", [told]), err=not is_sound)
        failed |= not is_sound
    raise typer.Exit(int(failed))


@app.command("list")
def list_questions(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON list.")] = False,
) -> None:
    """List your own questions, with their numbers and answers."""
    from bot.commands.from_hosts.by_shell import worded
    from rules.engine.codec import dump

    own = [(number, dump(question), used) for number, question, used in _own(context)]
    if as_json:
        for _, question, _ in own:
            del question["bank_theme"]  # only an episode's copy of a question has one
        rows = [{"number": n, "question": q.pop("text"), **q, "used": used} for n, q, used in own]
        typer.echo(json.dumps(rows, indent=1))
    else:
        entries = [{"number": n, "question": q, "used": used} for n, q, used in own]
        typer.echo(worded(config_of(context), "bank_listing", entries))


@app.command()
def export(context: typer.Context, file: File, force: Force = False) -> None:
    """Write your own questions as a sheet. FILE ends in .csv or .xlsx, and imports again."""
    from bot.commands.from_hosts.by_shell import worded
    from bot.questions.export import questions_and_plans

    own, plans = transact(context, questions_and_plans)
    _write(file, own, plans, force)
    typer.echo(worded(config_of(context), "bank_written", len(own), str(file)))


@app.command()
def template(file: File, force: Force = False) -> None:
    """Write a sheet to fill in. FILE ends in .csv or .xlsx, and gets an example of each kind."""
    from importlib.resources import files

    from bot.questions.importing.formats import read_questions
    from bot.render.voice import Voice

    examples = read_questions("", (files("bot.questions") / "template.csv").read_bytes())
    _write(file, [question for _, question in examples.questions], {}, force)
    typer.echo(Voice()["bank_written"](len(examples.questions), str(file)))


def _read(path: Path) -> "Imported":
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from bot.questions.importing.formats import read_questions
    from bot.sheets.faults import LARGEST_FILE

    content = read_file(path, LARGEST_FILE + 1)
    console = Console(stderr=True)
    with Progress(console=console, disable=not console.is_terminal) as bar:
        return read_questions(path.name, content, partial(bar.track, description=escape(path.name)))


def _own(context: typer.Context) -> list[tuple[int, "Question", bool]]:
    from bot.questions.adding import own_questions

    return transact(context, lambda work: list(own_questions(work)))


def _write(path: Path, questions: list["Question"], plans: "Plans", force: bool) -> None:
    from bot.questions.export import WRITERS

    write_file(path, WRITERS[sheet_suffix(path)](questions, plans), force)
