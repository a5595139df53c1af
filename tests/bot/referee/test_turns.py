from datetime import timedelta

import pytest

from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import text_of
from tests.support.season import ANN, BOB, CY, REPLY, SETTLE

HOUR = timedelta(hours=1)
REST = "\n2. pass\n3. pass\n4. pass\n5. pass"


async def test_partial_replies_add_up_and_a_later_one_corrects(seated):
    first = await seated.reply(ANN, "1. Lima, 42\n2. Quito")
    assert 'Question 1: "Lima", buzz 42' in first
    assert "a buzz number for question 2" in first
    assert "an answer and a buzz number for questions 3, 4 and 5" in first
    second = await seated.reply(ANN, "1. Cusco, 7\n2. buzz 9\n3. pass\n4. pass\n5. pass")
    assert 'Question 1: "Cusco", buzz 7' in second
    assert 'Question 2: "Quito", buzz 9' in second
    assert "waiting for Bob and Cy" in second


async def test_an_illegal_move_gets_its_reason_and_an_example(seated):
    refusal = await seated.reply(ANN, "1. Lima, 420" + REST)
    assert "from 1 to 100, and you sent 420" in refusal
    assert "1. Xanadu, 42" in refusal


async def test_a_step_of_several_waits_for_corrections_before_it_closes(seated):
    await seated.all_pass(ANN, BOB, CY)
    assert await seated.step() == (1, "open")
    await seated.reply(ANN, "1. walrus, 50")
    await seated.wait(SETTLE)
    assert await seated.step() == (2, "open")
    assert (await seated.events("toss_up_closed"))[0]["answer"] == "walrus"


async def test_a_correction_that_leaves_a_gap_reopens_the_wait(seated):
    await seated.all_pass(ANN, BOB, CY)
    await seated.reply(ANN, "1. walrus")
    await seated.wait(HOUR)
    assert await seated.step() == (1, "open")


async def test_a_lone_players_receipt_merges_with_the_next_question(seated):
    await seated.all_pass(ANN, BOB, CY)
    await seated.wait(SETTLE)
    before = len(seated.mail(ANN))
    text = await seated.reply(ANN, "3, 7, 12, 19, 24")
    assert len(seated.mail(ANN)) == before + 1
    assert "Your picks: 3, 7, 12, 19, 24" in text
    assert "stand pat" in text


async def test_a_change_takes_the_later_time_for_that_question_alone(seated):
    both = "1. walrus, 50\n2. walrus, 50\n3. pass\n4. pass\n5. pass"
    await seated.reply(BOB, both)
    await seated.reply(ANN, both)
    await seated.reply(BOB, both.replace("1. walrus", "1. teapot"))
    await seated.all_pass(CY)
    await seated.wait(SETTLE)
    first, second, *_ = await seated.events("toss_up_closed")
    assert (first["recognized"], second["recognized"]) == (1, 2)


async def test_one_reminder_goes_to_the_silent_and_then_the_default_is_played(seated):
    await seated.all_pass(ANN)
    await seated.reply(BOB, "1. walrus" + REST)
    for _ in range(47):
        await seated.wait(HOUR)
    reminders = [sum("reminder" in m["Subject"] for m in seated.mail(p)) for p in (ANN, BOB, CY)]
    assert reminders == [0, 1, 1]
    assert await seated.step() == (1, "open")
    await seated.wait(HOUR)
    assert await seated.events("missed_deadline") == [{"seat": 2}, {"seat": 3}]
    assert (await seated.events("toss_up_closed"))[0]["recognized"] is None
    assert "Time ran out for you" in seated.text(CY)


async def test_a_reply_to_a_closed_step_is_never_applied_to_the_open_one(seated):
    question = seated.last(ANN)
    await seated.wait(REPLY)
    answer = await seated.reply(ANN, "3, 7, 12, 19, 24", question)
    assert "already closed" in answer
    assert "Pick 5 different numbers" in answer
    assert await seated.step() == (2, "open")


@pytest.mark.parametrize("word", ["status", "Status?", "HELP", "Hi,\n\nhelp please\n\nAnn"])
async def test_help_and_status_repeat_the_question_and_move_nothing(seated, word):
    [question, *_] = await seated.questions(ANN)
    answer = await seated.reply(ANN, word)
    assert question.text in answer
    assert "Ann (you): 10 points" in answer
    assert ("How this works" in answer) == ("help" in word.lower())
    assert "what I have from you" not in answer


async def test_a_script_that_fails_pauses_its_episode_and_keeps_the_move(seated, monkeypatch):
    await seated.wait(REPLY)
    with monkeypatch.context() as broken:
        broken.setattr("rules.shows.net_poker.video_screen.best_hand", lambda *_: 1 / 0)
        assert "Your picks: 1, 2, 3, 4, 9" in await seated.reply(ANN, "1 2 3 4 9")
    assert "ZeroDivisionError" in seated.text(HOST)
    await seated.command("resume")
    await seated.wait(SETTLE)
    assert (await seated.events("cards_picked"))[0]["numbers"] == [1, 2, 3, 4, 9]


async def test_a_replay_that_disagrees_pauses_the_episode(seated, monkeypatch):
    await seated.wait(REPLY)
    monkeypatch.setattr("rules.engine.chance._below", lambda bound, words: 0)
    await seated.reply(ANN, "1 2 3 4 9")
    assert "rules no longer fit" in seated.last(HOST)["Subject"]
    assert (await seated.episode()).paused_for == "diverged"
    assert "paused" in text_of(seated.last(ANN))
