"""A command loads only what it needs, since loading is most of its time."""

import subprocess
import sys

import pytest

from rules.shows import SHOWS

CONFIG = """
[bot]
address = "dealer@example.test"
hosts = ["host@example.test"]
[imap]
host = "127.0.0.1"
[smtp]
host = "127.0.0.1"
"""
LISTING = """
import atexit, sys
from bot.cli import main
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
main()
"""
FOR_A_FEW = {"alembic", "authlib", "openpyxl", "psycopg", "pymap", "requests", "rich"}
FOR_THE_DATABASE = {"asyncio", "bot.config", "sqlalchemy"}
FOR_PLAY = {"rules.api", "rules.parts"}


def loaded_by(command, folder):
    (folder / "buzzpost.toml").write_text(CONFIG)
    words = [sys.executable, "-c", LISTING, *command.split()]
    ran = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=60, check=True)
    assert ran.stdout
    return set(ran.stderr.split())


@pytest.mark.parametrize(
    ("command", "needed", "needless"),
    [
        ("--help", "typer", {"jinja2", "pydantic", "rules"}),
        ("questions import --help", "typer", {"jinja2", "pydantic", "rules"}),
        ("read Paris,42", "bot.reading.reply", {"bot.judge"}),
        ("judge Austria --answer Australia", "bot.judge", {"bot.reading.body"}),
    ],
)
def test_a_command_with_no_database_loads_no_show(tmp_path, command, needed, needless):
    loaded = loaded_by(command, tmp_path)
    assert needed in loaded
    assert not loaded & (needless | FOR_A_FEW | FOR_THE_DATABASE | FOR_PLAY)


@pytest.mark.slow
def test_status_loads_nothing_that_only_other_commands_need(tmp_path):
    loaded_by("host status", tmp_path)  # which makes the database
    loaded = loaded_by("host status", tmp_path)
    assert "sqlalchemy.dialects.sqlite" in loaded
    assert not loaded & {*FOR_A_FEW, "bot.daemon", "sqlalchemy.dialects.postgresql"}
    assert not loaded & {"rules.api.casino", "rules.shows.net_poker"}


def test_each_show_is_listed_under_its_own_name():
    assert [show.name for show in SHOWS.values()] == list(SHOWS)
