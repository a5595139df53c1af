"""What IMAP and SMTP share: whom to trust, and how to tell the host that a connection failed."""

import socket
import ssl
from dataclasses import dataclass
from typing import Literal

from bot.config import Server
from bot.errors import Outage, Throttled, UnknownSigner, UserError, WrongPassword
from bot.mail.throttling import NOT_CONNECTED, THROTTLED, suggested_wait

# OpenSSL's X509_V_ERR numbers, and its names for what went wrong in a handshake.
OUT_OF_DATE = {9, 10}
WRONG_NAME = {62, 64}
SELF_SIGNED = 18
NOT_TLS = {"WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE", "PACKET_LENGTH_TOO_LONG"}
NOTHING_IN_COMMON = {
    "UNSUPPORTED_PROTOCOL",
    "TLSV1_ALERT_PROTOCOL_VERSION",
    "SSLV3_ALERT_HANDSHAKE_FAILURE",
    "DH_KEY_TOO_SMALL",
}


def tidy(words: str) -> str:
    """A server's words as one short line, fit for a terminal and for the database."""
    return " ".join("".join(c if c.isprintable() else " " for c in words[:300]).split())


@dataclass(frozen=True)
class Peer:
    """A mail server, and the section of the config that describes it."""

    section: Literal["imap", "smtp"]
    server: Server

    def __str__(self) -> str:
        return f"The {self.section.upper()} server {self.server.host}:{self.server.port}"

    def tls_context(self) -> ssl.SSLContext | None:
        """Checks both the certificate and the host name. A ca_file replaces the system's CAs."""
        if self.server.security == "none":
            return None
        try:
            return ssl.create_default_context(cafile=self.server.ca_file)
        except OSError as error:
            why = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
            raise UserError(
                f"Cannot read {self.server.ca_file}: {why}. "
                f"Set {self.section}.ca_file to a PEM file, or remove that key."
            ) from None

    def not_connected(self, error: BaseException) -> UserError:
        """Explains an error from the name look-up, the connection, TLS or the greeting."""
        if isinstance(error, ssl.SSLCertVerificationError):
            return self._untrusted(error)
        if isinstance(error, ssl.SSLError) and error.reason in NOT_TLS:
            return UserError(
                f"{self} does not speak TLS on that port. "
                f'Set {self.section}.security = "starttls", or correct {self.section}.port.'
            )
        if isinstance(error, ssl.SSLError) and error.reason in NOTHING_IN_COMMON:
            return UserError(
                f"{self} offers no safe kind of TLS ({error.reason}). "
                f"Have it updated, or set {self.section}.host to another server."
            )
        if isinstance(error, ValueError):
            return UserError(
                f'"{self.server.host}" is not a host name. Correct {self.section}.host.'
            )
        return self._unreachable(error)

    def _untrusted(self, error: ssl.SSLCertVerificationError) -> UserError:
        if error.verify_code in WRONG_NAME:
            fix = f"Set {self.section}.host to the name on the certificate."
        elif error.verify_code in OUT_OF_DATE:
            fix = "Have it renewed, or correct this computer's clock."
        elif error.verify_code == SELF_SIGNED:
            fix = f"If it is yours, as Proton Bridge's is, name its file in {self.section}.ca_file."
        else:
            fix = f"If a private CA signed it, name that CA's file in {self.section}.ca_file."
        why = error.verify_message.rstrip(".")
        kind = UserError if error.verify_code in WRONG_NAME | OUT_OF_DATE else UnknownSigner
        return kind(f"{self} has a certificate that cannot be trusted: {why}. {fix}")

    def _unreachable(self, error: BaseException) -> Outage:
        if isinstance(error, socket.gaierror):
            return Outage(f"{self} was not found by name. Check {self.section}.host, and DNS.")
        where = f"{self.section}.host and {self.section}.port"
        if isinstance(error, ConnectionRefusedError):
            return Outage(f"{self} refused the connection. Check that it is running, and {where}.")
        # A TLS port waits in silence for a handshake, which looks just like a dead server.
        what = "did not answer in time" if isinstance(error, TimeoutError) else "cannot be reached"
        return Outage(
            f"{self} {what}. Check {where}, and that {self.section}.security suits that port."
        )

    def silent(self) -> Outage:
        return Outage(f"{self} stopped answering. If this lasts, check it and the network.")

    def dropped(self) -> Outage:
        return Outage(f"{self} dropped the connection. If this lasts, check it and the network.")

    def busy(self, words: str) -> Outage:
        return Outage(f'{self} refused for now: "{tidy(words)}". If this lasts, ask who runs it.')

    def throttled(self, words: str, quoted: str | None = None) -> Throttled:
        said = f'{self} is throttling us for now: "{tidy(quoted or words)}".'
        if NOT_CONNECTED.search(words):
            fix = (
                f"If this lasts, check that IMAP is switched on for {self.server.user}, and run "
                "`buzzpost authorize` and sign in as that account."
            )
        else:
            fix = "If this lasts, see what else uses the account."
        return Throttled(f"{said} {fix}", suggested_wait(words))

    def not_now(self, words: str) -> Outage:
        return self.throttled(words) if THROTTLED.search(words) else self.busy(words)

    def wrong_protocol(self) -> UserError:
        return UserError(
            f"{self} does not speak {self.section.upper()}. Check {self.section}.port."
        )

    def no_starttls(self) -> UserError:
        return UserError(
            f"{self} does not offer STARTTLS, so the password was not sent. "
            f'Set {self.section}.security = "tls" and {self.section}.port to its TLS port.'
        )

    def no_password_login(self) -> UserError:
        return UserError(
            f"{self} does not take a password on this connection. Check {self.section}.port and "
            f"{self.section}.security, and that the account allows logging in by password."
        )

    def no_token_login(self) -> UserError:
        return UserError(
            f"{self} does not offer OAuth2 (XOAUTH2) on this connection. Check {self.section}.host "
            f"and {self.section}.port, or remove [{self.section}.oauth] to use a password."
        )

    # The rest leave out the server's words, which may repeat the password or token.

    def wrong_token(self) -> UserError:
        return UserError(
            f"{self} refused a fresh OAuth2 token for {self.server.user}. Run `buzzpost authorize` "
            f"and sign in as that account, and check that it may use {self.section.upper()}."
        )

    def login_postponed(self, words: str) -> Outage:
        if phrase := THROTTLED.search(words):
            return self.throttled(words, quoted=phrase[0])
        return Outage(f"{self} cannot take a login for now. If this lasts, ask who runs it.")

    def smtp_switched_off(self) -> UserError:
        return UserError(
            f'{self} lets no program send as {self.server.user}: "5.7.139 SmtpClientAuthentication '
            'is disabled". No password or new consent will help. On Microsoft 365, have the '
            "administrator allow Authenticated SMTP for the mailbox. Outlook.com has no such "
            "setting, so give the bot a mailbox at another provider."
        )

    def login_barred(self) -> UserError:
        oauth = f"[{self.section}.oauth]"
        needs = "" if self.server.oauth else f"Microsoft needs OAuth2: add {oauth} to the config. "
        return UserError(
            f"{self} refused the login of {self.server.user} with 5.7.139. {needs}On Microsoft "
            "365, ask the administrator whether a sign-in policy bars Authenticated SMTP."
        )

    def wrong_password(self) -> UserError:
        source = "password_file" if self.server.password_file else "password_env"
        return WrongPassword(
            f"{self} refused the password for {self.server.user}. Check {self.section}.user and "
            f"{self.section}.{source}. Gmail, Fastmail, Yahoo and iCloud need an app password, "
            "and Microsoft needs OAuth2."
        )
