from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.render.turning_points import turning_points
from bot.render.voice import Voice
from bot.shows import SHOWS, reports_in
from bot.simulate.rehearsal.playout import Playout
from bot.store.models import EventRow
from rules.api import Scores, ScoreUnit
from tests.support.busy import event_rows

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def reported(show, events):
    return [(row, report) for row in events for report in reports_in(show, row.kind, row.fields)]


def points_of(*steps, since=0, causes=()):
    """Two seats start with 100. Each step lists seats with their gains, in the order paid."""
    totals, events = {1: 100, 2: 100}, []
    for number, step in enumerate(steps):
        for seat, change in step.items():
            totals[seat] += change
            fields = {
                "seat": seat,
                "change": change,
                "total": totals[seat],
                "cause": dict(causes).get(number, "parlay"),
            }
            at = NOW + timedelta(number)
            events.append(
                EventRow(id=len(events) + 1, at=at, kind="paid", fields=fields, headline=False)
            )
    return turning_points(reported("big-risk", events), Scores(totals, ScoreUnit.AMOUNT), since)


def overtakings(points):
    return [(point["seat"], point["overtaken"]) for point in points.values() if point["overtaken"]]


def test_a_change_of_lead_and_the_biggest_swing():
    points = points_of({1: 10}, {2: 30}, {2: -5})
    assert list(points) == [2]
    voice = Voice("dealers-choice", {"1": "Ann", "2": "Bob"})
    assert voice["turning_point"](points[2]).splitlines() == [
        "The biggest swing: Bob gains 30 chips on the parlay.",
        "Bob takes the lead from Ann, with 130 chips to 110.",
    ]


@pytest.mark.parametrize("cause", ["survivor_ante", "stake"])
def test_a_routine_payment_is_no_swing_though_not_everyone_makes_it(cause):
    [point] = points_of({1: 5}, {2: -50}, {1: 10}, causes={1: cause}).values()
    assert point["swing"] == {"seat": 1, "gain": 10, "cause": "parlay"}


def test_bets_paid_in_turn_change_no_lead():
    assert overtakings(points_of({2: 10}, {1: 50, 2: 50})) == []


def test_drawing_level_is_not_taking_the_lead():
    assert overtakings(points_of({1: 10}, {2: 10}, {1: 5})) == []
    assert overtakings(points_of({1: 10}, {2: 10}, {2: 5})) == [(2, 1)]


def test_what_everyone_gets_is_no_swing():
    [point] = points_of({1: 500, 2: 500}, {1: 10}, {2: -20}).values()
    assert point["swing"] == {"seat": 2, "gain": -20, "cause": "parlay"}


def test_an_earlier_period_is_not_told_again_but_its_leader_is_known():
    assert overtakings(points_of({1: 10}, {2: 20}, {1: 20}, since=2)) == [(1, 2)]


def test_of_many_changes_the_last_few_are_told_and_all_are_counted():
    points = points_of({1: 5}, *[{2: 10}, {1: 10}] * 3)
    assert overtakings(points) == [(1, 2), (2, 1), (1, 2)]
    assert points[7]["changes"] == 6


@pytest.mark.parametrize("show", ["net-poker", "dealers-choice", "big-risk", "high-survivor"])
def test_a_new_leader_led_on_a_scoreboard_that_the_players_saw(show):
    changes = 0
    for seed in range(15):
        seen, watched = [], Playout(SHOWS[show], Random(seed))
        for _ in watched.steps():
            seen += watched.game.board
        seen += (told.event for told in watched.game.told)
        standings = [each for event in seen for each in event.reports() if isinstance(each, Scores)]
        events = event_rows(Playout(SHOWS[show], Random(seed)), NOW)
        for number, event in enumerate(events, 1):
            event.id = number
        for point in turning_points(reported(show, events), None, 0).values():
            scores = {int(seat): score for seat, score in point["scores"].items()}
            assert any(scores.items() <= standing.by_seat.items() for standing in standings)
            if point["overtaken"]:
                changes += 1
                assert scores[point["seat"]] == max(scores.values()) > scores[point["overtaken"]]
    assert changes
