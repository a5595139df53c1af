"""A command that talks to no mail server starts no event loop."""

import asyncio

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.support.stores import write_config


@pytest.mark.parametrize("command", ["host status", "questions list", "site out"])
def test_a_command_on_the_database_runs_without_one(command, tmp_path, monkeypatch):
    write_config(tmp_path, "sqlite:///buzzpost.db")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(asyncio.BaseEventLoop, "run_forever", lambda _: pytest.fail("a loop"))
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0 and result.output
