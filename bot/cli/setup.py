"""Commands that set Buzzpost up."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.shared import USUAL_CONFIG, config_of

app = typer.Typer()
_USUAL_WAIT = "30s"


def _flag(metavar: str, words: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=words, show_default=False, **more)


def _port(words: str) -> Any:
    return _flag("PORT", words, min=1, max=65535)


def _seconds(text: str) -> int:
    from bot.config.durations import parse_duration

    try:
        seconds = parse_duration(f"{text}s" if text.isdecimal() else text).total_seconds()
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    if not 1 <= seconds <= 3600:
        raise typer.BadParameter("it must be from 1 second to 1 hour")
    return round(seconds)


@app.command()
def init(
    context: typer.Context,
    address: Annotated[str, _flag("MAILBOX", "The bot's address.")] = "",
    host: Annotated[list[str] | None, _flag("MAILBOX", "Your own address. Repeatable.")] = None,
    list_address: Annotated[
        str, _flag("MAILBOX", "A mailing list's, if you have one.", "--list")
    ] = "",
    provider: Annotated[str, _flag("NAME", "Such as gmail, if the address does not show it.")] = "",
    name: Annotated[str, _flag("TEXT", "The sender's name.")] = "",
    timezone: Annotated[str, _flag("ZONE", "Such as America/New_York.")] = "",
    server: Annotated[str, _flag("NAME", "Your own server, for both IMAP and SMTP.")] = "",
    imap_server: Annotated[str, _flag("NAME", "For IMAP alone.")] = "",
    smtp_server: Annotated[str, _flag("NAME", "For SMTP alone.")] = "",
    imap_port: Annotated[int | None, _port("143 implies starttls.")] = None,
    smtp_port: Annotated[int | None, _port("587 and 25 imply starttls.")] = None,
    security: Annotated[str, _flag("KIND", "tls, starttls or none.")] = "",
    imap_security: Annotated[str, _flag("KIND", "For IMAP alone.")] = "",
    smtp_security: Annotated[str, _flag("KIND", "For SMTP alone.")] = "",
    ca_file: Annotated[Path | None, _flag("FILE", "The certificate to trust.")] = None,
    user: Annotated[str, _flag("NAME", "The login, if it is not the bot's address.")] = "",
    password_env: Annotated[str, _flag("NAME", "The variable with the password.")] = "",
    password_file: Annotated[Path | None, _flag("FILE", "Or a file with it.")] = None,
    password_stdin: Annotated[
        bool, _flag("", "Or read it from the input, keep it, and check.", "--password-stdin")
    ] = False,
    oauth: Annotated[bool, _flag("", "Use OAuth2 for Gmail.", "--oauth")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing config.")] = False,
) -> None:
    """Write a config, keep the password and check it all. It asks for what flags leave out."""
    from bot.setup.init import set_up
    from bot.setup.init_answers import InitAnswers, ServerAnswers

    answers = InitAnswers(
        address=address,
        hosts=host or [],
        list_address=list_address,
        name=name,
        timezone=timezone,
        provider=provider,
        imap=ServerAnswers(imap_server or server, imap_port or 0, imap_security or security, user),
        smtp=ServerAnswers(smtp_server or server, smtp_port or 0, smtp_security or security, user),
        ca_file=ca_file,
        password_env=password_env,
        password_file=password_file,
        password_stdin=password_stdin,
        oauth=oauth,
    )
    if set_up(context.obj, answers, force):
        _check_and_advise(context)
    else:
        _advise(context, "unchecked", provider=answers.known_provider)


@app.command()
def password(context: typer.Context) -> None:
    """Ask for the mailbox's password again, keep it, and check it."""
    from bot.setup.passwords import change_password

    change_password(config_of(context))
    _check_and_advise(context)


@app.command()
def authorize(
    context: typer.Context,
    client_id: Annotated[str, _flag("ID", "Of the client that you have registered.")] = "",
) -> None:
    """Give OAuth2 consent for a Gmail or Microsoft mailbox. Needs no browser on this machine."""
    from bot.setup.authorize import get_consent

    get_consent(config_of(context), client_id)
    typer.echo(f"Next: {_command(context.obj)} check")


@app.command()
def check(
    context: typer.Context,
    wait: Annotated[
        str, typer.Option(metavar="TIME", help="For each server and mail.")
    ] = _USUAL_WAIT,
) -> None:
    """Prove that the config works. It tries both logins, a mail, the database and the bank."""
    if not _passes_checks(context, _seconds(wait)):
        raise typer.Exit(1)
    typer.echo(f"Ready. Start the daemon with: {_command(context.obj)} run")


def _passes_checks(context: typer.Context, seconds: int) -> bool:
    import asyncio

    from bot.setup.checks import run_checks

    return asyncio.run(run_checks(context.obj, seconds, typer.echo))


def _check_and_advise(context: typer.Context) -> None:
    typer.echo("\nChecking the set-up.")
    passed = _passes_checks(context, _seconds(_USUAL_WAIT))
    _advise(context, "passed" if passed else "failed")
    if not passed:
        raise typer.Exit(1)


def _advise(context: typer.Context, outcome: str, **facts: object) -> None:
    from bot.setup.templating import render_template

    facts |= {"path": context.obj, "config": config_of(context), "command": _command(context.obj)}
    typer.echo(render_template("next_steps", outcome=outcome, **facts), nl=False)


def _command(config: Path) -> str:
    """How to call Buzzpost again, which a fresh install may not have put on the PATH."""
    needs_path = Path(sys.argv[0]).name == "buzzpost" and not shutil.which("buzzpost")
    flags = [] if config == USUAL_CONFIG else ["--config", str(config)]
    return shlex.join([sys.argv[0] if needs_path else "buzzpost", *flags])
