"""The help and the docs list the commands that there are, and no others."""

import re

import pytest

from bot.commands.command import Confirmed, Who
from bot.commands.from_hosts.lines import commands_in
from bot.commands.from_players.lines import requests_in
from bot.commands.order import Order
from bot.commands.table import HOST_COMMANDS, PLAYER_COMMANDS, show_help, suggest
from bot.render.voice import Voice
from tests.support.paths import ROOT

HOSTS = {command for command in HOST_COMMANDS.values() if command.topic}
PLAYERS = {command for command in PLAYER_COMMANDS.values() if command.forms}


def as_a_hosts(text):
    return commands_in(text)


def as_a_players(text):
    return requests_in(text, "")[0]


def rows(page, heading):
    """The cells of each table row under that heading that begins with code."""
    text = (ROOT / "docs" / page).read_text().partition(f"\n## {heading}\n")[2].partition("\n## ")
    return [line.strip("| ").split(" | ") for line in text[0].splitlines() if line[:3] == "| `"]


def named(cell, find):
    examples = re.findall("`([^`]+)`", cell)
    assert [example for example in examples if not find(example)] == []
    return {find(example)[0].command for example in examples}


@pytest.mark.parametrize(
    ("page", "heading", "find", "commands"),
    [
        ("hosting/hosting.md", "The desk", as_a_hosts, HOSTS),
        ("playing/playing.md", "Commands", as_a_players, PLAYERS),
    ],
    ids=["hosts", "players"],
)
def test_the_docs_list_each_command_and_mark_those_confirmed(page, heading, find, commands):
    table = rows(page, heading)
    listed = [(named(cells[0], find), "✓" in " ".join(cells)) for cells in table]
    assert {command for row, _ in listed for command in row} == commands
    marked = {command for row, is_marked in listed if is_marked for command in row}
    assert marked == {command for command in commands if command.confirmed is Confirmed.ALWAYS}


def test_the_docs_list_what_counts_in_a_reply_to_a_player():
    cells = [
        cells[0]
        for cells in rows("hosting/episodes.md", "Questions and remarks")
        if ":" not in cells[0]
    ]
    listed = {command for cell in cells for command in named(cell, as_a_hosts)}
    assert listed == {command for command in HOSTS if command.in_a_reply is not None}


def test_what_a_playing_host_is_told_that_they_may_do_is_open_to_any_host():
    [row] = re.findall(r"\| (.*) \| As usual", (ROOT / "docs/hosting/playing-hosts.md").read_text())
    assert {HOST_COMMANDS[name].who for name in re.findall("`([^`]+)`", row)} == {Who.ANY_HOST}


def test_each_host_command_has_one_macro_of_help_that_opens_with_an_example():
    desk = "".join(path.read_text() for path in (ROOT / "templates/desk").glob("*.j2"))
    macros = re.findall(r"macro help_(\w+)", desk)
    assert sorted(macros) == sorted(command.name.replace(" ", "_") for command in HOSTS)
    lines = Voice().event(show_help.run(None, Order()))
    examples = re.findall(r'^\* "([^"]+)"', lines, re.M)
    assert {as_a_hosts(example)[0].command for example in examples} == HOSTS


def test_the_players_help_shows_each_command_that_has_a_topic():
    lines = Voice()["player_help"]().partition("\n* ")[2]
    shown = named(lines.replace('"link"', '"link a@example.org"').replace('"', "`"), as_a_players)
    assert shown == {command for command in PLAYERS if command.topic}


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("stauts", ["status"]),
        ("Hi!\nPlease pasue it", ["pause"]),
        ("delete 12", ["delete note", "delete question"]),
        ("I'd like to cancel", ["cancel"]),
        ("unpuase", ["resume"]),
        ("Hm.", []),
        ("", []),
    ],
)
def test_an_unknown_command_gets_the_nearest(text, nearest):
    assert suggest(text)["fields"]["commands"] == nearest


async def test_the_nearest_come_by_mail_in_place_of_the_whole_help(season):
    told = await season.command("extnd 2 days")
    assert '"extend 2 days" moves the current deadline' in told
    assert '"help" lists all' in told
    assert "autoplay" not in told
