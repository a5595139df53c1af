"""From a config section to a logged-in IMAP connection (RFC 3501, 6.2)."""

import asyncio
import re
import ssl
from functools import partial

from aiosmtplib.auth import auth_plain_encode

from bot.errors import UserError
from bot.mail.connection import Peer
from bot.mail.imap.protocol import ImapProtocol, ImapReply, quoted
from bot.mail.oauth.consent import present_token
from bot.mail.throttling import THROTTLED

# RFC 5530's codes for a refusal that will pass.
FOR_NOW = re.compile(rf"\[(UNAVAILABLE|INUSE|SERVERBUG)\]|{THROTTLED.pattern}", re.I)
PART_OF_REV2 = {"IDLE", "LIST-STATUS"}  # and so need not be named (RFC 9051, appendix E)


async def sign_in(imap: ImapProtocol, peer: Peer, timeout: float) -> None:
    oauth = peer.server.oauth
    password, context = "" if oauth else peer.server.password(), peer.tls_context()
    try:
        async with asyncio.timeout(timeout):
            known = await _connect(imap, peer, context)
    except (OSError, ValueError) as error:
        raise peer.not_connected(error) from None
    if known:
        return
    if oauth:
        if "AUTH=XOAUTH2" not in imap.capabilities:
            raise peer.no_token_login()
        await present_token(oauth, peer, partial(_authenticate, imap, peer, "XOAUTH2"))
    elif not await _accepts_password(imap, peer, password):
        raise peer.wrong_password()
    await _learn_capabilities(imap, peer)


async def _connect(imap: ImapProtocol, peer: Peer, context: ssl.SSLContext | None) -> bool:
    """Returns whether the server knows us already (PREAUTH)."""
    server = peer.server
    await asyncio.get_running_loop().create_connection(
        lambda: imap, server.host, server.port, ssl=context if server.security == "tls" else None
    )
    greeting = await imap.greeting()
    if greeting.upper().startswith("* BYE"):
        raise peer.not_now(greeting.removeprefix("* "))
    known = greeting.upper().startswith("* PREAUTH")
    if not (known or greeting.upper().startswith("* OK")):
        raise peer.wrong_protocol()
    await _learn_capabilities(imap, peer)
    if context and server.security == "starttls":
        if known:
            raise peer.no_starttls()  # PREAUTH rules it out, which suits an eavesdropper.
        await _start_tls(imap, peer, context)
    return known


async def _start_tls(imap: ImapProtocol, peer: Peer, context: ssl.SSLContext) -> None:
    if "STARTTLS" not in imap.capabilities:
        raise peer.no_starttls()
    reply = await imap.run("STARTTLS")
    if not reply.ok:
        raise peer.not_now(reply.words) if FOR_NOW.search(reply.words) else peer.no_starttls()
    await imap.start_tls(context, peer.server.host)
    await _learn_capabilities(imap, peer)


async def _learn_capabilities(imap: ImapProtocol, peer: Peer) -> None:
    reply = await imap.run("CAPABILITY")
    if not reply.ok and THROTTLED.search(reply.words):
        raise peer.throttled(reply.words)
    imap.capabilities = set(b" ".join(reply.lines).decode(errors="replace").upper().split())
    # A server that speaks both stays with IMAP4rev1 until it is asked (appendix A).
    if "IMAP4REV2" in imap.capabilities and "IMAP4REV1" not in imap.capabilities:
        imap.capabilities |= PART_OF_REV2


def _is_accepted(reply: ImapReply, peer: Peer) -> bool:
    if not reply.ok and FOR_NOW.search(reply.words):
        raise peer.login_postponed(reply.words)
    if not reply.ok and "[PRIVACYREQUIRED]" in reply.words.upper():
        raise peer.no_password_login()
    return reply.ok


async def _authenticate(imap: ImapProtocol, peer: Peer, mechanism: str, secret: bytes) -> bool:
    return _is_accepted(await imap.run("AUTHENTICATE", mechanism, follow_up=secret.decode()), peer)


async def _accepts_password(imap: ImapProtocol, peer: Peer, password: str) -> bool:
    user = peer.server.user
    quotable = (user + password).isascii() and (user + password).isprintable()
    if quotable and "LOGINDISABLED" not in imap.capabilities:
        return _is_accepted(await imap.run("LOGIN", quoted(user), quoted(password)), peer)
    if "AUTH=PLAIN" in imap.capabilities:
        secret = auth_plain_encode(user, password.encode(errors="surrogateescape"))
        return await _authenticate(imap, peer, "PLAIN", secret)
    if "LOGINDISABLED" in imap.capabilities:
        raise peer.no_password_login()
    raise UserError(
        f"{peer} takes only plain ASCII in a user name or password. "
        "Change the account's password, or correct imap.user."
    )
