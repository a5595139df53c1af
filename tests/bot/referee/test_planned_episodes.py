"""A plan and a preview come true in play, and keep their questions from every other episode."""

from dataclasses import replace

import pytest

from bot.commands.host.preview import preview
from bot.commands.order import Order
from bot.questions import bank
from bot.referee import lifecycle, lost_questions, seen_questions
from bot.referee.episodes import latest_step, under_way
from bot.referee.numbering import set_next_number
from bot.shows import SHOWS
from bot.store.models import BankRow, OutboxRow, Reservation
from rules.api import Outcome, Round, Show
from rules.api.buzzers import closest_guess
from rules.engine.questions import Need
from tests.support.bank import without_the_pack
from tests.support.green_room import play, play_on, say
from tests.support.planning import (
    choices,
    drawn_by_round,
    load,
    numbers_in,
    plan_of,
    sheet,
    toss_ups,
)

CAST = "a@example.org, b@example.org, c@example.org"


@pytest.fixture
def run(store):
    return store.run


def statements(theme, count=4):
    return [f"{theme} fact {n}.,True,{theme},," for n in range(count)]


def previewed(work, words):
    """The texts that it shows, and how many are no spares, by round and kind."""
    facts = preview.run(work, Order(words))["fields"]
    items, shown = iter(facts["questions"]), {}
    for each in facts["rounds"]:
        texts = [next(items)["question"]["text"] for _ in range(each["questions"])]
        shown[each["round"]["name"].lower(), each["round"]["kind"]] = texts, each["due"]
    return shown


def assert_came_true(work, episode, shown):
    drawn = drawn_by_round(work, episode)
    for slot, (texts, due) in shown.items():
        asked = [question.text for question in drawn.get(slot, ())]
        assert asked[: len(texts)] == texts[: len(asked)]
        assert len(asked) >= due or slot[0] == "qualifier"
    assert drawn.keys() <= shown.keys()


PLANS = {
    "net-poker": sheet(episode="2"),
    "big-risk": sheet({"R2": statements("Owls") + statements("Bats", 3)}, "2"),
    "dealers-choice": sheet({"quiz": choices("Quiz", 4)}, "dealers-choice 2"),
}


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 6))]
)
@pytest.mark.parametrize("pace", ["written", "express"])
@pytest.mark.parametrize("show", PLANS)
async def test_what_a_preview_shows_is_asked_whatever_comes_between(run, show, pace, seed):
    def between(work):
        load(work, PLANS[show])
        plan, shown = plan_of(work), previewed(work, f"{show} 2")
        for (*_, round, kind), texts in plan.items():
            assert shown[round, kind][0][: len(texts)] == texts
        load(work, sheet({"": toss_ups("New") + choices("New", 30) + statements("New")}, ""))
        other = play(work, show, seed=seed + 100, pace=pace)
        kept = {text for texts, _ in shown.values() for text in texts}
        assert kept.isdisjoint(question.text for question in bank.drawn_by(work, other))
        load(work, PLANS[show])
        assert previewed(work, show) == shown
        assert_came_true(work, play(work, show, seed=seed, pace=pace), shown)
        assert not work.db.query(Reservation).all()

    await run(between)


async def test_a_preview_in_play_shows_what_is_left(run):
    def midway(work):
        episode = play(work, "net-poker", until=lambda step: "pair_round_board" in str(step.board))
        shown = previewed(work, "")
        assert shown["round 2", "text"][0]
        assert not shown["round 1", "text"][0] + shown["round 1", "choice"][0]
        play_on(work, episode)
        assert_came_true(work, episode, {slot: (texts, 0) for slot, (texts, _) in shown.items()})

    await run(midway)


async def test_a_dry_bank_gives_no_reserved_question_and_a_preview_says_what_is_short(run):
    def dry(work):
        without_the_pack(work, "text")
        load(work, sheet(episode="2"))
        with pytest.raises(bank.OutOfQuestions):
            bank.draw(work, Need("text"))
        assert "I opened nothing" in say(work, "open net-poker")
        return say(work, "preview net-poker 2")

    said = await run(dry)
    assert "Round 3, toss-ups is 2 short, and the bank has no more" in said
    assert "It cannot open yet" in said
    assert "Spares, which may not be needed:" in said


async def test_what_nobody_was_asked_goes_back_unused(run):
    def unused(work):
        return {
            r.question["text"]
            for r in work.db.query(BankRow).filter_by(starter=False, last_drawn=0)
        }

    def end(work):
        load(work, sheet({"1": [row for theme in "ABCDE" for row in statements(theme)]}))
        play(work, "big-risk")
        assert len(unused(work)) == 8  # a category that nobody picked, and a spare one
        load(work, sheet())
        lifecycle.cancel(work, play(work, "net-poker", until=lambda step: True))
        assert len(unused(work)) == 8 + 15
        assert not work.db.query(Reservation).all()

    await run(end)


async def test_a_number_that_is_passed_over_gives_up_its_plan(run):
    def skip(work):
        load(work, sheet())
        set_next_number(work, "net-poker", 5)
        assert "will never open" in say(work, "plans")
        say(work, "open net-poker")
        assert not plan_of(work)

    await run(skip)


async def test_a_swap_takes_the_rounds_own_spare_and_no_other_rounds(run):
    def swap(work):
        load(work, sheet({"1": toss_ups("Rivers", 6), "2": toss_ups("Birds")}))
        episode = play(work, "net-poker", until=lambda step: True)
        for number in numbers_in(say(work, "preview"))[:2]:
            say(work, f"swap {number}")
        return [q.text for q in drawn_by_round(work, episode)["round 1", "text"]]

    first, second, *_ = await run(swap)
    assert first == "Rivers riddle 6?"
    assert "riddle" not in second


async def test_a_host_who_plays_is_not_asked_the_plan_that_they_saw(run):
    def seen(work):
        load(work, sheet())
        row = work.db.get(BankRow, numbers_in(say(work, "preview net-poker"))[1])
        seen_questions.note(work, "host@example.org", [row.fingerprint])
        say(work, "open net-poker with host@example.org, b@example.org, c@example.org")
        drawn = drawn_by_round(work, under_way(work)[0])["round 1", "text"]
        assert [q.text for q in drawn[:4]] == [f"Rivers riddle {n}?" for n in range(2, 6)]
        assert "plan_seen" in [mail.facts.get("kind") for mail in work.db.query(OutboxRow)]

    await run(seen)


async def test_a_restore_gives_up_only_the_plan_that_lost_play_may_have_shown(run):
    def restore(work):
        load(work, sheet())
        load(work, sheet({"1": toss_ups("Lakes")}, "2"))
        lost_questions.move_to_the_back(work, ["net-poker"], [])
        return {slot[1:] for slot in plan_of(work)}

    left = await run(restore)
    assert (2, "round 1", "text") in left
    assert (1, "round 1", "text") not in left


async def test_a_whole_theme_comes_before_leftovers(run):
    def draw(work):
        load(work, sheet({"": toss_ups("A", 2) + toss_ups("B", 3) + toss_ups("C", 7)}, ""))
        return [{q.theme for q in bank.draw(work, Need("text", 5))[0]} for _ in range(3)]

    first, *later = await run(draw)
    assert first == {"C"}
    assert all(len(themes) == 1 and themes.isdisjoint("ABC") for themes in later)


def guessing(table, settings):
    ranked = yield from closest_guess(table, table.seats, round="Final")
    return Outcome(tuple(ranked[:1]), {})


def unnamed(table, settings):
    return Outcome(tuple((yield from closest_guess(table, table.seats))[:1]), {})


GUESSING = Show("guessing", "Guessing", guessing, rounds=lambda _: [Round("Final", "number", 1)])


@pytest.mark.parametrize("show", [GUESSING, replace(GUESSING, script=unnamed, rounds=lambda _: ())])
async def test_a_shows_own_closest_guess_is_previewed_and_thrown_out(run, monkeypatch, show):
    monkeypatch.setitem(SHOWS, show.name, show)

    def asked(work):
        return {turn.asks[0]["question_id"] for turn in latest_step(work, under_way(work)[0]).turns}

    def throw_out(work):
        _qualifier, first = numbers_in(say(work, "preview guessing"))
        say(work, f"open guessing with {CAST}")
        assert asked(work) == {work.db.get(BankRow, first).fingerprint}
        assert numbers_in(say(work, "preview"))[0] == first
        say(work, f"swap {first}")
        second = numbers_in(say(work, "preview"))[0]
        assert second != first
        assert asked(work) == {work.db.get(BankRow, second).fingerprint}
        [episode] = under_way(work)
        play_on(work, episode)
        assert episode.phase == "final"

    await run(throw_out)
