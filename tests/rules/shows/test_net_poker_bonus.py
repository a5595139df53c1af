import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.engine.asks import CardChoice, Cut, Picks
from rules.shows.net_poker.deuces_wild import (
    BonusCardDrawn,
    BonusHandPaid,
    DeuceFound,
    JackpotWon,
    OutlawFound,
    deuces_wild,
)
from tests.rules.shows.net_poker_scenes import NOTHING, ROYAL, bonus_game, careers, rows, scene
from tests.support.paths import ROOT

ODDS = json.loads((ROOT / "tests/cases/odds.json").read_text())


def test_a_cut_and_then_all_four_rows_outlaw_or_not():
    game = scene(deuces_wild, 2, stacks=rows("OOOO"))
    assert game.asks == {2: {"cut": Cut(0, 23)}}
    for low, high in [(1, 6), (7, 12), (13, 18), (19, 24)]:
        game.reply()
        assert game.asks == {2: {"row": Picks(1, low, high)}}


def test_the_rows_hide_one_to_four_outlaws_and_a_suit_each():
    found = []
    for column in range(6):
        game = scene(deuces_wild, 1)
        game.move(0)
        for first in (1, 7, 13, 19):
            game.move((first + column,))
        found += [event.card for event in game.told(DeuceFound)]
    deuces = Counter(found)
    assert deuces == {"2S": 5, "2H": 4, "2C": 3, "2D": 2}

    screens = product(*([1] * count + [0] * (6 - count) for count in deuces.values()))
    chances = {str(won): str(Fraction(n, 6**4)) for won, n in Counter(map(sum, screens)).items()}
    assert chances == ODDS["deuces_won"]


def test_each_outlaw_adds_to_the_jackpot():
    game = bonus_game("ODOO", "9S 10S JH AC", jackpot=65_000)
    assert [found.jackpot for found in game.told(OutlawFound)] == [70_000, 75_000, 80_000]
    assert game.outcome == 80_000


@pytest.mark.parametrize(("carried", "won"), [(None, 50_000), (85_000, 85_000)])
def test_four_deuces_win_the_jackpot_reset_it_and_end_the_game(carried, won):
    game = bonus_game("DDDD", jackpot=carried, careers=careers(streak=2))
    assert game.told(JackpotWon) == [JackpotWon(1, won)]
    assert (game.stage.winnings[1], game.outcome) == (won, 50_000)
    assert not game.told(BonusCardDrawn)


def test_the_hand_is_filled_from_blind_pairs_of_the_cut_deck():
    game = scene(deuces_wild, 1, stacks=rows("DDOD") | {"bonus/deck": "9S KH AS QC JD"})
    game.move(1)
    for _ in range(4):
        game.reply()
    assert game.asks == {1: {"bonus_card": CardChoice()}}
    game.move(2)
    game.move(1)
    assert game.last(BonusHandPaid).cards == ("2S", "2H", "2D", "AS", "QC")
    assert "KH" not in repr(game.game.told)


@pytest.mark.parametrize(("streak", "times"), [(0, 1), (2, 1), (3, 2)])
@pytest.mark.parametrize(
    ("found", "draws", "amount"),
    [
        ("OOOO", NOTHING, 0),
        ("OOOO", "AS AH KS KH 9C", 0),
        ("DOOO", "AS AH KS 9C", 500),
        ("ODOO", "9S 10H JS KC", 1000),
        ("OODO", "9S 10S JS AS", 1500),
        ("OOOD", "AS AH KS KH", 2000),
        ("DDOO", "AS AH 9C", 3000),
        ("DDOO", "9S JS KS", 5000),
        ("DOOO", "10S JS QS AS", 20_000),
        ("DDDO", "9S 9H", 25_000),
    ],
)
def test_the_paytable_doubles_in_a_fourth_straight_game(found, draws, amount, streak, times):
    game = bonus_game(found, draws, careers=careers(streak))
    assert game.stage.winnings[1] == amount * times


@pytest.mark.parametrize(("streak", "total"), [(0, 1_020_000), (3, 1_040_000)])
def test_a_natural_royal_flush_pays_a_million_on_top(streak, total):
    assert bonus_game("OOOO", ROYAL, careers=careers(streak)).stage.winnings[1] == total


def test_four_deuces_in_a_fourth_straight_game_pay_a_million_on_top():
    assert bonus_game("DDDD", careers=careers(streak=3)).stage.winnings[1] == 1_050_000
