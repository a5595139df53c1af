"""Game 3: one hand grows from a high card through blackjack to poker, with a bet on each."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.api import Deck, Event, Script, Seat, Table
from rules.api.betting import take_stakes
from rules.api.blackjack import Deal, Variant
from rules.api.cards import FULL_DECK, HAND_SIZE, Card, Cards, PokerHand, best_hand, value
from rules.shows.dealers_choice.settings import TRIPLE_PLAY_BETS, TriplePlayRules
from rules.shows.dealers_choice.stage import DealersChoiceStage

BLACKJACK = Variant(
    peeks=True,
    blackjack_against_blackjack="lose",
    twenty_one="plays_on",
    charlie=True,
    dealer_stops_at_five=True,
    dealer_always_draws=True,
)
Nets = dict[Seat, int]
"""What each unit staked wins or loses."""


@dataclass(frozen=True)
class TriplePlayTerms(Event):
    """For the board."""

    rules: TriplePlayRules
    shares: dict[Seat, int]
    """What each player has on each of the three bets. Empty until the bets are in."""


@dataclass(frozen=True)
class HighCardsDealt(Event):
    cards: dict[Seat, Card]
    house: Card


@dataclass(frozen=True)
class PokerHolding:
    cards: Cards
    hand: PokerHand


@dataclass(frozen=True)
class PokerHandsShown(Event):
    hands: dict[Seat, PokerHolding]
    house: PokerHolding


@dataclass(frozen=True)
class TriplePlaySwept(Event):
    headline = True
    seat: Seat
    prize: str


def triple_play(stage: DealersChoiceStage) -> Script[None]:
    table, purse, rules = stage.table, stage.purse, stage.settings.triple_play
    with table.showing(lambda: [TriplePlayTerms(rules, {})]):
        bets = yield from take_stakes(table, "triple_play", purse, table.seats, rules.limits)
    if not bets:
        return
    shares = {seat: bet // TRIPLE_PLAY_BETS for seat, bet in bets.items()}
    wins = dict.fromkeys(bets, 0)

    def settle(cause: str, nets: Nets) -> None:
        for seat, net in nets.items():
            purse.pay(seat, shares[seat] * net, cause)
            wins[seat] += net > 0

    deck = table.chance.deck("game 3", FULL_DECK)
    deal = Deal(table, BLACKJACK, deck, list(bets))
    settle("high_card", _high_card(table, deal, rules))
    with table.showing(lambda: [TriplePlayTerms(rules, shares)]):
        settle("blackjack", (yield from _blackjack(deal, rules, stage.plays_in_turn)))
    settle("poker", _poker(table, deal, deck, rules))
    for seat in bets:
        if wins[seat] == TRIPLE_PLAY_BETS:
            table.tell(TriplePlaySwept(seat, rules.prize))


def high_card_net(card: Card, house: Card, rules: TriplePlayRules) -> int:
    return _net((value(card),), (value(house),), rules.high_card_pays)


def _net(ours: tuple[int, ...], theirs: tuple[int, ...], pays: int) -> int:
    return pays if ours > theirs else 0 if ours == theirs else -1


def _high_card(table: Table, deal: Deal, rules: TriplePlayRules) -> Nets:
    deal.deal_round()
    cards, house = {seat: held[0] for seat, held in _held(deal).items()}, deal.dealer[0]
    table.tell(HighCardsDealt(cards, house))
    return {seat: high_card_net(card, house, rules) for seat, card in cards.items()}


def _blackjack(deal: Deal, rules: TriplePlayRules, in_turn: bool) -> Script[Nets]:
    yield from deal.play(in_turn=in_turn)
    nets = {
        "blackjack": rules.blackjack_pays,
        "charlie": rules.charlie_pays,
        "win": rules.win_pays,
        "push": 0,
    }
    return {seat: nets.get(str(hand.result), -1) for seat, (hand,) in deal.hands.items()}


def _poker(table: Table, deal: Deal, deck: Deck[Card], rules: TriplePlayRules) -> Nets:
    held, house = _held(deal), list(deal.dealer)
    while short := [cards for cards in (*held.values(), house) if len(cards) < HAND_SIZE]:
        for cards in short:
            cards += deck.draw(1)
    hands, theirs = {seat: _holding(cards) for seat, cards in held.items()}, _holding(house)
    table.tell(PokerHandsShown(hands, theirs))
    return {
        s: _net(ours.hand.strength, theirs.hand.strength, rules.poker_pays)
        for s, ours in hands.items()
    }


def _held(deal: Deal) -> Mapping[Seat, list[Card]]:
    return {seat: list(hand.cards) for seat, (hand,) in deal.hands.items()}


def _holding(cards: list[Card]) -> PokerHolding:
    return PokerHolding(tuple(cards), best_hand(cards))
