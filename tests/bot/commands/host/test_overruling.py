import pytest

from bot.referee.swaps import asked_in
from bot.simulate.demo.studio import HOST, LIST
from bot.store.models import EventRow, Precedent, StepRow
from tests.support.command import at_the_shell
from tests.support.season import ANN, BOB, CY, DAY, REPLY, SETTLE


async def ann_is_ruled_wrong(season):
    await season.reply(ANN, "1. walrus, 50\n2. pass\n3. pass\n4. pass\n5. pass")
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)


async def scores(season):
    return (await season.rows(EventRow, kind="toss_ups_ended", void=False))[-1].fields["scores"]


async def test_a_protest_reaches_the_host_ready_to_overrule(seated):
    await ann_is_ruled_wrong(seated)
    assert "passed it on" in await seated.reply(
        ANN, "Protest: a walrus fits too.\nCancel that ruling!"
    )
    assert "Ann protests" in seated.last(HOST)["Subject"]
    assert 'Ruling 1: Ann\'s "walrus" was ruled wrong.' in seated.text(HOST)

    warning = await seated.reply(HOST, "Fair enough.\nOverrule 1, please")
    assert "You would make it right" in warning
    assert "The 1 step since would be void" in warning
    assert await scores(seated) == {"1": 0, "2": 10, "3": 10}

    assert "for a retake" in await seated.reply(HOST, "confirm")
    assert await scores(seated) == {"1": 20, "2": 10, "3": 10}
    assert [step.state for step in await seated.rows(StepRow)] == ["closed", "void", "open"]
    assert all("Retake!" in seated.text(player) for player in (ANN, BOB, CY))
    assert "your move" in seated.last(BOB)["Subject"]
    assert [precedent.right for precedent in await seated.rows(Precedent)] == [True]


async def test_a_reply_to_a_void_step_plays_nothing_and_a_confirmation_works_once(seated):
    await ann_is_ruled_wrong(seated)
    question = seated.last(ANN)
    await seated.command("overrule 1")
    warning = seated.last(HOST)
    await seated.reply(HOST, "Yes", warning)
    assert "already closed" in await seated.reply(ANN, "1 2 3 4 5", question)
    assert "confirmed nothing" in await seated.reply(HOST, "confirm", warning)
    assert len(await seated.events("retaken")) == 1


async def test_if_play_has_moved_on_since_the_warning_the_host_is_asked_again(seated):
    await ann_is_ruled_wrong(seated)
    await seated.command("overrule 1")
    await seated.reply(ANN, "1 2 3 4 5")
    assert "The 2 steps since would be void" in await seated.reply(HOST, "confirm")
    assert await seated.events("retaken") == []


async def test_cards_that_were_seen_are_drawn_afresh(seated):
    async def first_hand():
        await seated.reply(ANN, "1 2 3 4 5")
        return (await seated.game()).waiting.asks[1]["exchange"].hand

    await ann_is_ruled_wrong(seated)
    seen = await first_hand()
    for _ in range(2):  # there and back, so that Ann is first at the screen again
        await seated.command("overrule 1")
        await seated.command("confirm")
    assert await first_hand() != seen


@pytest.mark.parametrize("opening", ["net-poker theme one letter away", "big-risk"])
@pytest.mark.slow
async def test_questions_that_were_drawn_ahead_and_seen_since_are_not_asked_again(season, opening):
    async def past(step):
        return (await season.step())[0] > step

    await season.command(f"open {opening}")
    await season.seat()
    await season.play_on(until=lambda: past(3))
    await season.command("overrule 1")
    await season.command("confirm")
    await season.play_on(until=lambda: past(8))

    def asked(work):
        return [asked_in(work.db.query(StepRow).filter_by(state=s)) for s in ("closed", "void")]

    standing, void = await season.store.run(asked)
    assert void
    assert standing.isdisjoint(void)


@pytest.mark.slow
async def test_a_late_protest_leaves_the_host_time_and_a_retake_reopens_the_episode(season):
    await season.command("open dealers-choice")
    await season.seat()
    await season.reply(ANN, "1. A\n2. A\n3. A")
    while (await season.episode()).phase != "over":
        await season.wait(REPLY)
    await season.wait(DAY - SETTLE)
    await season.reply(ANN, "I protest question 1")
    await season.wait(DAY - SETTLE)
    await season.reply(BOB, "protest")
    await season.command("overrule 1")
    await season.command("confirm")
    assert (await season.episode()).phase == "playing"
    while (await season.episode()).phase != "final":
        await season.wait(REPLY)
    assert "can't be changed" in await season.command("overrule")
    assert "before the result is final" in await season.reply(ANN, "protest")


async def test_the_digest_leaves_out_what_is_void(seated):
    await seated.command("post digest")
    await ann_is_ruled_wrong(seated)
    config = seated.store.config
    assert not (await at_the_shell(config, "overrule 1"))[1]
    assert (await at_the_shell(config, "confirm"))[1]
    await seated.command("post the digest now")
    assert "Retake!" in seated.text(LIST)
    assert "Ann: 0 points" not in seated.text(LIST)


@pytest.mark.config(play={"review": "all"})
async def test_a_question_that_is_thrown_out_is_replaced_and_the_other_moves_stand(seated):
    old = await seated.questions(ANN)
    await seated.reply(ANN, "1. walrus, 50\n2. pass\n3. pass\n4. pass\n5. narwhal, 9")
    await seated.all_pass(BOB, CY)
    await seated.wait(SETTLE)
    assert "would get a fresh question" in await seated.reply(HOST, "approve\nthrow out 1")
    await seated.reply(HOST, "confirm")
    new = await seated.questions(ANN)
    assert new[0] not in old
    assert new[1:] == old[1:]
    assert 'Question 5: "narwhal", buzz 9' in seated.text(ANN)
    assert "walrus" not in seated.text(ANN)
    for player in (ANN, BOB, CY):
        await seated.reply(player, "1. pass")
    await seated.wait(SETTLE)
    await seated.reply(HOST, "approve")
    assert await scores(seated) == {"1": 0, "2": 10, "3": 10}
