from rules.parts.cards import FULL_DECK, JOKER, rank
from rules.shows.net_poker.cards import NINE_TO_ACE, is_face, without


def test_the_decks_hold_each_card_once():
    assert len(set(FULL_DECK)) == len(FULL_DECK) == 52
    assert len(set(NINE_TO_ACE)) == len(NINE_TO_ACE) == 24
    assert set(map(rank, NINE_TO_ACE)) == {"9", "10", "J", "Q", "K", "A"}


def test_aces_and_jokers_are_not_face_cards():
    assert list(filter(is_face, ["10S", "JS", "QH", "KD", "AC", JOKER])) == ["JS", "QH", "KD"]


def test_taking_one_joker_leaves_the_other():
    assert without(["AS", JOKER, JOKER, "9D"], [JOKER, "AS"]) == (JOKER, "9D")
