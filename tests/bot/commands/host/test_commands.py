from datetime import timedelta

import pytest

from bot.commands.table import HOST_COMMANDS
from bot.simulate.demo.studio import HOST, LIST
from bot.store.models import BankRow, Episode
from tests.support.command import at_the_shell
from tests.support.season import ANN, BOB, CY, DAY, REPLY, SETTLE

MINUTE = timedelta(minutes=1)


async def test_a_host_is_welcomed_once(season):
    await season.studio.stop_daemon()
    await season.studio.start_daemon()
    assert len(season.mail(HOST)) == 1
    assert all(f'"{name}' in season.text(HOST) for name in HOST_COMMANDS.keys() - {"confirm"})


@pytest.mark.parametrize("words", ["open net-poker", "Hi!\nPlease open Net Poker.\nThanks"])
async def test_open(season, words):
    assert "Net Poker #1 is open" in await season.command(words)
    assert "qualify now" in season.last(LIST)["Subject"]


@pytest.mark.parametrize(
    "words", ["open", "open bridge", "Open to suggestions", "open net-poker theme nonsense", "Hm."]
)
async def test_a_command_that_is_not_understood_changes_nothing(season, words):
    assert "nothing" in await season.command(words)
    assert await season.rows(Episode) == []


async def test_a_named_chained_theme_comes_one_clue_a_mail(season):
    await season.command("open net-poker with theme one letter away")
    await season.seat()
    [question] = await season.questions(ANN)
    assert question.theme == "One Letter Away"


async def test_status_says_who_is_awaited(seated):
    await seated.all_pass(BOB)
    assert "Round 1 is waiting for Ann and Cy" in await seated.command("status")


async def test_extend_moves_the_deadline_and_tells_those_awaited(seated):
    await seated.all_pass(ANN)
    assert "extended by 2 days" in await seated.command("extend net-poker by 2 days")
    assert "more time" in seated.text(BOB)
    assert "more time" not in seated.text(ANN)
    await seated.wait(REPLY + 2 * DAY - MINUTE)
    assert await seated.step() == (1, "open")
    await seated.wait(MINUTE)
    assert await seated.step() == (2, "open")


async def test_extend_moves_the_end_of_qualifying(qualifying):
    await qualifying.command("extend 24h")
    await qualifying.seat()
    assert (await qualifying.episode()).phase == "qualifying"
    await qualifying.wait(DAY)
    assert (await qualifying.episode()).phase == "playing"


@pytest.mark.parametrize("words", ["extend", "extend -2 days", "extend 0h", "extend 900 days"])
async def test_extend_needs_a_sound_length(qualifying, words):
    assert "By how long?" in await qualifying.command(words)


async def test_a_pause_stops_the_clock_and_resume_gives_back_the_time_left(seated):
    await seated.wait(DAY)
    await seated.command("pause")
    assert "paused" in seated.last(ANN)["Subject"]
    await seated.wait(30 * DAY - MINUTE)
    await seated.command("resume")
    await seated.wait(DAY - MINUTE)
    assert await seated.step() == (1, "open")
    await seated.wait(MINUTE)
    assert await seated.step() == (2, "open")


async def test_replies_are_taken_while_paused_and_played_after(seated):
    await seated.command("pause")
    await seated.all_pass(ANN, BOB, CY)
    await seated.wait(DAY)
    assert await seated.step() == (1, "open")
    await seated.command("resume")
    await seated.wait(SETTLE)
    assert await seated.step() == (2, "open")
    assert await seated.events("missed_deadline") == []


async def test_the_shell_has_the_same_commands(season):
    config = season.store.config
    text, done = await at_the_shell(config, "open net-poker")
    assert done
    assert "Net Poker #1 is open" in text
    await season.studio.catch_up()
    assert "qualify now" in season.last(LIST)["Subject"]
    assert await at_the_shell(config, "resume") == ("Net Poker #1 isn't paused.", False)


async def test_a_long_command_may_be_wrapped_by_the_mail_client(season):
    first = "add question: Which mountain, first climbed in 1953, is the"
    await season.command(f"{first}\nhighest on Earth? answer: Everest\nThanks!")
    [row] = await season.rows(BankRow, starter=False)
    assert (row.question["text"][-17:], row.question["answer"]) == ("highest on Earth?", "Everest")
