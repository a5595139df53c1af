"""aioimaplib's protocol object, mended. Nothing else touches that library.

Left to itself it has no STARTTLS, hangs on a dead connection, overflows the stack on a long
response, drops notices of new mail, garbles folder names, and logs passwords. Here a command ends
in an `ImapReply`, a `TimeoutError` or a `ConnectionError`, and after either error the connection is
gone for good.
"""

import asyncio
import logging
import re
import ssl
from dataclasses import dataclass

from aioimaplib import aioimaplib

# Its DEBUG and INFO lines hold passwords and mail.
aioimaplib.log.setLevel(logging.WARNING)

# The library recurses once for each line that it is given.
FEW_LINES = re.compile(rb"(?:[^\n]*\n){1,100}|[^\n]+")
COUNT = re.compile(rb"\* (\d+) (EXISTS|EXPUNGE)", re.I)
TAGGED = re.compile(rb"\w+ (OK|NO|BAD)\b", re.I)


def quoted(text: str) -> str:
    return str(aioimaplib.quoted(text))


@dataclass(frozen=True)
class ImapReply:
    ok: bool
    lines: list[bytes | bytearray]
    """The untagged responses. A literal is a bytearray, between the halves of its line."""
    words: str


class ImapProtocol(aioimaplib.IMAP4ClientProtocol):  # type: ignore[misc]
    """Runs one command at a time."""

    def __init__(self, timeout: float) -> None:
        super().__init__(asyncio.get_running_loop())
        self.news = asyncio.Event()
        """Set by a notice of new mail, whichever command it rides on, and by a lost connection."""
        self.last_words = ""
        """Of a BYE, or of a refused IDLE. They may say why the connection is then lost."""
        self.connected = True
        self._timeout = timeout
        self._greeting = b""
        self._greeted = asyncio.Event()
        self._mails = 0
        self._idle: aioimaplib.Command | None = None
        self._invited = False
        self._follow_up: str | None = None

    @property
    def folder_is_empty(self) -> bool:
        return self._mails <= 0

    async def greeting(self) -> str:
        await self._greeted.wait()
        if not self._greeting:
            raise ConnectionResetError
        return self._greeting.decode(errors="replace")

    async def start_tls(self, context: ssl.SSLContext, host: str) -> None:
        # Nothing that was read in clear may pass for part of a protected response.
        self.incomplete_line, self.current_command = b"", None
        self._check()
        secure = await self.loop.start_tls(self.transport, self, context, server_hostname=host)
        if secure is None:
            raise ConnectionResetError
        self.transport: asyncio.Transport = secure

    async def run(self, name: str, *args: str, follow_up: str | None = None) -> ImapReply:
        """`follow_up` is sent when the server invites it. The timeout is on silence."""
        await self.stop_idle()
        prefix, _, name = name.rpartition(" ")
        options = {"prefix": prefix, "timeout": self._timeout}
        if name == "FETCH":
            command = aioimaplib.FetchCommand(self.new_tag(), *args, **options)
        else:
            command = aioimaplib.Command(name, self.new_tag(), *args, **options)
        self._begin(command, follow_up)
        return await self._finish(command)

    def start_idle(self) -> None:
        """IDLE lasts until `stop_idle` or the next command, so its waiter may be cancelled."""
        self._check()
        if self._idle is None and "IDLE" in self.capabilities:
            self._idle = aioimaplib.Command("IDLE", self.new_tag())
            self._begin(self._idle)

    async def stop_idle(self) -> None:
        self._check()
        if self._idle is None:
            return
        idle = self._idle
        if self.pending_sync_command is idle and not self._follow_up:
            self._follow_up = "DONE"
            self._send_follow_up()
        try:
            async with asyncio.timeout(self._timeout):
                await idle.wait()
        except TimeoutError:
            self.abort()
            raise
        self._idle = None
        self._check()
        if idle.response.result != "OK":
            self.capabilities.discard("IDLE")

    def abort(self) -> None:
        if self.transport is not None and self.connected:
            self.transport.abort()
        self.connection_lost(None)

    def _check(self) -> None:
        if not self.connected:
            raise ConnectionResetError

    def _begin(self, command: aioimaplib.Command, follow_up: str | None = None) -> None:
        # As the one pending command, it is given every untagged response.
        self.pending_sync_command: aioimaplib.Command | None = command
        self._invited, self._follow_up = False, follow_up
        self.send(str(command))

    async def _finish(self, command: aioimaplib.Command) -> ImapReply:
        try:
            await command.wait()
        except aioimaplib.CommandTimeout:
            self.abort()
            raise TimeoutError from None  # The original quotes the command, password and all.
        except asyncio.CancelledError:
            self.abort()
            raise
        result, (*lines, words) = command.response
        if result == "LOST":
            raise ConnectionResetError
        return ImapReply(result == "OK", lines, words.decode(errors="replace"))

    def _send_follow_up(self) -> None:
        if self._invited and self._follow_up is not None:
            self._invited = False
            self.send(self._follow_up)
            if self._idle is None:
                # XOAUTH2 words a refusal as a second invitation, and waits for an empty line.
                self._follow_up = ""

    # What follows overrides the library.

    def data_received(self, data: bytes) -> None:
        try:
            for piece in FEW_LINES.findall(data):
                super().data_received(piece)
        except aioimaplib.AioImapException:
            self.abort()  # Were it to escape, asyncio would log the pending command.

    def connection_lost(self, exc: Exception | None) -> None:
        self.connected = False
        self._greeted.set()
        self.news.set()
        if command := self.pending_sync_command:
            self.pending_sync_command = None
            command.close(b"", "LOST")

    def _handle_line(self, line: bytes, current: aioimaplib.Command | None) -> object:
        if tagged := TAGGED.match(line):
            line = tagged[0].upper() + line[tagged.end() :]  # Case is free (RFC 3501, 9).
            if self._idle and tagged[1].upper() != b"OK":
                self.last_words = line[tagged.end() :].decode(errors="replace")
        elif line.startswith(b"* "):
            current = None  # The library counts brackets, even those in a server's prose.
        elif current is not None and not line:
            current.append_to_resp(line)  # The empty second half, when a literal ends its line.
        if self._greeted.is_set():
            return super()._handle_line(line, current)
        # The library would greet back from a task of its own, whose errors nobody sees.
        self._greeting, self.state = line, aioimaplib.NONAUTH
        self._greeted.set()
        return None

    def _untagged_response(self, line: bytes) -> object:
        if count := COUNT.match(line):
            mails = int(count[1]) if count[2].upper() == b"EXISTS" else self._mails - 1
            if mails > self._mails:
                self.news.set()
            self._mails = mails
        elif line[:5].upper() == b"* BYE":
            self.last_words += line[1:300].decode(errors="replace")
        if command := self.pending_sync_command:
            command.append_to_resp(line.removeprefix(b"* "))  # The library removes every "* ".
        return command

    def _continuation(self, line: bytes) -> None:
        self._invited = True
        self._send_follow_up()
