"""Best play through the real dealing and paying code, against figures computed elsewhere.

Run with `-m simulation -s` to see the estimates.
"""

import json

import pytest

from rules.engine.asks import Bet, Wager
from rules.parts.blackjack import Deal
from rules.parts.blackjack.hands import points
from rules.parts.cards import FULL_DECK
from rules.parts.purse import Purse
from rules.parts.top_up import TopUpRules, top_up_deal
from rules.parts.wagers import Limits
from rules.shows.big_risk import BIG_RISK
from rules.shows.big_risk.playoff_blackjack import VARIANT, winnings
from tests.support.blackjack_best_play import Spot, TopUpPlay, big_risk_moves, big_risk_return
from tests.support.blackjack_simulation import drive, simulate
from tests.support.paths import ROOT

pytestmark = pytest.mark.simulation

ODDS = json.loads((ROOT / "tests/cases/odds.json").read_text())
RETURNS = ODDS["best_play_return_percent"]
TOP_UP_RETURN = RETURNS["top-up-blackjack, house rules, per main wager"]
BIG_RISK_RETURN = RETURNS["big-risk-blackjack, standing on 21"]
STANDARD_ERRORS = 3
SEED, WAGER = 1, 100


def assert_agrees(estimate, expected):
    print(f"\n{estimate}; expected {expected}")
    assert estimate.percent == pytest.approx(
        expected, abs=STANDARD_ERRORS * estimate.standard_error
    )


def spot_at(board):
    """Seat 1's hand in play, as the board shows it."""
    hand = board.hands[1][board.playing[1]]
    return Spot(points(board.up_card), tuple(sorted(map(points, hand.cards))))


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("house rules, per main wager", {}),
        ("dealer hits soft 17", {"hits_soft_17": True}),
        ("no double after split", {"double_after_split": False}),
    ],
)
def test_top_ups_computed_play_is_best_play(name, rules):
    """Not to the last digit, since the worth of a split is approximate."""
    expected = RETURNS[f"top-up-blackjack, {name}"]
    assert 100 * TopUpPlay(**rules).best_return() == pytest.approx(expected, abs=0.025)


def test_the_big_risks_computed_play_is_best_play():
    """The figure stands on a soft 21 of four cards. The show takes the Charlie, worth 0.025%."""
    assert round(100 * big_risk_return(every_21_stands=True), 3) == BIG_RISK_RETURN


def test_top_up_returns_what_best_play_should():
    rules, limits, best = TopUpRules(), Limits(WAGER, WAGER, WAGER), TopUpPlay()

    def choose(table, ask):
        if isinstance(ask, Wager):
            return Bet(WAGER)
        _, stakes, board = table.board()
        hands, index = board.hands[1], board.playing[1]
        spot = spot_at(board)._replace(contrast=index == 0 and stakes.stakes[1].contrast_live)
        if len(hands) > 1 and len(spot.cards) == 2:
            spot = spot._replace(split_from=(points(hands[0].cards[0]),))
        return max(ask.options, key=best.moves(spot, len(hands), len(hands) - index - 1).get)

    def play_one(table):
        purse = Purse(table, 10 * WAGER)
        drive(top_up_deal(table, purse, [1], limits, rules, "deal"), lambda ask: choose(table, ask))
        return purse[1] / WAGER - 10

    assert_agrees(simulate(play_one, 250_000, SEED), TOP_UP_RETURN)


def test_the_big_risk_returns_what_best_play_should():
    settings = BIG_RISK.settings()

    def choose(table, ask):
        [board] = table.board()
        return max(ask.options, key=big_risk_moves(spot_at(board)).get)

    def play_one(table):
        deal = Deal(table, VARIANT, table.chance.deck("deal", FULL_DECK), [1])
        drive(deal.play(), lambda ask: choose(table, ask))
        return winnings(deal.hands[1][0].result, WAGER, settings) / WAGER

    assert_agrees(simulate(play_one, 600_000, SEED), BIG_RISK_RETURN)
