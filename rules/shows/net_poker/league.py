"""From one episode to the next: the title, the car, the waits and retirement."""

from dataclasses import dataclass

from rules.api import Event, Outcome, Seat
from rules.shows.net_poker.exhibition import ExhibitionWon, close_exhibition
from rules.shows.net_poker.stage import NetPokerStage


@dataclass(frozen=True)
class ChampionCrowned(Event):
    headline = True
    seat: Seat
    streak: int


@dataclass(frozen=True)
class CarWon(Event):
    headline = True
    seat: Seat
    streak: int
    worth: int


@dataclass(frozen=True)
class PlayerRetired(Event):
    headline = True
    seat: Seat
    winnings: int


@dataclass(frozen=True)
class EpisodeClosed(Event):
    headline = True
    champion: Seat
    returns: bool
    winnings: dict[Seat, int]
    waits: dict[Seat, int]
    jackpot: int


def is_last_win(stage: NetPokerStage, champion: Seat) -> bool:
    """Whether today's win is the one that brings the car and ends the reign."""
    return not stage.table.exhibition and _streak(stage, champion) >= stage.settings.wins_for_car


def crown(stage: NetPokerStage, champion: Seat) -> None:
    if stage.table.exhibition:
        stage.table.tell(ExhibitionWon(champion))
        return
    streak = _streak(stage, champion)
    stage.table.tell(ChampionCrowned(champion, streak))
    if is_last_win(stage, champion):
        stage.winnings[champion] += stage.settings.car
        stage.table.tell(CarWon(champion, streak, stage.settings.car))


def close_episode(stage: NetPokerStage, champion: Seat, jackpot: int) -> Outcome:
    if stage.table.exhibition:
        return close_exhibition(stage, champion)
    winnings = stage.winnings
    retired = _retire(stage)
    returns = champion not in retired and not is_last_win(stage, champion)
    returning = champion if returns else None
    waits = {seat: wait_after(stage, seat) for seat in stage.table.seats if seat != returning}
    stage.table.board = tuple
    stage.table.tell(EpisodeClosed(champion, returns, winnings, waits, jackpot))
    return Outcome(
        (champion,), winnings, returning=returning, waits=waits, retired=retired, jackpot=jackpot
    )


def wait_after(stage: NetPokerStage, seat: Seat) -> int:
    """The episodes that a player who leaves now, with these winnings, must sit out."""
    if stage.table.exhibition:
        return 0
    return stage.settings.retirement_wait if _retires(stage, seat) else stage.settings.wait


def _retire(stage: NetPokerStage) -> tuple[Seat, ...]:
    retired = tuple(seat for seat in stage.table.careers if _retires(stage, seat))
    for seat in retired:
        stage.table.tell(PlayerRetired(seat, _collected(stage, seat)))
    return retired


def _retires(stage: NetPokerStage, seat: Seat) -> bool:
    return _collected(stage, seat) >= stage.settings.retirement_winnings


def _collected(stage: NetPokerStage, seat: Seat) -> int:
    return stage.table.careers[seat].since_retirement + stage.winnings[seat]


def _streak(stage: NetPokerStage, champion: Seat) -> int:
    """Counting today's win."""
    return stage.table.careers[champion].streak + 1
