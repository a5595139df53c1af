"""What the commands have in common."""

import json
from unittest.mock import AsyncMock

import pytest
import typer

from bot.cli import app
from bot.errors import UserError
from tests.support.green_room import CONFIG, in_shell

COMMANDS = typer.main.get_command(app).commands


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "buzzpost.toml").write_text(CONFIG)
    return tmp_path


@pytest.mark.parametrize(
    "command", ["", *COMMANDS, *(f"questions {name}" for name in COMMANDS["questions"].commands)]
)
async def test_help_names_no_python_type_and_cuts_no_line_short(folder, command):
    code, printed = await in_shell(folder, *command.split(), "--help")
    assert code == 0
    assert not any(noise in printed for noise in ("<bool", "<str", "<int", "<list", "<path"))
    assert not any(line.endswith("...") for line in printed.splitlines()[1:])


async def test_rehearse_goes_by_the_configs_settings(folder):
    async def round_trips(deals):
        (folder / "buzzpost.toml").write_text(f"{CONFIG}[shows.high-survivor]\ndeals = {deals}")
        _, printed = await in_shell(folder, "rehearse", "high-survivor", "--episodes=3", "--json")
        return json.loads(printed)["round_trips"]

    assert await round_trips(1) < await round_trips(8)


async def test_a_backup_replaces_a_file_only_when_forced(folder):
    copy = folder / "copy"
    copy.write_text("precious")
    await in_shell(folder, "host", "status")
    with pytest.raises(UserError, match="--force"):
        await in_shell(folder, "backup", str(copy))
    assert copy.read_text() == "precious"
    assert (await in_shell(folder, "backup", str(copy), "--force"))[0] == 0
    assert copy.read_bytes().startswith(b"SQLite")


@pytest.mark.parametrize(("typed", "seconds"), [("45", 45), ("2m", 120), ("90 seconds", 90)])
async def test_check_waits_for_a_length_of_time(folder, monkeypatch, typed, seconds):
    monkeypatch.setattr("bot.setup.checks.run_checks", checks := AsyncMock())
    await in_shell(folder, "check", "--wait", typed)
    assert checks.call_args.args[1] == seconds


async def test_a_bid_is_read_within_its_limits(folder):
    ask = '{"kind": "bid", "low": 1, "high": 10}'
    assert "from 1 to 10" in (await in_shell(folder, "read", "I bid 11", "--ask", ask))[1]


@pytest.mark.parametrize(
    ("command", "macro"), [("host digest", "desk_no_news"), ("questions list", "bank_listing")]
)
@pytest.mark.parametrize(("wording", "fits"), [("Mine.", True), ("Mine: {{ e.gone }}", False)])
async def test_the_hosts_wording_is_used_if_it_still_fits(folder, command, macro, wording, fits):
    standard = await in_shell(folder, *command.split())
    (folder / "own").mkdir()
    (folder / "own/x.j2").write_text(f"{{% macro {macro}(e) %}}{wording}{{% endmacro %}}")
    (folder / "buzzpost.toml").write_text(CONFIG.replace("[imap]", 'templates = "own"\n[imap]'))
    assert await in_shell(folder, *command.split()) == (
        (standard[0], "Mine.\n") if fits else standard
    )
