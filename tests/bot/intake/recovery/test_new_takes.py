"""After a restore, nothing that the lost play told is of any use."""

from datetime import timedelta

import pytest
from sqlalchemy import update

from bot.fairness.format import as_record
from bot.fairness.record import record_of
from bot.fairness.report import findings
from bot.referee.qualifying import opening
from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.demo.writing import text_of
from bot.store.log import read_log
from bot.store.models import BankRow, Entrant, Turn
from rules.engine.chance import commitment
from rules.engine.log import Drawn, Redrawn, Restored
from rules.engine.questions import Question
from tests.support.bank import add_question, without_the_pack
from tests.support.green_room import play_on
from tests.support.postgres import on_both
from tests.support.season import ANN, BOB, CY, DAY, DEE, SETTLE, newest_episode


async def log_of(season):
    return await season.store.run(lambda work: read_log(work, newest_episode(work)))


async def record(season):
    return as_record(await season.store.run(lambda work: record_of(work, newest_episode(work))))


async def finish(season):
    """With no replies, so that nothing in the mailbox quotes a question."""
    await season.store.run(lambda work: play_on(work, newest_episode(work)))


async def play_the_toss_ups(season):
    """Returns their questions and buzz numbers."""
    await season.all_pass(ANN, BOB, CY)
    await season.wait(SETTLE)
    closed = await season.events("toss_up_closed")
    return {each["question"] for each in closed}, [each["number"] for each in closed]


@on_both
@pytest.mark.parametrize("shell", [None, "status"])
async def test_each_restore_of_one_backup_brings_other_questions_and_numbers(
    seated, backups, shell
):
    backup, takes = backups.make(), [await play_the_toss_ups(seated)]
    for _ in range(2):
        await backups.restore(backup, shell=shell)
        assert "back to where it stood then" in seated.text(BOB)
        takes.append(await play_the_toss_ups(seated))
    assert len(set().union(*(questions for questions, _ in takes))) == 15
    assert len({tuple(numbers) for _, numbers in takes}) == 3


async def test_an_episode_that_ended_in_the_gap_goes_on_under_a_secret_that_nobody_has(
    seated, backups
):
    backup = backups.make()
    await finish(seated)
    draws = (entry for entry in await log_of(seated) if isinstance(entry, Drawn))
    seen = {question.id for drawn in draws for question in drawn.questions}
    published = await record(seated)

    await backups.restore(backup)
    [fresh] = [entry.secret for entry in await log_of(seated) if isinstance(entry, Restored)]
    assert all(commitment(fresh) in seated.text(reader) for reader in (ANN, CY, LIST))
    assert "Net Poker #1: play goes on from the backup" in seated.text(HOST)
    await finish(seated)
    later = [entry for entry in await log_of(seated) if isinstance(entry, Drawn | Redrawn)][1:]
    assert seen.isdisjoint(question.id for drawn in later for question in drawn.questions)
    final = await record(seated)
    assert final.commitment == published.commitment
    assert commitment(fresh) in "".join(findings(final, with_draws=False))


async def test_qualifying_starts_again_since_its_answer_may_be_out(qualifying, backups):
    season, old_call = qualifying, qualifying.announcement()
    await season.enter(ANN, 0)
    old_receipt, old = season.last(ANN), opening(await season.episode()).qualifier
    backup = backups.make()
    await season.seat((BOB, CY))

    await backups.restore(backup)
    start = opening(await season.episode())
    assert start.qualifier.id != old.id
    assert start.qualifier.text in " ".join(text_of(season.announcement()).split())
    assert "Here is a new question" in season.text(ANN)
    invitation = season.last(ANN)
    await season.reply(ANN, old.answer, old_receipt)
    assert start.qualifier.text in " ".join((await season.reply(DEE, "7", old_call)).split())
    assert not await season.rows(Entrant)
    assert "You're in" in await season.reply(ANN, start.qualifier.answer, invitation)
    await season.seat((BOB, CY))
    await finish(season)
    assert commitment(start.fresh_secret) in "".join(findings(await record(season), False))


async def test_the_questions_of_an_episode_that_opened_in_the_gap_are_not_asked(season, backups):
    await season.command("open high-survivor")
    backup = backups.make()
    await season.command("open net-poker")
    await season.seat()
    seen = {opening(await season.episode()).qualifier, *await season.questions(ANN)}
    await backups.restore(backup)
    assert (await season.episode()).show == "high-survivor"
    await season.command("open net-poker")
    await season.seat()
    assert seen.isdisjoint(
        {opening(await season.episode()).qualifier, *await season.questions(ANN)}
    )


async def test_no_old_move_plays_and_no_old_deadline_falls(seated, backups):
    await seated.all_pass(ANN)
    backup, old_question = backups.make(), seated.last(CY)
    await seated.all_pass(BOB)
    await seated.studio.stop_daemon()
    seated.studio.clock.advance(9 * DAY)
    await backups.restore(backup)
    assert "already closed" in await seated.reply(CY, "1. pass", old_question)
    await seated.wait(timedelta(hours=47))
    assert await seated.step() == (2, "open")
    assert [turn.moves for turn in await seated.rows(Turn)][3:] == [{}, {}, {}]


async def test_in_a_bank_that_has_all_been_used_the_lost_questions_still_come_last(seated, backups):
    await seated.store.run(lambda work: work.db.execute(update(BankRow).values(last_drawn=1)))
    backup = backups.make()
    await finish(seated)
    seen = set((await seated.game()).questions)
    await backups.restore(backup)
    assert seen.isdisjoint(question.id for question in await seated.questions(ANN))


def add_questions(work, kind):
    for n in range(8):
        add_question(work, Question(kind, f"What is stored on shelf {n}?", str(n + 40)))


async def test_a_take_that_lacks_questions_waits_for_them_and_asks_no_old_one(seated, backups):
    await seated.store.run(without_the_pack, "text")
    backup, old = backups.make(), await seated.questions(ANN)
    await backups.restore(backup)
    assert (await seated.episode()).paused_for == "bank"
    assert "The game is paused" in seated.text(BOB)
    await seated.command("resume")
    assert (await seated.episode()).paused_for == "bank"
    await seated.store.run(add_questions, "text")
    await seated.command("resume")
    assert "back to where it stood then" in seated.text(BOB)
    fresh = await seated.questions(ANN)
    assert len(fresh) == 5 and set(fresh).isdisjoint(old)
    assert sum(isinstance(entry, Restored) for entry in await log_of(seated)) == 1


async def test_qualifying_that_lacks_a_question_does_not_go_on_with_the_old(qualifying, backups):
    season = qualifying
    await season.enter(ANN, 0)
    await season.store.run(without_the_pack, "number")
    await backups.restore(backups.make())
    assert (await season.episode()).paused_for == "bank"
    await season.store.run(add_questions, "number")
    await season.command("resume")
    assert "stored on shelf" in text_of(season.announcement())
    assert "Here is a new question" in season.text(ANN)
    assert not await season.rows(Entrant)
