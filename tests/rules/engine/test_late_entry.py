"""Steps that anyone may answer."""

import pytest

from rules.api import Number, OpenEntry, Outcome, Show, ask_anyone, ask_one, together
from rules.engine.events import MissedDeadline
from rules.engine.game import replay
from rules.engine.league import Career
from rules.engine.log import Closed, Diverged, Played, Replaced, Restored, Retake, Start
from rules.engine.review import could_count

SECRET, PICK = "5e" * 32, {"pick": Number(1, 9)}


def two_rounds(table, settings):
    totals = {}
    for _ in range(2):
        replies = yield from ask_anyone(PICK, table.seats)
        totals = {seat: totals.get(seat, 0) + replies.move(seat, "pick") for seat in table.seats}
    return Outcome((), totals)


def play(*entries, script=two_rounds, seated=0):
    show = Show("open", "Open", script, casting=lambda settings: OpenEntry())
    return replay(show, SECRET, [Start((Career(),) * seated), *entries])


def closed(step, picks, silent=()):
    return Closed(step, tuple(Played(s, "pick", n, s in silent) for s, n in picks.items()))


def test_whoever_answers_is_in_beside_the_seated_at_any_step():
    first = closed(1, {3: 4, 1: 2})
    assert play(first, seated=1).waiting.asks == {1: PICK, 3: PICK}
    game = play(first, closed(2, {4: 9, 1: 1, 3: 1}), seated=1)
    assert game.outcome.winnings == {1: 3, 3: 5, 4: 9}


def test_a_step_waits_though_nobody_is_seated_and_closes_though_nobody_answers():
    assert play(closed(1, {})).waiting.anyone == PICK
    assert play(closed(1, {}), closed(2, {})).outcome.winnings == {}


def test_a_missed_deadline_is_told_to_its_seat_alone():
    game = play(closed(1, {1: 1, 2: 1}, silent=(1, 2)), seated=1)
    assert [(t.event, t.audience) for t in game.told[1:]] == [(MissedDeadline(1), (1,))]


@pytest.mark.parametrize(
    "moves",
    [
        [Played(0, "pick", 1)],
        [Played(1, "other", 1)],
        [Played(1, "pick", 10)],
        [Played(1, "pick", 1), Played(1, "pick", 2)],
    ],
)
def test_a_newcomers_moves_are_checked(moves):
    with pytest.raises(Diverged):
        play(Closed(1, tuple(moves)))


def test_nobody_enters_at_an_ordinary_step():
    def script(table, settings):
        yield from ask_one(1, "pick", Number(1, 9))

    with pytest.raises(Diverged):
        play(closed(1, {1: 1, 2: 1}), script=script, seated=1)


def test_it_can_run_beside_the_seated_players_own_step():
    def script(table, settings):
        done = yield from together({"in": ask_one(1, "own", Number(1, 9)), "out": ask_anyone(PICK)})
        return Outcome(tuple(done["out"].newcomers), {1: done["in"]})

    moves = Played(3, "pick", 1), Played(1, "own", 7), Played(2, "pick", 1)
    assert play(Closed(1, moves), script=script, seated=1).outcome == Outcome((3, 2), {1: 7})


def test_a_retake_unseats_those_who_entered_after_it_and_keeps_other_changes_of_hands():
    veteran = Career(played=9)
    log = [closed(1, {1: 2}), Restored("ab" * 32), closed(2, {1: 1, 2: 5})]
    log += [Replaced(1, veteran), Replaced(2, veteran), Retake(1, 1, "pick", None)]
    assert play(*log).table.careers == {1: veteran}
    assert play(*log, closed(3, {2: 3, 1: 3})).outcome.winnings == {1: 5, 2: 3}


def test_the_answers_of_a_crowd_are_found_to_count_in_one_trial():
    step = Closed(1, tuple(Played(seat, "q", {}, right=True) for seat in range(1, 500)))
    keys, trials = [(p.seat, p.name) for p in step.moves], []
    assert could_count(step, lambda trial: trials.append(trial) or keys[1:]) == set(keys)
    assert len(trials) == 1
