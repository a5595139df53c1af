import re
import tomllib
from datetime import timedelta

import pytest

from bot.config import Config, load_config
from bot.config.durations import parse_duration
from bot.errors import UserError
from rules.shows import SHOWS
from tests.support.paths import ROOT

EXAMPLE = (ROOT / "config.example.toml").read_text()


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "buzzpost.toml").write_bytes(text.encode(encoding))
    return load_config(tmp_path / "buzzpost.toml")


def test_the_example_shows_the_true_defaults(tmp_path):
    plain = load(tmp_path, EXAMPLE)
    spelled_out = load(tmp_path, re.sub(r"(?m)^# (\w+ = )", r"\1", EXAMPLE))
    for section in ("bot", "imap", "smtp", "play", "digest"):
        assert dict(getattr(plain, section)) == dict(getattr(spelled_out, section))
    assert all(plain.settings(show) == spelled_out.settings(show) for show in SHOWS.values())
    assert plain.bot.database == f"sqlite:///{tmp_path}/buzzpost.db"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_config_as_windows_saves_it(tmp_path, encoding):
    text = EXAMPLE.replace('# name = "Buzzpost"', 'Name = "Café Quiz"').replace("\n", "\r\n")
    assert load(tmp_path, text, encoding).bot.name == "Café Quiz"


def test_a_shows_keys_forgive_case_and_hyphens_at_any_depth(tmp_path):
    usual = SHOWS["video-slot"].settings()
    machines = [
        {key.upper().replace("_", "-"): value for key, value in machine.items()}
        for machine in usual.model_dump(mode="json")["machines"]
    ]
    shows = {
        "Net_Poker": {"Starting-Jackpot": 1234},
        "dealers-choice": {"Bonus-Dice": {"Target": 4321, "PRIZE": "A Fly-Rod"}},
        "video-slot": {"Machines": machines},
    }
    example = tomllib.loads(EXAMPLE)
    config = Config.model_validate(example | {"shows": shows})
    assert config.settings(SHOWS["net-poker"]).starting_jackpot == 1234
    dice = config.settings(SHOWS["dealers-choice"]).bonus_dice
    assert (dice.target, dice.prize) == (4321, "A Fly-Rod")
    assert config.settings(SHOWS["video-slot"]) == usual


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[shows.net-poker]", "[shows.net-poker]\ntoss-ups = 1\nToss_Ups = 2", "given twice"),
        ('address = "dealer@example.org"', "", "bot.address: it is missing"),
        ('"dealer@example.org"  ', '"dealer"', '"dealer" is not a mail address'),
        ('["host@example.org"]', '["dealer@example.org"]', "the bot's alone"),
        ('# timezone = "UTC"', 'timezone = "Mars"', '"Mars" is not a time zone'),
        ('# security = "tls"', 'security = "none"', "in clear"),
        ("# port = 993", 'password = "hunter2"', "Use password_env or password_file"),
        ('# poll = "60 seconds"', 'poll = "1 ms"', "imap.poll: it must be at least 10 ms"),
        ('# reply = "48 hours"', 'reply = "50 ms"', "play.reply: it must be at least 1 second"),
        ('# reply = "48 hours"', "reply = 48", 'play.reply: "48" is not a length of time'),
        ('# reply = "48 hours"', 'reply = "0s"', "at least 1 second"),
        ('# reply = "48 hours"', 'replay = "1h"', 'no key "replay". Use reply'),
        ('# reply = "48 hours"', "reply = 48 hours", "not valid TOML"),
        ('# review = "doubtful"', 'review = "some"', "'doubtful', 'all' or 'none'"),
        ("[shows.net-poker]", "[shows.bridge]", 'no show "bridge"'),
        ("# starting_jackpot = 50000", "starting_jackpot = -1", "in net-poker, starting_jackpot"),
    ],
)
def test_a_bad_config_names_the_cause(tmp_path, old, new, message):
    assert old in EXAMPLE
    with pytest.raises(UserError, match=re.escape(message)) as raised:
        load(tmp_path, EXAMPLE.replace(old, new, 1))
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("3 days", 259200), ("48h", 172800), ("90 Seconds", 90), ("1h30m", 5400), ("a day", 86400)],
)
def test_durations(text, seconds):
    assert parse_duration(text) == timedelta(seconds=seconds)
