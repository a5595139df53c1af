import pytest
from sqlalchemy import update

from bot.referee.lifecycle import cancel
from bot.simulate.demo.studio import HOST
from bot.store.models import BankRow
from rules.engine.questions import Question
from tests.support.bank import add_question
from tests.support.season import ANN, BOB, CY, DAY, REPLY, SETTLE, newest_episode

review_all = pytest.mark.config(play={"review": "all"})


async def answer(season, first=None, second="walrus"):
    """Ann alone buzzes: on question 1, rightly unless told otherwise, and on question 2."""
    first = first or (await season.questions(ANN))[0].answer
    await season.reply(ANN, f"1. {first}, 50\n2. {second}, 50\n3. pass\n4. pass\n5. pass")
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)


async def doubtful(season):
    return (await season.questions(ANN))[0].answer + " mulch"


async def rulings(season):
    return [event["right"] for event in (await season.events("toss_up_closed"))[:2]]


async def test_clear_answers_do_not_trouble_the_host(seated):
    before = len(seated.mail(HOST))
    await answer(seated)
    assert await rulings(seated) == [True, False]
    assert len(seated.mail(HOST)) == before


async def test_a_doubtful_answer_is_held_with_every_answer_that_counts(seated):
    given = await doubtful(seated)
    await answer(seated, given)
    assert await seated.step() == (1, "held")
    assert f'1. Ann said "{given}"' in seated.text(HOST)
    assert '2. Ann said "walrus". I propose: WRONG' in seated.text(HOST)
    assert "already closed" in await seated.reply(BOB, "1. teapot, 50")
    await seated.reply(HOST, "1 right")
    assert await rulings(seated) == [True, False]


async def test_a_doubtful_answer_that_is_not_recognized_holds_nothing(seated):
    given, rest = await doubtful(seated), "\n2. pass\n3. pass\n4. pass\n5. pass"
    await seated.reply(BOB, "1. walrus, 50" + rest)
    await seated.reply(ANN, f"1. {given}, 50" + rest)
    await seated.all_pass(CY)
    await seated.wait(SETTLE)
    assert await seated.step() == (2, "open")


@pytest.mark.config(play={"review": "none"})
async def test_review_none_holds_nothing(seated):
    await answer(seated, await doubtful(seated))
    assert await seated.step() == (2, "open")


@review_all
async def test_a_step_without_a_ruling_is_never_held(seated):
    await seated.wait(REPLY)
    assert await seated.step() == (2, "open")


@review_all
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("approve", [True, False]),
        ("Approved, thanks!", [True, False]),
        ("2 right", [True, True]),
        ("Hmm, tricky.\n1 wrong\n2 right\n\nCheers", [False, True]),
        ("1 wrong, 2 right", [False, True]),
        ("approve\nbut #2 is correct", [True, True]),
        ("1 and 2 wrong", [False, False]),
    ],
)
async def test_the_host_rules_by_reply(seated, words, expected):
    await answer(seated)
    assert "goes on with these rulings" in await seated.reply(HOST, words)
    assert await rulings(seated) == expected


@review_all
async def test_a_reply_that_is_no_clear_ruling_changes_nothing(seated):
    await answer(seated)
    for words in (
        "Let me think about it",
        "I don't approve",
        "approve?",
        "2 right?",
        "approve except 2",
        "approve\n2 is not right",
        "2 right\n2 wrong",
        "7 right",
    ):
        assert "nothing" in await seated.reply(HOST, words)
        assert await seated.step() == (1, "held"), words
    await seated.reply(HOST, "2 right")
    assert await rulings(seated) == [True, True]


@review_all
async def test_proposals_stand_after_a_reminder_and_a_late_ruling_changes_nothing(seated):
    await answer(seated)
    held = seated.last(HOST)
    await seated.wait(DAY * 0.8)
    assert "reminder" in seated.last(HOST)["Subject"]
    await seated.wait(DAY * 0.2)
    assert "already been ruled on" in await seated.reply(HOST, "2 right", held)
    assert await rulings(seated) == [True, False]


@review_all
async def test_rulings_bind_to_a_mail_that_listed_the_answers(seated):
    welcome = seated.mail(HOST)[0]
    await answer(seated)
    assert "nothing here to rule on" in await seated.reply(HOST, "2 right", welcome)
    assert 'Ann said "walrus"' in await seated.reply(HOST, "status", welcome)
    await seated.reply(HOST, "2 right")
    assert await rulings(seated) == [True, True]


@review_all
@pytest.mark.parametrize(
    ("host_replies", "proposal"), [(True, "RIGHT (as you ruled"), (False, "WRONG")]
)
async def test_the_hosts_own_ruling_is_remembered_for_that_question(season, host_replies, proposal):
    def one_question_only(work):
        add_question(work, Question("number", "How many?", "1000"))
        add_question(work, Question("text", "Which beast has tusks?", "elephant"))

    await season.store.run(one_question_only)
    await season.command("open net-poker")
    await season.seat()
    await answer(season, first="walrus")
    await (season.reply(HOST, "1 right") if host_replies else season.wait(DAY))
    await season.store.run(lambda work: cancel(work, newest_episode(work)))
    await season.store.run(lambda work: work.db.execute(update(BankRow).values(last_drawn=0)))
    await season.command("open net-poker")
    await season.seat()
    await season.reply(ANN, "1. WALRUS!, 50\n" + "\n".join(f"{n}. pass" for n in range(2, 6)))
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)
    assert f"I propose: {proposal}" in season.text(HOST)
