"""Cards are dealt: player, house, player, hole card, hits, the house's draws, then poker's fill."""

import pytest

from rules.engine.asks import Bet, Wager
from rules.parts.purse import Paid
from rules.shows.dealers_choice import DEALERS_CHOICE
from rules.shows.dealers_choice.triple_play import PokerHandsShown, TriplePlaySwept, triple_play
from tests.rules.shows.dealers_choice_scenes import chips, scene


def alone(cards, *moves, **settings):
    game = scene(triple_play, (100, 0, 0), stacks={"game 3": cards}, settings=settings)
    for move in (Bet(30), *moves):
        game.move(move)
    assert game.game.waiting is None
    return game


def net(game, bet):
    [change] = [paid.change for paid in game.told(Paid) if paid.cause == bet]
    return change


def test_bets_run_to_75_in_15s_and_the_poor_sit_out():
    game = scene(triple_play, (100, 44, 14))
    assert game.asks == {
        1: {"triple_play": Wager(15, 75, 15)},
        2: {"triple_play": Wager(15, 30, 15)},
    }


def test_nothing_is_dealt_if_nobody_can_bet():
    game = scene(triple_play, (14, 0, 5))
    assert (game.game.waiting, game.chance.labels) == (None, [])


@pytest.mark.parametrize(("cards", "change"), [("AS KS", 10), ("9S 9H", 0), ("QS KS", -10)])
def test_high_card_pays_a_third_of_the_bet(cards, change):
    assert net(alone(cards + " 8D 9D", "stand"), "high_card") == change


@pytest.mark.parametrize(
    ("cards", "moves", "change"),
    [
        pytest.param("KS 9H QS 10H", ["stand"], 10, id="closer to 21"),
        pytest.param("KS 9H 9S 10H", ["stand"], 0, id="a tie"),
        pytest.param("KS 9H 8S 10H", ["stand"], -10, id="further from 21"),
        pytest.param("KS 6H 2S 10H QH", ["stand"], 10, id="the house busts"),
        pytest.param("KS 6H 5S 10H QS QH", ["hit"], -10, id="both bust"),
        pytest.param("AS 6H KS 5H QH", [], 20, id="a two-card 21 beats three cards"),
        pytest.param("KS AH QS KH", [], -10, id="the house's 21 ends it"),
        pytest.param("AS KH KS AH", [], -10, id="and beats the player's"),
        pytest.param("2S 6H 3S 5H 4S 2D 3D KH", ["hit"] * 3, 20, id="a Charlie beats 21"),
        pytest.param("2S 9H 3S KH 4S 5S KS", ["hit"] * 3, -10, id="a fifth card that busts"),
        pytest.param("KS 6H 8S AH 4H", ["stand"], 10, id="the house stands on soft 17"),
        pytest.param("KS 2H 6S 3H 2D 3D 4D 7D", ["stand"], 10, id="the house stops at five"),
        pytest.param("KS 2H 3S 3H 2D 3D 4D KD", ["stand"], -10, id="and its 14 beats 13"),
    ],
)
def test_blackjack(cards, moves, change):
    assert net(alone(cards, *moves), "blackjack") == change


def test_a_pair_may_only_hit_or_stand():
    game = scene(triple_play, (100, 0, 0), stacks={"game 3": "8S 6H 8D"})
    game.move(Bet(15))
    assert game.asks[1]["blackjack"].options == ("hit", "stand")


@pytest.mark.parametrize(("last", "change"), [("JH", 10), ("QH", 0), ("KH", -10)])
def test_poker_compares_down_to_the_last_card(last, change):
    game = alone(f"8S 8H QS {last} 8C 8D 3S 3H 3C 3D", "stand")
    assert game.last(PokerHandsShown).hands[1].cards == ("8S", "QS", "8C", "3S", "3C")
    assert net(game, "poker") == change


def test_a_busted_hand_still_plays_poker_and_the_house_still_draws():
    game = alone("KS 6H KD 10H KC 5C 2S 3D 4S 9C", "hit")
    assert (net(game, "blackjack"), net(game, "poker")) == (-10, 10)
    assert game.last(PokerHandsShown).house.cards == ("6H", "10H", "5C", "3D", "9C")


def test_poker_is_played_after_the_houses_two_card_21():
    assert net(alone("KS AH KD QH 2S 3D 4S 9C 7C 8D"), "poker") == 10


def test_winning_all_three_bets_wins_the_prize():
    game = alone("KS 9H KD 8H 2S 3D 4S 5C 7C JD", "stand", triple_play={"prize": "a hat"})
    assert (game.told(TriplePlaySwept), chips(game)[0]) == ([TriplePlaySwept(1, "a hat")], 130)


def test_each_bet_is_paid_at_the_hosts_odds():
    odds = {"high_card_pays": 3, "win_pays": 4, "poker_pays": 5}
    game = alone("KS 9H KD 8H 2S 3D 4S 5C 7C JD", "stand", triple_play=odds)
    assert [net(game, bet) for bet in ("high_card", "blackjack", "poker")] == [30, 40, 50]


def test_a_push_forfeits_the_prize():
    game = alone("KS KH KD 8H 2S 3D 4S 5C 7C JD", "stand")
    assert (game.told(TriplePlaySwept), chips(game)[0]) == ([], 120)


def test_three_players_and_the_house_share_one_deck():
    game = scene(triple_play)
    while game.game.waiting:
        game.reply()
    shown = game.last(PokerHandsShown)
    assert len({card for held in (*shown.hands.values(), shown.house) for card in held.cards}) == 20


def three_hands(**start):
    """Each has 5, against a 6. Returns who is asked, as each hits once and then stands."""
    game = scene(triple_play, stacks={"game 3": "2S 2H 2C 6D 3S 3H 3C KD 7S 8S 9S"}, **start)
    game.reply()
    asked = []
    while game.game.waiting:
        move = "stand" if list(game.asks) in asked else "hit"
        asked.append(list(game.asks))
        game.reply({seat: {"blackjack": move} for seat in game.asks})
    return asked


def test_each_hand_is_played_out_in_seat_order():
    assert three_hands(revision=DEALERS_CHOICE.revision) == [[1], [1], [2], [2], [3], [3]]


@pytest.mark.parametrize("start", [{"revision": 2, "pace": "express"}, {"revision": 1}])
def test_express_and_the_first_revision_play_the_hands_at_once(start):
    assert three_hands(**start) == [[1, 2, 3]] * 2
