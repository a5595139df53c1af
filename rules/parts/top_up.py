"""One deal of Top-Up Blackjack."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from rules.engine.events import Event, Seat
from rules.engine.script import Script
from rules.engine.show import Positive, Settings
from rules.engine.table import Table
from rules.parts.blackjack import BlackjackHand, Deal, Result, Variant
from rules.parts.blackjack.hands import most_points_dealt, points
from rules.parts.cards import FULL_DECK, Card, color
from rules.parts.purse import Purse
from rules.parts.table_game import MOST_SEATS
from rules.parts.wagers import Limits, collect_bets, offer_wagers


class TopUpRules(Settings):
    decks: Annotated[Positive, Field(le=8)] = 6
    dealer_hits_soft_17: StrictBool = False
    double_after_split: StrictBool = True
    most_hands: Annotated[Positive, Field(le=8)] = 4
    split_by_rank: StrictBool = False
    win_pays: Positive = 1
    blackjack_odds: tuple[Positive, Positive] = (3, 2)
    contrast_pays: Positive = 2

    @model_validator(mode="after")
    def _the_shoe_cannot_run_out(self) -> Self:
        needed = most_points_dealt(MOST_SEATS * self.most_hands)
        if self.decks * sum(map(points, FULL_DECK)) < needed:
            raise ValueError(
                f"a full table splitting to {self.most_hands} hands each could run out of cards "
                f"with decks = {self.decks}: raise decks or lower most_hands"
            )
        return self

    @property
    def variant(self) -> Variant:
        return Variant(
            peeks=True,
            blackjack_against_blackjack="blackjack",
            twenty_one="wins",
            dealer_hits_soft_17=self.dealer_hits_soft_17,
            doubles=True,
            double_after_split=self.double_after_split,
            most_hands=self.most_hands,
            split_by_rank=self.split_by_rank,
        )


@dataclass(frozen=True)
class TopUpTerms(Event):
    """For the board, while wagers are taken."""

    win_pays: int
    blackjack_odds: tuple[int, int]
    contrast_pays: int
    dealer_hits_soft_17: bool


@dataclass(frozen=True)
class Stakes:
    main: int
    half: int
    """The Contrast wager, the price of a double or split, and its top-up."""
    contrast_live: bool


@dataclass(frozen=True)
class TopUpStakes(Event):
    """For the board, while hands are played."""

    stakes: dict[Seat, Stakes]
    contrast_pays: int


@dataclass(frozen=True)
class TopUpSettled(Event):
    """The net result of each wager. The purse pays their sum."""

    seat: Seat
    hands: tuple[int, ...]
    top_ups: int
    """What the house added to doubles and splits. It is counted in `hands`."""
    contrast: int
    contrast_live: bool


def top_up_deal(
    table: Table, purse: Purse, seats: Sequence[Seat], limits: Limits, rules: TopUpRules, label: str
) -> Script[None]:
    """`limits` bounds the main wager. Its amounts must be even, so that halves are whole."""
    mains = yield from _take_wagers(table, purse, seats, limits, rules)
    if not mains:
        return
    shoe = table.chance.deck(label, FULL_DECK * rules.decks)
    deal = Deal(table, rules.variant, shoe, list(mains))
    deal.deal_round()
    deal.deal_round()
    stakes = {
        seat: Stakes(main, main // 2, _contrasts(deal.hands[seat][0].cards))
        for seat, main in mains.items()
    }
    raises = {seat: (purse[seat] - s.main - s.half) // s.half for seat, s in stakes.items()}
    with table.showing(lambda: [TopUpStakes(stakes, rules.contrast_pays)]):
        yield from deal.play(raises)
    for seat, hands in deal.hands.items():
        settled = _settle(seat, hands, stakes[seat], rules)
        table.tell(settled)
        purse.pay(seat, sum(settled.hands) + settled.contrast, "top_up")


def _take_wagers(
    table: Table, purse: Purse, seats: Sequence[Seat], limits: Limits, rules: TopUpRules
) -> Script[dict[Seat, int]]:
    # A third of each purse is kept back for the Contrast wager.
    funds = {seat: purse[seat] * 2 // 3 for seat in seats}
    # Going all in could leave an odd wager, so even a no-limit table keeps to the step.
    capped = replace(limits, most=limits.most or max(funds.values(), default=0))
    offers = offer_wagers(table, funds, capped)
    pays = rules.win_pays, rules.blackjack_odds, rules.contrast_pays
    terms = TopUpTerms(*pays, rules.dealer_hits_soft_17)
    with table.showing(lambda: [terms]):
        bets, _ = yield from collect_bets(table, "top_up_wager", offers)
    return {seat: bet.stake for seat, bet in bets.items()}


def _contrasts(cards: Sequence[Card]) -> bool:
    first, second = cards
    return color(first) != color(second)


def _settle(
    seat: Seat, hands: Sequence[BlackjackHand], stakes: Stakes, rules: TopUpRules
) -> TopUpSettled:
    # Every hand but the first was bought by a split. Whatever the result, the player is
    # better off by each top-up than if they had put up the whole stake themselves.
    top_ups = [stakes.half * (hand.doubled + (index > 0)) for index, hand in enumerate(hands)]
    nets = tuple(
        _hand_pays(hand, stakes.main, rules) + top_up
        for hand, top_up in zip(hands, top_ups, strict=True)
    )
    result = hands[0].result if stakes.contrast_live else "lose"
    contrast = _net(result, stakes.half, stakes.half * rules.contrast_pays)
    return TopUpSettled(seat, nets, sum(top_ups), contrast, stakes.contrast_live)


def _hand_pays(hand: BlackjackHand, main: int, rules: TopUpRules) -> int:
    if hand.result == "blackjack":
        wins, to = rules.blackjack_odds
        return main * wins // to
    staked = main * 2 if hand.doubled else main
    return _net(hand.result, staked, staked * rules.win_pays)


def _net(result: Result | None, staked: int, prize: int) -> int:
    if result == "push":
        return 0
    return -staked if result in ("lose", "bust") else prize
