"""The `[imap]` and `[smtp]` sections."""

import ipaddress
import os
import re
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from bot.config.values import File, Pause, Section, at_least, lower, read_text
from bot.errors import UserError


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _protected(url: str) -> str:
    parts = urlsplit(url.strip())
    # URL parsers disagree on which host an address with either of these means.
    host = "" if "@" in parts.netloc or "\\" in parts.netloc else parts.hostname
    if host and (parts.scheme == "https" or (parts.scheme == "http" and _is_loopback(host))):
        return url.strip()
    raise ValueError('write it like "https://example.org/token"; "http" is only for this machine')


def _bare_host(host: str) -> str:
    if not host.strip():
        raise ValueError("it is empty. Add the server's name")
    if "/" in host or "@" in host or host.count(":") == 1:
        raise ValueError('give only the name, such as "mail.example.org"; the port is set apart')
    return host.strip()


Endpoint = Annotated[str, AfterValidator(_protected)]
Host = Annotated[str, AfterValidator(_bare_host)]


class OAuth(Section):
    """An endpoint or scope that is left out is the provider's own."""

    provider: Annotated[Literal["google", "microsoft"], BeforeValidator(lower)]
    token_file: File = Field(Path("buzzpost.token"), validate_default=True)
    authorize_url: Endpoint | None = None
    token_url: Endpoint | None = None
    redirect_url: Endpoint = "http://localhost"
    scope: str | None = None


class Server(Section):
    host: Host
    port: int = Field(0, ge=0, le=65535)
    """0 is the usual port for `security`."""
    security: Annotated[Literal["tls", "starttls", "none"], BeforeValidator(lower)] = "tls"
    user: str = ""
    password_env: str = "BUZZPOST_PASSWORD"
    password_file: File | None = None
    ca_file: File | None = None
    oauth: OAuth | None = None
    """If this is set, no password is used."""

    @model_validator(mode="after")
    def _never_in_clear_off_loopback(self) -> Self:
        if self.security == "none" and not _is_loopback(self.host):
            raise ValueError(
                f'security = "none" would send the password to {self.host} in clear. '
                'Use "tls" or "starttls"'
            )
        return self

    def password(self) -> str:
        if self.password_file:
            return read_text(self.password_file, "password_file").strip("\r\n")
        if password := os.environ.get(self.password_env):
            return password
        # The variable goes unnamed when it may be the password itself, typed in the wrong place.
        name = self.password_env if re.fullmatch("[A-Z_]+", self.password_env) else "password_env"
        raise UserError(
            f"No password for {self.user}: the environment variable {name} is not set. "
            "Set it, or name a password_file in the config."
        )


class Imap(Server):
    poll: Annotated[Pause, at_least("10 ms")] = timedelta(seconds=60)
