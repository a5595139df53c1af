"""The host rules once on each different answer, however many gave it."""

import pytest

from bot.referee import dockets
from bot.simulate.demo.studio import HOST, LIST
from tests.support.quizzing import NO_DIGEST, paper, phase, scores, sheet, with_members
from tests.support.season import ANN, BOB, CY, DEE, REPLY

pytestmark = pytest.mark.config(digest=NO_DIGEST)


@pytest.fixture
async def held(season):
    """Ann is right, Dee doubtful alone, and Bob and Cy doubtful alike."""
    await with_members(season, ANN, BOB, CY, DEE)
    await season.command("open quiz")
    season.paper = await season.store.run(paper)
    for player, answer in ((DEE, "blorple"), (BOB, "zorblat"), (CY, "ZORBLAT!")):
        await season.reply(player, sheet(season.paper, 2, q1=answer))
    await season.reply(ANN, sheet(season.paper))
    return season


async def test_one_ruling_covers_all_who_gave_the_answer(held):
    await held.wait(REPLY)
    assert '1. "zorblat", from 2 players' in held.text(HOST)
    assert '2. Dee said "blorple"' in held.text(HOST)
    await held.command("1 right")
    assert await scores(held) == {"Ann": 5, "Bob": 2, "Cy": 2, "Dee": 1}


async def test_one_number_overrules_it_and_only_they_are_told(held):
    await held.wait(REPLY)
    await held.command("approve")
    await held.reply(CY, "protest: that is its name in Ruritanian")
    number = held.text(HOST).split("Ruling ")[1].split(":")[0]
    assert "2 players'" in await held.command(f"overrule {number}")
    await held.command("confirm")
    assert await scores(held) == {"Ann": 5, "Bob": 2, "Cy": 2, "Dee": 1}
    assert all("your new marks" in held.text(each) for each in (BOB, CY))
    assert held.last(ANN)["List-Id"]
    assert "zorblat" not in held.text(LIST).lower()


async def test_a_long_review_comes_a_mail_at_a_time(held, monkeypatch):
    monkeypatch.setattr(dockets, "MOST_LISTED", 1)
    await held.wait(REPLY)
    first = held.last(HOST)
    assert "blorple" not in held.text(HOST)
    assert '2. Dee said "blorple"' in await held.command("approve")
    await held.reply(HOST, "1 right", first)  # a correction approves nothing else
    assert await phase(held) == "playing"
    await held.command("close")
    await held.command("confirm")
    assert await scores(held) == {"Ann": 5, "Bob": 2, "Cy": 2, "Dee": 1}


async def test_throwing_a_question_out_keeps_the_other_answers(held):
    await held.wait(REPLY)
    await held.command("throw out 1")
    await held.command("confirm")
    fresh = (await held.store.run(paper))[0]
    assert fresh.text in held.text(BOB)
    await held.reply(BOB, f"1. {fresh.answer}")
    await held.wait(REPLY)
    assert await scores(held) == {"Ann": 4, "Bob": 2, "Cy": 1, "Dee": 1}


async def test_a_player_banned_while_it_is_held_is_left_out(held):
    await held.wait(REPLY)
    docket = held.last(HOST)
    await held.command(f"ban {BOB.addr_spec}")
    await held.command("confirm")
    await held.reply(HOST, "1 right", docket)
    assert await scores(held) == {"Ann": 5, "Cy": 2, "Dee": 1}
