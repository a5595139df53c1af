"""Commands that explain a reading or a ruling."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.shared import argument, read_file
from bot.errors import UserError

if TYPE_CHECKING:
    from bot.cli.answer_case import AnswerCase
    from bot.cli.cases import ReplyCase

app = typer.Typer()
Jsonl = Annotated[bool, typer.Option("--jsonl", help="Take a JSON case on each line of input.")]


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
    from bot.cli.cases import CaseAsk, ReplyCase, explain_reading, wrap

    if jsonl:
        _print_results(ReplyCase)
    elif (text is None) == (file is None):
        raise UserError('Give either the reply, as in read "Paris, 42", or --file MAIL.')
    else:
        raw = read_file(file) if file else wrap(text or "")
        asked = ask if ask.lstrip().startswith("{") else json.dumps({"kind": ask.lower()})
        typer.echo(explain_reading(raw, CaseAsk.parse(asked, "--ask").asks()))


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
    from bot.cli.answer_case import AnswerCase
    from bot.render.voice import Voice
    from rules.engine.codec import dump

    if jsonl:
        _print_results(AnswerCase)
    elif given is None or not answer:
        raise UserError('Give both answers, as in judge "Austria" --answer "Australia".')
    else:
        case = AnswerCase(question=question, answers=tuple(answer), given=given, judging=judging)
        typer.echo(Voice()["explain_ruling"](dump(case.ruling())))


def _print_results(shape: "type[ReplyCase | AnswerCase]") -> None:
    for number, line in enumerate(sys.stdin.buffer, 1):
        if case := line.decode("utf-8-sig", "replace").strip():
            typer.echo(json.dumps(shape.parse(case, f"Line {number}").result()))
