"""Each player's turn at the Video Poker screen: five picks, one exchange, and the paytable."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.api import Ahead, Event, Picks, Reports, ScoreChanged, Scores, Script, Seat, ask_one
from rules.api.cards import HAND_SIZE, Card, Cards, Exchange, PokerHand, best_hand
from rules.shows.net_poker.cards import NINE_TO_ACE
from rules.shows.net_poker.prizes import pay_grand_bonus
from rules.shows.net_poker.settings import VideoPokerTable
from rules.shows.net_poker.stage import NetPokerStage

NUMBERS = len(NINE_TO_ACE)
PICKS = Picks(HAND_SIZE, 1, NUMBERS)


@dataclass(frozen=True)
class ScreenBoard(Event):
    scores: dict[Seat, int]
    seat: Seat
    shown: dict[int, Card]
    paytable: VideoPokerTable

    def reports(self) -> Reports:
        yield Scores(self.scores)


@dataclass(frozen=True)
class SharedScreenBoard(ScreenBoard):
    """At the express pace, where the other players are at screens of their own."""


@dataclass(frozen=True)
class CardsPicked(Event):
    seat: Seat
    numbers: tuple[int, ...]
    cards: Cards
    hand: PokerHand


@dataclass(frozen=True)
class CardsExchanged(Event):
    seat: Seat
    discards: Cards
    """None at all is standing pat."""
    numbers: tuple[int, ...]
    cards: Cards


@dataclass(frozen=True)
class VideoHandPaid(Event):
    headline = True
    seat: Seat
    cards: Cards
    hand: PokerHand
    points: int
    total: int

    def reports(self) -> Reports:
        yield ScoreChanged(self.seat, self.points, self.total)


def play_screens(
    stage: NetPokerStage, order: Sequence[Seat], scores: dict[Seat, int]
) -> Script[None]:
    """Each turn is told in order. A player who moves ahead sees their cards only in the ask."""
    screens = [_Screen(stage, seat, scores) for seat in order]
    for place, screen in enumerate(screens):
        yield from screen.play(screens[place + 1 :])


class _Screen:
    def __init__(self, stage: NetPokerStage, seat: Seat, scores: dict[Seat, int]) -> None:
        self._stage = stage
        self._table = stage.table
        self._seat = seat
        self._scores = scores
        self._paytable = stage.settings.video_poker
        self._deck = stage.table.chance.deck(f"round 1/screen of seat {seat}", NINE_TO_ACE)
        self._shown: dict[int, Card] = {}

    def play(self, later: Sequence["_Screen"]) -> Script[None]:
        table, seat = self._table, self._seat
        table.board = self._board
        if not self._shown:
            ahead = [(screen._seat, "picks", PICKS) for screen in later]
            self._shown = self._reveal((yield from ask_one(seat, "picks", PICKS, ahead)))
        cards = tuple(self._shown.values())
        table.tell(CardsPicked(seat, tuple(self._shown), cards, best_hand(cards)))
        if self._may_exchange():
            cards = yield from self._exchange([e for screen in later for e in screen._ahead()])
        self._pay(cards)

    def _board(self) -> list[Event]:
        board = SharedScreenBoard if self._table.express else ScreenBoard
        return [board(dict(self._scores), self._seat, dict(self._shown), self._paytable)]

    def _may_exchange(self) -> bool:
        """A royal flush wins its bonus on sight, and nothing can improve it."""
        return bool(self._shown) and not best_hand(tuple(self._shown.values())).is_natural_royal

    def _ahead(self) -> Ahead:
        """Turns up any picks that were made ahead, for the exchange that follows them."""
        self._shown = self._shown or self._reveal(self._table.early.move(self._seat, "picks") or ())
        return [(self._seat, "exchange", self._offer())] if self._may_exchange() else []

    def _offer(self) -> Exchange:
        return Exchange(dict(self._shown), 1, NUMBERS)

    def _exchange(self, ahead: Ahead) -> Script[Cards]:
        swap = yield from ask_one(self._seat, "exchange", self._offer(), ahead)
        discards, numbers = swap.discard or (), swap.picks or ()
        drawn = tuple(self._reveal(numbers).values())
        self._table.tell(CardsExchanged(self._seat, discards, numbers, drawn))
        return tuple(card for card in self._shown.values() if card not in discards) + drawn

    def _pay(self, cards: Cards) -> None:
        seat, hand = self._seat, best_hand(cards)
        points = self._paytable.pays(hand)
        self._scores[seat] += points
        self._table.tell(VideoHandPaid(seat, cards, hand, points, self._scores[seat]))
        if hand.is_natural_royal:
            pay_grand_bonus(self._stage, seat, "natural_royal_flush")

    def _reveal(self, numbers: tuple[int, ...]) -> dict[int, Card]:
        return {number: self._deck.turn(number - 1) for number in numbers}
