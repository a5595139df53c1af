from dataclasses import replace

import pytest

from bot.render.voice import Voice
from rules.engine.league import Career, Outcome
from rules.engine.show import Show
from rules.parts.blackjack import BlackjackHand, Deal, events
from rules.parts.blackjack.hands import dealer_draws, is_soft, options, result_against, total
from rules.parts.cards import FULL_DECK
from rules.parts.top_up import TopUpRules
from rules.shows.big_risk.playoff_blackjack import VARIANT as BIG_RISK
from rules.shows.dealers_choice.triple_play import BLACKJACK as TRIPLE_PLAY
from tests.rules.shows.rigged import Rigged

TOP_UP = TopUpRules().variant


def cards(ranks):
    return [rank + "S" for rank in ranks.split()]


def dealt(variant, stack, seats=1):
    """The game, and its deal. `stack` is the deck from the top."""
    deals = []

    def script(table, settings):
        deals.append(Deal(table, variant, table.chance.deck("deck", FULL_DECK), table.seats))
        yield from deals[0].play()
        return Outcome((), {})

    show = Show("blackjack", "Blackjack", script)
    return Rigged(show, stacks={"deck": stack}, careers=[Career()] * seats), deals[0]


def results(deal):
    return [hand.result for hands in deal.hands.values() for hand in hands]


@pytest.mark.parametrize(
    ("ranks", "count", "soft"),
    [
        ("A 6", 17, True),
        ("A 6 K", 17, False),
        ("A A", 12, True),
        ("A A 9", 21, True),
        ("J Q", 20, False),
        ("K Q 2", 22, False),
    ],
)
def test_an_ace_is_eleven_when_it_fits(ranks, count, soft):
    assert (total(cards(ranks)), is_soft(cards(ranks))) == (count, soft)


@pytest.mark.parametrize(
    ("variant", "ranks", "moves"),
    [
        (BIG_RISK, "5 6", "hit stand"),
        (BIG_RISK, "6 6", "hit stand"),
        (BIG_RISK, "A K", ""),
        (BIG_RISK, "A 5 5", "stand"),
        (BIG_RISK, "2 2 3 4", "hit"),
        (BIG_RISK, "A 2 3 5", "hit"),
        (BIG_RISK, "2 3 3 4", "hit stand"),
        (BIG_RISK, "2 3 6 K", "stand"),
        (BIG_RISK, "2 2 2 3 3", ""),
        (TRIPLE_PLAY, "A 5 5", "hit stand"),
        (TRIPLE_PLAY, "K 5 6", "stand"),
        (TRIPLE_PLAY, "2 2 3 4", "hit stand"),
        (TOP_UP, "K 9", "hit stand double"),
        (TOP_UP, "K 10", "hit stand double split"),
        (replace(TOP_UP, split_by_rank=True), "K 10", "hit stand double"),
        (replace(TOP_UP, split_by_rank=True), "K K", "hit stand double split"),
        (TOP_UP, "2 2 3", "hit stand"),
        (TOP_UP, "2 2 2 3 3", "hit stand"),
        (TOP_UP, "A 5 5", ""),
    ],
)
def test_the_moves_on_offer_keep_one_order(variant, ranks, moves):
    assert options(variant, BlackjackHand(cards(ranks)), 1, can_raise=True) == tuple(moves.split())


@pytest.mark.parametrize(
    ("variant", "ranks", "draws"),
    [
        (TOP_UP, "K 6", True),
        (TOP_UP, "A 6", False),
        (TOP_UP, "2 2 3 3 4", True),
        (replace(TOP_UP, dealer_hits_soft_17=True), "A 6", True),
        (replace(TOP_UP, dealer_hits_soft_17=True), "A 6 K", False),
        (replace(TOP_UP, dealer_hits_soft_17=True), "A 7", False),
        (BIG_RISK, "2 2 3 3 4", True),
        (TRIPLE_PLAY, "2 2 3 3 4", False),
    ],
)
def test_when_the_dealer_draws(variant, ranks, draws):
    assert dealer_draws(variant, cards(ranks)) == draws


@pytest.mark.parametrize(
    ("ours", "theirs", "top_up", "big_risk", "triple_play"),
    [
        ("K 9", "K 8", "win", "win", "win"),
        ("K 8", "K 8", "push", "push", "push"),
        ("K 7", "K 8", "lose", "lose", "lose"),
        ("K 2", "K 6 6", "win", "win", "win"),
        ("K 6 6", "K 6 6", "bust", "bust", "bust"),
        ("A K", "K 5 6", "blackjack", "blackjack", "blackjack"),
        ("A K", "A Q", "blackjack", "push", "lose"),
        ("K 5 6", "K 5 6", "win", "push", "push"),
        ("2 2 3 3 4", "K K", "lose", "charlie", "charlie"),
        ("2 3 4 5 K", "K K", "bust", "bust", "bust"),
    ],
)
def test_how_a_hand_fares_in_each_show(ours, theirs, top_up, big_risk, triple_play):
    variants = (TOP_UP, BIG_RISK, TRIPLE_PLAY)
    found = [
        result_against(variant, BlackjackHand(cards(ours)), cards(theirs)) for variant in variants
    ]
    assert found == [top_up, big_risk, triple_play]


def test_the_big_risk_deals_the_hole_card_second_and_does_not_peek():
    game, deal = dealt(BIG_RISK, "KS QH 5S AH 6S")
    assert (deal.hands[1][0].cards, deal.dealer) == (["KS", "5S"], ["AH"])
    game.move("hit")
    assert (deal.dealer, results(deal)) == (["AH", "QH"], ["push"])
    assert not game.told(events.DealerPeeked)


def test_a_safe_charlie_is_taken_unasked_and_beats_a_blackjack():
    game, deal = dealt(BIG_RISK, "2S QH 3S AH AS 5S KS")
    game.move("hit")
    game.move("hit")
    assert results(deal) == ["charlie"]
    assert not game.last(events.BlackjackMove).asked


def test_a_peeked_blackjack_ends_triple_play_even_for_a_players_21():
    game, deal = dealt(TRIPLE_PLAY, "AS 5S KH KS 6S AH", seats=2)
    assert game.outcome and results(deal) == ["lose", "lose"]


@pytest.mark.parametrize(("up", "peeks"), [("AH", 1), ("10H", 1), ("JH", 1), ("9H", 0)])
def test_the_dealer_peeks_under_an_ace_or_a_ten(up, peeks):
    game, _ = dealt(TOP_UP, f"KS {up} 5S 7H")
    assert len(game.told(events.DealerPeeked)) == peeks


def test_nothing_on_view_depends_on_a_peeked_hole_card():
    first, second = (dealt(TOP_UP, f"KS AH 5S {hole}")[0].game for hole in ("2H", "9C"))
    assert (first.told, first.board, first.waiting) == (second.told, second.board, second.waiting)


def test_players_are_asked_together_and_draw_in_seat_order():
    game, deal = dealt(TOP_UP, "2S 3S 9H 4S 5S 8H KC QC 2C", seats=2)
    game.reply({2: {"blackjack": "hit"}, 1: {"blackjack": "hit"}})
    assert [hand.cards[-1] for [hand] in deal.hands.values()] == ["KC", "QC"]
    game.reply({2: {"blackjack": "stand"}, 1: {"blackjack": "hit"}})
    assert list(game.asks) == [1]


@pytest.mark.parametrize(("variant", "held"), [(TOP_UP, 2), (TRIPLE_PLAY, 3)])
def test_only_triple_plays_dealer_draws_against_a_bust(variant, held):
    game, deal = dealt(variant, "KS 9H 6S 7H QS 2H")
    game.move("hit")
    assert (results(deal), len(deal.dealer)) == (["bust"], held)


def test_a_deal_may_be_dealt_a_round_at_a_time():
    def script(table, settings):
        deal = Deal(table, TRIPLE_PLAY, table.chance.deck("deck", FULL_DECK), [1])
        deal.deal_round()
        seen.append((list(deal.hands[1][0].cards), list(deal.dealer)))
        yield from deal.play()

    seen = []
    game = Rigged(Show("blackjack", "Blackjack", script), stacks={"deck": "KS 9H 6S 7H"})
    assert seen == [(["KS"], ["9H"])]
    assert game.last(events.BlackjackDealt).hands[1].cards == ("KS", "6S")


@pytest.mark.parametrize(
    ("move", "ranks", "asked", "words"),
    [
        ("hit", "K 6 Q", True, "Ann hits and draws the Q♠: K♠ 6♠ Q♠ (26). Bust!"),
        ("double", "A 2 4", True, "Ann doubles and draws the 4♠: A♠ 2♠ 4♠ (soft 17)."),
        ("stand", "K 6 5", False, "Ann stands on 21, of course."),
    ],
)
def test_a_move_in_words(move, ranks, asked, words):
    event = events.BlackjackMove(1, move, events.count(cards(ranks)), asked)
    assert Voice(None, {"1": "Ann"}).event(event.as_json()) == words
