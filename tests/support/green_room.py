"""Episodes played in a real database with no mail, for what is published of them."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from random import Random
from unittest.mock import patch

from typer.testing import CliRunner

from bot.cli import app
from bot.clock import MovableClock
from bot.commands.from_hosts.run_lines import run_commands
from bot.commands.order import Order
from bot.config import load_config
from bot.questions import bank
from bot.questions.pack_rows import copy_starter_pack
from bot.referee import admission, qualifying, steps, timers
from bot.referee.episodes import latest_step
from bot.referee.journal import Journal
from bot.referee.lifecycle import finalize
from bot.referee.people import ensure_person
from bot.referee.rulings import keep_answers
from bot.render.voice import Voice
from bot.shows import SHOWS
from bot.simulate.rehearsal.playout import Playout
from bot.store.models import Person
from bot.store.work import Store
from tests.support.databases import create_tables

CONFIG = """
[bot]
address = "dealer@example.org"
hosts = ["host@example.org"]
list = "games@example.org"
[imap]
host = "127.0.0.1"
[smtp]
host = "127.0.0.1"
[shows.net-poker]
audience_games = []
"""
PLAIN_NAMES = ("Ann", "Bob", "Cy")
HOSTILE_NAMES = (
    "<img src=x onerror=alert(1)>{{ 7*7 }}",
    "* [b]B[/b] **o** [l](x.org) `c` ]]>",
    "== " + "W" * 34 + " ==",
)
HOSTILE_QUESTION = "<script>alert(2)</script>\n\n# [url=x.org]q[/url] {% raw %} ![i](i.png) &amp;"
HOSTILE_ANSWER = "</p><a href=x>a</a>\r\n- [i]a[/i] _a_ ~~a~~ \x08" + "m" * 70


def new_database():
    """`pytest --postgres` replaces this."""
    return "sqlite:///buzzpost.db"


@asynccontextmanager
async def green_room(folder, more_config=""):
    usual = CONFIG.replace("[imap]", f'database = "{new_database()}"\n[imap]')
    (folder / "buzzpost.toml").write_text(usual + more_config)
    secrets = Random(1)
    config = load_config(folder / "buzzpost.toml")
    create_tables(config.bot.database)
    with Store.open(config, MovableClock(), lambda: secrets.randbytes(32).hex()) as store:
        await store.run(copy_starter_pack)
        yield store


async def in_shell(folder, *words):
    """The exit code, and all that the command printed."""
    arguments = ["--config", str(folder / "buzzpost.toml"), *words]
    result = await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)
    return result.exit_code, result.output


def say(work, text, confirm=True):
    """The desk's answer to a host's commands."""
    result = run_commands(work, text, Order(""), [])
    if result.pending and confirm:
        result = run_commands(work, "confirm", Order(""), result.pending)
    return "\n".join(map(Voice().event, result.answers))


def play(work, show_name, names=PLAIN_NAMES, until="final", hostile=False, seed=0, pace="written"):
    """`until` is "final", "over", or a test of the open step. Returns the episode."""
    show = SHOWS[show_name]
    people = [
        work.db.query(Person).filter_by(name=name).first()
        or work.add(Person(address=f"player{Random(name).randrange(10**6)}@example.org", name=name))
        for name in names[: show.most_seats]
    ]
    with patch.object(bank, "draw", _spoiled(bank.draw) if hostile else bank.draw):
        episode = qualifying.create_episode(work, show, work.config.settings(show), pace=pace)
        if people:
            qualifying.seat_directly(work, episode, people)
        else:
            qualifying.open_entries(work, episode)
        play_on(work, episode, until, hostile, seed)
    return episode


def play_on(work, episode, until="final", hostile=False, seed=0):
    journal, players = Journal(work, episode), Playout(SHOWS[episode.show], Random(seed))
    players.game = journal.game
    while episode.phase == "playing":
        step = latest_step(work, episode)
        if callable(until) and until(step):
            return
        closed = replace(players._reply(journal.game.waiting), step=step.number)
        for seat in sorted({p.seat for p in closed.moves} - set(journal.game.table.seats)):
            newcomer = ensure_person(work, f"newcomer{seat}@example.org", f"Newcomer {seat}")
            admission.give_seat(work, step, newcomer)
        work.db.flush()
        work.db.expire(step, ["turns"])
        step.state = "closed"
        timers.clear_timers(work, episode)
        journal.append(closed := _with_hostile_answers(closed) if hostile else closed)
        admission.match_the_game(work, episode, journal.game.table.careers)
        keep_answers(work, journal, step, closed)
        with patch("bot.referee.deferred_mail.write_to"):
            steps.advance(work, episode, journal)
    if until == "final":
        finalize(replace(work, now=work.now + timedelta(days=1)), episode)


def open_entries(work, show_name, theme=None):
    show = SHOWS[show_name]
    episode = qualifying.create_episode(work, show, work.config.settings(show), theme)
    qualifying.open_entries(work, episode)
    timers.start(work, episode.timers[0])
    return episode


def _spoiled(draw):
    def spoiled(*wanted):
        questions, reused = draw(*wanted)
        return tuple(replace(q, text=HOSTILE_QUESTION) for q in questions), reused

    return spoiled


def _with_hostile_answers(closed):
    def spoiled(played):
        in_words = played.right is not None and len(played.move["answer"]) > 1
        return (
            replace(played, move=played.move | {"answer": HOSTILE_ANSWER}) if in_words else played
        )

    return replace(closed, moves=tuple(map(spoiled, closed.moves)))
