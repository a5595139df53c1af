"""Asking for the mailbox's password, and keeping it in a file that only its owner can read."""

import asyncio
import sys
from getpass import getpass
from pathlib import Path

import typer

from bot.config import Config, Server
from bot.errors import UserError
from bot.files import replacing
from bot.mail.imap.client import Mailbox

_LOGIN_SECONDS = 10


def ask_for_password(question: str) -> str:
    """Empty if there is no answer. A terminal shows nothing of it, and a pipe gives one line."""
    while True:
        try:
            typed = getpass(f"{question}: ") if sys.stdin.isatty() else input().strip("\r")
        except EOFError:
            return ""
        except UnicodeError:
            typed = "\0"
        if typed.isprintable():
            return typed
        complaint = "That password holds a hidden character, such as a tab or an arrow key's."
        if not sys.stdin.isatty():
            raise UserError(complaint)
        typer.echo(complaint, err=True)


def keep_password(path: Path, password: str) -> None:
    try:
        with replacing(path, 0o600) as file:
            file.write(f"{password}\n")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None


def change_password(config: Config) -> None:
    """`buzzpost password`."""
    path = config.imap.password_file
    if config.imap.oauth:
        raise UserError("This config logs in by OAuth2. Run `buzzpost authorize`.")
    if path is None:
        raise UserError(
            "This config takes the password from a variable. To keep it in a file, add "
            'password_file = "buzzpost.password" under [imap] and [smtp], and run this again.'
        )
    if config.smtp.password_file not in (None, path):
        raise UserError("[imap] and [smtp] name different password files. Edit each yourself.")
    if not (password := ask_for_password(f"The password of {config.imap.user}")):
        raise UserError("No password was given, so nothing has changed.")
    keep_password(path, password)
    typer.echo(f"The password is in {path}, which only you can read.")


def login_trouble(server: Server) -> UserError | None:
    async def log_in() -> None:
        await (await Mailbox.open(server, _LOGIN_SECONDS)).close()

    try:
        asyncio.run(log_in())
    except UserError as trouble:
        return trouble
    return None
