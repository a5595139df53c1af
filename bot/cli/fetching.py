"""`buzzpost questions fetch`."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.shared import open_store
from bot.errors import UserError

if TYPE_CHECKING:
    from bot.questions.fetching.fetch import Fetch, Wanted

_INTERRUPTED = 130
_DIFFICULTIES = {"easy": "easy", "medium": "medium", "hard": "hard"}
_TYPES = dict.fromkeys(("choice", "multiple", "multiplechoice"), "multiple")
_TYPES |= dict.fromkeys(("truefalse", "trueorfalse", "boolean"), "boolean")
_ADVICE = {
    "difficulty": "Use easy, medium or hard.",
    "type": "Use choice or true-false. For toss-ups and qualifiers, add --typed.",
}


def fetch(
    context: typer.Context,
    category: Annotated[str | None, typer.Option(metavar="NAME", help="Or its number.")] = None,
    difficulty: Annotated[str, typer.Option(metavar="LEVEL", help="easy, medium or hard.")] = "any",
    kind: Annotated[
        str, typer.Option("--type", metavar="TYPE", help="choice or true-false.")
    ] = "any",
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many new ones.")] = 50,
    typed: Annotated[
        bool, typer.Option("--typed", help="Make toss-ups and qualifiers of those that suit.")
    ] = False,
    categories: Annotated[
        bool, typer.Option("--categories", help="List the categories, and fetch nothing.")
    ] = False,
    url: Annotated[
        str,
        typer.Option(
            "--url", metavar="URL", envvar="BUZZPOST_OPEN_TRIVIA_URL", help="The service."
        ),
    ] = "https://opentdb.com",
) -> None:
    """Fill the bank from Open Trivia DB.

    Its questions are licensed under CC BY-SA 4.0, and are credited wherever they are published.
    """
    from bot.commands.from_hosts.by_shell import worded
    from bot.commands.host.fetched import fetch_report
    from bot.questions.fetching.fetch import Fetch, Wanted
    from bot.questions.fetching.service import TriviaService

    if not re.match(r"https?://\w", url):
        raise UserError(f'"{url}" is not a web address. Write it like https://opentdb.com.')
    filters = _filter("difficulty", difficulty, _DIFFICULTIES) | _filter("type", kind, _TYPES)
    with open_store(context) as store:
        run = Fetch(store, TriviaService(url, store.clock))
        if categories:
            typer.echo("\n".join(f"{n:>3}  {name}" for n, name in run.categories().items()))
            return
        trouble = _with_progress(run, Wanted(count, category, filters, typed))
        if run.haul.added or not isinstance(trouble, UserError):
            told = store.transact(fetch_report, run.haul, typed, stopped=trouble is not None)
            typer.echo(worded(store.config, "events", told))
    if trouble:
        raise trouble


def _filter(name: str, given: str, choices: dict[str, str]) -> dict[str, str]:
    if (word := re.sub(r"[\W_]", "", given.lower())) == "any":
        return {}
    if word not in choices:
        raise UserError(f'Open Trivia DB has no {name} "{given}". {_ADVICE[name]}')
    return {name: choices[word]}


def _with_progress(run: "Fetch", wanted: "Wanted") -> UserError | typer.Exit | None:
    """Returns what stopped it early, if anything did."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, SpinnerColumn

    console = Console(stderr=True)
    columns = SpinnerColumn(), *Progress.get_default_columns()[:2], MofNCompleteColumn()
    try:
        with Progress(*columns, console=console, disable=not console.is_terminal) as bar:
            task = bar.add_task("Open Trivia DB", total=wanted.count)
            run.run(wanted, lambda added: bar.update(task, completed=added))
    except KeyboardInterrupt:
        return typer.Exit(_INTERRUPTED)
    except UserError as error:
        return error
    return None
