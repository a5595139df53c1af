import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.demo.writing import text_of
from bot.store.models import CareerRow, Episode, Timer
from tests.support.season import ANN, BOB, CY, DAY, DEE, EVE, REPLY, SETTLE

MINUTE = timedelta(minutes=1)
NAMED = f"with {CY}, {ANN.addr_spec} and {BOB}"


async def test_the_host_seats_named_players_in_order(season):
    for player in (ANN, BOB, CY):
        await season.studio.server.add_user(player.addr_spec)
    assert "that show seats 3, and you named 1" in await season.command(f"open net-poker with {CY}")
    assert "has started, with Cy, Ann and Bob" in await season.command(f"open net-poker {NAMED}")
    assert re.search("[0-9a-f]{64}", season.text(LIST))
    assert "your move" in season.last(CY)["Subject"]
    assert "has started, with Bob" in await season.command("open high survivor with bob")


async def test_the_live_pace_has_deadlines_of_minutes(season):
    assert "close 5 minutes after" in await season.command("open top-up blackjack, live")
    await season.enter(ANN, 0)
    await season.wait(5 * MINUTE)
    await season.wait(MINUTE)
    assert await season.events("missed_deadline") == []
    await season.wait(MINUTE)
    assert await season.events("missed_deadline") == [{"seat": 1}]


async def test_close_brings_forward_qualifying_and_a_step(qualifying):
    assert "still needs 3 more" in await qualifying.command("close")
    for off_by, player in enumerate((ANN, BOB, CY)):
        await qualifying.enter(player, off_by)
    await qualifying.command("close entries")
    await qualifying.command("confirm")
    await qualifying.all_pass(ANN)
    assert "missing from Bob and Cy" in await qualifying.command("Close the step now")
    await qualifying.command("confirm")
    assert await qualifying.step() == (2, "open")


@pytest.mark.parametrize(
    "chatter", ["Close call, that!", "Cancel my lunch", "Say, what a game", "Ban? Never"]
)
async def test_chatter_that_begins_like_a_command_changes_nothing(seated, chatter):
    assert "changed nothing" in await seated.command(chatter)
    assert "confirmed nothing" in await seated.command("confirm")


async def test_a_cancelled_episode_counts_for_nothing(seated):
    await seated.command("cancel")
    assert (await seated.episode()).phase == "playing"
    await seated.command("confirm")
    assert "cancelled" in seated.last(ANN)["Subject"]
    await seated.wait(9 * DAY)
    assert await seated.rows(CareerRow) == await seated.rows(Timer) == []
    assert "Net Poker #2 is open" in await seated.command("open net-poker")


async def test_preview_shows_what_comes_and_swap_changes_it(season):
    listed = await season.command("preview net-poker")
    assert await season.rows(Episode) == []
    qualifier, first, *_ = re.findall(r"Number (\d+): (.*)", listed)
    assert qualifier[1] in await season.command("open net-poker")
    await season.command(f"swap {first[0]}")
    coming = re.findall(r"Number (\d+): (.*)", await season.command("preview"))
    await season.seat()
    asked = [question.text for question in await season.questions(ANN)]
    assert asked == [text for _, text in coming[:5]]
    assert first[1] not in asked

    assert "would get a fresh question" in await season.command(f"swap {coming[1][0]}")
    await season.command("confirm")
    assert coming[1][1] not in [question.text for question in await season.questions(ANN)]


@pytest.mark.parametrize("seat", [0, 1, 2])
async def test_swap_reaches_any_seat_when_each_has_questions_of_its_own(season, seat):
    await season.command("open dealers-choice")
    await season.seat()
    player = (ANN, BOB, CY)[seat]
    going, *staying = await season.questions(player)
    number = re.search(rf"Number (\d+): {re.escape(going.text)}", await season.command("preview"))
    await season.command(f"swap {number[1]}")
    await season.command("confirm")
    fresh, *rest = await season.questions(player)
    assert fresh != going and fresh.text in season.text(player) and rest == staying


async def test_nudge_writes_only_to_those_awaited(seated):
    await seated.all_pass(ANN)
    assert "nudged Bob and Cy" in await seated.command("nudge")
    assert "nudged Cy" in await seated.command("Could you nudge cy please?")
    assert "A nudge from the host" in seated.text(CY)
    assert "isn't waiting" in await seated.command("nudge Ann")


async def test_the_host_moves_for_a_player_who_is_told(seated):
    await seated.reply(ANN, "3. Lima, 7")
    assert "from 1 to 100" in await seated.command("move for Ann: 1. Paris, 420")
    answer = await seated.command("Move for Ann: 1. Paris, 42; 2. pass")
    assert '"Paris", buzz 42' in answer
    assert "Lima" not in answer
    assert "The host has entered a move for you" in seated.text(ANN)
    assert 'Question 1: "Paris", buzz 42\nQuestion 2: pass\nQuestion 3: "Lima"' in seated.text(ANN)


async def test_a_player_who_keeps_missing_is_offered_for_replacement(qualifying):
    season = qualifying
    await season.seat((ANN, BOB, CY, DEE))
    await season.all_pass(BOB, CY)
    old_question = season.last(ANN)
    for _ in range(2):
        await season.wait(REPLY)
    assert "Ann keeps missing deadlines" in season.last(HOST)["Subject"]
    assert "Dee would take over Ann's seat" in await season.reply(HOST, "replace seat 1")
    await season.reply(HOST, "confirm")
    assert "given your seat to another" in season.text(ANN)
    assert "You're on!" in season.text(DEE)
    assert "You aren't in an episode" in await season.reply(ANN, "stand pat", old_question)
    assert "Standing pat" in await season.reply(DEE, "stand pat")
    assert "no alternate free" in await season.command("replace Bob")
    await season.studio.server.add_user(EVE.addr_spec)
    await season.command(f"replace Bob with {EVE.addr_spec}")
    assert "Eve has taken over from Bob" in await season.command("confirm")
    assert "Your picks" in await season.reply(EVE, "1 2 3 4 5")


async def test_nobody_waits_for_a_seat_that_plays_its_defaults(seated):
    await seated.command("autoplay Ann")
    written = len(seated.mail(ANN))
    await seated.all_pass(BOB, CY)
    for _ in range(3):
        await seated.wait(SETTLE)
    assert "your move" in seated.last(BOB)["Subject"]
    assert "The screen is yours" in seated.text(BOB)
    assert len(seated.mail(ANN)) == written
    await seated.command("autoplay Ann off")
    assert "your seat back" in seated.text(ANN)


async def test_the_host_speaks_to_the_players_and_the_list(seated):
    await seated.command("Say to the players: good luck!\nPause for thought.")
    assert seated.text(BOB) == "good luck!\nPause for thought.\n"
    assert not (await seated.episode()).paused_at
    await seated.command("tell the list: We're off.")
    assert "We're off" not in seated.text(LIST)
    await seated.command("confirm")
    assert seated.text(LIST) == "We're off.\n"


async def test_the_digest_is_previewed_and_posted_now(seated):
    await seated.command("post digest")
    await seated.wait(REPLY - MINUTE)
    await seated.command("close")
    await seated.command("confirm")
    posts = len(seated.mail(LIST))
    preview = await seated.command("preview the digest")
    assert len(seated.mail(LIST)) == posts
    await seated.command("post digest")
    assert text_of(seated.last(LIST)) in preview
    assert "no news" in await seated.command("post digest")


async def test_a_banned_person_cannot_enter_until_unbanned(qualifying):
    await qualifying.enter(ANN, 0)
    assert "would cost Ann their place" in await qualifying.command(f"ban {ANN.addr_spec}")
    await qualifying.command("confirm")
    assert await qualifying.enter(ANN, 0) == ""
    assert "Nobody has entered" in await qualifying.command("status")
    await qualifying.command("unban Ann")
    assert "You're in" in await qualifying.enter(ANN, 0)


@pytest.mark.slow
async def test_a_schedule_opens_the_next_episode_after_its_rest(season):
    await season.command("schedule high survivor after 2 days\nopen high survivor")
    await season.seat((ANN,))
    await season.play_on((ANN,))
    await season.wait(2 * DAY - MINUTE)
    assert len(await season.rows(Episode)) == 1
    await season.wait(MINUTE)
    assert "High Survivor #2: qualify now" in season.announcement()["Subject"]
    assert "No show is on a schedule" in await season.command("schedule high-survivor off")


@pytest.mark.config(bot={"timezone": "America/New_York"}, play={"deadline_at": "9 pm"})
@pytest.mark.parametrize("opening", ["03-10 15:00", "03-12 03:00", "11-04 02:30"])
async def test_a_deadline_ends_at_the_civil_hour_across_a_clock_change(season, opening):
    now = season.studio.clock.now()
    start = datetime.fromisoformat(f"{now.year + 1}-{opening}").replace(tzinfo=UTC)
    await season.wait(start - now)
    await season.command("help")  # for a live desk mail
    await season.command("open net-poker")
    [timer] = await season.rows(Timer)
    assert f"{timer.due_at.astimezone(ZoneInfo('America/New_York')):%H:%M}" == "21:00"
    assert 3 * DAY <= timer.due_at - start <= 4 * DAY + 60 * MINUTE
    assert ", 21:00 E" in season.text(LIST)


async def test_what_a_player_did_stays_theirs_after_they_are_replaced(qualifying):
    await qualifying.seat((ANN, BOB, CY, DEE))
    await qualifying.reply(BOB, "1. walrus, 50")
    await qualifying.wait(REPLY)
    await qualifying.command("That's enough from him. Replace Bob")
    await qualifying.command("confirm")
    assert 'Bob\'s "walrus"' in await qualifying.command("rulings")
    assert "Bob, who guessed" in await qualifying.command("recap net-poker 1")


async def test_a_host_is_answered_however_many_commands_are_declined(season):
    assert all([await season.command("overrule 99") for _ in range(17)])


async def test_the_list_hears_that_qualifying_is_cancelled(qualifying):
    await qualifying.command("cancel")
    assert "changed nothing" in await qualifying.reply(HOST, "no, wait")
    await qualifying.command("cancel")
    await qualifying.command("confirm")
    assert "Net Poker #1: cancelled" in qualifying.last(LIST)["Subject"]


async def test_a_command_for_a_show_that_is_not_open_advises_no_other(qualifying):
    told = await qualifying.command("close quiz")
    assert "No such episode is under way" in told and "net-poker 1" not in told
