"""How a simulated contestant types a move, and sends it as a mail client would."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from email import message_from_bytes, policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from random import Random
from typing import Any

from bot.reading.moves import read_moves
from bot.reading.moves.choices import is_series
from rules.engine import asks
from rules.engine.asks import Ask, Asks, Response, Swap

_RAMBLES = (
    "Maybe {}",
    "{}\nI have a funny feeling about this one.",
    "I was up all night thinking it over.\n{}",
    "{}\nMy cat helped me with that.",
)


def type_moves(wanted: Asks, moves: Mapping[str, Any], rng: Random) -> str:
    if is_series(wanted):
        return _type_series(wanted, moves, rng)
    questions = list(asks.numbered(wanted))
    numbering = rng.choice(("{}. ", "{}) ", "Q{}: ")) if len(questions) > 1 else ""
    return "\n".join(
        (numbering.format(questions.index(name) + 1) if name in questions else "")
        + _type_move(wanted[name], move, rng)
        for name, move in moves.items()
    )


def ramble(wanted: Asks, text: str, rng: Random) -> str:
    """The same moves among words that leave them only proposed, if there are such words."""
    moves = read_moves(text, wanted).moves
    for padded in (way.format(text) for way in rng.sample(_RAMBLES, len(_RAMBLES))):
        reading = read_moves(padded, wanted)
        if reading.proposed and not reading.problems and reading.moves == moves:
            return padded
    return text


def _type_series(wanted: Asks, moves: Mapping[str, Any], rng: Random) -> str:
    values = [_one_word(wanted[name], move) for name, move in moves.items()]
    numbered = "\n".join(f"{n}. {value}" for n, value in enumerate(values, 1))
    return rng.choice((", ".join(values), f"I'll take {_and(values)}", numbered))


def _one_word(ask: Ask[Any], move: Any) -> str:
    if isinstance(ask, asks.CardChoice):
        return "left" if move == 1 else "right"
    return str(move[0] if isinstance(ask, asks.Picks) else move)


def _type_move(ask: Ask[Any], move: Any, rng: Random) -> str:
    return rng.choice(_ways_to_type(ask, move))


def _ways_to_type(ask: Ask[Any], move: Any) -> Sequence[str]:
    match ask:
        case asks.Quiz():
            return _ways_to_respond(move)
        case asks.Guess():
            return f"My guess is {move:,}", f"I'll say {move}", f"{move:,}"
        case asks.Cut():
            return f"Cut {move}", f"{move} deep, please", f"{move}"
        case asks.Picks():
            return f"Picks: {', '.join(map(str, move))}", f"I'll take {_and(move)}"
        case asks.Exchange():
            return _ways_to_exchange(move)
        case asks.Choice() if ask.numbers:
            return move, f"Number {ask.numbers[ask.options.index(move)]}"
        case asks.Choice() if len(move) == 1:
            return f"Letter {move}", f"I'll take the {move}, please"
        case asks.Wager():
            on = f" on {move.on}" if move.on else ""
            return f"Bet {move.amount}{on}", f"I'll put {move.amount:,}{on}"
        case asks.CardChoice():
            side = _one_word(ask, move)
            return f"Card: {side}", f"I'll take the {side} card"
        case asks.CardPreference() if move == asks.BEST:
            return "Best for my hand", "Later cards: best for my hand, please"
        case asks.CardPreference():
            return "Ask me for the later cards", "I'll choose my own cards"
    return (str(move),)


def _ways_to_respond(response: Response) -> Sequence[str]:
    answer, buzz = response.answer, response.buzz
    if answer is None:
        return "pass", "Pass", "no idea, pass"
    if buzz is None:
        return (answer,)
    return f"{answer}, {buzz}", f"{answer}, buzz {buzz}", f"{answer} ({buzz})"


def _ways_to_exchange(swap: Swap) -> Sequence[str]:
    if not swap.discard:
        return "stand pat", "I'll keep them all"
    cards, numbers = _and(swap.discard), _and(swap.picks or ())
    return f"Discard {cards}, pick {numbers}", f"Drop {cards} and give me {numbers}"


def _and(items: Sequence[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def parse(raw: bytes) -> EmailMessage:
    return message_from_bytes(raw, policy=policy.default)


def text_of(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    return str(body.get_content()).replace("\r\n", "\n") if body else ""


def new_mail(sender: Address, to: str, subject: str, text: str, now: datetime) -> EmailMessage:
    mail = EmailMessage(policy.SMTP.clone(max_line_length=998))
    mail["From"], mail["To"], mail["Subject"] = sender, to, subject
    mail["Date"], mail["Message-ID"] = format_datetime(now), make_msgid(domain=sender.domain)
    mail.set_content(text, cte="8bit")
    return mail


def reply_to(original: EmailMessage, sender: Address, text: str, now: datetime) -> EmailMessage:
    """Top-posted, with the original quoted below."""
    quote = "".join(f"> {line}\n" for line in text_of(original).splitlines())
    body = f"{text}\n\nOn {original['Date']}, {original['From']} wrote:\n{quote}"
    to = original["Reply-To"].addresses[0].addr_spec
    mail = new_mail(sender, to, f"Re: {original['Subject']}", body, now)
    mail["In-Reply-To"] = mail["References"] = original["Message-ID"]
    return mail
