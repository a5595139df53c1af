"""The real daemon beside an embedded mail server, on a clock that can be put forward."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from email.headerregistry import Address
from email.message import EmailMessage
from pathlib import Path
from random import Random
from typing import Any, Self

from bot.clock import MovableClock
from bot.config import Config
from bot.daemon.main import Daemon
from bot.mail.smtp.client import Sender
from bot.referee import timers
from bot.simulate.demo.server import MailServer
from bot.simulate.demo.writing import new_mail, parse, reply_to
from bot.store.work import Store


def person(name: str) -> Address:
    return Address(name, name.split()[0].lower(), MailServer.DOMAIN)


BOT, HOST, LIST = person("Dealer"), person("Host"), person("Games")


class Studio:
    def __init__(self, server: MailServer, store: Store, clock: MovableClock) -> None:
        self.server = server
        self.store = store
        self.clock = clock
        self._sender = Sender(store.config.smtp, HOST.addr_spec)
        self._running: tuple[Daemon, asyncio.Task[None]] | None = None
        self._read: dict[str, int] = {}

    @classmethod
    @asynccontextmanager
    async def open(
        cls, folder: Path, seed: int, start: bool = True, **sections: dict[str, Any]
    ) -> AsyncIterator[Self]:
        """`sections` add to the config. The seed fixes every episode's secret."""
        clock, secrets = MovableClock(), Random(f"secrets {seed}")
        async with AsyncExitStack() as stack:
            server = await stack.enter_async_context(MailServer(clock))
            for address in (BOT, HOST, LIST):
                await server.add_user(address.addr_spec)
            config = _config(server, folder, sections)
            opening = Store.open(config, clock, lambda: secrets.randbytes(32).hex())
            studio = cls(server, stack.enter_context(opening), clock)
            stack.push_async_callback(studio._sender.close)
            stack.push_async_callback(studio.stop_daemon)
            if start:
                await studio.start_daemon()
            yield studio

    async def start_daemon(self) -> None:
        daemon = Daemon(self.store)
        self._running = daemon, asyncio.create_task(daemon.run())
        await self.catch_up()

    async def stop_daemon(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].stop()
            await running[1]

    async def catch_up(self) -> None:
        """Wait until the daemon has nothing left to do. If it fails, so does this."""
        if self._running:
            daemon, running = self._running
            caught_up = asyncio.create_task(daemon.catch_up())
            done, _ = await asyncio.wait([running, caught_up], return_when=asyncio.FIRST_COMPLETED)
            caught_up.cancel()
            for task in done:
                task.result()

    async def wait(self, length: timedelta) -> None:
        self.clock.advance(length)
        await self.catch_up()

    async def wait_for_next_deadline(self) -> bool:
        """Or for the reminder before it. Returns whether there was one."""
        now, due = self.clock.now(), await self.store.run(timers.next_moment)
        await self.wait(max((due or now) - now, timedelta()))
        return due is not None

    def new_mail_for(self, reader: Address) -> list[EmailMessage]:
        start, delivered = self._read.get(reader.addr_spec, 0), self.server.delivered
        self._read[reader.addr_spec] = len(delivered)
        return [parse(d.raw) for d in delivered[start:] if d.recipient == reader.addr_spec]

    async def send(self, mail: EmailMessage) -> None:
        await self.server.add_user(mail["From"].addresses[0].addr_spec)
        await self._sender.send(mail["To"].addresses[0].addr_spec, mail.as_bytes())
        await self.catch_up()

    async def reply(self, writer: Address, original: EmailMessage, text: str) -> None:
        await self.send(reply_to(original, writer, text, self.clock.now()))

    async def write(self, writer: Address, subject: str, text: str) -> None:
        await self.send(new_mail(writer, BOT.addr_spec, subject, text, self.clock.now()))


def _config(server: MailServer, folder: Path, sections: dict[str, dict[str, Any]]) -> Config:
    (folder / "password").write_text(server.PASSWORD)
    login = {"host": server.HOST, "security": "none", "password_file": "password"}
    base: dict[str, dict[str, Any]] = {
        "bot": {"address": BOT.addr_spec, "hosts": [HOST.addr_spec], "list": LIST.addr_spec}
        | {"list_copy_within": "0s"},  # this list is a plain mailbox, and returns no copies
        "imap": login | {"port": server.imap_port},
        "smtp": login | {"port": server.smtp_port},
    }
    merged = {name: base.get(name, {}) | sections.get(name, {}) for name in base | sections}
    return Config.model_validate(merged, context={"folder": folder})
