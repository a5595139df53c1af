import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot.cli import app
from bot.config import load_config
from bot.errors import UserError
from bot.setup.provider_presets import PROVIDERS
from bot.setup.templating import render_template
from tests.support.paths import ROOT

PEOPLE = ["--host", "host@example.test", "--list", "games@example.test"]
OWN = ["--address", "dealer@example.test", *PEOPLE, "--server", "mail.example.test"]
PATH = Path("buzzpost.toml")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def init(*flags, typed="", path=PATH):
    args = ["--config", str(path), "init", *map(str, flags)]
    result = CliRunner().invoke(app, args, input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return load_config(path), result.output


def where(server):
    return f"{server.host}:{server.port} {server.security}"


@pytest.mark.parametrize(
    ("address", "flags", "imap", "smtp", "oauth"),
    [
        ("Quiz@GMail.com", [], "imap.gmail.com", "smtp.gmail.com:465 tls", None),
        ("q@gmail.com", ["--oauth"], "imap.gmail.com", "smtp.gmail.com:465 tls", "google"),
        (
            "q@gmail.com",
            ["--smtp-port", 587],
            "imap.gmail.com",
            "smtp.gmail.com:587 starttls",
            None,
        ),
        (
            "q@live.fr",
            [],
            "outlook.office365.com",
            "smtp-mail.outlook.com:587 starttls",
            "microsoft",
        ),
        (
            "q@club.onmicrosoft.com",
            [],
            "outlook.office365.com",
            "smtp.office365.com:587 starttls",
            "microsoft",
        ),
        (
            "q@a.test",
            ["--provider", "FastMail"],
            "imap.fastmail.com",
            "smtp.fastmail.com:465 tls",
            None,
        ),
        ("q@gmx.de", [], "imap.gmx.net", "mail.gmx.net:465 tls", None),
        ("q@outlook.com", ["--server", "a.test"], "a.test", "a.test:465 tls", None),
    ],
)
def test_the_provider_comes_from_the_address_or_its_name(address, flags, imap, smtp, oauth):
    config, said = init("--address", address, *PEOPLE, *flags)
    assert (where(config.imap), where(config.smtp)) == (f"{imap}:993 tls", smtp)
    assert config.imap.oauth == config.smtp.oauth
    assert (config.imap.oauth and config.imap.oauth.provider) == oauth
    assert said.startswith("Wrote buzzpost.toml")
    assert ("buzzpost authorize" in said, "BUZZPOST_PASSWORD" in said) == (bool(oauth), not oauth)


@pytest.mark.parametrize(
    ("address", "flags", "budget"),
    [
        ("q@gmail.com", [], (0, 450)),
        ("q@hotmail.com", [], (27, 270)),
        ("q@a.test", ["--provider", "microsoft365"], (27, 9000)),
        ("q@club.onmicrosoft.com", [], (27, 90)),
        ("q@me.com", [], (0, 900)),
        ("q@posteo.de", [], (0, 0)),
        ("q@gmail.com", ["--smtp-server", "relay.example.test"], (0, 0)),
    ],
)
def test_the_budget_is_under_the_limits_of_whoever_sends(address, flags, budget):
    config, _ = init("--address", address, *PEOPLE, *flags)
    assert (config.delivery.per_minute, config.delivery.per_day) == budget


def test_icloud_reads_as_the_short_name():
    config, _ = init("--address", "quiz@icloud.com", *PEOPLE)
    assert (config.imap.user, config.smtp.user) == ("quiz", "quiz@icloud.com")


@pytest.mark.parametrize("name", PROVIDERS)
def test_every_provider_is_in_the_docs_and_its_comments_show_true_defaults(name):
    config, _ = init("--address", "q@example.test", *PEOPLE, "--provider", name)
    PATH.write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", PATH.read_text()))
    assert load_config(PATH) == config
    docs = (ROOT / "docs/running/providers.md").read_text()
    row = next(line for line in docs.splitlines() if line.startswith(f"| `{name}` |"))
    assert f"| {config.imap.host} | {config.smtp.host}:{config.smtp.port} |" in row


def test_a_server_of_ones_own(tmp_path, certificates, monkeypatch):
    monkeypatch.setenv("BUZZPOST_PASSWORD", "hunter2")
    Path("ca.pem").write_bytes((certificates / "ca.pem").read_bytes())
    flags = "--imap-port 143 --smtp-server out.test --smtp-port 2525 --smtp-security STARTTLS"
    flags += " --user 007 --ca-file ca.pem --password-file secret --host a@b.test,c@d.test"
    path = Path("my shows/quiz.toml")
    config, said = init(*OWN, *flags.split(), path=path)
    assert where(config.imap) == "mail.example.test:143 starttls"
    assert where(config.smtp) == "out.test:2525 starttls"
    assert config.bot.hosts == ("host@example.test", "a@b.test", "c@d.test")
    for server in (config.imap, config.smtp):
        assert (server.ca_file, server.password_file) == (tmp_path / "ca.pem", tmp_path / "secret")
        assert server.user == "007"
    assert "buzzpost --config 'my shows/quiz.toml' check" in said
    assert "hunter2" not in path.read_text() + said


def test_questions_are_asked_again_until_the_answers_are_sound():
    answers = "dealer||dealer@example.test|me@example.test; you@example.test|games@example.test"
    answers += "|gmial||mail.test:993|mail.test||99999||587|Mars|europe/paris|"
    config, said = init(typed=answers.replace("|", "\n"))
    assert config.bot.hosts == ("me@example.test", "you@example.test")
    assert where(config.imap) == "mail.test:993 tls"
    assert where(config.smtp) == "mail.test:587 starttls"
    assert config.bot.timezone == "Europe/Paris"
    for complaint in ("not a mail address", "Use gmail or", "only the name", "not a port", "Mars"):
        assert complaint in said


@pytest.mark.parametrize(
    ("flags", "typed"),
    [
        (["--address", "q@gmail.com", "--host", "me@example.test"], ""),
        (["--address", "q@gmail.com", "--host", "me@example.test", "--list", "none"], ""),
        ([], "q@gmail.com\nme@example.test\n"),
        ([], "q@gmail.com\nme@example.test\n\nEurope/Paris\n"),
        ([], "q@gmail.com\nme@example.test\nNo\n"),
    ],
)
def test_two_addresses_are_enough(flags, typed):
    config, said = init(*flags, typed=typed)
    assert config.bot.list_address is None
    assert "members add" in said and "Subscribe" not in said


def test_a_known_address_spares_the_questions_about_servers():
    config, said = init(*PEOPLE, typed="quiz@yahoo.com\n")
    assert (config.imap.host, config.bot.timezone) == ("imap.mail.yahoo.com", "UTC")
    assert "server" not in said and "app password" in said


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "--address"),
        (OWN[:2], "--host"),
        (OWN[:4], "--server"),
        (OWN[:6], "--server"),
        (["--address", "q@gmail.com.example.test", *PEOPLE], "--server"),
        ([*OWN, "--address", "dealer"], "not a mail address"),
        ([*OWN, "--host", "dealer@example.test"], "the bot's alone"),
        ([*OWN, "--provider", "pigeon"], 'no provider "pigeon"'),
        ([*OWN, "--server", "imaps://mail.example.test"], "only the name"),
        ([*OWN, "--security", "none"], "in clear"),
        ([*OWN, "--security", "maybe"], "'tls', 'starttls' or 'none'"),
        ([*OWN, "--timezone", "Mars"], "not a time zone"),
        ([*OWN, "--ca-file", "absent.pem"], "Cannot read"),
        ([*OWN, "--oauth"], "--oauth needs --provider"),
        ([*OWN, "--password-env", "hunter2"], "never the password itself"),
        ([*OWN, "--name", 'x"\n[play]\nreview = "none'], "line break"),
    ],
)
def test_bad_flags_name_the_fix_and_write_nothing(flags, message):
    with pytest.raises(UserError, match=re.escape(message)) as raised:
        init(*flags)
    assert "hunter2" not in str(raised.value)
    assert list(Path().iterdir()) == []


def test_only_force_overwrites_and_only_with_a_sound_config():
    PATH.write_text("mine")
    with pytest.raises(UserError, match="--force"):
        init(*OWN)
    with pytest.raises(UserError, match="time zone"):
        init(*OWN, "--force", "--timezone", "Mars")
    assert PATH.read_text() == "mine"
    assert init(*OWN, "--force")[0].bot.address == "dealer@example.test"


def test_a_place_that_cannot_be_written():
    Path("file").touch()
    with pytest.raises(UserError, match="Cannot write file/buzzpost"):
        init(*OWN, path=Path("file/buzzpost.toml"))


@pytest.mark.parametrize("text", ['Ann\'s "Quiz" # 1', "C:\\new\\", "true", "{{ 1 }} 🎲 Café"])
def test_what_is_typed_comes_back(text):
    config, _ = init(*OWN, "--name", text, "--user", text)
    assert config.bot.name == config.smtp.user == text


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(min_size=1).filter(str.isprintable))
def test_any_printable_text_stays_a_string(text):
    bot = {"address": text, "hosts": [text], "list": text, "name": text, "timezone": text}
    text = render_template("config.toml", bot=bot, servers={}, oauth=None, budget={})
    assert tomllib.loads(text)["bot"] == bot


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: f"```toml\n{text}```\n", "Remove the lines of ```"),
        (lambda text: text.replace('"mail.example.test"', '" "'), "imap.host: it is empty"),
        (lambda text: text.replace("mail.example.test", "a.test:993"), "the port is set apart"),
    ],
)
def test_a_slip_in_editing_it_is_named(spoil, message):
    init(*OWN)
    PATH.write_text(spoil(PATH.read_text()))
    with pytest.raises(UserError, match=message):
        load_config(PATH)


@pytest.mark.parametrize(("provider", "per_hour"), [("zoho", 45), ("zoho-pro", 45), ("gmail", 0)])
def test_the_budget_is_under_an_hourly_limit(provider, per_hour):
    config, _ = init("--address", "q@a.test", *PEOPLE, "--provider", provider)
    assert config.delivery.per_hour == per_hour


def test_a_host_may_be_at_an_international_domain():
    config, _ = init("--address", "q@gmail.com", "--host", "ann@Bücher.test", "--list", "l@a.test")
    assert config.bot.hosts == ("ann@xn--bcher-kva.test",)
