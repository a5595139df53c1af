"""What every round of an episode shares."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.api import (
    Ahead,
    Deck,
    Event,
    Reports,
    ScoreChanged,
    Scores,
    ScoreUnit,
    Script,
    Seat,
    Table,
    ask_one,
)
from rules.api.buzzers import Themes
from rules.api.cards import Card, Cut
from rules.shows.net_poker.cards import NINE_TO_ACE, WITH_JOKERS
from rules.shows.net_poker.settings import NetPokerSettings


@dataclass(frozen=True)
class RoundWon(Event):
    headline = True
    round: int
    seat: Seat
    scores: dict[Seat, int]
    """Letters in Round 1, points after that."""

    def reports(self) -> Reports:
        yield Scores(self.scores, ScoreUnit.LETTERS if self.round == 1 else ScoreUnit.POINTS)


@dataclass(frozen=True)
class PointsScored(Event):
    seat: Seat
    points: int
    total: int

    def reports(self) -> Reports:
        yield ScoreChanged(self.seat, self.points, self.total)


@dataclass(frozen=True)
class DeckCut(Event):
    seat: Seat
    depth: int


class NetPokerStage:
    def __init__(self, table: Table, settings: NetPokerSettings) -> None:
        self.table = table
        self.settings = settings
        self.themes = Themes(table)
        self.winnings = dict.fromkeys(table.seats, 0)
        self.cutter_after: dict[int, Seat] = {}
        """By round: who cuts the next deck, where that is not the round's own winner."""

    def next_cut(self, round: int, winner: Seat) -> Ahead:
        """A cut is blind, so the express pace asks for it as the round before it ends."""
        cards = WITH_JOKERS if round == 2 else NINE_TO_ACE
        return [(self.cutter_after.get(round, winner), "cut", Cut(0, len(cards) - 1))]

    def cut_deck(self, label: str, cards: Sequence[Card], cutter: Seat) -> Script[Deck[Card]]:
        deck = self.table.chance.deck(label, cards)
        depth = yield from ask_one(cutter, "cut", Cut(0, len(deck) - 1))
        deck.cut(depth)
        self.table.tell(DeckCut(cutter, depth))
        return deck
