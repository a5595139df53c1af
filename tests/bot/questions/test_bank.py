from collections import Counter
from random import Random

import pytest

from bot.questions import bank
from bot.questions.pack import starter_pack
from bot.questions.pack_rows import copy_starter_pack
from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.demo.writing import text_of
from bot.simulate.rehearsal.playout import Playout
from rules.engine.questions import Need, Question
from rules.shows import SHOWS
from tests.support.bank import add_question, without_the_pack
from tests.support.season import ANN

RIDDLES = [Question("text", f"Riddle {n}?", f"answer {n}", theme="Riddles") for n in range(6)]


def add(work, *questions):
    for question in questions:
        add_question(work, question)


async def test_nothing_is_reused_until_all_are_used_and_then_the_oldest_is(season):
    def draw_them_all(work):
        copy_starter_pack(work)
        count = sum(q.kind == "text" and not q.chained for q in starter_pack())
        return [bank.draw(work, Need("text", theme="Word Bridge")) for _ in range(count + 1)]

    *fresh, (again, reused) = await season.store.run(draw_them_all)
    assert len({questions for questions, _ in fresh}) == len(fresh)
    assert not any(reused or questions[0].chained for questions, reused in fresh)
    assert (again, reused) == (fresh[0][0], True)


async def test_each_round_gets_a_theme_of_its_own(season):
    def three_themes(work):
        copy_starter_pack(work)
        used = ()
        for _ in range(3):
            questions, _ = bank.draw(work, Need("text", 5, avoid=used, expect=5))
            [theme] = {question.theme for question in questions}
            used += (theme,)
        return used

    assert len(set(await season.store.run(three_themes))) == 3


async def test_the_pack_fills_in_behind_one_question_and_only_the_host_is_told(season):
    assert "starter pack fills in" in await season.command("add question: Peru? answer: Lima")
    await season.command("open net-poker")
    await season.seat()
    asked = [question.text for question in await season.questions(ANN)]
    assert asked[0] == "Peru?"
    assert len(set(asked)) == 5
    [told] = [text_of(mail) for mail in season.mail(HOST) if "have run out" in text_of(mail)]
    assert "Your own free-text questions have run out" in told
    assert "answers are public" in told
    for mail in (*season.mail(ANN), *season.mail(LIST)):
        assert "starter" not in text_of(mail)


async def test_the_host_is_told_of_the_pack_once_for_all_kinds(season):
    await season.command(
        "add question: Peru? answer: Lima\nadd question: Fish? answer: Cod options: Cod | Cow"
        "\nadd question: Cod are fish. answer: True kind: true or false"
    )
    for _ in range(2):
        before = len(season.mail(HOST))
        await season.command("open quiz")
        assert sum("have run out" in text_of(mail) for mail in season.mail(HOST)[before:]) == 1
        await season.command("cancel quiz")
        await season.command("confirm")


async def test_a_short_theme_is_made_up_from_one_whole_theme_and_the_preview_says_so(season):
    leftovers = [Question("text", f"Odd {n}?", f"odd {n}", theme=f"Odd {n}") for n in range(3)]
    await season.store.run(add, *RIDDLES[:2], *leftovers)
    await season.command("open net-poker theme Riddles")
    told = " ".join((await season.command("preview")).split())
    assert "has 3 questions off its theme, since Riddles has no more" in told
    await season.seat()
    asked = await season.questions(ANN)
    assert asked[:2] == RIDDLES[:2]
    [filler] = {question.theme for question in asked[2:]}
    assert not filler.startswith("Odd")
    assert all(question.text in told for question in asked)


async def test_the_host_is_warned_of_reuse_once(season):
    await season.store.run(lambda work: bank.draw(work, Need("text", 94)))
    await season.command("open net-poker")
    await season.seat()
    assert sum("being reused" in mail["Subject"] for mail in season.mail(HOST)) == 1
    assert len(set(await season.questions(ANN))) == 5


async def test_an_episode_pauses_sooner_than_ask_a_question_twice(season):
    await season.command("open net-poker")
    await season.store.run(without_the_pack, "text")
    await season.store.run(add, *RIDDLES[:4])
    await season.seat()
    assert any("the bank needs questions" in mail["Subject"] for mail in season.mail(HOST))
    assert "nothing is needed" not in season.text(HOST)
    assert "could not go on" in await season.command("resume")
    await season.store.run(add, *RIDDLES[4:])
    await season.command("resume")
    assert "Riddle 4?" in season.text(ANN)


async def test_nothing_opens_without_a_qualifier(season):
    await season.store.run(without_the_pack, "number")
    assert "qualifying questions" in await season.command("preview net-poker")
    assert "I opened nothing" in await season.command("open net-poker")
    assert season.mail(LIST) == []


@pytest.fixture(scope="module")
def most_drawn():
    """By kind: the sum over the shows of the most that any of 100 episodes drew."""
    total = Counter()
    for show in SHOWS.values():
        most = Counter()
        for seed in range(100):
            log = Playout(show, Random(seed)).finish().log
            most |= Counter(q.kind for entry in log for q in getattr(entry, "questions", ()))
        total += most
    return total


@pytest.mark.parametrize("kind", ["text", "choice", "true_false", "clues", "word"])
@pytest.mark.slow
def test_the_starter_pack_lasts_two_long_episodes_of_every_show(kind, most_drawn):
    most = most_drawn[kind]
    assert 2 * most <= sum(q.kind == kind and not q.chained for q in starter_pack())
