import json
import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod

import pytest
import treys

from rules.parts.cards import FULL_DECK, JOKER, RANKS, SUITS
from rules.parts.poker import PokerCategory, best_hand, best_of
from rules.shows.net_poker.cards import DEUCES, NINE_TO_ACE, better_card
from tests.support.paths import ROOT

COUNTS = json.loads((ROOT / "tests/cases/odds.json").read_text())["hands"]


def hand(cards):
    return best_hand(cards.split())


def heading(hand):
    if hand.category is PokerCategory.ROYAL_FLUSH:
        return "natural_royal_flush" if hand.natural else "wild_royal_flush"
    return hand.category.value


def kinds_of_hand():
    """One hand for each of a full deck's 7,462 values, and how many hands have that value."""
    for ranks in combinations_with_replacement(RANKS, 5):
        ways = prod(comb(4, copies) for copies in Counter(ranks).values())
        mixed = [rank + SUITS[place % 4] for place, rank in enumerate(ranks)]
        if len(set(ranks)) == 5:
            yield [rank + "S" for rank in ranks], 4
            yield mixed, ways - 4
        elif ways:
            yield mixed, ways


def test_hand_counts_of_the_full_deck():
    counts = Counter()
    for cards, ways in kinds_of_hand():
        counts[heading(best_hand(cards))] += ways
    assert counts == Counter(COUNTS["52 cards"])


@pytest.mark.parametrize(("deck", "jokers"), [("24 cards", 0), ("24 cards and two jokers", 2)])
def test_hand_counts_of_the_short_decks(deck, jokers):
    hands = combinations(NINE_TO_ACE + (JOKER,) * jokers, 5)
    assert Counter(heading(best_hand(cards)) for cards in hands) == Counter(COUNTS[deck])


@pytest.mark.parametrize("wilds", [1, 2, 3])
def test_hand_counts_with_wild_deuces(wilds):
    hands = (DEUCES[:wilds] + rest for rest in combinations(NINE_TO_ACE, 5 - wilds))
    counts = Counter(heading(best_hand(cards, wild=DEUCES)) for cards in hands)
    assert counts == Counter(COUNTS[f"{wilds} wild, the rest from 24 cards"])


def test_hand_order_agrees_with_treys():
    evaluator, shuffler = treys.Evaluator(), random.Random(1)
    hands = [cards for cards, _ in kinds_of_hand()]
    hands += [shuffler.sample(FULL_DECK, 5) for _ in range(5000)]

    def theirs(cards):
        cards = [treys.Card.new(card[:-1].replace("10", "T") + card[-1].lower()) for card in cards]
        return -evaluator.evaluate(cards[:2], cards[2:])

    values = sorted({(theirs(cards), best_hand(cards).strength) for cards in hands})
    assert len(values) == 7462
    assert all(worse[1] < better[1] for worse, better in pairwise(values))


def test_a_wild_card_is_as_good_as_its_best_substitute():
    shuffler = random.Random(2)
    for _ in range(300):
        plain = shuffler.sample(shuffler.choice([FULL_DECK, NINE_TO_ACE, FULL_DECK[:13]]), 4)
        options = [best_hand([*plain, card]).strength for card in FULL_DECK]
        assert best_hand([*plain, JOKER]).strength == max(options)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("9S 9H 9C 9D JOKER", "10H JH QH KH AH"),
        ("AS JOKER 9S 10S JS", "AH KH QH JH 9H"),
        ("KS KH JOKER 9C 9D", "QS QH QC AC AD"),
        ("10S JH QC KD JOKER", "9S 10H JC QD KH"),
        ("2S 3H 4C 5D 6S", "AS 2H 3C 4D JOKER"),
    ],
)
def test_what_beats_what_with_wild_cards(better, worse):
    assert best_of({"worse": hand(worse), "better": hand(better)}) == "better"


@pytest.mark.parametrize(
    ("one", "other"),
    [("AS AH QS QH KS", "AC AD QC QD KD"), ("10H JH QH KH AH", "10S JS QS KS JOKER")],
)
def test_neither_suits_nor_wild_cards_break_a_tie(one, other):
    assert best_of({1: hand(one), 2: hand(other)}) is None


def test_a_straight_does_not_turn_the_corner():
    assert hand("AS 9H 10C JD QS").category is PokerCategory.HIGH_CARD
    assert hand("QS KH AC 2D 3S").category is PokerCategory.HIGH_CARD


def test_five_wild_cards_are_five_aces():
    assert best_hand([JOKER] * 5).strength == hand("AS AH AC AD JOKER").strength


def test_a_hand_has_five_cards():
    with pytest.raises(ValueError, match="5 cards, not 4"):
        hand("AS AH AC AD")


@pytest.mark.parametrize(
    ("pair", "held", "better"),
    [
        ("AS JOKER", "AH AC", "JOKER"),
        ("AS 9D", "9H JOKER", "9D"),
        ("AS 9D", "AH 9H 9C", "9D"),
        ("KS AD", "", "AD"),
        ("KS KD", "9D", "KD"),
        ("KS KD", "9H", "KS"),
    ],
)
def test_the_better_card_for_an_unfinished_hand(pair, held, better):
    assert better_card(pair.split(), held.split()) == better
