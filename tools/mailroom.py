"""The daemon's work with no servers: mail goes straight into the inbox and out of the outbox."""

import asyncio
from datetime import timedelta
from email.headerregistry import Address
from email.message import EmailMessage
from random import Random

from sqlalchemy import func, select

from bot.clock import MovableClock
from bot.commands.from_hosts.by_shell import run_from_shell
from bot.daemon.send import Mailer
from bot.intake.batch import with_files
from bot.intake.routing import handle_batch
from bot.mail import inbox
from bot.mail.imap.client import Fetched
from bot.mail.smtp.client import Sender
from bot.referee.deadlines import act_on_deadlines
from bot.referee.episodes import latest_step
from bot.render.round_posts import post_rounds
from bot.simulate.demo.contestant import Contestant, shows_a_proposal
from bot.simulate.demo.writing import parse, reply_to
from bot.store.models import Episode, InboxRow, OutboxRow, StepRow
from bot.store.work import Store, Work

Billed = tuple[str, int]
"""An episode, by its show and number."""


def episode_of(work: Work, billed: Billed) -> Episode:
    return work.db.scalars(select(Episode).filter_by(show=billed[0], number=billed[1])).one()


def arrive(work: Work, raw: bytes, size: int = 0) -> None:
    uid = (work.db.scalar(select(func.max(InboxRow.id))) or 0) + 1
    fetched = Fetched(uid, work.now, raw, size or len(raw))
    inbox.keep(work, [fetched], "INBOX", inbox.Bookmark(1, uid))


class _Pigeonholes(Sender):
    """Takes what SMTP would."""

    def __init__(self) -> None:
        self.by_id: dict[str, bytes] = {}

    async def send(self, recipient: str, raw: bytes) -> None:
        self.by_id[str(parse(raw)["Message-ID"]).strip()] = raw


class Mailroom:
    def __init__(self, store: Store, clock: MovableClock) -> None:
        self.store = store
        self.sending = True
        """While it is false, mail stays queued."""
        self._clock = clock
        self._sent = _Pigeonholes()
        self._rng = Random(0)

    async def catch_up(self) -> None:
        while await with_files(self.store, handle_batch):
            pass
        await self.store.run(act_on_deadlines, self._clock.now())
        await self.store.run(post_rounds)
        if self.sending:
            await Mailer(self.store, self._sent, asyncio.Event()).send_all()

    async def wait(self, length: timedelta) -> None:
        self._clock.advance(length)
        await self.catch_up()

    async def host(self, command: str) -> None:
        """From the shell, and confirmed if need be."""
        said, done = run_from_shell(self.store, command)
        if not done and not (run_from_shell(self.store, "confirm"))[1]:
            raise RuntimeError(f"{command}: {said}")
        await self.catch_up()

    async def last(self, reader: Address, billed: Billed | None = None) -> EmailMessage:
        def message_id(work: Work) -> str:
            sent = select(OutboxRow.message_id).filter_by(recipient=reader.addr_spec, state="sent")
            sent = sent.filter_by(episode=episode_of(work, billed)) if billed else sent
            return work.db.scalars(sent.order_by(OutboxRow.id.desc()).limit(1)).one()

        return parse(self._sent.by_id[await self.store.run(message_id)])

    def written(self, writer: Address, to: EmailMessage, text: str) -> bytes:
        return reply_to(to, writer, text, self._clock.now()).as_bytes()

    async def reply(self, writer: Address, to: EmailMessage, text: str, size: int = 0) -> None:
        await self.store.run(arrive, self.written(writer, to, text), size)
        await self.catch_up()

    async def move_of(self, player: Address, billed: Billed) -> tuple[EmailMessage, str]:
        """The mail that asks, and what they would answer."""
        mail = await self.last(player, billed)
        return mail, await Contestant(player, self._rng).answer(self.store, mail) or ""

    async def step(self, billed: Billed) -> StepRow | None:
        """The one that the episode waits for, if any."""
        step = await self.store.run(lambda work: latest_step(work, episode_of(work, billed)))
        return step if step and step.is_current else None

    async def awaited(self, billed: Billed) -> list[Address]:
        def players(work: Work) -> list[Address]:
            episode = episode_of(work, billed)
            turns = step.turns if (step := latest_step(work, episode)) else []
            people = (episode.seats[turn.seat - 1].person for turn in turns if not turn.complete)
            return [Address(person.name, addr_spec=person.address) for person in people]

        return await self.store.run(players)

    async def all_move(self, billed: Billed) -> None:
        for player in await self.awaited(billed):
            await self.reply(player, *await self.move_of(player, billed))
            if await self.store.run(shows_a_proposal, receipt := await self.last(player, billed)):
                await self.reply(player, receipt, "yes")
        await self.wait(self.store.config.play.settle)

    async def play(self, billed: Billed, steps: int = 1000) -> None:
        """That many steps, or to the end. The host approves every ruling."""
        for _ in range(steps):
            if (step := await self.step(billed)) and step.state == "open":
                await self.all_move(billed)
            if not (step := await self.step(billed)):
                return
            if step.state == "held":
                await self.host(f"approve {billed[0]} {billed[1]}")
