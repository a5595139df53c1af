"""The bonus game, Deuces Wild: dodge the outlaws for wild cards, then fill the hand blind."""

from dataclasses import dataclass

from rules.api import Deck, Event, Picks, Script, Seat, ask_one
from rules.api.cards import HAND_SIZE, Card, CardChoice, Cards, PokerHand, best_hand
from rules.shows.net_poker.cards import DEUCES, NINE_TO_ACE
from rules.shows.net_poker.league import is_last_win
from rules.shows.net_poker.prizes import pay_grand_bonus
from rules.shows.net_poker.settings import DeucesWildTable
from rules.shows.net_poker.stage import NetPokerStage

ROW = 6
ROWS = [Picks(1, row * ROW + 1, (row + 1) * ROW) for row in range(len(DEUCES))]
OUTLAW = "OUTLAW"


@dataclass(frozen=True)
class DeucesWildOpened(Event):
    seat: Seat
    jackpot: int
    multiplier: int
    grand_bonus: int
    """What four deuces pay on top of the jackpot."""
    exhibition: bool = False
    """Here and below: `jackpot` is a fixed prize of its own, and not the league's."""


@dataclass(frozen=True)
class DeuceFound(Event):
    seat: Seat
    number: int
    card: Card


@dataclass(frozen=True)
class OutlawFound(Event):
    seat: Seat
    number: int
    jackpot: int
    exhibition: bool = False


@dataclass(frozen=True)
class JackpotWon(Event):
    headline = True
    seat: Seat
    amount: int
    exhibition: bool = False


@dataclass(frozen=True)
class BonusCardDrawn(Event):
    seat: Seat
    choice: int
    card: Card


@dataclass(frozen=True)
class BonusHandPaid(Event):
    headline = True
    seat: Seat
    cards: Cards
    hand: PokerHand
    amount: int


@dataclass(frozen=True)
class OutlawBoard(Event):
    shown: dict[int, str]
    deuce: Card
    outlaws: int
    """In the row being played."""
    cards: Cards
    jackpot: int
    exhibition: bool = False


@dataclass(frozen=True)
class RowsBoard(Event):
    """For playing all four rows at once."""

    deuces: Cards
    outlaws: tuple[int, ...]
    jackpot: int
    exhibition: bool = False


@dataclass(frozen=True)
class BonusHandBoard(Event):
    cards: Cards
    paytable: DeucesWildTable


def deuces_wild(stage: NetPokerStage, champion: Seat) -> Script[int]:
    """Returns the jackpot that the next episode starts with."""
    game = _BonusGame(stage, champion)
    deck = yield from game.open()
    for row, deuce in enumerate(DEUCES):
        yield from game.play_row(row, deuce)
    if game.cards == DEUCES:
        game.pay_jackpot()
    else:
        yield from game.fill_hand(deck)
        game.pay_hand()
    return game.jackpot


class _BonusGame:
    def __init__(self, stage: NetPokerStage, seat: Seat) -> None:
        self.stage = stage
        self.table = stage.table
        self.settings = stage.settings
        self.seat = seat
        self.exhibition = stage.table.exhibition
        carried = stage.table.jackpot
        self.jackpot = stage.settings.starting_jackpot if carried is None else carried
        self.cards: Cards = ()
        self.shown: dict[int, str] = {}

    @property
    def multiplier(self) -> int:
        return self.settings.last_bonus_multiplier if is_last_win(self.stage, self.seat) else 1

    @property
    def paytable(self) -> DeucesWildTable:
        return self.settings.deuces_wild.times(self.multiplier)

    def open(self) -> Script[Deck[Card]]:
        on_top = self.settings.grand_bonus if is_last_win(self.stage, self.seat) else 0
        self.table.tell(
            DeucesWildOpened(self.seat, self.jackpot, self.multiplier, on_top, self.exhibition)
        )
        self.table.board = tuple
        return (yield from self.stage.cut_deck("bonus/deck", NINE_TO_ACE, self.seat))

    def play_row(self, row: int, deuce: Card) -> Script[None]:
        first, outlaws = ROWS[row].low, self.settings.outlaws[row]
        hidden = [OUTLAW] * outlaws + [deuce] * (ROW - outlaws)
        places = self.table.chance.deck(f"bonus/row {row + 1}", hidden)
        board = OutlawBoard(
            dict(self.shown), deuce, outlaws, self.cards, self.jackpot, self.exhibition
        )
        all_rows = RowsBoard(DEUCES, self.settings.outlaws, self.jackpot, self.exhibition)
        self.table.board = lambda: [all_rows if self.table.express else board]
        ahead = [(self.seat, "row", picks) for picks in ROWS[row + 1 :]]
        [number] = yield from ask_one(self.seat, "row", ROWS[row], ahead)
        self.shown[number] = places.turn(number - first)
        if self.shown[number] == OUTLAW:
            self.jackpot += 0 if self.exhibition else self.settings.jackpot_per_outlaw
            self.table.tell(OutlawFound(self.seat, number, self.jackpot, self.exhibition))
        else:
            self.cards += (deuce,)
            self.table.tell(DeuceFound(self.seat, number, deuce))

    def pay_jackpot(self) -> None:
        self.stage.winnings[self.seat] += self.jackpot
        self.table.tell(JackpotWon(self.seat, self.jackpot, self.exhibition))
        self.jackpot = self.settings.starting_jackpot
        if is_last_win(self.stage, self.seat):
            pay_grand_bonus(self.stage, self.seat, "four_deuces")

    def fill_hand(self, deck: Deck[Card]) -> Script[None]:
        self.table.board = lambda: [BonusHandBoard(self.cards, self.paytable)]
        while len(self.cards) < HAND_SIZE:
            places = deck.deal(2)
            ahead = [(self.seat, "bonus_card", CardChoice())] * (HAND_SIZE - len(self.cards) - 1)
            choice = yield from ask_one(self.seat, "bonus_card", CardChoice(), ahead)
            card = deck.turn(places[choice - 1])
            self.cards += (card,)
            self.table.tell(BonusCardDrawn(self.seat, choice, card))

    def pay_hand(self) -> None:
        hand = best_hand(self.cards, wild=DEUCES)
        amount = self.paytable.pays(hand)
        self.stage.winnings[self.seat] += amount
        self.table.tell(BonusHandPaid(self.seat, self.cards, hand, amount))
        if hand.is_natural_royal:
            pay_grand_bonus(self.stage, self.seat, "natural_royal_flush")
