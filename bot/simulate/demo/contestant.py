"""A simulated contestant. They write real replies, but learn what is asked from the database."""

from dataclasses import dataclass, replace
from email.headerregistry import Address
from email.message import EmailMessage
from functools import cached_property
from random import Random

from sqlalchemy import select

from bot.mail.message import Incoming
from bot.referee.episodes import seat_of, turn_of
from bot.referee.journal import Journal
from bot.referee.qualifying import entry_ask
from bot.simulate.demo.writing import ramble, type_moves
from bot.simulate.rehearsal.moves import choose_moves
from bot.store.models import OutboxRow, Token
from bot.store.work import Store, Work
from rules.engine.asks import Asks, Response
from rules.engine.codec import Json, load_asks
from rules.engine.questions import Question
from rules.parts.open_quizzes import AnswerSheet

_MISTYPES = 0.15
_CONFIRMS = 0.7


@dataclass
class Contestant:
    address: Address
    rng: Random
    rambles: float = 0
    """How often they pad a move, so that it is only proposed. Most of those they then confirm."""

    @cached_property
    def _whims(self) -> Random:
        """Apart from `rng`, so that rambling changes no move."""
        return Random(str(self.address))

    async def answer(self, store: Store, mail: EmailMessage) -> str | None:
        """What they write back, if the mail wants something of them."""
        wanted, questions = await store.run(wanted_by, mail, self.address.addr_spec)
        if not wanted:
            return None
        if await store.run(shows_a_proposal, mail):
            return "yes" if self._whims.random() < _CONFIRMS else None
        moves = choose_moves(wanted, questions, self.rng)
        text = type_moves(wanted, {n: self._fumble(move) for n, move in moves.items()}, self.rng)
        return self.in_own_words(wanted, text)

    def in_own_words(self, wanted: Asks, text: str) -> str:
        return ramble(wanted, text, self._whims) if self._whims.random() < self.rambles else text

    def _fumble(self, move: object) -> object:
        """Some answers lose their ending, which gives the host something to rule on."""
        if isinstance(move, Response) and move.answer and len(move.answer) > 5:
            return replace(move, answer=move.answer[:-2]) if self.rng.random() < _MISTYPES else move
        return move


def shows_a_proposal(work: Work, mail: EmailMessage) -> bool:
    return bool(_facts_of(work, mail).get("proposals"))


def gives_marks(work: Work, mail: EmailMessage) -> bool:
    return any(event["kind"] == AnswerSheet.kind for event in _facts_of(work, mail).get("news", ()))


def _facts_of(work: Work, mail: EmailMessage) -> Json:
    facts = select(OutboxRow.facts).filter_by(message_id=str(mail["Message-ID"]))
    return work.db.scalar(facts) or {}


def wanted_by(work: Work, mail: EmailMessage, reader: str = "") -> tuple[Asks, dict[str, Question]]:
    """What a mail of ours still asks of its reader, and the episode's questions.

    `reader` is the address of whoever is reading a list's post.
    """
    found = Incoming(mail.as_bytes()).tokens(work.config.bot.address)
    token = work.db.get(Token, found.pop()) if found else None
    if token is None or token.episode is None:
        return {}, {}
    if token.role == "public" and token.episode.phase == "qualifying":
        return {"entry": entry_ask(token.episode)}, {}
    seat = seat_of(token.episode, token.address or reader)
    if seat is None and token.step and token.step.takes_newcomers:
        return load_asks(token.step.anyone or []), Journal(work, token.episode).game.questions
    turn = turn_of(token.step, seat) if seat and token.role == "player" else None
    if turn is None or turn.complete or turn.step.state != "open":
        return {}, {}
    return load_asks(turn.asks), Journal(work, token.episode).game.questions
