"""`buzzpost read` and `buzzpost judge`: how a reply would be read, or an answer ruled."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from bot.cli.cases import AnswerCase, CaseAsk, ReplyCase, reading_as_json
from bot.errors import UserError
from bot.intake.screening import screen
from bot.mail.message import Incoming
from bot.reading.body.questions import Questions
from bot.reading.parsed import ParsedMail
from bot.reading.reply import read_mail
from bot.referee.holding import Holding
from bot.referee.player_mail import receipt_facts
from bot.render.voice import Voice
from rules.engine.asks import Asks
from rules.engine.codec import Json, dump

Case = TypeVar("Case", bound=BaseModel)


def parse(shape: type[Case], data: str | bytes, where: str) -> Case:
    try:
        return shape.model_validate_json(data)
    except ValidationError as error:
        fault = error.errors()[0]
        field = "".join(f"{part}: " for part in fault["loc"][:2])
        raise UserError(f"{where}: {field}{fault['msg']}.") from None


def each_line(
    lines: Iterable[bytes], shape: type[Case], result: Callable[[Case], Json]
) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if line := line.decode("utf-8-sig", "replace").strip().encode():
            yield json.dumps(result(parse(shape, line, f"Line {number}")))


def read_case(case: ReplyCase) -> Json:
    mail, asks = ParsedMail(Incoming(case.mail())), case.ask.asks()
    if screen(mail):
        return "ignored"
    return reading_as_json(read_mail(mail, asks, {}), asks)


def judge_case(case: AnswerCase) -> Json:
    ruling = case.ruling()
    return "doubtful" if not ruling.sure else "right" if ruling.right else "wrong"


def asks_from(option: str) -> Asks:
    """`--ask` is a kind, or JSON."""
    data = option if option.lstrip().startswith("{") else json.dumps({"kind": option.lower()})
    return parse(CaseAsk, data, "--ask").asks()


def explain_reading(raw: bytes, asks: Asks) -> str:
    voice, mail = Voice(), ParsedMail(Incoming(raw))
    if reason := screen(mail):
        return voice["explain_ignored"](reason.value)
    reading = read_mail(mail, asks, {})
    holding = Holding(asks)
    holding.add(reading.moves, (0, 0), reading.proposed)
    receipt = dump(receipt_facts(holding, reading.problems, "move" if reading.moves else "unread"))
    return voice["explain_reading"](mail.words_under(Questions(asks)).splitlines(), receipt)


def explain_ruling(case: AnswerCase) -> str:
    return Voice()["explain_ruling"](dump(case.ruling()))
