"""A move that is only likely waits for a yes, a new move or the deadline. By real mail."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.referee.episodes import latest_step
from bot.referee.journal import Journal
from bot.referee.turns import reopen
from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import reply_to, text_of
from bot.store.models import Entrant, SeatRow, Turn
from tests.support.letters import buttons
from tests.support.season import ANN, BOB, CY, DAY, DEE, REPLY, SETTLE, newest_episode

MINUTE = timedelta(minutes=1)
REST = "\n2. pass\n3. pass\n4. pass\n5. pass"
CHAT = "\nMy cat helped me with that."
THINK = "I think you mean"


async def turn(season, seat=1):
    return (await season.rows(Turn, seat=seat))[-1]


async def sure_answer(season, name="q1"):
    held = (await turn(season)).moves.get(name)
    return held and held["move"]["answer"]


async def test_in_a_solo_game_a_misleading_reply_plays_nothing_and_yes_plays_a_proposal(season):
    await season.studio.server.add_user(ANN.addr_spec)
    await season.command(f"open video-slot with {ANN.addr_spec}")
    while "spin" not in str((await turn(season)).asks):
        await season.play_on([ANN], until=_one_more_step(season, await season.step()))
    step = await season.step()
    for misleading in ("I refuse to spin", "Stop? Never heard of it. Spin that thing!"):
        await season.reply(ANN, misleading)
        await season.wait(SETTLE)
        assert await season.step() == step
    assert f"{THINK}:\nYour choice: spin" in await season.reply(ANN, "spin" + CHAT)
    await season.wait(SETTLE)
    assert await season.step() == step
    assert "Got it. Here is what I have from you:\nYour choice: spin" in await season.reply(
        ANN, "yes"
    )
    assert await season.step() != step


def _one_more_step(season, step):
    async def passed():
        return await season.step() != step

    return passed


async def test_the_step_waits_and_a_yes_keeps_the_time_of_the_first_mail(seated):
    await seated.reply(BOB, "1. walrus, 50" + REST + CHAT)
    assert "please confirm your move" in seated.last(BOB)["Subject"]
    await seated.wait(MINUTE)
    await seated.reply(ANN, "1. walrus, 50" + REST)
    await seated.all_pass(CY)
    await seated.wait(SETTLE)
    assert await seated.step() == (1, "open")
    assert "All moves are in" in await seated.reply(BOB, "Yes, thanks!")
    await seated.wait(SETTLE)
    assert (await seated.events("toss_up_closed"))[0]["recognized"] == 2


async def test_all_are_shown_that_it_waits_and_the_deadline_plays_it(seated):
    await seated.reply(ANN, "1. walrus, 50" + REST + CHAT)
    await seated.all_pass(BOB, CY)
    assert f'{THINK}:\nQuestion 1: "walrus", buzz 50' in await seated.reply(ANN, "status")
    status = await seated.command("status")
    assert "what Ann meant" in status
    assert "walrus" not in status
    await seated.studio.wait_for_next_deadline()
    assert "reminder" in seated.last(ANN)["Subject"]
    assert THINK in seated.text(ANN)
    await seated.studio.wait_for_next_deadline()
    assert (await seated.events("toss_up_closed"))[0]["answer"] == "walrus"
    assert 'what I thought you meant:\nQuestion 1: "walrus", buzz 50' in seated.text(ANN)
    assert not any("thought you meant" in text_of(mail) for mail in seated.mail(BOB))
    assert not await seated.events("missed_deadline")
    assert [seat.misses for seat in await seated.rows(SeatRow)] == [0, 0, 0]


async def test_a_proposal_stops_the_settling_but_replaces_no_sure_move_at_the_close(seated):
    await seated.all_pass(BOB, CY)
    await seated.reply(ANN, "1. walrus, 50" + REST)
    assert "what you sent before stands" in await seated.reply(ANN, "1. teapot, 9" + CHAT)
    await seated.wait(SETTLE)
    assert "move that I proposed" in await seated.command("close")
    await seated.reply(HOST, "confirm")
    assert (await seated.events("toss_up_closed"))[0]["answer"] == "walrus"
    assert "what you sent before stood" in seated.text(ANN)


@pytest.mark.config(play={"second_chance": True})
async def test_a_proposal_is_no_silence(seated):
    await seated.reply(ANN, "1. walrus, 50" + CHAT)
    await seated.wait(REPLY)
    assert await seated.events("toss_up_closed")


async def test_no_drops_it_and_other_words_beside_a_yes_do_not_confirm(seated):
    await seated.reply(ANN, "1. walrus, 50" + CHAT)
    assert THINK in await seated.reply(ANN, "Yes, if only I had meant that")
    assert await sure_answer(seated) is None
    assert "dropped" in await seated.reply(ANN, "No")
    assert ((await turn(seated)).moves, (await turn(seated)).proposals) == ({}, None)


@pytest.mark.parametrize("words", ["Yes, buzz 50", "yes\n1. buzz 50", "no\n1. walrus, 50"])
async def test_a_yes_or_no_may_bring_a_move(seated, words):
    await seated.all_pass(ANN)
    await seated.reply(ANN, "1. walrus" + CHAT)
    assert 'from you:\nQuestion 1: "walrus", buzz 50' in await seated.reply(ANN, words)


async def test_a_yes_to_a_sure_move_is_not_scolded(seated):
    await seated.all_pass(ANN)
    assert (await seated.reply(ANN, "Yes, thanks")).startswith("Got it.")


@pytest.mark.parametrize("lost", [(), ("In-Reply-To",)])
async def test_a_yes_confirms_only_what_its_receipt_showed(seated, lost):
    async def yes(receipt):
        mail = reply_to(receipt, ANN, "yes", seated.studio.clock.now())
        for header in lost:
            del mail[header]
        await seated.studio.send(mail)

    await seated.reply(ANN, "1. walrus, 50" + CHAT)
    older = seated.last(ANN)
    await seated.reply(ANN, "1. teapot, 9" + CHAT)
    await yes(older)
    assert "answers an earlier mail" in seated.text(ANN)
    assert await sure_answer(seated) is None
    await yes(seated.last(ANN))
    assert await sure_answer(seated) == "teapot"


async def with_options(season, *options):
    def change(work):
        first = work.db.scalars(select(Turn).filter_by(seat=1)).one()
        first.asks = [first.asks[0] | {"kind": "quiz", "options": options}]

    await season.store.run(change)


async def test_a_yes_to_a_proposed_false_is_not_true_even_if_sent_twice(seated):
    await with_options(seated, "True", "False")
    await seated.reply(ANN, "False" + CHAT)
    receipt = seated.last(ANN)
    for _ in range(2):
        await seated.reply(ANN, "yes", receipt)
        assert await sure_answer(seated) == "B"


async def test_where_yes_is_an_option_it_is_that_option(seated):
    await with_options(seated, "Yes", "No")
    assert "send your choice again" in await seated.reply(ANN, "1. B" + CHAT)
    await seated.reply(ANN, "yes")
    assert await sure_answer(seated) == "A"


async def test_a_step_asked_again_keeps_a_proposal_as_a_proposal(seated):
    def ask_again(work):
        episode = newest_episode(work)
        first = latest_step(work, episode).turns[0].asks[0]["question_id"]
        reopen(work, Journal(work, episode), latest_step(work, episode), without=[first])

    await seated.reply(ANN, "1. walrus, 50\n2. teapot, 9" + CHAT)
    await seated.store.run(ask_again)
    assert ((await turn(seated)).moves, list((await turn(seated)).proposals)) == ({}, ["q2"])


async def test_the_button_gives_the_move_outright(seated):
    await seated.reply(ANN, "1. walrus, 50" + CHAT)
    [(_, _, _, words)] = buttons(seated.last(ANN).get_body(("html",)).get_content())
    assert THINK not in await seated.reply(ANN, words)
    assert await sure_answer(seated) == "walrus"


async def test_the_hosts_move_for_a_player_is_sure_or_refused(seated):
    await seated.reply(ANN, "1. walrus, 50" + CHAT)
    refusal = await seated.command("move for Ann: 1. teapot, 9. She told me on the phone")
    assert await sure_answer(seated) is None
    assert "walrus" not in refusal
    await seated.command(next(line for line in refusal.splitlines() if line.startswith("move for")))
    assert (await sure_answer(seated), (await turn(seated)).proposals) == ("teapot", None)


async def test_a_newcomer_inherits_no_proposal(seated):
    await seated.reply(ANN, "1. walrus, 50" + CHAT)
    await seated.studio.server.add_user(DEE.addr_spec)
    await seated.command(f"replace Ann with {DEE.addr_spec}")
    await seated.reply(HOST, "confirm")
    assert "You're on" in seated.text(DEE)
    assert "walrus" not in seated.text(DEE)
    assert (await turn(seated)).proposals is None


async def test_a_proposed_entry_counts_at_the_close_but_replaces_no_sure_one(qualifying):
    call = qualifying.announcement()
    await qualifying.reply(ANN, "My guess is 100", call)
    assert "your earlier guess stands" in await qualifying.reply(ANN, "200" + CHAT)
    assert "count it when entries close" in await qualifying.reply(BOB, "300" + CHAT, call)
    await qualifying.reply(BOB, "Thank you for contacting us. Your ticket number is 48213.")
    await qualifying.reply(CY, "400" + CHAT, call)
    assert "I have your guess as 400" in await qualifying.reply(CY, "yes")
    await qualifying.reply(DEE, "500" + CHAT, call)
    await qualifying.reply(DEE, "no")
    assert "2 entrants have a proposed entry" in await qualifying.command("status")
    await qualifying.wait(3 * DAY)
    assert sorted(each.entry["move"] for each in await qualifying.rows(Entrant)) == [100, 300, 400]
    assert "what I thought you meant:\nYour guess: 300" in qualifying.text(BOB)
    assert "what you sent before stood:\nYour guess: 100" in qualifying.text(ANN)
