"""Times each mail command, and each of the daemon's own jobs, and then takes it back."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from email.headerregistry import Address
from time import process_time
from unittest.mock import patch

from sqlalchemy import Select, func, select

from bot.clock import MovableClock
from bot.commands.order import Declined, Unconfirmed
from bot.commands.running import carry_out
from bot.simulate.demo.studio import BOT, HOST
from bot.simulate.demo.writing import new_mail, parse, reply_to, text_of
from bot.store.models import Episode
from bot.store.work import Store, random_secret
from tests.bench.commands.stage import receive, send_all, skip_copies
from tests.bench.peers.processes import Spoiled
from tests.bench.report import Timed

_CARRIERS = "bot.commands.from_hosts.run_lines", "bot.commands.from_players.by_mail"

_BROKEN = select(Episode).where(Episode.paused_for != "host")


@dataclass(frozen=True)
class Mail:
    text: str
    """It may have the stage's words, in braces."""
    writer: Address = field(default_factory=lambda: HOST)
    to: str | None = None
    """A key of the stage's mails. By default a host's desk mail, or a player's latest."""
    subject: Callable | None = None
    """Given a transaction, the subject of a mail that is no reply."""
    sheet: bytes | None = None
    adds: Select | None = None
    """For what is no command, the rows that must be more afterwards."""


class Rehearsal:
    """All its transactions are inside one, which is never committed."""

    def __init__(self, stage, store):
        self.stage, self.store, self.mails = stage, store, dict(stage.mails)
        self.done, self.is_asked_to_confirm = [], False

    def time(self, steps, command=None):
        """Times the last step. A step is a Mail, or a function of one transaction."""
        for step in steps:
            self.done.clear()
            timed, said = self._mail(step) if isinstance(step, Mail) else self._job(step)
        if command and command not in self.done:
            raise Spoiled(f'"{command}" was not carried out. Its answer was:\n{said}')
        if self._count(_BROKEN):
            raise Spoiled("A fault paused an episode.")
        return timed

    def _count(self, rows):
        counted = select(func.count()).select_from(rows.subquery())
        return self.store.transact(lambda work: work.db.scalar(counted))

    def _job(self, job):
        timed, _ = self._run(lambda: self.store.transact(job))
        return timed, ""

    def _mail(self, mail):
        message, had = self._written(mail), mail.adds is not None and self._count(mail.adds)
        if mail.sheet:
            message.add_attachment(mail.sheet, "text", "csv", filename="sheet.csv")
        timed, said = self._send(mail.writer, message)
        if self.is_asked_to_confirm:
            again, said = self._send(
                mail.writer, self._reply(mail.writer.addr_spec, mail, "confirm")
            )
            timed = Timed(timed.seconds + again.seconds, again.mails, again.size)
        if mail.adds is not None and self._count(mail.adds) <= had:
            raise Spoiled(f"It was not taken. Its answer was:\n{said}")
        return timed, said

    def _written(self, mail):
        text = mail.text.format(**self.stage.words)
        if mail.subject:
            subject = self.store.transact(mail.subject)
            return new_mail(mail.writer, BOT.addr_spec, subject, text, self.store.clock.now())
        usual = "desk" if mail.writer is HOST else mail.writer.addr_spec
        return self._reply(mail.to or usual, mail, text)

    def _reply(self, to, mail, text):
        return reply_to(parse(self.mails[to]), mail.writer, text, self.store.clock.now())

    def _send(self, writer, message):
        self.is_asked_to_confirm, raw = False, message.as_bytes()
        timed, sent = self._run(lambda: receive(self.store, raw))
        return timed, "\n".join(
            text_of(parse(m.raw)) for m in sent if m.recipient == writer.addr_spec
        )

    def _run(self, handle):
        began = process_time()
        handle()
        seconds = process_time() - began
        copies = self.store.transact(skip_copies)
        began = process_time()
        sent = send_all(self.store)
        seconds += process_time() - began
        self.mails |= {mail.recipient: mail.raw for mail in sent}
        return Timed(seconds, len(sent) + copies, sum(len(mail.raw) for mail in sent)), sent

    def carry_out(self, work, command, order):
        try:
            result = carry_out(work, command, order)
        except Declined as declined:
            self.is_asked_to_confirm = isinstance(declined, Unconfirmed)
            raise
        self.done.append(command.name)
        return result


@contextmanager
def rehearsal(stage, store):
    with store.engine.connect() as connection, connection.begin() as outer:
        connection.begin_nested()  # so that a rollback inside leaves the outer one open
        made = Rehearsal(stage, Store(connection, store.config, MovableClock(), random_secret))
        hosts, players = (patch(f"{each}.carry_out", made.carry_out) for each in _CARRIERS)
        with hosts, players:
            yield made
        outer.rollback()
