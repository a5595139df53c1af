"""`run --once` at long intervals, on the embedded server."""

import asyncio
from datetime import timedelta
from random import Random

import pytest

from bot.commands.from_hosts.by_shell import run_from_shell
from bot.commands.host.status import status_for_a_monitor
from bot.daemon import receive
from bot.daemon.once import SingleRun
from bot.errors import Outage, UserError
from bot.mail.imap.client import Mailbox
from bot.mail.retries import RetryDelays
from bot.referee import timers
from bot.simulate.demo.contestant import Contestant
from bot.simulate.demo.studio import BOT, HOST, LIST, Studio
from bot.simulate.demo.writing import reply_to, text_of
from bot.store.lock import SoleDaemon
from bot.store.models import Episode, InboxRow, OutboxRow, SeatRow, Turn
from tests.support.postgres import on_both
from tests.support.season import ANN, BOB, CY, DAY, REPLY, SETTLE, Season
from tests.support.unattended import MOVE, deliver

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
PLAYERS = (ANN, BOB, CY)
OUTAGE, REMINDER = "I was out of action", "reminder"


async def run(season, after=timedelta()):
    season.studio.clock.advance(after)
    quick = RetryDelays(after_outage=0.001)
    assert await SoleDaemon(season.store, lambda store: SingleRun(store, quick)).run_if_free()


@pytest.fixture
async def away(seated):
    """Round 1 has just been asked, and single runs have taken over from the daemon."""
    await seated.studio.stop_daemon()
    await run(seated)
    return seated


def count(season, reader, words):
    return sum(words.lower() in mail["Subject"].lower() for mail in season.mail(reader))


async def movers(season):
    """The seats whose moves count in the first turn."""
    return [turn.seat for turn in (await season.rows(Turn))[:3] if turn.moves]


async def time_left(season):
    return await season.store.run(lambda work: timers.next_deadline(work) - work.now)


async def has_left(season, length):
    """The clock runs meanwhile, and a mail's arrival is known only to the second."""
    return abs(await time_left(season) - length) < MINUTE


async def everyone_moves(season, first=MOVE):
    for player in PLAYERS:
        await season.reply(player, first if player == ANN else MOVE.replace("walrus, 42", "pass"))


@pytest.mark.slow
async def test_a_whole_episode_with_a_missed_deadline_and_a_digest(tmp_path, database_url):
    config = {"bot": {"database": database_url}, "shows": {"net-poker": {"audience_games": []}}}
    config["site"] = {"folder": "site"}
    async with Studio.open(tmp_path, 1, start=False, **config) as studio:
        season = Season(studio)
        await run(season)
        await season.command("open net-poker express")
        await run(season, 20 * HOUR)
        for off_by, player in enumerate(PLAYERS):
            await season.enter(player, off_by)
        await run(season, 4 * DAY)
        await season.all_pass(ANN, BOB)
        await run(season, 40 * HOUR)
        assert [count(season, player, REMINDER) for player in PLAYERS] == [0, 0, 1]
        await run(season, 20 * HOUR)
        assert [seat.misses for seat in await season.rows(SeatRow)] == [0, 0, 1]
        cast = [Contestant(player, Random(f"1{player}"), 0.2) for player in PLAYERS]
        for _ in range(200):
            if (await season.episode()).phase == "final":
                break
            for each in cast:
                if text := await each.answer(season.store, season.last(each.address)):
                    await season.reply(each.address, text)
            await run(season, 20 * HOUR)
        episode = await season.episode()
        assert episode.phase == "final"
        assert all(episode.secret in season.text(player) for player in PLAYERS)
        assert count(season, LIST, "digest") and not count(season, HOST, OUTAGE)
        assert {row.state for row in await season.rows(OutboxRow)} == {"sent"}
        assert {row.state for row in await season.rows(InboxRow)} <= {"helpful", "unhelpful"}
        assert any(episode.secret in page.read_text() for page in tmp_path.glob("site/**/*.html"))


@on_both
async def test_only_replies_that_came_by_the_deadline_count(away):
    clock = away.studio.clock
    clock.advance(REPLY - MINUTE)
    await deliver(away, ANN, MOVE)
    junked = reply_to(away.last(BOB), BOB, MOVE, clock.now())
    await away.studio.server.deliver(BOT.addr_spec, junked.as_bytes(), "Junk")
    clock.advance(2 * MINUTE)
    await deliver(away, CY, MOVE)
    await run(away, 3 * DAY)
    assert await movers(away) == [1, 2]
    assert any("has now passed" in text_of(mail) for mail in away.mail(ANN))
    assert any("already closed" in text_of(mail) for mail in away.mail(CY))
    assert not any(count(away, player, REMINDER) for player in PLAYERS)
    assert not count(away, HOST, OUTAGE)


async def test_an_entry_after_the_deadline_wins_no_seat(qualifying):
    await qualifying.studio.stop_daemon()
    for off_by, player in enumerate(PLAYERS, 5):
        await qualifying.enter(player, off_by)
    qualifying.studio.clock.advance(3 * DAY + MINUTE)
    await qualifying.enter(HOST, 0)
    await run(qualifying, DAY)
    assert [seat.person.name for seat in await qualifying.rows(SeatRow)] == ["Ann", "Bob", "Cy"]
    assert any("entries has now passed" in text_of(mail) for mail in qualifying.mail(ANN))


async def test_a_turn_settles_from_its_receipts(away):
    await everyone_moves(away)
    await run(away, HOUR)
    assert await has_left(away, SETTLE)
    await deliver(away, ANN, "1. teapot, 42")
    away.studio.clock.advance(2 * SETTLE)
    await deliver(away, ANN, "1. kettle, 42")
    await run(away, HOUR)
    assert (await away.rows(Turn))[0].moves["q1"]["move"]["answer"] == "teapot"


@pytest.mark.config(play={"settle": "0s"})
async def test_with_no_settling_a_turn_closes_in_the_same_run(away):
    await everyone_moves(away)
    await run(away, HOUR)
    assert await away.step() == (2, "open")


async def test_settling_does_not_reopen_a_deadline_that_has_passed(away):
    await everyone_moves(away)
    away.studio.clock.advance(REPLY + MINUTE)
    await deliver(away, ANN, "1. kettle, 42")
    await run(away, HOUR)
    assert await away.step() != (1, "open")
    assert (await away.rows(Turn))[0].moves["q1"]["move"]["answer"] == "walrus"


@pytest.mark.parametrize("text", [MOVE + "\nMy cat helped me with that.", "1. walrus, 420"])
@pytest.mark.parametrize(("early", "given"), [(2 * HOUR, 2 * HOUR), (40 * HOUR, 12 * HOUR)])
async def test_a_reply_in_time_that_needs_mending_gets_time_once(away, text, early, given):
    away.studio.clock.advance(REPLY - early)
    await everyone_moves(away, text)
    await run(away, 3 * DAY)
    assert await has_left(away, given)
    await deliver(away, ANN, f"{text} ")
    await run(away, DAY)
    assert await away.step() != (1, "open")


async def test_a_deadline_that_is_far_off_stays_where_it_was(away):
    await deliver(away, ANN, "1. walrus, 420")
    await run(away, 10 * HOUR)
    assert max(t.due_at for t in await away.rows(timers.Timer)) < away.store.clock.now() + 38 * HOUR


async def test_no_reminder_goes_in_the_last_minutes(away):
    await run(away, REPLY - 2 * MINUTE)
    assert not count(away, ANN, REMINDER) and await away.step() == (1, "open")


async def test_a_pause_counts_from_its_arrival(away):
    away.studio.clock.advance(DAY)
    await away.command("pause")
    await run(away, 3 * DAY)
    await away.command("resume")
    await run(away, HOUR)
    assert await has_left(away, DAY)


@pytest.mark.config(play={"review": "all"})
@pytest.mark.parametrize(
    ("after", "words", "state", "right"),
    [
        (HOUR, "1 right", "open", [True]),
        (2 * DAY, "1 right", "open", [False]),
        (HOUR, "throw out 1", "held", []),
    ],
)
async def test_a_ruling_goes_by_its_arrival_too(away, after, words, state, right):
    await everyone_moves(away)
    await run(away, 3 * DAY)
    away.studio.clock.advance(after)
    await away.reply(HOST, words)
    await run(away, 3 * DAY)
    assert (await away.step())[1] == state
    assert [event["right"] for event in await away.events("toss_up_closed")][:1] == right


async def test_a_protest_in_time_is_heard(season):
    await season.studio.server.add_user(ANN.addr_spec)
    await season.command("open high-survivor with ann@example.test")
    await season.play_on([ANN], until="over")
    await season.studio.stop_daemon()
    await deliver(season, ANN, "protest: that was my card")
    await run(season, 5 * DAY)
    assert (await season.episode()).phase == "over" and await time_left(season) > DAY - MINUTE


async def test_weeks_away_bring_one_digest_and_one_opening(season):
    await season.command("schedule quiz weekly\nopen quiz")
    await season.studio.stop_daemon()
    await run(season, 30 * DAY)
    assert count(season, LIST, "digest") == 1
    await run(season, 30 * DAY)
    assert [episode.phase for episode in await season.rows(Episode)] == ["final", "playing"]


@pytest.mark.parametrize(("down_after", "is_given_back"), [(40 * HOUR, True), (50 * HOUR, False)])
async def test_a_real_outage_counts_from_the_run_that_met_it(away, down_after, is_given_back):
    await away.studio.server.stop()
    with pytest.raises(Outage, match="refused the connection"):
        await run(away, down_after)
    assert (await away.store.run(status_for_a_monitor))["problems"] == ["imap_trouble"]
    await away.studio.server.start()
    await run(away, DAY)
    assert (await away.step() == (1, "open")) == is_given_back
    assert count(away, HOST, OUTAGE) == count(away, ANN, REMINDER) == is_given_back


async def test_nothing_is_amiss_between_runs_nor_when_a_daemon_takes_over(away):
    run_from_shell(away.store, "nudge")
    away.studio.clock.advance(DAY)
    status = await away.store.run(status_for_a_monitor)
    assert status["healthy"] and status["once"] and status["outbox"]
    await away.studio.start_daemon()
    await away.wait(MINUTE)
    assert not count(away, HOST, OUTAGE)
    await away.studio.stop_daemon()
    away.studio.clock.advance(2 * HOUR)
    assert (await away.store.run(status_for_a_monitor))["problems"] == ["not_reading"]
    await away.studio.start_daemon()
    assert count(away, HOST, OUTAGE) == 1


async def test_the_live_pace_is_refused_until_a_daemon_runs(season):
    await season.studio.stop_daemon()
    await season.command("open quiz live")
    await run(season)
    assert "read no mail between runs" in season.text(HOST)
    said, carried_out = run_from_shell(season.store, "open quiz live")
    assert "--once" in said and not carried_out
    assert not run_from_shell(season.store, "schedule quiz live")[1]
    await season.command("open quiz live")
    await season.studio.start_daemon()
    assert (await season.episode()).live


async def test_a_live_episode_goes_on_with_the_usual_times(season):
    await season.studio.server.add_user(ANN.addr_spec)
    await season.command("open high-survivor live with ann@example.test")
    await season.studio.stop_daemon()
    await run(season, HOUR)
    await run(season)
    assert await season.step() == (1, "open") and await time_left(season) > REPLY - MINUTE
    assert count(season, HOST, "no longer live") == count(season, ANN, REMINDER) == 1


@pytest.mark.config(delivery={"per_minute": 2})
async def test_a_spent_budget_leaves_mail_for_the_next_run(season):
    for member in (ANN, BOB):
        await season.studio.server.add_user(member.addr_spec)
    await season.studio.stop_daemon()
    run_from_shell(season.store, "members add ann@example.test, bob@example.test")
    run_from_shell(season.store, "open quiz")
    left = []
    for _ in range(8):
        try:
            await run(season, HOUR)
        except Outage as outage:
            left.append(str(outage))
    assert 0 < len(left) < 8 and all("still queued" in said for said in left)
    assert count(season, BOB, "play now") == 1


async def test_a_mail_that_cannot_be_fetched_is_passed_over_within_one_run(away, monkeypatch):
    fetch = Mailbox.fetch

    async def damaged(mailbox, *args, **more):
        mails = await fetch(mailbox, *args, **more)
        if any(b"zeppelin" in mail.raw for mail in mails):
            away.studio.clock.advance(MINUTE / 2)
            raise Outage("It is damaged.")
        return mails

    monkeypatch.setattr(Mailbox, "fetch", damaged)
    await deliver(away, ANN, "1. zeppelin, 5")
    await deliver(away, BOB, MOVE)
    await run(away)
    assert await movers(away) == [2]


async def test_a_broken_folder_holds_no_deadline_up_and_is_told_of_once(away, monkeypatch):
    async def failing(*_):
        raise Outage("It is on fire.")

    async def rest(_, seconds):
        away.studio.clock.advance(timedelta(seconds=seconds))

    monkeypatch.setattr(SingleRun, "_rest", rest)
    await away.studio.server.deliver(BOT.addr_spec, away.last(BOB).as_bytes(), "Old")
    monkeypatch.setattr(Mailbox, "status", failing)
    for step in (1, 2):
        await run(away, 3 * DAY)
        assert await away.step() != (step, "open")
    assert sum("It is on fire." in text_of(mail) for mail in away.mail(HOST)) == 1


async def test_it_gives_up_on_a_mailbox_that_keeps_failing(away, monkeypatch):
    async def failing(*_):
        away.studio.clock.advance(MINUTE)
        raise Outage("It is damaged.")

    monkeypatch.setattr(Mailbox, "turn_to", failing)
    with pytest.raises(Outage, match="damaged"):
        await run(away, 3 * DAY)
    assert await away.step() == (1, "open")


async def test_a_run_has_a_time_limit(away, monkeypatch):
    monkeypatch.setattr(Mailbox, "turn_to", lambda *_: asyncio.Event().wait())
    monkeypatch.setattr("bot.daemon.once.STOP_GRACE_SECONDS", 0)
    with pytest.raises(Outage, match="ran out of time"):
        await SingleRun(away.store, longest_seconds=0.1).run()


async def test_a_fault_of_our_own_is_told_to_the_host(away, monkeypatch):
    monkeypatch.setattr(receive, "act_on_deadlines", lambda *_, **__: 1 / 0)
    with pytest.raises(UserError, match="A fault in Buzzpost") as raised:
        await run(away)
    assert not isinstance(raised.value, Outage) and "ZeroDivisionError" in away.text(HOST)


async def test_a_run_says_when_the_next_is_needed(away, caplog):
    due = await away.store.run(timers.next_moment)
    with caplog.at_level("INFO", "buzzpost"):
        await run(away)
    assert f"after {due:%d %B, %H:%M} UTC" in caplog.messages[-1]
