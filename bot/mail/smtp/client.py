"""Hands mail to the SMTP server, over one connection that is kept between mails.

`MailRefused` is about one mail, and the next may be sent. `Outage` and `UserError` are about all of
them. After an `Outage` the mail may have been delivered all the same.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from dataclasses import dataclass

from aiosmtplib import (
    SMTP,
    SMTPDataError,
    SMTPException,
    SMTPResponseException,
    SMTPSenderRefused,
    SMTPStatus,
)
from aiosmtplib.email import quote_address

from bot.config import Server
from bot.errors import Outage, Throttled, UserError
from bot.mail.connection import Peer, tidy
from bot.mail.smtp.login import connect, is_temporary, log_in
from bot.mail.throttling import OVER_QUOTA, THROTTLED

GOODBYE_SECONDS = 2
SLOW_VERDICT = 10  # times the timeout: RFC 5321, 4.5.3.2.6 allows ten minutes after DATA

# After this Postfix quotes the recipient's server, whose words say nothing of our set-up.
QUOTED_REFUSAL = re.compile(r"(undeliverable|unverified) address:.*", re.I)
# Postfix and Exim hold back their verdict on the sender until RCPT, Microsoft and Zoho until DATA.
BAD_SENDER = re.compile(
    r"^[45]\.(1\.[78]|7\.60)\b|sender (address rejected|verify failed)|SendAsDenied"
    r"|relaying disallowed as|sender is not allowed to relay",
    re.I,
)
BAD_CLIENT = re.compile(r"authentication (is )?required|(client host|helo command) rejected", re.I)
NO_RELAY = re.compile(r"relay(ing)? (access )?(denied|disallowed|not)|unable to relay", re.I)


@dataclass(eq=False)
class MailRefused(Exception):
    """The server will not take this one mail: for now, or, if `lasting`, ever."""

    code: int
    reason: str
    lasting: bool

    def __str__(self) -> str:
        return f"{self.code} {self.reason}"


class SenderRefused(UserError):
    """The server will not send mail that is from us, whoever it is for."""

    def __init__(self, message: str, words: str) -> None:
        super().__init__(message)
        self.words = words


class Sender:
    def __init__(self, server: Server, address: str, timeout: float = 60) -> None:
        self._peer = Peer("smtp", server)
        self._address = address
        self._timeout = timeout
        self._logged_in = False
        self._suspects: set[tuple[str, str]] = set()
        """Each command, with its recipient, that last ended in an outage."""
        self._turn = asyncio.Lock()
        # We keep the time ourselves: on Python 3.11 the library's way can swallow a cancellation.
        # Without a name for EHLO it would ask DNS for one.
        self._client = SMTP(local_hostname=address.rpartition("@")[2], timeout=None)

    async def connect(self) -> None:
        async with self._turn:
            await self._connect()

    async def send(self, recipient: str, raw: bytes) -> None:
        async with self._turn:
            await self._address_to(recipient, raw)
            with self._suspecting("DATA", recipient) as again:
                async with self._exchange(recipient, SLOW_VERDICT if again else 1):
                    await self._client.data(raw)

    async def try_recipient(self, recipient: str) -> None:
        """Raises as `send` would before the mail itself, and sends nothing."""
        async with self._turn:
            await self._address_to(recipient, b"")
            await self._reset()

    async def close(self) -> None:
        """Never raises or hangs. A later `send` connects again."""
        try:
            with suppress(SMTPException, OSError):
                async with asyncio.timeout(GOODBYE_SECONDS), self._turn:
                    await self._client.quit()
        finally:
            self._drop()

    async def _connect(self) -> None:
        self._drop()
        try:
            async with asyncio.timeout(self._timeout):
                await connect(self._client, self._peer)
        except BaseException as error:
            self._drop()
            if isinstance(error, TimeoutError):
                raise self._peer.not_connected(error) from None
            raise
        async with self._exchange():
            self._logged_in = await log_in(self._client, self._peer)

    async def _address_to(self, recipient: str, raw: bytes) -> None:
        _check_address(recipient)
        if self._client.is_connected:
            try:
                return await self._begin(recipient, raw, may_be_stale=True)
            except Throttled:
                raise
            except UserError:
                pass  # The kept connection has gone stale: closed, silent, or its login expired.
        await self._connect()
        return await self._begin(recipient, raw)

    async def _begin(self, recipient: str, raw: bytes, may_be_stale: bool = False) -> None:
        options = self._options(recipient, raw)
        async with self._exchange(recipient):
            await self._client.mail(self._address, options=options)
        with nullcontext() if may_be_stale else self._suspecting("RCPT", recipient):
            async with self._exchange(recipient):
                await self._client.rcpt(recipient, encoding="utf-8")
        self._suspects.discard(("RCPT", recipient))

    @contextmanager
    def _suspecting(self, command: str, recipient: str) -> Iterator[bool]:
        """A mail that fails at one step twice may be the cause, and must not hold up the others."""
        suspect = (command, recipient)
        again = suspect in self._suspects
        self._suspects.discard(suspect)
        try:
            yield again
        except Throttled:
            raise
        except Outage as outage:
            self._suspects.add(suspect)
            if again:
                raise MailRefused(451, f"4.4.2 {outage}", lasting=False) from None
            raise

    def _options(self, recipient: str, raw: bytes) -> list[str]:
        options = []
        if not raw.isascii() and self._client.supports_extension("8bitmime"):
            options.append("BODY=8BITMIME")
        if not recipient.isascii():
            if not self._client.supports_extension("smtputf8"):
                raise MailRefused(553, "5.6.7 The server takes only ASCII addresses", lasting=True)
            options.append("SMTPUTF8")
        return options

    @asynccontextmanager
    async def _exchange(self, recipient: str = "", timeouts: int = 1) -> AsyncIterator[None]:
        """Limits the time, explains any failure, and leaves the connection clean or closed."""
        try:
            async with asyncio.timeout(self._timeout * timeouts):
                yield
        except SMTPResponseException as error:
            verdict = self._verdict(error, recipient)
            if isinstance(verdict, MailRefused):
                await self._reset()
            else:
                self._drop()
            raise verdict from None
        except (SMTPException, OSError) as error:
            self._drop()
            silent = isinstance(error, TimeoutError)
            raise (self._peer.silent() if silent else self._peer.dropped()) from None
        except BaseException:
            self._drop()
            raise

    def _verdict(self, error: SMTPResponseException, recipient: str) -> MailRefused | UserError:
        code, reason = error.code, tidy(error.message)
        if code == SMTPStatus.invalid_response:
            return self._peer.dropped()
        # The server repeats the address, and a stranger may have chosen that.
        own_words = QUOTED_REFUSAL.sub("", re.sub(re.escape(recipient), "", reason, flags=re.I))
        if recipient and code >= 500 and OVER_QUOTA.search(own_words):
            return MailRefused(code, reason, lasting=False)
        theirs = self._names_only_the_recipient(reason, recipient)
        # Once the recipient has been accepted, a refusal to relay is of the sender.
        late = isinstance(error, SMTPDataError) and not theirs
        fix = self._fix(error, own_words, late)
        words = f"{code} {reason}"
        if code == SMTPStatus.domain_unavailable or code < 400 or (fix and is_temporary(code)):
            too_much = THROTTLED.search(own_words) or OVER_QUOTA.search(own_words)
            return (self._peer.throttled if too_much and not theirs else self._peer.busy)(words)
        if fix:
            return SenderRefused(f'{self._peer} will not send our mail: "{words}". {fix}', words)
        return MailRefused(code, reason, lasting=not is_temporary(code))

    def _names_only_the_recipient(self, reason: str, recipient: str) -> bool:
        """Or its domain. Such a refusal must not hold up everyone's mail."""
        named = {word.strip(".") for word in re.findall(r"[\w.-]+", reason.lower())}
        theirs, ours = (each.rpartition("@")[2].lower() for each in (recipient, self._address))
        return "." in theirs and theirs in named and ours not in named

    def _fix(self, error: SMTPResponseException, reason: str, late: bool) -> str | None:
        """What the host should check, if it is our set-up that was refused."""
        anonymous_relay = not self._logged_in and NO_RELAY.search(reason)
        if error.code in (530, 534, 535, 538) or BAD_CLIENT.search(reason) or anonymous_relay:
            return "Check smtp.user, and that smtp.port and smtp.security are those for logging in."
        late_relay = late and NO_RELAY.search(reason)
        if isinstance(error, SMTPSenderRefused) or BAD_SENDER.search(reason) or late_relay:
            plus = " If it may, `buzzpost check` tests whether Reply-To is the cause."
            fix = f"Check that smtp.user may send as bot.address, {self._address}."
            return fix + plus if late else fix
        return None

    async def _reset(self) -> None:
        try:
            async with asyncio.timeout(self._timeout):
                await self._client.rset()
        except (SMTPException, OSError):
            self._drop()
        except asyncio.CancelledError:
            self._drop()
            raise

    def _drop(self) -> None:
        # A polite close would wait on a server that may be dead.
        transport = self._client.transport
        if isinstance(transport, asyncio.WriteTransport) and not transport.is_closing():
            transport.abort()
        self._client.close()


def _check_address(recipient: str) -> None:
    """The library would raise, or quietly pick another address out of a malformed one."""
    with suppress(ValueError):
        if recipient and recipient.isprintable() and quote_address(recipient) == f"<{recipient}>":
            return
    raise MailRefused(553, "5.1.3 That is not a mail address", lasting=True)
