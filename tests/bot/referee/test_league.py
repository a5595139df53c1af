from datetime import timedelta

import pytest

from bot.commands.from_hosts.run_lines import run_commands
from bot.commands.host.health import health
from bot.commands.order import Order
from bot.referee import lifecycle, qualifying, standings, steps
from bot.referee.deadlines import act_on_deadlines
from bot.render.voice import Voice
from bot.store.models import CareerRow, OutboxRow, Person
from rules.engine.codec import dump
from rules.engine.league import Career
from tests.support.green_room import open_entries, play


def fail(*args, **kwargs):
    raise RuntimeError("a fault")


async def test_players_who_are_level_share_a_rank(store):
    def ranked(work):
        for name, winnings, wins in (
            ("A", 5, 0),
            ("B", 9, 1),
            ("C", 5, 1),
            ("D", 9, 1),
            ("E", 5, 0),
        ):
            person = work.add(Person(address=f"{name}@example.org", name=name))
            career = dump(Career(played=1, wins=wins, winnings=winnings))
            work.add(CareerRow(show="big-risk", person_id=person.id, career=career))
        return standings.table(work, "big-risk")

    lines = Voice()["league_tables"]([await store.run(ranked)]).splitlines()
    assert [line[:4] for line in lines if line[:1].isdigit()] == [
        "1. B",
        "1. D",
        "3. C",
        "4. A",
        "4. E",
    ]


async def test_a_fault_in_opening_the_next_episode_pauses_nothing(store, monkeypatch):
    def finish(work):
        lifecycle.set_schedule(work, "high-survivor", timedelta())
        last = play(work, "high-survivor")
        monkeypatch.setattr(qualifying, "open_entries", fail)
        act_on_deadlines(work, work.now + timedelta(days=2))
        assert (last.paused_at, lifecycle.next_episode_timers(work)) == (None, [])
        assert "episode_halted" not in health(work)["problems"]
        return work.db.query(OutboxRow).order_by(OutboxRow.id.desc()).first().facts

    notice = await store.run(finish)
    said = Voice()[f"notice_{notice['kind']}"](notice["fields"])
    assert said.startswith("The next episode could not open\nIt ran into a fault")


@pytest.mark.parametrize("until", ["entries", lambda step: True, "over"])
async def test_closing_into_a_fault_says_so(store, monkeypatch, until):
    def close(work):
        name = "high-survivor"
        episode = open_entries(work, name) if until == "entries" else play(work, name, until=until)
        for module, job in (
            (qualifying, "close_entries"),
            (steps, "close"),
            (lifecycle, "finalize"),
        ):
            monkeypatch.setattr(module, job, fail)
        monkeypatch.setattr(qualifying, "entrants_short", lambda *_: 0)
        pending = run_commands(work, "close", Order(""), []).pending
        [answer] = run_commands(work, "confirm", Order(""), pending).answers
        return episode.paused_for, Voice().event(answer)

    paused_for, said = await store.run(close)
    assert paused_for == "fault"
    assert "could not go on, and is paused" in said
