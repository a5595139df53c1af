"""Rounds 2 and 3."""

import pytest

from rules.engine.asks import PASS, CardChoice, Choice, Cut, Quiz, TossUp
from rules.parts.cards import JOKER
from rules.parts.tossups import AwardedByChance
from rules.shows.net_poker.cards import NINE_TO_ACE, without
from rules.shows.net_poker.pair_rounds import (
    PairDealt,
    PairRoundBoard,
    PairShared,
    Showdown,
    five_card_poker,
    joker_poker,
)
from rules.shows.net_poker.points_run import QuestionsPriced
from rules.shows.net_poker.prizes import ConsolationPaid, GrandBonusWon
from rules.shows.net_poker.stage import RoundWon
from tests.rules.shows.net_poker_scenes import ROYAL, duel, pairs, scene
from tests.rules.shows.rigged import right, wrong

ACES, KINGS = "AS AH 9C 10C JD", "KS KH 9D 10D QC"


def at_the_run(first=ACES, second=KINGS, then="", winners=(1,) * 5, round=2, **options):
    """Seat 1 holds the first hand, whoever won each pair. `then` is the rest of the deck."""
    game = duel(round, f"{pairs(first, second)} {then}", **options)
    for seat in winners:
        game.reply({seat: {"q1": right(), **({"card": seat} if "card" in game.asks[1] else {})}})
    return game


def scores(game):
    return game.game.board[0].scores


@pytest.mark.parametrize(("round", "deepest"), [(five_card_poker, 23), (joker_poker, 25)])
def test_the_cutter_may_cut_all_but_the_whole_deck(round, deepest):
    assert scene(round, 3, 1).asks == {3: {"cut": Cut(0, deepest)}}


@pytest.mark.parametrize(
    ("cut", "pair"), [(0, ("AS", "KH")), (3, ("JD", "10S")), (23, ("AD", "AS"))]
)
def test_a_cut_moves_the_top_cards_to_the_bottom(cut, pair):
    assert duel(deck="AS KH QC JD 10S", cut=cut).last(PairDealt).cards == pair


def test_both_players_are_asked_for_an_answer_and_offered_a_card():
    game = duel(deck="AS 9H")
    assert game.asked == {1: ["q1", "card"], 2: ["q1", "card"]}
    assert game.asks[2]["card"] == CardChoice(("AS", "9H"), optional=True)


def test_a_right_answer_wins_ten_points_and_first_pick():
    game = duel(deck="AS 9H")
    game.reply({1: {"q1": right(60), "card": 1}, 2: {"q1": right(45), "card": 1}})
    assert game.game.board == [PairRoundBoard({1: 0, 2: 10}, {1: ("9H",), 2: ("AS",)})]


def test_a_miss_hands_both_to_an_opponent_who_passed_with_a_card():
    game = duel(deck="AS 9H")
    game.reply({1: {"q1": wrong(), "card": 1}, 2: {"q1": PASS, "card": 2}})
    assert game.game.board == [PairRoundBoard({1: 0, 2: 10}, {1: ("AS",), 2: ("9H",)})]


def test_control_without_a_named_card_brings_a_request_for_one():
    game = duel(deck="AS 9H")
    game.reply({1: {"q1": wrong(), "card": 1}})
    assert game.asks == {2: {"card": CardChoice(("AS", "9H"))}}
    game.move(2)
    assert game.last(PairShared) == PairShared(2, "9H", 1, "AS", blind=False)


def test_nobody_is_asked_to_choose_between_two_jokers():
    game = duel(3, "JOKER JOKER")
    assert game.asked == {1: ["q1"], 2: ["q1"]}
    game.buzz(2)
    assert game.game.board == [PairRoundBoard({1: 0, 2: 10}, {1: (JOKER,), 2: (JOKER,)})]


def test_a_dead_question_is_replaced_for_the_same_pair_from_the_same_theme():
    game = duel(deck="AS 9H")
    dead = game.asks[1]["q1"]
    game.reply()
    assert game.asks[1]["q1"] != dead
    assert game.asks[1]["card"].cards == ("AS", "9H")
    assert [need.theme for need in game.needs] == [None, "Theme 1"]


@pytest.mark.parametrize(("then", "taken"), [({}, "9H"), ({"card": 1}, "AS")])
def test_a_card_named_on_a_dead_question_stands_until_changed(then, taken):
    game = duel(deck="AS 9H KS KH")
    game.reply({1: {"card": 2}})
    game.reply({1: {"q1": right(), **then}})
    assert game.last(PairShared).taken == taken
    game.buzz(1)
    assert game.asks == {1: {"card": CardChoice(("KS", "KH"))}}


def test_after_three_dead_questions_chance_awards_the_pair():
    game = duel(deck="AS 9H")
    for _ in range(3):
        game.reply({1: {"card": 2}, 2: {"card": 2}})
    seat = game.last(AwardedByChance).seat
    assert game.last(PairShared) == PairShared(seat, "9H", 3 - seat, "AS", blind=False)
    assert scores(game) == {seat: 10, 3 - seat: 0}


def test_the_fifth_pair_is_blind_and_worth_fifteen():
    game = at_the_run(winners=(1, 1, 1, 2))
    assert game.last(PairDealt) == PairDealt(5, (), 15)
    game.buzz(2)
    assert scores(game) == {1: 30, 2: 25}
    assert game.asks == {2: {"card": CardChoice()}}
    in_sight = repr((game.game.told, game.game.board))
    assert "JD" not in in_sight and "QC" not in in_sight
    game.move(1)
    assert game.last(PairShared) == PairShared(2, "JD", 1, "QC", blind=True)


def test_the_better_hand_wins_twenty_five():
    assert scores(at_the_run(winners=(2,) * 5)) == {1: 25, 2: 55}


def test_equal_hands_win_nothing():
    game = at_the_run("AS AH QS QH KS", "AC AD QC QD KD")
    assert (game.last(Showdown).winner, scores(game)) == (None, {1: 55, 2: 0})


@pytest.mark.parametrize("round", [2, 3])
def test_a_natural_royal_flush_makes_85_points_and_a_million(round):
    game = at_the_run(ROYAL, "9S 9H 9C 9D AS", winners=(2,) * 5, round=round)
    assert scores(game) == {1: 85, 2: 55}
    assert game.stage.winnings == {1: 1_000_000, 2: 0, 3: 0}
    game.buzz(1)
    assert game.last(RoundWon).seat == 1


def test_two_natural_royal_flushes_are_both_rewarded():
    game = at_the_run(ROYAL, "10S JS QS KS AS")
    assert scores(game) == {1: 85, 2: 85}
    assert game.stage.winnings == {1: 1_000_000, 2: 1_000_000, 3: 0}


def test_a_wild_royal_flush_is_only_the_better_hand():
    game = at_the_run("10H JH QH KH JOKER", "9S 9H 9C 9D AS", round=3)
    assert (scores(game), game.told(GrandBonusWon)) == ({1: 80, 2: 0}, [])


def test_five_of_a_kind_beats_a_royal_flush_and_pays_a_million_but_lifts_no_score():
    game = at_the_run("9S 9H 9C 9D JOKER", ROYAL, winners=(2,) * 5, round=3)
    assert scores(game) == {1: 25, 2: 85}
    assert game.told(GrandBonusWon) == [
        GrandBonusWon(1, "five_of_a_kind", 1_000_000),
        GrandBonusWon(2, "natural_royal_flush", 1_000_000),
    ]


def test_face_cards_price_as_many_questions_as_the_leader_needs():
    game = at_the_run(then="AC 9S KC 10S JS QS", winners=(1, 1, 2, 2, 2))
    assert scores(game) == {1: 45, 2: 35}
    assert game.last(QuestionsPriced).stakes == (15, 20, 25)
    assert (game.needs[-1].kind, game.asked[2]) == ("choice", ["q1", "q2", "q3"])
    game.buzz(2, 1, 2)
    assert scores(game) == {1: 65, 2: 75}


def test_a_joker_is_not_a_face_card():
    game = at_the_run(then="JOKER 9S JOKER KC", round=3)
    assert game.last(QuestionsPriced).stakes == (15, 20)


def test_exactly_one_hundred_wins():
    game = at_the_run(then="KC 9S")
    game.buzz(1)
    assert game.last(RoundWon) == RoundWon(2, 1, {1: 100, 2: 0})


def test_a_miss_costs_no_points_and_leaves_the_next_question_unopposed():
    game = at_the_run(then="AC 9S KC 10S JS QS", winners=(1, 1, 2, 2, 2))
    game.reply({1: {"q1": wrong(), "q2": right(), "q3": right()}, 2: {"q2": right(buzz=None)}})
    assert scores(game) == {1: 70, 2: 55}


def test_an_unopposed_miss_hands_the_next_back_and_a_pass_reopens_it():
    game = at_the_run(then="KC 9S KD 9H QS 10S QH 10H")
    game.buzz(-1)
    assert game.asked == {2: ["q1"]} and type(game.asks[2]["q1"]) is Quiz
    game.move(wrong(buzz=None))
    assert game.asked == {1: ["q1"]} and type(game.asks[1]["q1"]) is Quiz
    game.move(PASS)
    assert [type(named["q1"]) for named in game.asks.values()] == [TossUp, TossUp]
    assert scores(game) == {1: 80, 2: 0}


def test_after_three_dead_questions_chance_awards_the_next_at_its_own_price():
    game = at_the_run(then="AC 9S KC 10S AD 9H 10H JS JH JC", winners=(1, 1, 2, 2, 2))
    assert game.last(QuestionsPriced).stakes == (15, 20, 15, 20)
    game.chance.numbers = [1]
    game.buzz(0, 0, 0, 1)
    assert scores(game) == {1: 45 + 20, 2: 35 + 25}


def test_a_spent_deck_is_reshuffled_without_the_hands():
    game = at_the_run("AS AH 9C 10C JOKER", KINGS, round=3)
    dealt = []
    while len(dealt) < 32:
        game.reply({seat: {name: wrong() for name in named} for seat, named in game.asks.items()})
        dealt = [card for e in game.told(QuestionsPriced) for pair in e.pairs for card in pair]
    spare = sorted(without((*NINE_TO_ACE, JOKER), f"AS AH 9C 10C {KINGS}".split()))
    assert sorted(dealt[:16]) == sorted(dealt[16:32]) == spare
    assert dealt[:16] != dealt[16:32]


@pytest.mark.parametrize("round", [2, 3])
@pytest.mark.parametrize(
    ("winners", "points", "amount"),
    [((1, 1, 1, 1, 1), 0, 50), ((2, 1, 1, 1, 1), 10, 100), ((2, 2, 2, 2, 2), 55, 550)],
)
def test_the_loser_gets_ten_a_point_and_at_least_fifty(round, winners, points, amount):
    game = at_the_run(winners=winners, round=round)
    game.sweep_until(RoundWon, 1)
    assert game.told(ConsolationPaid) == [ConsolationPaid(2, points, amount, wait=3)]
    assert game.stage.winnings[2] == amount


@pytest.mark.parametrize(
    ("round", "word", "amounts"),
    [(2, "POKER", [1500, 2000, 2500, 5000, 7500]), (3, "JOKER", [3000, 4000, 5000, 10000, 15000])],
)
def test_the_winner_picks_a_prize_letter(round, word, amounts):
    won = []
    for letter in word:
        game = at_the_run(round=round)
        game.sweep_until(RoundWon, 1)
        assert game.asks == {1: {"prize_letter": Choice(tuple(word))}}
        game.move(letter)
        won.append(game.stage.winnings[1])
    assert sorted(won) == amounts
