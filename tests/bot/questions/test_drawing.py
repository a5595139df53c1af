"""What episodes get from the bank, and what `delete question` keeps from them. No mail is sent."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

import pytest
from sqlalchemy import delete, func, select

from bot.commands.host.imports import add_imported
from bot.questions import bank
from bot.questions.bank import drawn_by
from bot.questions.importing.formats import read_questions
from bot.questions.pack import starter_pack
from bot.questions.pack_rows import copy_starter_pack
from bot.referee import lifecycle, swaps
from bot.referee.episodes import under_way
from bot.referee.journal import Journal
from bot.render.voice import Voice
from bot.store.models import BankRow, Episode, Memo, OutboxRow, Precedent
from rules.engine.questions import Need, Question
from tests.support.bank import add_question, without_the_pack
from tests.support.green_room import play, say

PERU = Question("text", "Capital of Peru?", "Lima")
CAST = "a@example.org, b@example.org, c@example.org"
SHEET = b"question,answer\nCapital of Peru?,Lima\n"


@pytest.fixture
def run(store):
    return store.run


def number_of(work, question):
    return work.db.scalar(select(BankRow.id).filter_by(fingerprint=question.id))


def first_step(work, show="net-poker"):
    return play(work, show, until=lambda step: True)


def first_draw(work, episode):
    return swaps.draws_of(Journal(work, episode))[0].questions


def load_sheet(work, content):
    return Voice().event(add_imported(work, read_questions("old.csv", content)))


@pytest.mark.parametrize(
    ("show", "pace"),
    [("net-poker", "express"), ("big-risk", "written"), ("dealers-choice", "written")],
)
async def test_one_question_of_each_kind_spoils_no_episode(run, show, pace):
    own = [
        PERU,
        Question("choice", "Which is a fish?", "Cod", ("Cod", "Cow")),
        Question("true_false", "Owls fly.", "True", ("True", "False"), theme="Birds"),
        Question("word", "LANT?RN", "E"),
    ]

    def whole_episode(work):
        for question in own:
            add_question(work, question)
        episode = play(work, show, until="over", pace=pace)
        return episode.phase, drawn_by(work, episode)

    phase, drawn = await run(whole_episode)
    assert phase == "over"
    assert max(Counter(question.id for question in drawn).values()) == 1
    for question in own:
        assert [q.id for q in drawn if q.kind == question.kind][:1] in ([], [question.id])
    assert "Birds" not in {question.theme for question in drawn}  # three of four are not birds


async def test_a_question_that_the_bank_holds_twice_is_asked_once(run):
    def draw_all(work):
        duplicate = next(q for q in starter_pack() if q.theme == "Word Bridge")
        add_question(work, replace(duplicate, theme="Mine", text=duplicate.text.lower()))
        add_question(work, PERU)
        as_choice = Question("choice", PERU.text, "Lima", ("Lima", "Quito"))
        texts = [q.text.lower() for q in bank.draw(work, Need("text", 96), [as_choice])[0]]
        return len(set(texts)), PERU.text.lower() in texts

    assert await run(draw_all) == (96, False)


async def test_a_barred_question_is_not_drawn_under_another_theme(run):
    def draw_one(work):
        add_question(work, PERU)
        add_question(work, replace(PERU, theme="Capitals"))
        return bank.draw(work, Need("text"), barred=[PERU.id])[0][0].text

    assert await run(draw_one) != PERU.text


async def test_a_swap_brings_back_neither_what_was_thrown_out_nor_what_was_reworded(run):
    def swap_until_none_is_left(work):
        without_the_pack(work, "text")
        for n in range(6):
            add_question(work, Question("text", f"Riddle {n}?", "x"))
        episode = first_step(work)
        first, second, third, *_ = first_draw(work, episode)
        say(work, f"swap question {number_of(work, first)}")
        say(work, f"fix question {number_of(work, second)} question: Reworded?")
        said = say(work, f"swap question {number_of(work, third)}")
        return said, [question.text for question in first_draw(work, episode)]

    said, texts = await run(swap_until_none_is_left)
    assert "I changed nothing" in said
    assert texts == [f"Riddle {n}?" for n in (5, 1, 2, 3, 4)]


async def test_a_link_swapped_into_a_chain_gives_no_coming_answer_away(run):
    def swap_the_second(work):
        say(work, f"open net-poker with {CAST} theme One Letter Away")
        [episode] = under_way(work)
        say(work, f"swap question {number_of(work, first_draw(work, episode)[1])}")
        return [question.answer for question in first_draw(work, episode)]

    assert await run(swap_the_second) == ["silk", "wink", "wing", "king", "kind"]


async def test_a_show_that_the_bank_cannot_carry_is_refused_before_anyone_is_told(run):
    def try_to_open(work):
        without_the_pack(work, "true_false")
        for n in range(47):
            add_question(work, Question("true_false", f"Fact {n}.", "True", ("True", "False")))
        said = say(work, "open big-risk")
        say(work, f"open big-risk with {CAST}")
        made = [work.db.scalar(select(func.count(table.id))) for table in (Episode, OutboxRow)]
        add_question(work, Question("true_false", "One more.", "True", ("True", "False")))
        return said, made, say(work, "open big-risk")

    refusal, made, then = await run(try_to_open)
    assert "can take 48 of the bank's true-or-false questions. It has 47" in refusal
    assert made == [0, 0]
    assert "is open" in then
    assert "too few unused qualifying and four-clue questions" in then


async def test_a_schedule_opens_no_such_show_either(run):
    def open_on_schedule(work):
        last = play(work, "dealers-choice")
        without_the_pack(work, "word")
        work.db.execute(delete(OutboxRow))
        lifecycle.open_next(work, last)
        return under_way(work), work.db.scalars(select(OutboxRow)).all()

    episodes, [mail] = await run(open_on_schedule)
    assert (episodes, mail.recipient) == ([], "host@example.org")
    assert mail.facts["fields"]["short"] == {"kind": "word", "needed": 9, "held": 0}


async def test_each_install_has_an_order_of_its_own_and_keeps_it(run):
    def coming(work):
        with work.db.begin_nested() as trial:
            needs = (
                Need("number", 24),
                Need("true_false", 104, "?"),
                Need("text", 5, "One Letter Away"),
            )
            drawn = [bank.draw(work, need)[0] for need in needs]
            trial.rollback()
        return drawn

    def orders(work):
        first = coming(work)
        copy_starter_pack(work)
        again = coming(work)
        work.db.execute(delete(Memo))  # as in a database from before there were orders
        return first, again, coming(work)

    first, again, other = await run(orders)
    assert first == again
    assert first[0] != other[0]
    themes = [[theme for theme, _ in groupby(q.theme for q in each[1])] for each in (first, other)]
    assert len(themes[0]) == 26
    assert themes[0] != themes[1]
    assert first[2] == other[2] == tuple(q for q in starter_pack() if q.chained)[:5]


async def test_a_deleted_question_of_the_pack_stays_out(run):
    def delete_one(work):
        gone = next(q for q in starter_pack() if q.kind == "number")
        order = f"Please delete question #{number_of(work, gone)}."
        assert gone.text in say(work, order)
        copy_starter_pack(work)
        assert gone not in bank.draw(work, Need("number", 23))[0]
        assert "No question matches" in say(work, f"find {gone.text}")
        assert "has no question" in say(work, order)
        with pytest.raises(bank.OutOfQuestions):
            bank.draw(work, Need("number", 24))

    await run(delete_one)


@pytest.mark.parametrize("words", ["", "Peru", "1 and 2", "1-3", "1 if Bob agrees", "1?"])
async def test_an_unclear_order_deletes_nothing(run, words):
    assert "I deleted nothing" in await run(say, f"delete question {words}")


async def test_only_the_hosts_word_brings_a_deleted_question_back(run):
    def delete_and_add(work):
        load_sheet(work, SHEET)
        number = number_of(work, PERU)
        say(work, f"fix question {number} question: Peru's capital?\naccept {number}: Rimac")
        say(work, f"delete question {number}")
        assert work.db.scalars(select(Precedent)).all() == []
        said = load_sheet(work, SHEET)
        assert "added 0 questions" in said
        assert "that you have deleted" in said
        assert "Added to the bank" in say(work, "add question: Capital of Peru? answer: Lima")
        assert bank.draw(work, Need("text"))[0] == (PERU,)

    await run(delete_and_add)


async def test_deleting_throws_it_out_of_an_episode_that_drew_an_older_wording(run):
    def delete_in_play(work):
        add_question(work, PERU)
        episode, number = first_step(work), number_of(work, PERU)
        say(work, f"fix question {number} question: Peru's capital?")
        assert "has not finished with it" in say(work, f"delete question {number}", confirm=False)
        assert PERU in first_draw(work, episode)
        assert "thrown out of Net Poker #1" in say(work, f"delete question {number}")
        return {question.text for question in Journal(work, episode).game.questions.values()}

    texts = await run(delete_in_play)
    assert len(texts) == 5
    assert not any("Peru" in text for text in texts)


async def test_an_announced_qualifier_stays_with_its_episode(run):
    def delete_it(work):
        say(work, "open high-survivor")
        [qualifier] = drawn_by(work, under_way(work)[0])
        return say(work, f"delete question {number_of(work, qualifier)}")

    assert "has announced it as the qualifying question, and keeps it" in await run(delete_it)
