"""`buzzpost init`: writes a config from the host's answers, and keeps the mailbox's password."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import typer

from bot.config import Config
from bot.config.loading import parse_config
from bot.errors import UnknownSigner, UserError, WrongPassword
from bot.files import replacing
from bot.mail.connection import Peer
from bot.setup.drafting import draft
from bot.setup.init_answers import InitAnswers, complete
from bot.setup.passwords import ask_for_password, keep_password, login_trouble
from bot.setup.prompts import ask
from bot.setup.templating import render_template

_MENDS = 3  # providers lock an account after a few wrong passwords
_NO_FILE = "none"


def set_up(path: Path, answers: InitAnswers, force: bool) -> bool:
    """Returns whether it was given the password, so that the set-up can be checked."""
    with _writing(path):
        if not force and (path.exists() or path.is_symlink()):
            raise FileExistsError
    has_asked = complete(answers)
    config = _sound(draft(answers), path)  # before a password is typed in vain
    wants_password = _wants_password(answers, config, has_asked)
    password = _first_password(answers, config) if wants_password else ""
    if password or (wants_password and sys.stdin.isatty()):
        answers.password_name = path.with_suffix(".password").name
    config = _write(path, answers, force)
    typer.echo(render_template("written", path=path, config=config), nl=False)
    if password and (file := config.imap.password_file):
        keep_password(file, password)
        typer.echo(f"The password is in {file}, which only you can read.")
        if sys.stdin.isatty():
            _mend_the_login(path, answers, config, file)
    return bool(password)


def _wants_password(answers: InitAnswers, config: Config, has_asked: bool) -> bool:
    """A script that gives every flag may have other plans for its input, so that is left alone."""
    is_elsewhere = config.imap.oauth or answers.password_env
    if answers.password_stdin:
        if is_elsewhere:
            raise UserError("--password-stdin goes with neither OAuth2 nor --password-env.")
        return True
    if is_elsewhere or answers.password_file or os.environ.get(config.imap.password_env):
        return False
    return has_asked or sys.stdin.isatty()


def _first_password(answers: InitAnswers, config: Config) -> str:
    provider = answers.known_provider
    if provider and provider.advice and sys.stdin.isatty():
        typer.echo(provider.advice)
    password = ask_for_password(f"The password of {config.imap.user} (Enter leaves it for later)")
    if answers.password_stdin and not password:
        raise UserError("--password-stdin found no password on the first line of the input.")
    return password


def _mend_the_login(path: Path, answers: InitAnswers, config: Config, file: Path) -> None:
    """Asks again where one more answer may cure it. `check` then reports whatever is left."""
    for _ in range(_MENDS):
        match login_trouble(config.imap):
            case WrongPassword():
                typer.echo(f"{config.imap.host} refused that password for {config.imap.user}.")
                if not (password := ask_for_password("Type it again (Enter gives up)")):
                    return
                keep_password(file, password)
            case UnknownSigner():
                typer.echo(
                    f"This machine does not know who signed {config.imap.host}'s certificate."
                )
                question = "If the server is your own, the file of its certificate or CA"
                if not (ca_file := ask(question, partial(_trusted, config), "", _NO_FILE)):
                    return
                answers.ca_file = ca_file
                config = _write(path, answers, force=True)
            case _:
                return


def _trusted(config: Config, typed: str) -> Path | None:
    if typed == _NO_FILE:
        return None
    file = Path(os.path.expanduser(typed))  # noqa: PTH111  Path's raises for an unknown user
    Peer("imap", config.imap.model_copy(update={"ca_file": file})).tls_context()
    return file


def _sound(text: str, path: Path) -> Config:
    config = parse_config(text, path)
    for peer in (Peer("imap", config.imap), Peer("smtp", config.smtp)):
        peer.tls_context()  # fails if a ca_file holds no certificate
    return config


def _write(path: Path, answers: InitAnswers, force: bool) -> Config:
    config = _sound(text := draft(answers), path)
    with _writing(path):
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        with replacing(path, 0o644) if force else path.open("x", encoding="utf-8") as file:
            file.write(text)
    return config


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise UserError(
            f"{path} is there already. Edit it, or replace it with --force. "
            "To change only the password, run `buzzpost password`."
        ) from None
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Use --config FILE.") from None
