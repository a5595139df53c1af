"""The host, the contestants and the list: real mailboxes, and their own note of what they sent."""

import imaplib
import smtplib
import ssl
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import EmailMessage

from bot.mail.message import Incoming
from bot.shows import SHOWS
from bot.simulate.demo.contestant import shows_a_proposal, wanted_by
from bot.simulate.demo.studio import BOT, HOST, LIST, person
from bot.simulate.demo.writing import parse, ramble, reply_to, type_moves
from bot.simulate.rehearsal.moves import choose_moves
from bot.store.models import Token
from rules.engine.asks import Number
from rules.engine.codec import dump

PLAYERS = [person(name) for name in ("Ada", "Basil", "Cleo", "Dmitri")]
AUDIENCE = [person(name) for name in ("Elsa", "Farid")]
RAMBLES = 0.15


@dataclass
class Sent:
    mail: EmailMessage
    kind: str
    """An "entry", "move", "yes", "ruling", "retake" or other "command"."""
    episode: int | None
    step: int | None
    meant: object

    @property
    def writer(self):
        return self.mail["From"].addresses[0].addr_spec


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
        everyone = (HOST, LIST, *PLAYERS, *AUDIENCE)
        self.inboxes = {who.addr_spec: Inbox(stack, who, self.tls) for who in everyone}
        self.sent = []
        self.answered = set()
        self.overruled = set()
        self.retaking = set()
        """Players wait meanwhile, since the host must confirm afresh whenever play moves on."""

    def leave(self):
        for inbox in self.inboxes.values():
            inbox.imap.shutdown()

    def command(self, text):
        welcome = self.inboxes[HOST.addr_spec].copies[0]
        self._reply(HOST, welcome, text, "command")

    def read_and_reply(self):
        """Returns whether anyone had new mail."""
        readers = [(HOST, self._host), (LIST, self._enter)]
        if not self.retaking:
            readers += [(player, self._play) for player in PLAYERS + AUDIENCE]
        mails = [(*reader, m) for reader in readers for m in self._fresh(reader[0])]
        for reader, act, mail in mails:
            with self.look() as work:
                for tag in Incoming(mail.as_bytes()).tokens(BOT.addr_spec):
                    asked = tag, shows_a_proposal(work, mail)
                    if asked not in self.answered and (token := work.db.get(Token, tag)):
                        self.answered.add(asked)
                        act(work, reader, mail, token)
        return bool(mails)

    def _fresh(self, reader):
        return self.inboxes[reader.addr_spec].fresh()

    def _enter(self, work, _list, mail, token):
        """Bids all differ, so that somebody plays."""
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
            self._reply(player, mail, self._type(wanted, moves), "move", token, dump(moves))

    def _type(self, wanted, moves):
        """Some are only proposed. They confirm such a move, and leave an entry to the close."""
        text = type_moves(wanted, moves, self.rng)
        return ramble(wanted, text, self.rng) if self.rng.random() < RAMBLES else text

    def _host(self, work, host, mail, token):
        """Rules at random, and in each show with a league takes the first ruling back."""
        if token.correspondent_id:  # a player's rambling, passed on
            return
        answers = next((s for s in self.sent if s.mail["Message-ID"] == mail["In-Reply-To"]), None)
        if token.pending:
            self._reply(host, mail, "confirm", "retake", token)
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
