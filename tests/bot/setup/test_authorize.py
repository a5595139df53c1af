import os
from urllib.parse import parse_qsl, urlsplit

import pytest

from bot.config import load_config
from bot.errors import UserError
from bot.mail.oauth.consent import read_grant
from bot.setup.authorize import SECRET_VARIABLE, get_consent
from tests.support.command import start
from tests.support.token_server import CLIENT_ID, CLIENT_SECRET, USER, TokenServer

BOT = f'[bot]\naddress = "{USER}"\nhosts = "host@example.test"\nlist = "games@example.test"\n'
SERVER = """
[{section}]
host = "127.0.0.1"
[{section}.oauth]
provider = "{name}"
authorize_url = "{url}/authorize"
token_url = "{url}/token"
"""


@pytest.fixture
def provider():
    with TokenServer() as server:
        yield server


def write_config(folder, provider, imap="google", smtp=None):
    names = {"imap": imap, "smtp": smtp or imap}
    servers = (SERVER.format(section=s, name=name, url=provider.url) for s, name in names.items())
    (folder / "buzzpost.toml").write_text(BOT + "".join(servers))
    return folder / "buzzpost.toml"


def paste(monkeypatch, capsys, *answers):
    """Each answer is a function of the link that has been printed, if any."""
    printed, waiting = [], list(answers)

    def typed(question):
        printed.extend(capsys.readouterr().out.split())
        if not waiting:
            raise EOFError
        return waiting.pop(0)(next((word for word in printed if "/authorize?" in word), None))

    monkeypatch.setattr("builtins.input", typed)


async def test_consent_through_pipes_shows_no_secret(provider, tmp_path):
    path, env = write_config(tmp_path, provider), os.environ | {SECRET_VARIABLE: CLIENT_SECRET}
    process = await start("--config", path, "authorize", "--client-id", CLIENT_ID, env=env)
    opening = (await process.stdout.readuntil(b"Paste it here")).decode()
    (link,) = (word for word in opening.split() if word.startswith(provider.url))
    out, err = await process.communicate(f"{provider.allow(link)}\n".encode())

    assert process.returncode == 0, err
    assert "SECRET" not in opening + (out + err).decode()
    asked = dict(parse_qsl(urlsplit(link).query))
    assert (asked["scope"], asked["login_hint"]) == ("https://mail.google.com/", USER)
    token_file = tmp_path / "buzzpost.token"
    assert {read_grant(token_file).refresh_token} == provider.refresh_tokens
    assert token_file.stat().st_mode & 0o777 == 0o600


def test_microsoft_needs_no_secret_and_a_bad_paste_may_be_mended(
    provider, tmp_path, monkeypatch, capsys
):
    provider.client_secret = None
    paste(
        monkeypatch,
        capsys,
        lambda _: CLIENT_ID,
        lambda link: link,
        lambda _: "http://localhost/?error=access_denied",
        lambda link: provider.allow(link).replace("state=", "state=x"),
        lambda link: f" {provider.allow(link).removeprefix('http://')}# ",
    )
    get_consent(load_config(write_config(tmp_path, provider, "microsoft")), "")
    assert {read_grant(tmp_path / "buzzpost.token").access_token} == provider.access_tokens


def test_a_second_consent_remembers_the_client_and_a_failed_one_keeps_the_old(
    provider, tmp_path, monkeypatch, capsys
):
    config, token_file = load_config(write_config(tmp_path, provider)), tmp_path / "buzzpost.token"
    monkeypatch.setenv(SECRET_VARIABLE, CLIENT_SECRET)
    paste(monkeypatch, capsys, provider.allow)
    get_consent(config, CLIENT_ID)
    monkeypatch.delenv(SECRET_VARIABLE)
    first = read_grant(token_file)

    paste(monkeypatch, capsys, lambda _: "")
    with pytest.raises(UserError, match="No consent was saved"):
        get_consent(config, "")
    assert read_grant(token_file) == first

    provider.withdraw()
    paste(monkeypatch, capsys, lambda _: "", provider.allow)
    get_consent(config, "")
    assert {read_grant(token_file).refresh_token} == provider.refresh_tokens


def test_what_is_missing_is_named(provider, tmp_path, monkeypatch, capsys):
    paste(monkeypatch, capsys)
    path = write_config(tmp_path, provider)
    with pytest.raises(UserError, match="--client-id"):
        get_consent(load_config(path), "")
    with pytest.raises(UserError, match=SECRET_VARIABLE):
        get_consent(load_config(path), CLIENT_ID)
    with pytest.raises(UserError, match="share a token file"):
        get_consent(load_config(write_config(tmp_path, provider, "google", "microsoft")), CLIENT_ID)
    path.write_text(f'{BOT}[imap]\nhost = "localhost"\n[smtp]\nhost = "localhost"')
    with pytest.raises(UserError, match="logs in by password"):
        get_consent(load_config(path), CLIENT_ID)
