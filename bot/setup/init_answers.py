"""What `buzzpost init` needs to know: from its flags, and by asking for what they leave out."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import typer
from pydantic import TypeAdapter, ValidationError

from bot.config.sections import Zone
from bot.config.servers import Host
from bot.config.values import Address, describe_faults
from bot.errors import UserError
from bot.setup.prompts import ask
from bot.setup.provider_presets import OTHER, PROVIDERS, Preset, provider_named, provider_of

_NO_LIST = "none"


@dataclass
class ServerAnswers:
    host: str = ""
    port: int = 0
    security: str = ""
    user: str = ""


@dataclass
class InitAnswers:
    """The host's answers. An empty field has not been given yet."""

    address: str = ""
    hosts: list[str] = field(default_factory=list)
    list_address: str = ""
    name: str = ""
    timezone: str = ""
    provider: str = ""
    imap: ServerAnswers = field(default_factory=ServerAnswers)
    smtp: ServerAnswers = field(default_factory=ServerAnswers)
    ca_file: Path | None = None
    password_env: str = ""
    password_file: Path | None = None
    password_name: str = ""
    """Of a file beside the config, for a password that is typed."""
    password_stdin: bool = False
    oauth: bool = False

    @property
    def known_provider(self) -> Preset | None:
        if self.provider:
            return provider_named(self.provider)
        return None if self.imap.host and self.smtp.host else provider_of(self.address)

    @property
    def names_servers(self) -> bool:
        return bool(self.known_provider or (self.imap.host and self.smtp.host))


def complete(answers: InitAnswers) -> bool:
    """Asks for what is missing, unless the flags gave the two addresses and the servers.

    Returns whether it asked.
    """
    answers.address = answers.address and _address(answers.address)
    answers.hosts = [host for given in answers.hosts for host in _addresses(given)]
    answers.list_address = answers.list_address and _list(answers.list_address)
    if answers.names_servers and answers.address and answers.hosts:
        return False
    _ask_for_addresses(answers)
    if not (answers.names_servers or answers.provider or answers.imap.host or answers.smtp.host):
        typer.echo(f"Known providers: {', '.join(PROVIDERS)}.")
        answers.provider = ask("Who hosts the bot's mailbox", _provider, "", OTHER)
    if not answers.names_servers:
        _ask_for_servers(answers.imap, answers.smtp)
    question = "Your time zone, such as America/New_York"
    answers.timezone = answers.timezone or ask(question, _zone, "", "UTC")
    return True


def _ask_for_addresses(answers: InitAnswers) -> None:
    answers.address = answers.address or ask(
        "The bot's address, a mailbox of its own", _address, "Give the bot's with --address."
    )
    answers.hosts = answers.hosts or ask(
        "Your own address, as the host", _addresses, "Give your own address with --host."
    )
    answers.list_address = answers.list_address or ask(
        "A mailing list's address, if you already have one", _list, "", _NO_LIST
    )


def _ask_for_servers(imap: ServerAnswers, smtp: ServerAnswers) -> None:
    flags = "Name the mailbox's provider with --provider, or its server with --server."
    imap.host = imap.host or ask("The IMAP server", _host, flags, smtp.host)
    smtp.host = smtp.host or ask("The SMTP server", _host, flags, imap.host)
    imap.port = imap.port or (0 if imap.security else ask("The IMAP port", _port, "", "993"))
    smtp.port = smtp.port or (0 if smtp.security else ask("The SMTP port", _port, "", "465"))


def _checked(kind: Any, typed: str, what: str = "that") -> str:
    try:
        return TypeAdapter[str](kind).validate_python(typed)
    except ValidationError as error:
        raise UserError(f"Please correct {what}: {describe_faults(error)}.") from None


def _address(typed: str) -> str:
    return _checked(Address, typed)


def _list(typed: str) -> str:
    return "" if typed.lower() in (_NO_LIST, "no", "n") else _address(typed)


def _addresses(typed: str) -> list[str]:
    return [_address(part) for part in re.findall(r"[^\s,;]+", typed) or [typed]]


def _host(typed: str) -> str:
    return _checked(Host, typed)


def _port(typed: str) -> int:
    if not (re.fullmatch("[0-9]{1,5}", typed) and 0 < int(typed) < 2**16):
        raise UserError(f'"{typed}" is not a port. Give a number from 1 to 65535.')
    return int(typed)


def _provider(typed: str) -> str:
    provider = provider_named(typed)
    return provider.name if provider else OTHER


def _zone(typed: str) -> str:
    _checked(Zone, typed, "timezone")
    return typed
