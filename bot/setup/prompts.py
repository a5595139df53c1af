"""Questions in the shell, whose answers may also come from a pipe."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import typer

from bot.errors import UserError

# Without readline a terminal cuts long lines short, such as an OAuth2 redirect.
with suppress(ImportError):
    import readline  # noqa: F401

T = TypeVar("T")


def ask(question: str, read: Callable[[str], T], if_unanswered: str, default: str = "") -> T:
    """Asks until `read` takes the answer without `UserError`, or the input ends."""
    while True:
        try:
            typed = input(f"{question} [{default}]: " if default else f"{question}: ").strip()
        except EOFError:
            typer.echo()
            if default:
                return read(default)
            raise UserError(if_unanswered) from None
        try:
            if typed or default:
                return read(typed or default)
        except UserError as error:
            typer.echo(str(error), err=True)
