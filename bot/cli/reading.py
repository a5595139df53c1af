"""Commands that explain a reading or a ruling."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.shared import Jsonl, argument
from bot.errors import UserError

app = typer.Typer()


@app.command()
def read(
    text: Annotated[str | None, argument("TEXT")] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="MAIL", help="A whole mail instead, saved as .eml.")
    ] = None,
    ask: Annotated[
        str, typer.Option(metavar="KIND", help="What was asked: a kind such as cut, or JSON.")
    ] = "tossup",
    jsonl: Jsonl = False,
) -> None:
    """Show how a reply would be read. TEXT is the reply, as typed."""
    from bot.cli import cases, explain

    if jsonl:
        _print_each(explain.each_line(sys.stdin.buffer, cases.ReplyCase, explain.read_case))
    elif (text is None) == (file is None):
        raise UserError('Give either the reply, as in read "Paris, 42", or --file MAIL.')
    else:
        raw = cases.read_file(file) if file else cases.wrap(text or "")
        typer.echo(explain.explain_reading(raw, explain.asks_from(ask)))


@app.command()
def judge(
    given: Annotated[str | None, argument("GIVEN")] = None,
    answer: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="An accepted answer. Repeatable.")
    ] = None,
    question: Annotated[str, typer.Option(metavar="TEXT", help="The question's text.")] = "",
    judging: Annotated[Literal["normal", "person", "exact"], typer.Option()] = "normal",
    jsonl: Jsonl = False,
) -> None:
    """Show how an answer would be ruled. GIVEN is what the player answered."""
    from bot.cli import explain
    from bot.cli.cases import AnswerCase

    if jsonl:
        _print_each(explain.each_line(sys.stdin.buffer, AnswerCase, explain.judge_case))
    elif given is None or not answer:
        raise UserError('Give both answers, as in judge "Austria" --answer "Australia".')
    else:
        case = AnswerCase(question=question, answers=tuple(answer), given=given, judging=judging)
        typer.echo(explain.explain_ruling(case))


def _print_each(lines: Iterable[str]) -> None:
    for line in lines:
        typer.echo(line)
