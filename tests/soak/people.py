"""The host, players, members and list: real mailboxes, and their own note of what they sent."""

import imaplib
import smtplib
import ssl
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import EmailMessage
from functools import cached_property

from sqlalchemy import select

from bot.mail.message import Incoming
from bot.shows import SHOWS
from bot.simulate.demo.contestant import shows_a_proposal, wanted_by
from bot.simulate.demo.studio import BOT, HOST, LIST, person
from bot.simulate.demo.writing import parse, ramble, reply_to, type_moves
from bot.simulate.rehearsal.moves import choose_move, choose_moves
from bot.store.models import StepRow, Token
from rules.engine.asks import Number, Quiz, numbered
from rules.engine.codec import dump

PLAYERS = [person(name) for name in ("Ada", "Basil", "Cleo", "Dmitri")]
AUDIENCE = [person(name) for name in ("Elsa", "Farid")]
MEMBERS = [person(name) for name in ("Greta", "Hugo")]
"""They get each post as their own mail, and play the quiz and the home games."""
VETERAN = person("Ines")
"""Plays nothing, so the host may correct her winnings at any time."""
RAMBLES, SLIPS, SETS = 0.15, 0.4, 0.3


@dataclass(eq=False)
class Sent:
    mail: EmailMessage
    kind: str
    """A player's "entry", "move", "slip", "change" or "yes", or the host's "ruling", "retake",
    "set", "close" or other "command"."""
    episode: int | None
    step: int | None
    meant: object

    @cached_property
    def id(self):
        return str(self.mail["Message-ID"])

    @property
    def writer(self):
        return self.mail["From"].addresses[0].addr_spec


def _second_question(wanted):
    """Its name, if it and the first must be answered."""
    first_two = list(numbered(wanted))[:2]
    due = [
        name for name in first_two if isinstance(wanted[name], Quiz) and not wanted[name].optional
    ]
    return due[1] if len(due) == 2 else None


class Inbox:
    def __init__(self, stack, owner, tls):
        self.imap = imaplib.IMAP4_SSL(stack.host, stack.ports["imaps"], ssl_context=tls, timeout=60)
        self.imap.login(owner.addr_spec, stack.password)
        self.imap.select(readonly=True)
        self.copies = []
        self.by_id = {}

    def fresh(self):
        """Like a mail client, it shows a repeated Message-ID once."""
        self.imap.noop()
        held, fresh = int(self.imap.response("EXISTS")[1][-1] or 0), []
        for number in range(len(self.copies) + 1, held + 1):
            self.copies.append(mail := parse(self.imap.fetch(str(number), "BODY.PEEK[]")[1][0][1]))
            if self.by_id.setdefault(mail["Message-ID"], mail) is mail:
                fresh.append(mail)
        return fresh


class People:
    """`look` opens the database for reading, which is how they learn what a mail asks."""

    def __init__(self, stack, look, rng):
        self.stack, self.look, self.rng = stack, look, rng
        self.tls = ssl.create_default_context(cafile=stack.ca)
        everyone = (HOST, LIST, *PLAYERS, *AUDIENCE, *MEMBERS)
        self.inboxes = {who.addr_spec: Inbox(stack, who, self.tls) for who in everyone}
        self.sent = []
        self.answered = set()
        self.overruled = set()
        self.closing = None
        self.retaking = set()
        """Players wait meanwhile, since the host must confirm afresh whenever play moves on."""

    def leave(self):
        for inbox in self.inboxes.values():
            inbox.imap.shutdown()

    def command(self, text, kind="command", meant=None):
        welcome = self.inboxes[HOST.addr_spec].copies[0]
        self._reply(HOST, welcome, text, kind, meant=meant)

    def correct_the_league(self):
        winnings = 1000 + len(self.sent)
        self.command(f"set high-survivor winnings for {VETERAN} to {winnings}", "set", winnings)

    def read_and_reply(self):
        """Returns whether anyone had new mail."""
        readers = [(HOST, self._host), (LIST, self._enter)]
        if not self.retaking:
            readers += [(player, self._play) for player in PLAYERS + AUDIENCE + MEMBERS]
        mails = [(*reader, m) for reader in readers for m in self._fresh(reader[0])]
        for reader, act, mail in mails:
            with self.look() as work:
                for tag in Incoming(mail.as_bytes()).tokens(BOT.addr_spec):
                    asked = tag, shows_a_proposal(work, mail), self._answers(mail, "slip")
                    if asked not in self.answered and (token := work.db.get(Token, tag)):
                        self.answered.add(asked)
                        act(work, reader, mail, token)
        if any(reader in MEMBERS or reader == HOST for reader, _, _ in mails):
            with self.look() as work:
                self._close_a_game(work)
        return bool(mails)

    def _answers(self, mail, kind=None):
        """What of ours, of that kind, the mail is the receipt for."""
        answered = mail["In-Reply-To"]
        found = next((sent for sent in self.sent if sent.id == answered), None)
        return found if found and kind in (None, found.kind) else None

    def _close_a_game(self, work):
        """A quiz or home game would run for days, so the host ends it when the members are done."""
        steps = work.db.scalars(select(StepRow).filter_by(state="open").order_by(StepRow.id))
        done = {
            step.id: step.episode
            for step in steps
            if step.takes_newcomers
            and sum(turn.complete and not turn.proposals for turn in step.turns) == len(MEMBERS)
        }
        if done and self.closing not in done:
            self.closing, game = min(done.items())
            name = f"home game {-game.number}" if game.is_home_game else f"quiz {game.number}"
            self.command(f"close {name}", "close")

    def _fresh(self, reader):
        return self.inboxes[reader.addr_spec].fresh()

    def _enter(self, work, _list, mail, token):
        """Bids all differ, so that somebody plays."""
        if self.rng.random() < SETS:
            self.correct_the_league()
        if ask := wanted_by(work, mail)[0].get("entry"):
            bidding = isinstance(ask, Number)
            entrants = AUDIENCE if bidding else PLAYERS
            numbers = range(ask.low, ask.high + 1) if bidding else range(10, 10_000)
            for who, number in zip(entrants, self.rng.sample(numbers, len(entrants)), strict=True):
                text = self._type({"entry": ask}, {"entry": number})
                self._reply(who, mail, text, "entry", token, number)

    def _play(self, work, player, mail, token):
        wanted, questions = wanted_by(work, mail)
        if wanted and shows_a_proposal(work, mail):
            self._reply(player, mail, "yes", "yes", token)
        elif wanted:
            while not (moves := choose_moves(wanted, questions, self.rng)):
                pass  # every ask was optional, and skipped
            second = _second_question(wanted)
            if second and self._answers(mail, "slip"):
                self._change(player, mail, token, wanted, moves)
            elif second and self.rng.random() < SLIPS:  # partial, so the step waits for the rest
                slip = {second: choose_move(wanted[second], questions, self.rng)}
                self._reply(player, mail, type_moves(wanted, slip, self.rng), "slip", token)
            else:
                self._reply(player, mail, self._type(wanted, moves), "move", token, dump(moves))

    def _change(self, player, mail, token, wanted, moves):
        """Takes back the answer to question 2, and gives the rest."""
        second = _second_question(wanted)
        answer = type_moves({second: wanted[second]}, {second: moves[second]}, self.rng)
        rest = type_moves(wanted, {n: move for n, move in moves.items() if n != second}, self.rng)
        self._reply(player, mail, f"{rest}\nchange 2 to {answer}", "change", token, dump(moves))

    def _type(self, wanted, moves):
        """Some are only proposed. They confirm such a move, and leave an entry to the close."""
        text = type_moves(wanted, moves, self.rng)
        return ramble(wanted, text, self.rng) if self.rng.random() < RAMBLES else text

    def _host(self, work, host, mail, token):
        """Rules at random, and in each show with a league takes the first ruling back."""
        if token.correspondent_id:  # a player's rambling, passed on
            return
        answers = self._answers(mail)
        if token.pending:
            self._reply(host, mail, "confirm", answers.kind, token)
        elif token.step and token.step.state == "held":
            right = self.rng.random() < 0.7
            self._reply(host, mail, "1 right" if right else "1 wrong", "ruling", token, right)
        elif answers and answers.kind == "retake":
            self.retaking.discard(answers.episode)
        elif answers and answers.kind == "ruling" and self._wants_a_retake(token.episode):
            self.overruled.add(answers.episode)
            self.retaking.add(answers.episode)
            self._reply(host, mail, "overrule 1", "retake", token)

    def _wants_a_retake(self, episode):
        return SHOWS[episode.show].league and episode.id not in self.overruled

    def _reply(self, writer, original, text, kind, token=None, meant=None):
        mail = reply_to(original, writer, text, datetime.now(UTC))
        with smtplib.SMTP(
            self.stack.host, self.stack.ports["smtp"], self.stack.domain, timeout=60
        ) as smtp:
            smtp.sendmail(writer.addr_spec, mail["To"].addresses[0].addr_spec, mail.as_bytes())
        step = token.step.number if token and token.step else None
        self.sent.append(Sent(mail, kind, token and token.episode_id, step, meant))
