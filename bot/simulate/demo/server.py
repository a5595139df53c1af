"""A real IMAP and SMTP server inside our own event loop, for the demo and the tests.

It listens on loopback only, without TLS, keeps its mail in memory, and never relays.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Self
from weakref import WeakSet

from aiosmtpd.smtp import SMTP, Envelope, Session

from bot.clock import Clock
from bot.simulate.demo.mailboxes import Mailboxes

# aiosmtpd logs every line that it reads, and warns of its own deprecated code at each login.
logging.getLogger("mail.log").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Delivery:
    recipient: str
    """As the sender gave it, with any +tag."""
    raw: bytes
    at: datetime


class MailServer:
    HOST = "127.0.0.1"
    DOMAIN = "example.test"
    PASSWORD = "practice-password"

    def __init__(self, clock: Clock) -> None:
        self.imap_port = 0
        self.smtp_port = 0
        self.delivered: list[Delivery] = []
        self._clock = clock
        self._mailboxes = Mailboxes(self.PASSWORD)
        self._listeners: list[asyncio.Server] = []
        self._imap_sessions: dict[asyncio.Task[None], asyncio.StreamWriter] = {}
        self._smtp_sessions: WeakSet[SMTP] = WeakSet()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    async def start(self) -> None:
        """After `stop`, comes back on the same ports with the same mail."""
        if self._listeners:
            return
        loop = asyncio.get_running_loop()
        imap = await asyncio.start_server(self._accept_imap, self.HOST, self.imap_port)
        self._listeners.append(imap)
        smtp = await loop.create_server(self._accept_smtp, self.HOST, self.smtp_port)
        self._listeners.append(smtp)
        self.imap_port, self.smtp_port = (s.sockets[0].getsockname()[1] for s in (imap, smtp))

    async def stop(self) -> None:
        """Drops every connection without a goodbye, as a crash would."""
        listeners, self._listeners = self._listeners, []
        await _stop_listening(listeners)
        for session in list(self._smtp_sessions):
            if isinstance(session.transport, asyncio.WriteTransport):
                session.transport.abort()
        await self._drop_imap()
        for listener in listeners:
            await listener.wait_closed()

    async def add_user(self, address: str) -> None:
        self._mailboxes.add(_owner(address))

    async def deliver(self, recipient: str, raw: bytes, folder: str = "INBOX") -> None:
        """Works while stopped, too. Raises KeyError if there is no such user."""
        delivery = Delivery(recipient, raw, self._clock.now())
        await self._mailboxes.append(_owner(recipient), raw, delivery.at, folder)
        self.delivered.append(delivery)

    async def renumber(self, address: str) -> None:
        """As after a restore from backup: new UIDVALIDITY and UIDs, and IMAP clients cut off."""
        await self._mailboxes.renumber(_owner(address))
        await self._drop_imap()

    def _accept_imap(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        session = asyncio.create_task(self._serve_imap(reader, writer))
        self._imap_sessions[session] = writer
        session.add_done_callback(self._imap_sessions.pop)

    async def _serve_imap(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            await self._mailboxes.serve(reader, writer)

    async def _drop_imap(self) -> None:
        for writer in self._imap_sessions.values():
            writer.transport.abort()
        await asyncio.gather(*self._imap_sessions)

    def _accept_smtp(self) -> SMTP:
        session = SMTP(
            self,
            hostname=self.DOMAIN,
            auth_require_tls=False,
            auth_callback=self._knows,
            loop=asyncio.get_running_loop(),
        )
        self._smtp_sessions.add(session)
        return session

    def _knows(self, mechanism: str, user: bytes, password: bytes) -> bool:
        known = user.decode(errors="replace").lower() in self._mailboxes
        return known and password == self.PASSWORD.encode()

    # aiosmtpd finds these two by name.

    async def handle_RCPT(
        self, smtp: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if _owner(address) not in self._mailboxes:
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, smtp: SMTP, session: Session, envelope: Envelope) -> str:
        for recipient in envelope.rcpt_tos:
            await self.deliver(recipient, envelope.original_content or b"")
        return "250 OK"


def _owner(address: str) -> str:
    local, _, domain = address.lower().rpartition("@")
    return f"{local.partition('+')[0]}@{domain}"


async def _stop_listening(listeners: list[asyncio.Server]) -> None:
    """A connection just accepted takes a few turns of the loop to become a session."""
    for listener in listeners:
        for socket in listener.sockets:
            listener.get_loop().remove_reader(socket)
    for _ in range(5):
        await asyncio.sleep(0)
    for listener in listeners:
        listener.close()
