"""From a config section to a logged-in SMTP connection (RFC 3207, RFC 4954)."""

from collections.abc import Awaitable, Callable
from functools import partial

from aiosmtplib import SMTP, SMTPAuthenticationError, SMTPResponseException, SMTPStatus
from aiosmtplib.auth import auth_plain_encode

from bot.errors import UserError
from bot.mail.connection import Peer, tidy
from bot.mail.oauth.consent import present_token
from bot.mail.throttling import THROTTLED

NOT_THIS_WAY = (504, 530, 538)  # the mechanism is refused, or needs TLS
LONGEST_COMMAND = 510  # RFC 5321, 4.5.3.1.4, less the line end


def is_temporary(code: int) -> bool:
    return 400 <= code < 500


async def connect(client: SMTP, peer: Peer) -> None:
    server, context = peer.server, peer.tls_context()
    try:
        await client.connect(
            hostname=server.host,
            port=server.port,
            use_tls=server.security == "tls",
            start_tls=False,  # The default is to try it, and to go on in clear if it is missing.
            tls_context=context,
        )
        await client.ehlo()
        if server.security == "starttls":
            if not client.supports_extension("starttls"):
                raise peer.no_starttls()
            await client.starttls()
            await client.ehlo()
    except SMTPResponseException as error:
        raise _turned_away(peer, error) from None
    except (OSError, ValueError) as error:
        cause = error.__cause__  # aiosmtplib wraps the socket's error, which says more
        raise peer.not_connected(cause if isinstance(cause, OSError) else error) from None


async def log_in(client: SMTP, peer: Peer) -> bool:
    """Returns False if a server on loopback asks for no login."""
    if peer.server.security == "none" and not client.supports_extension("auth"):
        return False
    if not peer.server.oauth:
        await _log_in_by_password(client, peer)
    elif "xoauth2" in client.server_auth_methods:
        await present_token(peer.server.oauth, peer, partial(_accepts_token, client, peer))
    else:
        raise peer.no_token_login()
    return True


async def _accepts_token(client: SMTP, peer: Peer, secret: bytes) -> bool:
    try:
        await _authenticate(client, b"XOAUTH2", secret)
    except SMTPAuthenticationError as error:
        _raise_unless_wrong_secret(error, peer)
        return False
    return True


async def _log_in_by_password(client: SMTP, peer: Peer) -> None:
    async def plain(user: str, password: bytes) -> None:
        await _authenticate(client, b"PLAIN", auth_plain_encode(user, password))

    # One try only: the library's login() repeats a wrong password until the server hangs up.
    ways: dict[str, Callable[[str, bytes], Awaitable[object]]]
    ways = {"plain": plain, "login": client.auth_login, "cram-md5": client.auth_crammd5}
    offered = [way for name, way in ways.items() if name in client.server_auth_methods]
    if not offered:
        raise peer.no_password_login()
    try:
        await offered[0](peer.server.user, peer.server.password().encode(errors="surrogateescape"))
    except SMTPAuthenticationError as error:
        _raise_unless_wrong_secret(error, peer)
        if error.code in NOT_THIS_WAY:
            raise peer.no_password_login() from None
        raise peer.wrong_password() from None


def _raise_unless_wrong_secret(error: SMTPAuthenticationError, peer: Peer) -> None:
    if is_temporary(error.code) or THROTTLED.search(error.message):
        raise peer.login_postponed(error.message) from None
    if "smtpclientauthentication is disabled" in error.message.lower():
        raise peer.smtp_switched_off() from None
    if error.message.startswith("5.7.139"):
        raise peer.login_barred() from None


async def _authenticate(client: SMTP, mechanism: bytes, secret: bytes) -> None:
    """The library would put even a long secret in the command, which RFC 4954, 4 forbids."""
    command = b"AUTH " + mechanism
    at_once = command + b" " + secret
    lines = [at_once] if len(at_once) <= LONGEST_COMMAND else [command, secret]
    # XOAUTH2 words a refusal as a further challenge, and waits for an empty line.
    for line in (*lines, b""):
        answer = await client.execute_command(line)
        if answer.code != SMTPStatus.auth_continue:
            break
    if answer.code != SMTPStatus.auth_successful:
        raise SMTPAuthenticationError(answer.code, answer.message)


def _turned_away(peer: Peer, error: SMTPResponseException) -> UserError:
    if error.code == SMTPStatus.invalid_response:
        return peer.wrong_protocol()
    words = f"{error.code} {error.message}"
    if is_temporary(error.code) or THROTTLED.search(words):
        return peer.not_now(words)
    return UserError(
        f'{peer} turned us away: "{tidy(words)}". Check smtp.host, smtp.port and smtp.security.'
    )
