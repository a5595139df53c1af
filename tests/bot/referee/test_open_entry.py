"""A quiz by mail: whoever answers is in."""

from datetime import timedelta
from email.headerregistry import Address

import pytest

from bot.daemon import send
from bot.mail import caps
from bot.mail.outbox import post, token_for
from bot.mail.smtp.client import Sender
from bot.simulate.demo.studio import BOT, HOST, LIST
from bot.simulate.demo.writing import reply_to
from bot.store.models import CareerRow, Episode, SeatRow, Timer
from tests.support.quizzing import (
    NO_DIGEST,
    newest_crowd,
    paper,
    phase,
    scores,
    sheet,
    with_members,
)
from tests.support.restoring import backups
from tests.support.season import ANN, BOB, CY, DAY, DEE, EVE, REPLY, SETTLE

__all__ = ["backups"]
pytestmark = pytest.mark.config(play={"review": "none"}, digest=NO_DIGEST)


@pytest.fixture
async def quiz(season):
    """Ann, Bob and Cy are direct members. Dee and Eve are only on the list."""
    await with_members(season, ANN, BOB, CY)
    assert "open to everyone" in await season.command("open quiz")
    season.paper, season.post = await season.store.run(paper), season.last(LIST)
    return season


async def test_each_player_gets_a_receipt_and_marks_and_nobody_gets_more(quiz):
    assert "You're in!" in await quiz.reply(ANN, sheet(quiz.paper))
    assert "still time to add" in await quiz.reply(BOB, f"1. {quiz.paper[0].answer}")
    await quiz.wait(2 * SETTLE)
    assert await phase(quiz) == "playing"
    await quiz.wait(REPLY - DAY / 4)  # a seated player's reminder would be due
    await quiz.wait(DAY)
    assert await scores(quiz) == {"Ann": 5, "Bob": 1}
    assert "You got 1 of 5" in quiz.text(BOB)
    for result in (quiz.text(CY), quiz.text(LIST)):
        assert "Ann wins" in result
        assert "Your marks" not in result
    assert "had closed" in await quiz.reply(CY, sheet(quiz.paper), quiz.mail(CY)[0])
    await quiz.wait(3 * DAY)
    assert await phase(quiz) == "final"
    about = [[m for m in quiz.mail(each) if "Quiz #1" in m["Subject"]] for each in (ANN, BOB, CY)]
    assert list(map(len, about)) == [3, 3, 3]
    assert sorted(row.career["winnings"] for row in await quiz.rows(CareerRow)) == [1, 5]


async def test_answers_add_up_and_a_proposal_counts_at_the_close(quiz):
    first, second = quiz.paper[:2]
    hedged = f"1. {first.answer}\n\nMy uncle keeps bees in Devon."
    await quiz.reply(ANN, "1. walrus")
    await quiz.reply(ANN, f"1. {first.answer}\n2. {second.answer}")
    assert "I think you mean" in await quiz.reply(BOB, hedged)
    assert "I think you mean" in await quiz.reply(CY, hedged)
    await quiz.reply(CY, "no")
    assert "2 players have answered" in await quiz.command("status")
    await quiz.wait(REPLY)
    assert await scores(quiz) == {"Ann": 2, "Bob": 1}


async def test_other_mail_goes_ahead_in_the_middle_of_a_crowds_batch(quiz, monkeypatch):
    hello = {"kind": "message", "fields": {"lines": ["Hello"]}}
    ann, bob, cy, dee = (each.addr_spec for each in (ANN, BOB, CY, DEE))
    really_send, order = Sender.send, []

    def write_to_the_crowd(work):
        for each in (ann, bob, cy):
            token = token_for(work, "player", each, newest_crowd(work))
            post(work, each, "word", hello, token=token)

    async def send_and_queue(self, recipient, raw):
        order.append(recipient)
        if recipient == ann:
            await quiz.store.run(post, dee, "word", hello)
        await really_send(self, recipient, raw)

    monkeypatch.setattr(Sender, "send", send_and_queue)
    monkeypatch.setattr(send, "_CROWDS_TURN_SECONDS", 0)
    await quiz.store.run(write_to_the_crowd)
    await quiz.studio.catch_up()
    assert order == [ann, dee, bob, cy]


async def test_receipts_off_holds(quiz):
    await quiz.reply(ANN, "receipts off")
    assert not await quiz.reply(ANN, sheet(quiz.paper), quiz.mail(ANN)[0])
    await quiz.wait(REPLY)
    assert await scores(quiz) == {"Ann": 5}


async def test_the_public_token_makes_a_first_set_only(quiz):
    await quiz.reply(DEE, sheet(quiz.paper, 1), quiz.post)
    assert "can't change them" in await quiz.reply(DEE, sheet(quiz.paper), quiz.post)
    await quiz.reply(EVE, sheet(quiz.paper, 1), quiz.post)
    await quiz.reply(EVE, sheet(quiz.paper, 3))
    await quiz.wait(REPLY)
    assert await scores(quiz) == {"Dee": 1, "Eve": 3}


async def test_unproved_addresses_are_capped_and_wait_for_the_host(quiz, monkeypatch):
    monkeypatch.setattr(caps, "STRANGERS_PER_DAY", 1)
    await quiz.reply(DEE, sheet(quiz.paper), quiz.post)
    assert not await quiz.reply(DEE, sheet(quiz.paper, 1), quiz.post)  # her seat proves nothing
    assert not await quiz.reply(EVE, sheet(quiz.paper, 2), quiz.post)
    await quiz.command("retry all")
    await quiz.wait(REPLY)
    assert await scores(quiz) == {"Dee": 5, "Eve": 2}


async def test_answers_sent_to_the_list_do_not_count(quiz):
    await quiz.studio.server.add_user(DEE.addr_spec)
    mail = reply_to(quiz.post, DEE, sheet(quiz.paper), quiz.studio.clock.now())
    mail.replace_header("To", LIST.addr_spec)
    mail["List-Id"] = "<games.example.test>"
    await quiz.studio.server.deliver(BOT.addr_spec, mail.as_bytes())
    await quiz.studio.catch_up()
    assert "went to the whole list" in quiz.text(DEE)
    assert await quiz.rows(SeatRow) == []
    assert "You're in!" in await quiz.reply(DEE, sheet(quiz.paper))


async def test_one_person_with_two_addresses_plays_once(quiz):
    twin = Address("Ann", "ann+quiz", ANN.domain)
    await quiz.reply(ANN, sheet(quiz.paper, 1))
    assert "each person plays once" in await quiz.reply(twin, sheet(quiz.paper), quiz.post)
    await quiz.reply(twin, f"2. {quiz.paper[1].answer}")
    await quiz.wait(REPLY)
    assert await scores(quiz) == {"Ann": 2}


@pytest.mark.parametrize("how", ["withdraw", "ban", "forget"])
async def test_a_player_who_has_gone_is_left_out(quiz, how):
    await quiz.reply(ANN, sheet(quiz.paper))
    await quiz.reply(BOB, sheet(quiz.paper, 2))
    if how == "withdraw":
        await quiz.reply(ANN, "withdraw")
        await quiz.reply(ANN, "confirm")
    else:
        await quiz.command(f"{how} {ANN.addr_spec}")
        await quiz.command("confirm")
    await quiz.wait(REPLY)
    assert await scores(quiz) == {"Bob": 2}
    assert not [mail for mail in quiz.mail(HOST) if "withdr" in mail["Subject"]]


async def test_a_host_who_has_seen_the_answers_cannot_play(quiz):
    await quiz.command("preview")
    assert "can't play it" in await quiz.reply(HOST, sheet(quiz.paper), quiz.post)


async def test_a_host_who_plays_the_quiz_still_runs_the_main_episode(quiz):
    await quiz.command(f"open net-poker with {ANN}, {BOB}, {CY}")
    assert "You're in!" in await quiz.reply(HOST, sheet(quiz.paper), quiz.post)
    assert quiz.paper[0].answer not in await quiz.command("preview quiz")
    assert "Round 2" in await quiz.command("preview net-poker")
    turn = quiz.last(ANN)
    await quiz.reply(ANN, sheet(quiz.paper), quiz.mail(ANN)[0])
    await quiz.reply(ANN, "What does a buzz number do?", turn)
    assert "What does a buzz number do?" in quiz.text(HOST)
    await quiz.studio.write(HOST, "hello", "status")
    assert "Net Poker #1 is paused" in await quiz.command("pause")


async def test_close_counts_the_replies_that_came_before_it(quiz):
    await quiz.command("close")
    await quiz.studio.stop_daemon()
    for writer, text in ((ANN, sheet(quiz.paper)), (HOST, "confirm")):
        mail = reply_to(quiz.last(writer), writer, text, quiz.studio.clock.now())
        await quiz.studio.server.deliver(BOT.addr_spec, mail.as_bytes())
    await quiz.studio.start_daemon()
    assert await scores(quiz) == {"Ann": 5}


async def test_extending_pausing_and_cancelling(quiz):
    await quiz.reply(ANN, sheet(quiz.paper))
    await quiz.command("extend 1 day")
    assert "still time" in quiz.last(BOB)["Subject"]
    await quiz.command("pause")
    await quiz.wait(2 * REPLY)
    await quiz.command("resume")
    await quiz.wait(REPLY)
    assert await phase(quiz) == "playing"
    assert len(quiz.mail(ANN)) == 2
    await quiz.command("cancel")
    await quiz.command("confirm")
    assert all("cancelled" in quiz.last(each)["Subject"] for each in (ANN, BOB, LIST))
    assert len(quiz.mail(ANN)) == 3


async def test_a_note_rides_with_the_result(quiz):
    await quiz.reply(ANN, sheet(quiz.paper))
    await quiz.command("note: Well played, all.")
    await quiz.wait(REPLY)
    assert all("Well played, all." in quiz.text(each) for each in (ANN, BOB))


async def test_a_scheduled_quiz_opens_a_week_after_the_last_opened(quiz):
    assert "after the last opened" in await quiz.command("schedule quiz")
    began = quiz.studio.clock.now()
    while not await quiz.rows(Timer, purpose="next"):
        await quiz.studio.wait_for_next_deadline()
    [timer] = await quiz.rows(Timer, purpose="next")
    assert abs(timer.due_at - began - 7 * DAY) < timedelta(minutes=5)
    await quiz.studio.wait_for_next_deadline()
    assert [each.phase for each in await quiz.rows(Episode)] == ["final", "playing"]


async def test_a_restore_asks_afresh(quiz, backups):
    await quiz.reply(ANN, sheet(quiz.paper))
    receipt = quiz.last(ANN)
    await backups.restore(backups.make())
    fresh = await quiz.store.run(paper)
    assert not set(fresh) & set(quiz.paper)
    assert "already closed" in await quiz.reply(ANN, sheet(quiz.paper), receipt)
    await quiz.reply(ANN, sheet(fresh, 3))
    await quiz.wait(REPLY)
    assert await scores(quiz) == {"Ann": 3}
