"""`receipts off` stops only the receipts that say no more than "got it"."""

import pytest

from bot.commands.from_players.lines import requests_in
from bot.simulate.demo.studio import HOST
from bot.store.models import Person
from tests.support.season import ANN, BOB, CY, DEE, SETTLE

WHOLE = "1. pass\n2. pass\n3. pass\n4. pass\n5. pass"
OFF = (
    "Receipts off", "receipts: off", "Please turn off the receipts.", "turn my receipts off",
    "No more receipts, thanks", "Stop sending me receipts", "I don't need receipts",
)  # fmt: skip
ON = ("receipts on", "Turn receipts back on, please", "send me receipts again")


@pytest.mark.parametrize("text", [*OFF, *ON])
def test_wordings(text):
    [request], _ = requests_in(text, "")
    assert request.name == ("receipts off" if text in OFF else "receipts on")


@pytest.mark.parametrize(
    "text", ["receipts", "Don't turn receipts off", "I got no receipt", "No receipt?"]
)
def test_talk_of_receipts_is_no_command(text):
    assert requests_in(text, "")[0] == []


@pytest.fixture
async def question(seated):
    """Ann's, once her receipts are off."""
    question = seated.last(ANN)
    assert "no news is good news" in await seated.reply(ANN, "receipts off")
    return question


async def test_a_sure_and_whole_move_is_shown_in_the_next_mail_instead(seated, question):
    assert await seated.reply(ANN, WHOLE, question) == ""
    await seated.all_pass(BOB, CY)
    assert "Got it" in seated.text(BOB)
    await seated.wait(SETTLE)
    assert "You played:\nQuestion 1: pass" in seated.text(ANN)
    assert "You played" not in seated.text(BOB)


async def test_all_else_is_still_answered(seated, question):
    assert "I still need" in await seated.reply(ANN, "1. pass", question)
    assert await seated.reply(ANN, WHOLE, question) == ""
    assert "Got it" in await seated.reply(ANN, WHOLE, question)  # it changed nothing
    assert "I think you mean" in await seated.reply(ANN, "1. Paris, 42\nMy cat chose it", question)
    assert "100" in await seated.reply(ANN, "1. Paris, buzz 420", question)
    await seated.command("pause")
    assert "paused" in await seated.reply(ANN, "1. Rome, 7", question)


async def test_they_come_back(seated, question):
    await seated.reply(ANN, "receipts on", question)
    assert "Got it" in await seated.reply(ANN, WHOLE, question)


async def test_chat_beside_a_move_reaches_the_host_with_little_fuss(seated):
    receipt = await seated.reply(BOB, f"{WHOLE}\n\nWhat a lovely day it is here in Leeds.")
    assert receipt.startswith("(The host will see your note too.)")
    assert "Leeds" in seated.text(HOST)


async def test_a_stranger_confirms_it_and_a_host_may_say_it_at_the_desk(season):
    await season.command("open net-poker")
    assert "confirm" in await season.reply(DEE, "receipts off", season.announcement())
    assert await season.rows(Person) == []
    await season.reply(DEE, "confirm")
    await season.command("receipts off")
    assert [person.receipts for person in await season.rows(Person)] == [False, False]
