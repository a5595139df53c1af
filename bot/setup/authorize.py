"""`buzzpost authorize`: gets OAuth2 consent, through a browser on any computer."""

import os
import sys
from contextlib import suppress

import typer

from bot.config import Config
from bot.config.servers import OAuth
from bot.errors import UserError
from bot.mail.oauth.consent import Client, read_grant, rewriting
from bot.mail.oauth.provider import PROVIDERS, Consent
from bot.setup.prompts import ask
from bot.setup.templating import render_template

SECRET_VARIABLE = "BUZZPOST_CLIENT_SECRET"


def get_consent(config: Config, client_id: str) -> None:
    for oauth, user in _accounts(config).items():
        consent = Consent(oauth, _client(oauth, client_id.strip()), user)
        facts = {"user": user, "link": consent.link, "redirect_url": oauth.redirect_url}
        typer.echo(render_template("consent", **facts), nl=False)
        code = ask("Paste it here", consent.code_in, "No consent was saved. Run this again.")
        with rewriting(oauth.token_file) as file:
            file.write(consent.redeem(code).model_dump_json(indent=2))
        typer.echo(
            f"Consent is saved in {oauth.token_file}. Keep that file as you would a password."
        )


def _accounts(config: Config) -> dict[OAuth, str]:
    """Each consent to ask for, with its user. Usually one serves both servers."""
    accounts = {server.oauth: server.user for server in (config.smtp, config.imap) if server.oauth}
    if not accounts:
        raise UserError(
            "This config logs in by password, so it needs no consent. For OAuth2, add "
            '[imap.oauth] and [smtp.oauth], each with provider = "google" or "microsoft".'
        )
    if len({oauth.token_file for oauth in accounts}) < len(accounts):
        raise UserError(
            "[imap.oauth] and [smtp.oauth] differ, but share a token file. "
            "Make them the same, or give each its own token_file."
        )
    return accounts


def _client(oauth: OAuth, client_id: str) -> Client:
    """The OAuth2 client. It defaults to that of the last consent."""
    last = Client(id="")
    with suppress(UserError):
        last = read_grant(oauth.token_file).client
    unnamed = (
        "Give the client's ID with --client-id. docs/running/providers.md says how to get one."
    )
    client_id = client_id or ask("The client ID", str, unnamed, last.id)
    secret = os.environ.get(SECRET_VARIABLE, "").strip()
    kept = last.secret if last.id == client_id else ""
    if not secret and PROVIDERS[oauth.provider].issues_secrets:
        secret = _ask_for_secret(kept)
    return Client(id=client_id, secret=secret or kept)


def _ask_for_secret(kept: str) -> str:
    if sys.stdin.isatty():
        question = "The client secret" + (" (Enter keeps the last)" if kept else "")
        typed = typer.prompt(question, kept or None, hide_input=True, show_default=False)
        return str(typed).strip()
    if not kept:
        raise UserError(f"Without a terminal, put the client's secret in {SECRET_VARIABLE}.")
    return kept
