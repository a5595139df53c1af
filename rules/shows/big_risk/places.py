"""Who leaves after Round 3, who wins, and the least that each takes home."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.api import Event, Outcome, Reports, Script, Seat, SeatFinished
from rules.shows.big_risk.stage import BigRiskStage
from rules.shows.big_risk.tie_breaker import break_tie


@dataclass(frozen=True)
class PlaceTaken(Event):
    headline = True
    seat: Seat
    place: int
    score: int
    prize: int
    """The score, or the place's guarantee if that is more."""

    def reports(self) -> Reports:
        yield SeatFinished(self.seat)


def eliminate(stage: BigRiskStage) -> Script[list[Seat]]:
    """Returns the two who go on."""
    if tied := _tied(stage, stage.table.seats):
        yield from break_tie(stage, tied, "round 3/tie")
    last, *finalists = stage.trailing_first(stage.table.seats)
    _take_place(stage, last, 3)
    stage.table.out.add(last)
    return finalists


def crown(stage: BigRiskStage, finalists: Sequence[Seat]) -> Script[Outcome]:
    if tied := _tied(stage, finalists):
        yield from break_tie(stage, tied, "playoff/tie")
    runner_up, winner = stage.trailing_first(finalists)
    _take_place(stage, runner_up, 2)
    _take_place(stage, winner, 1)
    return Outcome((winner,), stage.purse.totals)


def _tied(stage: BigRiskStage, seats: Sequence[Seat]) -> list[Seat]:
    """Among three players there can be only one tie."""
    scores = [stage.purse[seat] for seat in seats]
    return sorted(seat for seat in seats if scores.count(stage.purse[seat]) > 1)


def _take_place(stage: BigRiskStage, seat: Seat, place: int) -> None:
    score = stage.purse[seat]
    prize = max(score, stage.settings.guarantees[place - 1])
    stage.table.tell(PlaceTaken(seat, place, score, prize))
    if prize > score:
        stage.purse.pay(seat, prize - score, "guarantee")
