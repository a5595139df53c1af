"""Commands that cross, hedge or come at an awkward moment."""

import pytest

from bot.referee import league, seats
from bot.referee.people import find_person
from bot.simulate.demo.studio import HOST
from bot.store.models import CareerRow, Episode, Person, SeatRow
from rules.engine.codec import dump
from rules.engine.league import Career, Outcome
from tests.support.season import ANN, BOB, CY, DAY, REPLY, SETTLE, newest_episode

review_all = pytest.mark.config(play={"review": "all"})


async def hold_a_step(season):
    await season.reply(ANN, "1. walrus, 50")
    await season.wait(REPLY)
    assert await season.step() == (1, "held")


def end_with_a_win_for_seat_1(work):
    episode = newest_episode(work)
    episode.phase, episode.outcome = "over", dump(Outcome((1,), {1: 5}, returning=1))


async def test_a_hedge_confirms_nothing(seated):
    await seated.command("cancel")
    warning = seated.last(HOST)
    for hedge in ("Confirm with Bob first", "confirm, but not yet", "Yes\nbut wait", "confirm?"):
        assert "changed nothing" in await seated.reply(HOST, hedge, warning)
    assert "is cancelled" in await seated.reply(
        HOST, "Confirm the cancel, please.\nThanks", warning
    )


@review_all
async def test_an_approval_beside_a_throw_out_publishes_nothing(seated):
    await hold_a_step(seated)
    docket = seated.last(HOST)
    for words in ("approve\nthrow out 1\nsay to players: sorry", "throw out the first\napprove"):
        assert "stays unpublished" in await seated.reply(HOST, words, docket)
    assert await seated.step() == (1, "held")


@review_all
async def test_a_held_answer_stays_its_writers_when_the_seat_changes_hands(seated):
    await hold_a_step(seated)
    docket = seated.last(HOST)
    assert "waiting for your ruling" in await seated.command("replace Ann with dee@example.test")
    await seated.studio.server.add_user("dee@example.test")

    def hand_over(work):
        episode, dee = (
            newest_episode(work),
            work.add(Person(address="dee@example.test", name="Dee")),
        )
        seats.hand_over(work, episode, episode.seats[0], dee)

    await seated.store.run(hand_over)
    await seated.reply(HOST, "approve", docket)
    assert 'Ann\'s "walrus"' in await seated.command("rulings")


async def test_a_champion_who_takes_over_a_seat_brings_no_streak(seated):
    def play(work):
        episode, ann = newest_episode(work), find_person(work, ANN.addr_spec)
        work.add(CareerRow(show="net-poker", person_id=ann.id, career=dump(Career(3, 3, streak=3))))
        seats.hand_over(work, episode, episode.seats[0], ann)
        end_with_a_win_for_seat_1(work)
        league.record(work, episode)
        return league.career(work, "net-poker", ann)

    career = await seated.store.run(play)
    assert (career.wins, career.streak) == (4, 1)


async def test_a_winner_is_warned_before_giving_up_a_title_that_is_not_yet_final(seated):
    await seated.store.run(end_with_a_win_for_seat_1)
    assert "give up the champion's title" in await seated.reply(ANN, "withdraw")
    assert "no seat, entry or title" in await seated.reply(BOB, "withdraw")
    assert {seat.state for seat in await seated.rows(SeatRow)} == {"playing"}


async def test_a_withdrawal_that_is_confirmed_late_gives_up_nothing_else(seated):
    await seated.reply(ANN, "withdraw")
    warning = seated.last(ANN)
    await seated.command("cancel")
    await seated.command("confirm")
    await seated.command("open big-risk with Ann, Bob and Cy")
    assert "would give up The Big Risk #1" in await seated.reply(ANN, "confirm", warning)
    assert {seat.state for seat in await seated.rows(SeatRow)} == {"playing"}


async def test_a_late_answer_is_not_taken_for_a_new_name(seated):
    question = seated.last(ANN)
    await seated.wait(REPLY)
    assert "I would call you" in await seated.reply(ANN, "Call Me Maybe", question)
    assert len(await seated.rows(Person, name="Ann")) == 1


async def test_a_player_on_autoplay_hears_of_a_move_made_for_them(seated):
    await seated.command("autoplay Cy\nmove for Cy: 1. walrus, 5")
    assert "The host has entered a move for you" in seated.text(CY)


@pytest.mark.slow
async def test_a_rest_that_is_changed_or_asked_about_still_ends(season):
    await season.command("schedule high survivor after 3 days\nopen high survivor, deals = 1")
    await season.seat((ANN,))
    await season.play_on((ANN,))
    assert "3 days after" in await season.command("schedule high survivor?")
    assert "None is under way" not in await season.command("schedule high survivor after 2 days")
    await season.wait(2 * DAY + SETTLE)
    assert len(await season.rows(Episode)) == 2
