from dataclasses import replace
from random import Random

import pytest

from bot.simulate.rehearsal.playout import Playout
from rules.engine.asks import Bet, Choice, Wager
from rules.parts.gambles.play import GambleOpened
from rules.parts.purse import Paid
from rules.shows.big_risk import BIG_RISK
from rules.shows.big_risk.places import PlaceTaken
from rules.shows.big_risk.playoff import PlayoffCategory
from rules.shows.big_risk.rounds import RoundStaked
from tests.rules.shows.big_risk_scenes import FALSE, TRUE, answers, scores
from tests.rules.shows.rigged import Rigged
from tests.support.sweeps import sweep

PUSHED_DUEL = [0, 0, 0, 0, 0]
OVER_WINS = [0, 5, 5]


def play_board(game, **right):
    """Three picks and three papers take four steps. `seat_2=3` is three right answers."""
    for _ in range(4):
        game.reply(
            {
                seat: answers(*[TRUE] * right.get(f"seat_{seat}", 0))
                for seat, names in game.asked.items()
                if "q1" in names
            }
        )


def test_one_player_picks_while_the_one_before_answers():
    game, paper = Rigged(BIG_RISK), ["q1", "q2", "q3", "q4"]
    names = tuple(f"Theme {n}" for n in range(1, 5))
    assert game.asks == {1: {"category": Choice(names, (1, 2, 3, 4))}}
    game.move("Theme 2")
    assert game.asked == {1: paper, 2: ["category"]}
    assert game.asks[1]["q1"].text == "Question 5?"
    assert game.asks[2]["category"] == Choice(("Theme 1", "Theme 3", "Theme 4"), (1, 3, 4))
    game.reply()
    assert game.asked == {2: paper, 3: ["category"]}
    assert game.asks[3]["category"].numbers == (3, 4)
    game.reply()
    assert game.asked == {3: paper}


def test_a_wrong_answer_or_a_pass_costs_nothing():
    game = Rigged(BIG_RISK)
    game.reply()
    game.reply({1: answers(TRUE, FALSE, TRUE)})
    assert scores(game) == (750, 250, 250)


def test_stakes_values_and_smallest_bets_rise_and_the_trailing_player_leads_off():
    game = Rigged(BIG_RISK, numbers=[*PUSHED_DUEL, *OVER_WINS, 0])
    play_board(game, seat_1=4, seat_2=1, seat_3=1)
    assert game.asks[1]["duel_of_the_dice"] == Wager(250, 1250, 50, ("hostess", "dealer", "tie"))
    game.reply()
    assert scores(game) == (1750, 1000, 1000)
    play_board(game, seat_2=4)
    assert game.asks[2]["over_under"] == Wager(500, 3000, 50, ("over", "under", "7"))
    game.reply({1: {"over_under": Bet(1750, "under")}})
    assert scores(game) == (750, 4250, 2250)
    play_board(game, seat_3=2)
    assert game.asks[3]["snowman"] == Wager(750, 3750, 50, ("higher", "lower", "8"))
    assert game.asks[1]["snowman"].high == 750
    assert [each.order for each in game.told(RoundStaked)] == [(1, 2, 3), (2, 3, 1), (1, 3, 2)]


def test_the_playoff_uses_the_category_left_in_round_3():
    game = Rigged(BIG_RISK)
    while not game.told(PlaceTaken):
        game.reply()
    assert PlayoffCategory("Theme 12", 2000) in game.game.board
    asked = sorted(ask.text for named in game.asks.values() for ask in named.values())
    assert asked == [f"Question {n}?" for n in range(45, 49)]


@pytest.mark.parametrize(
    ("themes", "labels"),
    [
        (("Owls", "", "Jazz", "Maps"), ("Owls", "Potluck", "Jazz", "Maps")),
        (("Owls", "owls", "Owls 1", ""), ("Owls 1", "owls 2", "Owls 1 3", "Potluck 4")),
    ],
)
def test_categories_stay_distinct_whatever_the_bank_calls_them(themes, labels):
    class OddBank(Rigged):
        def _question(self, need):
            return replace(super()._question(need), theme=themes[len(need.avoid)])

    assert OddBank(BIG_RISK).asks[1]["category"].options == labels


def test_the_host_sets_the_amounts_and_the_games():
    settings = {
        "round_money": [100, 1, 1],
        "question_values": [30, 1, 1],
        "smallest_bets": [20, 1, 1],
        "bet_step": 10,
        "games": ["wheel", "snowman", "top-card"],
    }
    game = Rigged(BIG_RISK, numbers=[0], settings=settings)
    play_board(game, seat_1=2)
    assert replace(game.asks[1]["wheel"], on=()) == Wager(20, 160, 10)


@pytest.mark.parametrize("seed", sweep(range(30), 5))
def test_no_game_repeats_and_the_money_adds_up(seed):
    game = Playout(BIG_RISK, Random(seed)).finish().game
    events = [told.event for told in game.told]
    assert len({event.game for event in events if isinstance(event, GambleOpened)}) == 3
    places = [event for event in events if isinstance(event, PlaceTaken)]
    assert game.outcome.winners == (places[2].seat,)
    assert places[2].score > places[1].score
    for place in places:
        paid = sum(e.change for e in events if isinstance(e, Paid) and e.seat == place.seat)
        assert game.outcome.winnings[place.seat] == paid == place.prize
