"""The home game, by mail: from a round's post to its result in a later one."""

import pytest

from bot.fairness.format import as_record
from bot.fairness.record import record_of
from bot.fairness.verify import verify
from bot.questions.bank import latest_draw
from bot.referee import steps
from bot.referee.episodes import latest_step
from bot.referee.journal import PUBLIC
from bot.referee.qualifying import opening
from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.demo.writing import text_of
from bot.store.models import Post
from tests.support.following import home_games
from tests.support.green_room import play_on
from tests.support.quizzing import sheet, with_members
from tests.support.season import ANN, DAY, DEE, EVE, newest_episode

TITLE = "Net Poker #1, Round 1: home game"


async def end_round(season, number):
    """Plays until that round has ended, without the players' mail."""

    def has_begun_the_next(work):
        return lambda step: any(
            event.fields.get("round") == number + 1 for event in work.db.scalars(PUBLIC)
        )

    await season.store.run(
        lambda work: play_on(work, newest_episode(work), has_begun_the_next(work))
    )
    await season.studio.catch_up()


@pytest.fixture
async def opened(seated):
    """Round 1 has ended. Dee is a direct member, and so is Ann, who is seated."""
    await with_members(seated, DEE, ANN)
    await end_round(seated, 1)
    return seated


async def questions_of(season):
    return await season.store.run(lambda work: opening(home_games(work)[0]).paper.questions)


def round_post(season, reader):
    return [mail for mail in season.mail(reader) if "wins Round 1" in mail["Subject"]][-1]


async def test_it_is_played_from_the_rounds_post_and_its_result_rides_in_the_next(opened):
    questions, at_the_desk = await questions_of(opened), len(opened.mail(HOST))
    assert TITLE in opened.text(DEE)
    assert all(question.text in " ".join(opened.text(LIST).split()) for question in questions)
    assert "home game" not in text_of(round_post(opened, ANN))
    assert questions[0].text not in await opened.reply(ANN, "1. Paris", opened.last(LIST))
    await opened.reply(DEE, sheet(questions, 10))
    await opened.reply(EVE, sheet(questions, 2), opened.last(LIST))
    posted = len(opened.mail(LIST))
    await opened.store.run(lambda work: steps.close(work, latest_step(work, home_games(work)[0])))
    await opened.studio.catch_up()
    assert f"You got 2 of {len(questions)}" in opened.text(EVE)
    contestants = opened.text(DEE).partition("Beside the contestants")[2]
    assert all(name in contestants for name in ("Ann", "Bob", "Cy"))
    assert (len(opened.mail(LIST)), len(opened.mail(HOST))) == (posted, at_the_desk)

    await end_round(opened, 2)
    result = opened.text(LIST).partition(TITLE)[2]
    assert "Dee wins" in result
    assert questions[0].answer in result
    assert "Ann" in result.partition("Beside the contestants")[2]
    await end_round(opened, 3)
    assert TITLE not in opened.text(LIST)
    await opened.command("post digest")
    assert "Dee wins" in opened.text(LIST).partition(TITLE)[2]

    await opened.wait(DAY)
    record = await opened.store.run(lambda work: record_of(work, home_games(work)[0]))
    verify(as_record(record))


async def test_it_takes_nothing_of_the_quizs_and_with_no_players_makes_no_noise(opened):
    drawn = await opened.store.run(latest_draw)
    mails = [len(opened.mail(each)) for each in (LIST, DEE)]
    assert "closed" in await opened.command("close home game") + await opened.command("confirm")
    assert [len(opened.mail(each)) for each in (LIST, DEE)] == mails
    assert await opened.store.run(latest_draw) == drawn
    assert "home game" not in await opened.command("digest")
    assert "Quiz #1" in await opened.command("open quiz")


async def test_a_host_who_has_had_the_record_cannot_play_at_home(opened):
    questions, post = await questions_of(opened), opened.last(LIST)
    await opened.store.run(lambda work: play_on(work, newest_episode(work)))
    await opened.studio.catch_up()
    assert "You're in" not in await opened.reply(HOST, sheet(questions), post)
    assert "You're in" in await opened.reply(EVE, sheet(questions), post)


async def test_a_restart_posts_nothing_again(opened):
    before = len(await opened.rows(Post))
    await opened.studio.stop_daemon()
    await opened.studio.start_daemon()
    await opened.studio.catch_up()
    assert len(await opened.rows(Post)) == before


async def test_the_seating_is_posted_with_the_hosts_note(qualifying):
    await qualifying.command("note: Good luck, all!")
    await qualifying.seat()
    [post] = [mail for mail in qualifying.mail(LIST) if "take their seats" in mail["Subject"]]
    assert "Good luck, all!" in text_of(post)
    assert "Coming up: Round 1" in text_of(post)


async def test_a_retake_is_corrected_in_the_next_post_and_no_question_is_asked_twice(seated):
    await seated.play_on(until=lambda: seated.store.run(home_games))
    await seated.command("overrule 1")
    await seated.command("confirm")
    await end_round(seated, 1)
    assert "A correction" in seated.text(LIST)
    games = await seated.store.run(home_games)
    first, second = ({q.id for q in opening(game).paper.questions} for game in games)
    assert first.isdisjoint(second)
    assert games[1].title == f"{TITLE} (retake)"
    await end_round(seated, 2)
    assert "A correction" not in seated.text(LIST)
