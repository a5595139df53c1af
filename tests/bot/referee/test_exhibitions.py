"""An exhibition leaves the league alone, and nothing told of it says otherwise."""

import re

import pytest
from sqlalchemy import select

from bot.fairness.format import as_record
from bot.fairness.record import record_of
from bot.fairness.verify import NotVerified, verify
from bot.referee import league, lifecycle, standings
from bot.referee.entries import why_entry_refused
from bot.referee.episodes import under_way
from bot.referee.qualifying import entry_facts
from bot.render import digest
from bot.render.outbox_mail import render_mail
from bot.store.models import OutboxRow
from tests.support.green_room import green_room, play, play_on, say
from tests.support.season import newest_episode

OF_THE_LEAGUE = re.compile(
    r"champion|defend|retire|sit(ting)? out|qualify again|jackpot (climbs|stands|of)|jackpot:"
    r"|the jackpot|new car",
    re.IGNORECASE,
)


@pytest.fixture
async def store(tmp_path):
    """In this league a single win brings the car, and any winnings at all retire a player."""
    async with green_room(tmp_path, "wins_for_car = 1\nretirement_winnings = 1\n") as opened:
        yield opened


@pytest.fixture
async def usual(tmp_path):
    async with green_room(tmp_path) as opened:
        await opened.run(play, "net-poker")
        yield opened


@pytest.mark.parametrize("pace", ["written", "express"])
async def test_nothing_is_told_of_the_league_and_the_record_says_what_it_was(store, pace):
    def check(work):
        say(work, f"open net-poker exhibition {pace} with a@x.org, b@x.org and c@x.org")
        play_on(work, episode := newest_episode(work))
        digest.post_digest(work)
        mails = [render_mail(work, row) for row in work.db.scalars(select(OutboxRow))]
        told = [say(work, "recap"), *(mail.text for mail in mails)]
        assert [found[0] for text in told if (found := OF_THE_LEAGUE.search(text))] == []
        assert all("Net Poker Exhibition #1" in mail.subject for mail in mails[:-1])
        record = record_of(work, episode)
        assert verify(as_record(record)).game.table.exhibition
        del record["log"][0]["exhibition"]
        with pytest.raises(NotVerified, match="exhibition"):
            verify(as_record(record))

    await store.run(check)


@pytest.mark.parametrize("cast", ["Ann, Bob and Cy", "a@x.org, b@x.org and c@x.org"])
async def test_the_league_is_as_it_was(usual, cast):
    def check(work):
        say(work, "schedule net-poker after 3 days")
        before = standings.table(work, "net-poker")
        assert "loses the title" not in say(work, f"open net-poker with {cast} as an exhibition")
        play_on(work, newest_episode(work))
        assert standings.table(work, "net-poker") == before
        mails = work.db.scalars(select(OutboxRow).filter_by(episode=newest_episode(work)))
        assert not OF_THE_LEAGUE.search("".join(render_mail(work, row).text for row in mails))
        assert lifecycle.next_episode_timers(work) == []

    await usual.run(check)


async def test_the_champion_and_those_who_wait_enter_like_anyone(usual):
    def check(work):
        players = [seat.person for seat in newest_episode(work).seats]
        say(work, "open an exhibition of Net Poker")
        exhibition = newest_episode(work)
        facts = entry_facts(work, exhibition)
        assert (facts["places"], facts["champion"], facts["jackpot"]) == (3, None, None)
        assert not any(why_entry_refused(work, exhibition, p.address, True) for p in players)
        say(work, "open net-poker")
        regular = newest_episode(work)
        assert regular.number == 3
        assert all(why_entry_refused(work, regular, p.address, True) for p in players)
        say(work, "cancel the exhibition")
        assert (exhibition.phase, regular.phase) == ("cancelled", "qualifying")
        assert league.champion(work, "net-poker")

    await usual.run(check)


@pytest.mark.parametrize(
    ("words", "takes_it"), [("exhibition", False), ("exhibition as planned", True)]
)
async def test_what_is_ready_for_its_number_is_used_only_if_the_host_says_so(
    store, words, takes_it
):
    def check(work):
        say(work, "note for net-poker 1: Hello again.")
        asked = say(work, f"open net-poker {words}", confirm=False)
        assert ("would be #1" not in asked) == takes_it == bool(under_way(work))
        if not takes_it:
            say(work, f"open net-poker {words}")
        say(work, "open net-poker")
        calls = work.db.scalars(select(OutboxRow).filter_by(template="announcement"))
        has_it = ["Hello again." in render_mail(work, row).text for row in calls]
        assert has_it == [takes_it, not takes_it]

    await store.run(check)
