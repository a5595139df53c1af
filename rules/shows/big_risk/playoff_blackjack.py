"""The playoff's one hand of single-deck blackjack: hit or stand, and nothing else."""

from rules.api import Script, Seat
from rules.api.blackjack import Deal, Result, Variant
from rules.api.cards import FULL_DECK
from rules.shows.big_risk.settings import BigRiskSettings
from rules.shows.big_risk.stage import BigRiskStage

VARIANT = Variant(
    peeks=False,
    blackjack_against_blackjack="push",
    twenty_one="stands",
    charlie=True,
    takes_safe_charlie=True,
    hole_card_first=True,
    bust_leaves_hole_down=True,
)


def winnings(result: Result, stake: int, settings: BigRiskSettings) -> int:
    """Net: a loss is negative."""
    multiples = {
        "blackjack": settings.blackjack_pays,
        "charlie": settings.charlie_pays,
        "win": settings.win_pays,
        "push": 0,
        "lose": -1,
        "bust": -1,
    }
    return stake * multiples[result]


def play_hand(stage: BigRiskStage, seat: Seat, color: str, stake: int) -> Script[None]:
    deck = stage.table.chance.deck(f"playoff/{color} deck", FULL_DECK)
    deal = Deal(stage.table, VARIANT, deck, [seat])
    yield from deal.play()
    (hand,) = deal.hands[seat]
    assert hand.result is not None
    stage.purse.pay(seat, winnings(hand.result, stake, stage.settings), "blackjack")
