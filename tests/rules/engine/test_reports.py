from dataclasses import dataclass

import pytest

from bot import shows
from bot.errors import UserError
from bot.shows import reports_in
from bot.simulate.rehearsal.playout import rehearse
from rules.api import (
    Event,
    Number,
    Outcome,
    QuestionClosed,
    ScoreChanged,
    Scores,
    ScoreUnit,
    SeatFinished,
    Show,
    ask_one,
)

MARK = {"question": "Q?", "solution": "A"}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"totals": {"1": 5, "2": 0}}, [Scores({1: 5, 2: 0}, ScoreUnit.AMOUNT)]),
        ({"scores": {"1": 5}}, [Scores({1: 5})]),
        ({"seat": 2, "total": 7, "change": -3}, [ScoreChanged(2, -3, 7)]),
        ({"seat": 2, "total": 7, "points": 3, "cause": "x"}, [ScoreChanged(2, 3, 7, cause="x")]),
        ({"seat": 2, "total": 7}, [ScoreChanged(2, None, 7)]),
        ({"winner": 1, "points": 25}, [ScoreChanged(1, 25)]),
        ({"seat": 3, "place": 3}, [SeatFinished(3)]),
        (MARK, [QuestionClosed("Q?", "A")]),
        (
            {"seat": 1, "marks": [MARK | {"right": True}, MARK | {"right": False}]},
            [QuestionClosed("Q?", "A", 1), QuestionClosed("Q?", "A")],
        ),
        ({"scores": True, "total": 7, "marks": [1], "winner": None, "points": 5}, []),
        ({"scores": {"red": 1}, "question": ["Q?"], "solution": "A"}, []),
    ],
)
def test_the_documented_field_names_are_reports(fields, expected):
    assert reports_in("added", "any_event", fields) == expected


@dataclass(frozen=True)
class Gained(Event):
    kind = "points_scored"  # as in Net Poker
    gains: dict[int, int]
    scores: dict[int, int]

    def reports(self):
        return (ScoreChanged(seat, gain) for seat, gain in self.gains.items())


@pytest.fixture(autouse=True)
def added(monkeypatch):
    monkeypatch.setitem(shows._PACKAGES, "added", __name__.partition(".")[0])


def test_an_event_that_reports_for_itself_is_not_read_by_its_names():
    stored = Gained({1: 5, 2: -5}, {1: 99}).as_json()
    assert reports_in("added", **stored) == [ScoreChanged(1, 5), ScoreChanged(2, -5)]


def test_two_shows_may_name_an_event_alike():
    fields = {"seat": 1, "points": 10, "total": 20}
    assert reports_in("net-poker", "points_scored", fields) == [ScoreChanged(1, 10, 20)]


def test_an_event_that_cannot_report_is_logged_and_passed_over(caplog):
    assert reports_in("added", "points_scored", {"gains": None}) == []
    assert 'the event "points_scored" of "added"' in caplog.text


def test_a_rehearsal_refuses_an_event_that_the_digest_could_not_read():
    def script(table, settings):
        table.tell(Gained({1: "five"}, {}))
        yield from ask_one(1, "number", Number(1, 2))
        return Outcome((), {})

    with pytest.raises(UserError, match="could not read Gained of Odd"):
        rehearse(Show("odd", "Odd", script), episodes=1, seed=0)
