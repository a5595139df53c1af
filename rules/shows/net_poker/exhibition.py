"""How an exhibition ends: with a winner, and no title, car, waits or retirement."""

from dataclasses import dataclass

from rules.api import Event, Outcome, Seat
from rules.shows.net_poker.stage import NetPokerStage


@dataclass(frozen=True)
class ExhibitionWon(Event):
    headline = True
    seat: Seat


@dataclass(frozen=True)
class ExhibitionClosed(Event):
    headline = True
    winner: Seat
    winnings: dict[Seat, int]


def close_exhibition(stage: NetPokerStage, winner: Seat) -> Outcome:
    stage.table.board = tuple
    stage.table.tell(ExhibitionClosed(winner, stage.winnings))
    return Outcome((winner,), stage.winnings)
