"""What a new host and three friends meet first, with no mailing list."""

import pytest

from bot.simulate.demo.studio import HOST
from tests.support.quizzing import NO_DIGEST, paper, scores, sheet, with_members
from tests.support.season import ANN, BOB, CY, DEE, REPLY

pytestmark = pytest.mark.config(
    bot={"list": None}, play={"review": "none"}, digest=NO_DIGEST, shows={}
)
CHAT = "My uncle keeps bees in Devon."


async def open_quiz(season, *members):
    await with_members(season, *members)
    await season.command("open quiz")
    return await season.store.run(paper)


def subjects(season, reader):
    return [mail["Subject"] for mail in season.mail(reader)]


async def test_the_welcomes_own_example_works_and_no_friend_is_told_that_nothing_is_open(season):
    assert "members add Ann Lee" in season.text(HOST)
    await season.studio.server.add_user(ANN.addr_spec)
    answer = await season.command(f"members add {ANN.addr_spec}\nopen quiz")
    assert "I added 1 member" in answer
    assert "open to everyone" in answer
    assert len(season.mail(ANN)) == 2
    assert not any("Nothing is open" in str(mail) for mail in season.mail(ANN))


async def test_a_host_who_may_yet_play_is_shown_nobodys_answers(season):
    questions = await open_quiz(season, ANN, HOST)
    post, before = season.last(HOST), len(season.mail(HOST))
    assert "send your note by itself" in await season.reply(ANN, f"{sheet(questions)}\n\n{CHAT}")
    assert len(season.mail(HOST)) == before
    await season.reply(ANN, CHAT)
    assert CHAT in season.text(HOST)
    assert "You're in!" in await season.reply(HOST, sheet(questions, right=1), post)
    await season.wait(REPLY)
    assert sorted((await scores(season)).values()) == [1, 5]
    assert not any("desk: Quiz #1: the results" in each for each in subjects(season, HOST))


async def test_a_host_who_gets_no_posts_reads_the_notes_and_hears_the_result(season):
    questions = await open_quiz(season, ANN)
    await season.reply(ANN, f"{sheet(questions)}\n\n{CHAT}")
    assert CHAT in season.text(HOST)
    await season.wait(REPLY)
    assert "Quiz #1: the results" in season.last(HOST)["Subject"]
    assert "Ann: 5 of 5" in season.text(HOST)


async def test_a_proposal_says_that_it_lacks_the_tie_breaker(season):
    questions = await open_quiz(season, ANN, BOB)
    lacking = "no guess for the tie-breaker"
    assert lacking in await season.reply(ANN, f"{sheet(questions, right=1)}\n\n{CHAT}")
    assert lacking not in await season.reply(BOB, f"{sheet(questions)}\n\n{CHAT}")


async def test_the_seated_are_not_asked_to_bid_and_a_post_is_no_closed_turn(season):
    await with_members(season, ANN, BOB, CY, DEE)
    await season.command("open net-poker")
    for guess, player in enumerate((ANN, BOB, CY), 1):
        await season.reply(player, f"My guess is {guess}")
    await season.command("close")
    await season.command("confirm")
    assert any("bid now" in each for each in subjects(season, DEE))
    assert not any("bid now" in each for each in subjects(season, ANN))
    [post] = [mail for mail in season.mail(ANN) if "take their seats" in mail["Subject"]]
    answer = await season.reply(ANN, "1. Paris, 42", post)
    assert "That mail asked nothing of you" in answer
    assert "Your move" in answer
