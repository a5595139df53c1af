"""The benchmark's table leaves out no command, and still runs. No timing is judged."""

from dataclasses import astuple

import pytest
import typer

from bot.cli import app
from bot.commands.table import HOST_COMMANDS, PLAYER_COMMANDS
from tests.bench.commands.mail_cases import mail_cases
from tests.bench.commands.measures import Measures
from tests.bench.commands.shell_cases import servers, shell_cases
from tests.bench.commands.stage import SMALL
from tests.bench.options import parse_options
from tests.bench.report import Row, as_tables, or_failed


def names_under(command, *path):
    if not hasattr(command, "commands"):
        return [" ".join(path)]
    return [n for name, each in command.commands.items() for n in names_under(each, *path, name)]


def test_every_shell_command_is_timed():
    with servers() as running:
        timed = [f"{steps[-1].words} " for steps in shell_cases(SMALL, running).values()]
    for name in names_under(typer.main.get_command(app)):
        assert any(words.startswith(f"{name} ") for words in timed), name


def test_every_mail_command_is_timed():
    hosts = {f"Host: `{name}`" for name in HOST_COMMANDS}
    players = {f"Player: `{name}`" for name in PLAYER_COMMANDS}
    assert hosts | players <= {title for title, _, _ in mail_cases()}


def test_a_failed_measure_keeps_the_figures_before_it_and_gets_a_row():
    def measure():
        yield Row("A backlog", "s", {"Buzzpost": [1], "Mailman": [4]}, {"Mailman": 0.5})
        raise OSError("no room")

    table = as_tables(list(or_failed("backlog", measure())))
    assert "| A backlog | 1.00 s | Mailman: 4.00 s | 0.250 | 0.5 | met |" in table
    assert "| backlog | OSError('no room') |" in table


@pytest.mark.slow
def test_each_mail_command_is_carried_out_and_the_table_is_printed(tmp_path):
    options = parse_options(["--only", "`run", "Host:", "Player:", "Daemon:", "quiz:"])
    options.runs, options.large = 0, astuple(SMALL)
    with servers() as running:
        measures = Measures(tmp_path, running, options)
        table = as_tables([*measures.mail(), *measures.quiz_mail(), *measures.shell()])
    assert "Not measured" not in table, table
    assert "| Host: `overrule` |" in table
    assert "| `run" in table
