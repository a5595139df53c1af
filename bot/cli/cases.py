"""What `buzzpost read` takes and prints: see docs/developing/reading.md."""

from email.headerregistry import Address
from email.message import EmailMessage
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from bot.cli.json_input import JsonInput
from bot.cli.shared import read_file
from bot.errors import UserError
from bot.intake.screening import screen
from bot.mail.message import Incoming
from bot.reading.body.questions import Questions
from bot.reading.parsed import ParsedMail
from bot.reading.reply import read_mail
from bot.reading.result import Reading
from bot.referee.holding import Holding, receipt_facts
from bot.render.voice import Voice
from rules.engine import asks
from rules.engine.asks import Ask, Asks, Bet, Response, Swap
from rules.engine.codec import Json, dump

Card = Annotated[str, Field(pattern=r"^((10|[2-9JQKA])[SHCD]|JOKER)$")]


class _Posed(BaseModel):
    text: str = ""
    options: tuple[str, ...] | None = Field(default=None, max_length=26)


class CaseAsk(JsonInput):
    """What was asked. The defaults are Net Poker's."""

    kind: Literal["number", "tossup", "quiz", "picks", "exchange", "cut", "choice", "wager", "bid"]
    question: str = ""
    questions: tuple[_Posed, ...] = (_Posed(),)
    tie_breaker: str | None = None
    cards: tuple[Card, Card] | Literal["blind"] | None = None
    count: int = 5
    low: int | None = None
    high: int | None = None
    hand: dict[int, Card] = Field(default_factory=dict)
    options: tuple[str, ...] = tuple("POKER")
    min: int = 1
    max: int = 1000
    step: int = Field(1, ge=1)
    on: tuple[str, ...] | None = None

    def asks(self) -> Asks:
        if self.kind not in ("tossup", "quiz"):
            return {self.kind: self._only_ask()}
        kind = asks.TossUp if self.kind == "tossup" else asks.Quiz
        found: dict[str, Ask[Any]] = {
            f"q{n}": kind(q.text, q.options or ()) for n, q in enumerate(self.questions, 1)
        }
        if self.tie_breaker is not None:
            found["tie_breaker"] = asks.Guess(self.tie_breaker, optional=True)
        if self.cards:
            pair = () if self.cards == "blind" else self.cards
            found["card"] = asks.CardChoice(pair, optional=True)
        return found

    def _only_ask(self) -> Ask[Any]:
        usual = (0, 23) if self.kind == "cut" else (1, 24)
        low = usual[0] if self.low is None else self.low
        high = usual[1] if self.high is None else self.high
        by_kind: dict[str, Ask[Any]] = {
            "number": asks.Guess(self.question),
            "picks": asks.Picks(self.count, low, high),
            "exchange": asks.Exchange(self.hand, low, high),
            "bid": asks.Number(low, high),
            "cut": asks.Cut(low, high),
            "choice": asks.Choice(self.options),
            "wager": asks.Wager(self.min, self.max, self.step, self.on or ()),
        }
        return by_kind[self.kind]


class ReplyCase(JsonInput):
    ask: CaseAsk
    text: str | None = None
    html: str | None = None
    file: Path | None = None
    name: str = Field("", max_length=200)
    """The sender's. A file has its own."""

    def mail(self) -> bytes:
        if self.file:
            return read_file(self.file)
        if self.text is None and self.html is None:
            raise UserError("Give the reply as text, html or file.")
        return wrap(self.html or self.text or "", "html" if self.html else "plain", self.name)

    def result(self) -> Json:
        mail, wanted = ParsedMail(Incoming(self.mail())), self.ask.asks()
        return "ignored" if screen(mail) else _as_json(read_mail(mail, wanted, {}), wanted)


def wrap(body: str, subtype: str = "plain", name: str = "") -> bytes:
    """A bare body as a whole mail, so that it goes the way that the daemon's mail goes."""
    mail = EmailMessage()
    mail["From"] = Address(" ".join(name.split()), "player", "example.org")
    content = body.encode(errors="replace")
    mail.set_content(content, "text", subtype, params={"charset": "utf-8"})
    return mail.as_bytes()


def explain_reading(raw: bytes, wanted: Asks) -> str:
    voice, mail = Voice(), ParsedMail(Incoming(raw))
    if reason := screen(mail):
        return voice["explain_ignored"](reason.value)
    reading = read_mail(mail, wanted, {})
    holding = Holding(wanted)
    holding.add(reading.moves, (0, 0), reading.proposed)
    receipt = dump(receipt_facts(holding, reading.problems, "move" if reading.moves else "unread"))
    return voice["explain_reading"](mail.words_under(Questions(wanted)).splitlines(), receipt)


def _as_json(reading: Reading, wanted: Asks) -> Json:
    if reading.problems or not reading.moves:
        return "unclear"
    result: dict[str, Json] = {}
    for name, ask in wanted.items():
        move = reading.moves.get(name)
        if isinstance(ask, asks.Quiz):
            result.setdefault("answers", []).append(move and _response(move, ask))
        elif isinstance(move, Swap | Bet):
            result |= {part: value for part, value in dump(move).items() if value is not None}
        elif move is not None:
            result[name] = dump(move)
    return result | {"proposed": True} if reading.proposed else result


def _response(response: Response, ask: asks.Quiz) -> Json:
    if response.passed:
        return {"pass": True}
    buzz = response.buzz if isinstance(ask, asks.TossUp) else None
    parts = {"answer": response.answer, "buzz": buzz}
    return {part: value for part, value in parts.items() if value is not None}
