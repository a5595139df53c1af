"""Who may play a home game, as seats change hands and hosts join in."""

from bot.referee import steps
from bot.referee.episodes import latest_step
from bot.simulate.demo.studio import HOST, LIST
from tests.bot.referee.test_home_game import opened, questions_of
from tests.support.quizzing import newest_crowd, phase, scores, sheet
from tests.support.restoring import backups
from tests.support.season import ANN, DEE, EVE

__all__ = ["backups", "opened"]


def close(work):
    steps.close(work, latest_step(work, newest_crowd(work)))


async def test_nobody_who_holds_or_held_a_seat_plays(opened):
    answers, post = sheet(await questions_of(opened), 10), opened.last(LIST)
    for player in (DEE, EVE):
        await opened.reply(player, answers, post)
    await opened.command(f"replace Ann with {DEE.addr_spec}")
    await opened.command("confirm")
    assert "on stage" in await opened.reply(ANN, answers, post)
    await opened.store.run(close)
    await opened.studio.catch_up()
    assert list(await scores(opened)) == ["Eve"]
    assert "taken a seat" in opened.text(DEE)


async def test_a_host_who_plays_keeps_the_desk_but_not_what_it_shows(opened):
    questions = await questions_of(opened)
    await opened.reply(HOST, sheet(questions, 1), opened.last(LIST))
    receipt = opened.last(HOST)
    assert "Round 3" in await opened.command("preview")
    assert questions[1].answer in await opened.command(f"find {questions[1].answer}")
    assert "sent before stands" in await opened.reply(HOST, sheet(questions, 10), receipt)
    await opened.store.run(close)
    assert await scores(opened) == {"Host": 1}


async def test_a_restore_cancels_it(opened, backups):
    await opened.reply(DEE, sheet(await questions_of(opened), 10))
    await backups.restore(backups.make())
    assert await phase(opened) == "cancelled"
    assert any("cancelled" in mail["Subject"] for mail in opened.mail(DEE))
