"""The course of a deal. Players are asked in turn or all at once, and draw in seat order."""

from collections.abc import Iterable, Mapping, Sequence

from rules.engine.asks import Choice
from rules.engine.chance import Deck
from rules.engine.events import Seat
from rules.engine.script import Script, ask_one, together
from rules.engine.table import Table
from rules.parts.blackjack import events
from rules.parts.blackjack.events import count
from rules.parts.blackjack.hands import (
    BlackjackHand,
    Variant,
    dealer_draws,
    instant_result,
    is_two_card_21,
    options,
    points,
    result_against,
    safe_move,
)
from rules.parts.cards import Card


class Deal:
    """After `play`, `hands` have their results, and `dealer` holds the dealer's cards."""

    def __init__(
        self, table: Table, variant: Variant, deck: Deck[Card], seats: Sequence[Seat]
    ) -> None:
        self._table = table
        self._variant = variant
        self._deck = deck
        self._playing: dict[Seat, int] = {}
        self._hole: tuple[int, ...] = ()
        self.hands = {seat: [BlackjackHand([])] for seat in seats}
        self.dealer: list[Card] = []
        """Face-up cards only."""

    def deal_round(self) -> None:
        """One card to each player, then the dealer. `play` deals what has not been dealt."""
        for (hand,) in self.hands.values():
            hand.cards += self._deck.draw(1)
        if self._hole or not (self.dealer or self._variant.hole_card_first):
            self.dealer += self._deck.draw(1)
        else:
            self._hole = self._deck.deal(1)

    def play(self, raises: Mapping[Seat, int] | None = None, in_turn: bool = False) -> Script[None]:
        """`raises` is how many doubles and splits each player can afford."""
        while not (self.dealer and self._hole):
            self.deal_round()
        dealt = {seat: count(hands[0].cards) for seat, hands in self.hands.items()}
        self._table.tell(events.BlackjackDealt(dealt, self.dealer[0]))
        if not self._peeks_blackjack():
            turns = {seat: self._turn(seat, (raises or {}).get(seat, 0)) for seat in self.hands}
            with self._table.showing(self._board):
                if in_turn:
                    for turn in turns.values():
                        yield from turn
                else:
                    yield from together(turns)
        self._play_dealer()
        for seat, hands in self.hands.items():
            for hand in hands:
                hand.result = result_against(self._variant, hand, self.dealer)
                self._table.tell(events.HandSettled(seat, count(hand.cards), hand.result))

    def _peeks_blackjack(self) -> bool:
        if not self._variant.peeks or points(self.dealer[0]) not in (1, 10):
            return False
        up = self.dealer[0]
        blackjack = self._deck.peek(self._hole[0], lambda hole: is_two_card_21([up, hole]))
        self._table.tell(events.DealerPeeked(blackjack))
        return blackjack

    def _turn(self, seat: Seat, raises: int) -> Script[None]:
        hands = self.hands[seat]
        for index, hand in enumerate(hands):  # a split adds to the list as we go
            self._playing[seat] = index
            self._complete_split(seat, hand)
            while moves := options(self._variant, hand, len(hands), raises > 0):
                asked, choice = len(moves) > 1, Choice(moves, safe=safe_move(hand))
                move = (yield from ask_one(seat, "blackjack", choice)) if asked else moves[0]
                raises -= move in ("double", "split")
                if move in ("hit", "double"):
                    hand.cards += self._deck.draw(1)
                hand.done, hand.doubled = move == "stand", move == "double"
                self._table.tell(events.BlackjackMove(seat, move, count(hand.cards), asked))
                if move == "split":
                    hand.split = True
                    hands.insert(index + 1, BlackjackHand([hand.cards.pop()], split=True))
                    self._complete_split(seat, hand)
        del self._playing[seat]

    def _complete_split(self, seat: Seat, hand: BlackjackHand) -> None:
        if len(hand.cards) == 1:
            hand.cards += self._deck.draw(1)
            self._table.tell(events.BlackjackMove(seat, "second_card", count(hand.cards), False))

    def _play_dealer(self) -> None:
        hands = [hand for held in self.hands.values() for hand in held]
        all_bust = all(instant_result(self._variant, hand) == "bust" for hand in hands)
        if all_bust and self._variant.bust_leaves_hole_down:
            return
        self.dealer.append(self._deck.turn(*self._hole))
        contested = self._variant.dealer_always_draws or any(
            not (hand.is_blackjack or instant_result(self._variant, hand)) for hand in hands
        )
        while contested and dealer_draws(self._variant, self.dealer):
            self.dealer += self._deck.draw(1)
        self._table.tell(events.DealerPlayed(count(self.dealer)))

    def _board(self) -> Iterable[events.BlackjackTable]:
        hands = {seat: tuple(count(h.cards) for h in held) for seat, held in self.hands.items()}
        yield events.BlackjackTable(hands, dict(self._playing), self.dealer[0])
