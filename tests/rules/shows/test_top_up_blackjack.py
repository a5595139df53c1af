"""A stack is the shoe from the top: for one player, their card, the up card, theirs, the hole."""

import pytest
from pydantic import ValidationError

from rules.engine.asks import Bet, Wager
from rules.engine.league import Career
from rules.parts.purse import Paid, Purse, Tally
from rules.parts.table_game import TableClosed
from rules.parts.top_up import TopUpRules, TopUpSettled, top_up_deal
from rules.parts.wagers import Limits, SatOut
from rules.shows.top_up_blackjack import TOP_UP_BLACKJACK, TopUpSettings
from tests.rules.shows.rigged import Rigged


def table(stack="", seats=1, **settings):
    stacks = {f"deal {number}": stack for number in range(1, 6)}
    return Rigged(TOP_UP_BLACKJACK, stacks=stacks, careers=[Career()] * seats, settings=settings)


def played(stack, moves="", wager=100, **settings):
    game = table(stack, **{"deals": 1, **settings})
    game.move(Bet(wager))
    for move in moves.split():
        game.move(move)
    return game


def offered(game):
    return game.asks[1]["blackjack"].options


@pytest.mark.parametrize(
    ("stack", "moves", "hands", "contrast"),
    [
        pytest.param("KS 9C QH 9D", "stand", (100,), 100, id="win"),
        pytest.param("KS 9C 8H 9D", "stand", (0,), 0, id="push"),
        pytest.param("KS 9C 7H 9D", "stand", (-100,), -50, id="loss"),
        pytest.param("KS 9C 7H 9D 5S", "hit", (-100,), -50, id="bust"),
        pytest.param("KS 9C QC 9D", "stand", (100,), -50, id="two black"),
        pytest.param("KH 9C 8D 9D", "stand", (0,), -50, id="two red"),
        pytest.param("KS 9C 2C 9D 8H", "hit stand", (100,), -50, id="a third card is no contrast"),
        pytest.param("AS 9C KH 9D", "", (150,), 100, id="blackjack"),
        pytest.param("AS AC KH KD", "", (150,), 100, id="blackjack against blackjack"),
        pytest.param("KS AC QH KD", "", (-100,), -50, id="dealer's blackjack"),
        pytest.param("KS 9C 5H 2D 6S KD", "hit", (100,), 100, id="21 wins at once"),
        pytest.param("5S 9C 6H 9D 9S", "double", (250,), 100, id="double won"),
        pytest.param("5S 9C 6H 9D 7S", "double", (50,), 0, id="double tied"),
        pytest.param("5S 9C 6H 9D 2S", "double", (-150,), -50, id="double lost"),
        pytest.param("KS 9C 6H 9D KS", "double", (-150,), -50, id="double bust"),
        pytest.param("5S 9C 6H 2D KS KD", "double", (250,), 100, id="double to 21"),
        pytest.param("9S 9C 9H 9D KS 8S", "split stand stand", (100, -50), 100, id="first wins"),
        pytest.param("9S 9C 9H 9D 8S KS", "split stand stand", (-100, 150), -50, id="second wins"),
        pytest.param("8S 9C 8H 9D KS KS", "split stand stand", (0, 50), 0, id="split tied"),
        pytest.param(
            "9S 9C 9H 9D 2S 9S 2S 2S", "split double double", (250, -100), 100, id="split, doubled"
        ),
        pytest.param("AS 9C AH 9D KS AS", "split", (100, -50), 100, id="aces take one card"),
        pytest.param("KS 9C QH 9D AS AS", "split", (100, 150), 100, id="split 21s pay 1-to-1"),
    ],
)
def test_what_a_wager_of_100_pays(stack, moves, hands, contrast):
    game = played(stack, moves)
    settled = game.last(TopUpSettled)
    assert (settled.hands, settled.contrast) == (hands, contrast)
    assert game.last(TableClosed).totals == {1: 1000 + sum(hands) + contrast}


def test_a_pair_splits_to_four_hands_each_topped_up():
    game = played("9S 9C 9H 9D 9S 9S 9S 9H 9H 9H", "split split split")
    assert offered(game) == ("hit", "stand", "double")
    for _ in range(4):
        game.move("stand")
    assert game.last(TopUpSettled) == TopUpSettled(1, (0, 50, 50, 50), 150, 0, True)


@pytest.mark.parametrize(
    ("settings", "moves"),
    [
        ({}, "hit stand double split"),
        ({"double_after_split": False}, "hit stand split"),
        ({"most_hands": 2}, "hit stand double"),
        ({"split_by_rank": True}, "hit stand double"),
        ({"starting_chips": 249}, "hit stand"),
        ({"starting_chips": 250}, "hit stand double split"),
    ],
)
def test_what_is_offered_after_a_split(settings, moves):
    assert offered(played("KS 9C KH 9D QS", "split", **settings)) == tuple(moves.split())


def test_a_player_can_lose_every_chip_and_then_sits_out():
    game = played("5S 9C 6H 9D 2S", "double", starting_chips=200, deals=2)
    assert game.last(Paid).total == 0
    assert game.told(SatOut) == [SatOut(1)]
    assert game.outcome.winners == (1,)


@pytest.mark.parametrize(("hits", "net"), [(False, 100), (True, -100)])
def test_the_dealer_may_hit_soft_17(hits, net):
    game = played("KS 6C 8H AD 2S", "stand", dealer_hits_soft_17=hits)
    assert game.last(TopUpSettled).hands == (net,)


def test_payoffs_are_settings_and_round_down():
    game = played("AS 9C KH 9D", wager=10, blackjack_odds=[4, 3], contrast_pays=3)
    assert game.last(Paid).change == 13 + 15


@pytest.mark.parametrize(
    ("stack", "moves", "net"),
    [
        ("KS 9C QH 9D", "stand", 200),
        ("KS 9C 5H 2D 6S", "hit", 200),
        ("5S 9C 6H 9D 9S", "double", 450),
        ("AS 9C KH 9D", "", 150),
        ("KS 9C 7H 9D", "stand", -100),
    ],
)
def test_the_host_sets_what_any_win_but_a_blackjack_pays(stack, moves, net):
    assert played(stack, moves, win_pays=2).last(TopUpSettled).hands == (net,)


@pytest.mark.parametrize(("chips", "most"), [(1000, 200), (300, 200), (299, 190), (30, 20)])
def test_the_main_wager_leaves_room_for_the_contrast(chips, most):
    assert table(starting_chips=chips).asks[1]["top_up_wager"] == Wager(10, most, 10)


def test_a_table_with_no_limit_still_keeps_halves_whole():
    def script(table, settings):
        limits = Limits(10, None, 10)
        return top_up_deal(table, Purse(table, 1003), [1], limits, TopUpRules(), "deal")

    assert Rigged(TOP_UP_BLACKJACK, script).asks[1]["top_up_wager"] == Wager(10, 660, 10)


def test_five_deals_are_played_and_the_most_chips_share_the_win():
    game = table("KS KS KS 9C QH QH 7H 9D", seats=3)
    while not game.outcome:
        game.reply()
    assert game.last(TableClosed).totals == {1: 1100, 2: 1100, 3: 925}
    assert [tally.number for tally in game.told(Tally)] == [1, 2, 3, 4]
    assert (game.outcome.winners, game.outcome.winnings) == ((1, 2), {})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"bet_step": 5}, "must be even"),
        ({"smallest_bet": 15}, "multiples of bet_step"),
        ({"largest_bet": 205}, "multiples of bet_step"),
        ({"smallest_bet": 300}, "not be more than largest_bet"),
        ({"starting_chips": 14}, "at least 15 chips"),
        ({"decks": 2}, "could run out of cards"),
        ({"decks": 9}, "less than or equal to 8"),
        ({"deals": 0}, "greater than or equal to 1"),
        ({"blackjack_odds": [3, 0]}, "greater than or equal to 1"),
        ({"split_by_rank": "maybe"}, "valid boolean"),
    ],
)
def test_a_bad_setting_is_refused(settings, message):
    with pytest.raises(ValidationError, match=message):
        TopUpSettings(**settings)
