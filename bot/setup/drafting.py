"""The text of a new config, from the host's answers to `buzzpost init`."""

import re
from collections.abc import Mapping

from bot.errors import UserError
from bot.setup.init_answers import InitAnswers, ServerAnswers
from bot.setup.provider_presets import Preset
from bot.setup.templating import render_template

_STARTTLS_PORTS = (25, 143, 587)


def draft(answers: InitAnswers) -> str:
    provider = answers.known_provider
    bot: dict[str, object] = {
        "address": answers.address,
        "hosts": answers.hosts,
        "list": answers.list_address,
        "name": answers.name,
        "timezone": answers.timezone,
    }
    servers = {
        "imap": _server("imap", answers.imap, answers, provider) | _files_and_password(answers),
        "smtp": _server("smtp", answers.smtp, answers, provider) | _files_and_password(answers),
    }
    for section in (bot, *servers.values()):
        _check_printable(section)
    oauth, budget = _oauth(answers, provider), {}
    if provider and servers["smtp"]["host"] == provider.smtp:
        budget = provider.budget(answers.address)
    return render_template("config.toml", bot=bot, servers=servers, oauth=oauth, budget=budget)


def _server(
    section: str, said: ServerAnswers, answers: InitAnswers, provider: Preset | None
) -> dict[str, object]:
    host, security, user = "", "tls", ""
    if provider:
        host = provider.imap if section == "imap" else provider.smtp
        security = "tls" if section == "imap" else provider.smtp_security
        if section in provider.short_user and provider.owns(answers.address):
            user = answers.address.partition("@")[0]
    if said.port:
        security = "starttls" if said.port in _STARTTLS_PORTS else "tls"
    return {
        "host": said.host or host,
        "security": said.security.lower() or security,
        "port": said.port,
        "user": said.user or user,
    }


def _files_and_password(answers: InitAnswers) -> dict[str, object]:
    if not re.fullmatch("([A-Z_][A-Z0-9_]*)?", answers.password_env):
        raise UserError(
            "--password-env takes a variable's name in capitals, such as BUZZPOST_PASSWORD, "
            "and never the password itself."
        )
    files = {"password_file": answers.password_file, "ca_file": answers.ca_file}
    # A flag's path starts from the working folder, but a config's would start from the config's.
    paths = {key: file and str(file.expanduser().absolute()) for key, file in files.items()}
    paths["password_file"] = paths["password_file"] or answers.password_name
    return {"password_env": answers.password_env, **paths}


def _oauth(answers: InitAnswers, provider: Preset | None) -> str | None:
    if provider and provider.oauth and (answers.oauth or not provider.takes_passwords):
        return provider.oauth
    if answers.oauth:
        raise UserError("--oauth needs --provider gmail, outlook or microsoft365.")
    return None


def _check_printable(section: Mapping[str, object]) -> None:
    for key, value in section.items():
        if isinstance(value, str) and not value.isprintable():
            raise UserError(f"The {key} holds a line break or a hidden character. Type it again.")
