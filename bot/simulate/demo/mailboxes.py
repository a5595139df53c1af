"""Mailboxes in memory, served by pymap's dict backend. This file alone knows its internals."""

import asyncio
import logging
import ssl
from argparse import Namespace
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from itertools import count

from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import Config, Login
from pymap.backend.dict.filter import FilterSet
from pymap.backend.dict.mailbox import MailboxData, MailboxSet, _ContentCache, _ThreadCache
from pymap.concurrent import Event, Subsystem
from pymap.imap import IMAPServer
from pymap.mime import MessageContent
from pymap.parsing.message import AppendMessage
from pymap.parsing.specials import ObjectId
from pymap.selected import SelectedMailbox
from pymap.user import UserMetadata
from pysasl import SASLAuth
from pysasl.hashing import Cleartext

logging.getLogger("pymap").setLevel(logging.WARNING)


class _Config(Config):
    def __init__(self) -> None:
        super().__init__(
            Namespace(proxy_protocol=None),
            host=None,
            port=0,
            tls_enabled=False,
            ssl_context=ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
            hash_context=Cleartext(),
            cpu_subsystem=Subsystem.for_asyncio(),
            invalid_user_sleep=0,
            demo_data=False,
            demo_user="",
            demo_password="",
        )

    @property
    def greeting(self) -> bytes:
        return b"Practice server ready"  # pymap's own waits on DNS.

    @cached_property
    def tls_auth(self) -> SASLAuth:
        return SASLAuth.defaults()  # Slow: it scans every installed package.


class _NoThreads(_ThreadCache):
    """pymap's threading raises on a malformed header, which a real server would deliver."""

    def add(self, content: MessageContent) -> ObjectId:
        return ObjectId.random_thread_id()


class _Inbox(MailboxData):
    def __init__(self, validity: int, first_uid: int) -> None:
        super().__init__(_ContentCache(), _NoThreads())
        self._uid_validity = validity
        self._max_uid = first_uid - 1
        self.first_uid = first_uid

    async def update_selected(
        self, selected: SelectedMailbox, *, wait_on: Event | None = None
    ) -> SelectedMailbox:
        """pymap's IDLE would wait for the next change, even with one not yet reported."""
        behind = selected.mod_sequence != self._mod_sequences.highest
        done = wait_on is not None and wait_on.is_set()
        return await super().update_selected(selected, wait_on=None if behind or done else wait_on)


class Mailboxes:
    def __init__(self, password: str) -> None:
        self._password = password
        self._config = _Config()
        self._login = Login(self._config)
        self._imap = IMAPServer(self._login, self._config)
        self._inboxes: dict[str, _Inbox] = {}
        self._validities = count(1000)

    def __contains__(self, user: str) -> bool:
        return user in self._inboxes

    def add(self, user: str) -> None:
        if user not in self:
            self._login.users_dict[user] = UserMetadata(self._config, user, password=self._password)
            self._install(user, _Inbox(next(self._validities), first_uid=101))

    async def append(self, user: str, raw: bytes, at: datetime, folder: str) -> None:
        folders, _ = self._config.set_cache[user]
        if folder != "INBOX":
            with suppress(ValueError):  # It is there already.
                await folders.add_mailbox(folder)
        await (await folders.get_mailbox(folder)).append(AppendMessage(raw, at, frozenset()))

    async def renumber(self, user: str) -> None:
        # The first time, UIDs go down, so a client that ignores UIDVALIDITY misses new mail.
        old = self._inboxes[user]
        new = _Inbox(next(self._validities), first_uid=101 if old.first_uid == 1 else 1)
        for uid in list(old._messages):
            await old.copy(uid, new)
        self._install(user, new)

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await self._imap(reader, writer, SocketInfoLocal(writer))

    def _install(self, user: str, inbox: _Inbox) -> None:
        folders = MailboxSet()
        folders._inbox = self._inboxes[user] = inbox
        self._config.set_cache[user] = (folders, FilterSet())
