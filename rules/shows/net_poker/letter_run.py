"""Round 1's Poker Run: three players race to spell POKER."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.api import Event, Reports, ScoreChanged, Scores, ScoreUnit, Seat
from rules.shows.net_poker.poker_run import PokerRun
from rules.shows.net_poker.settings import NetPokerSettings
from rules.shows.net_poker.stage import NetPokerStage

POKER = "POKER"


@dataclass(frozen=True)
class HeadStartsGiven(Event):
    points: dict[Seat, int]
    letters: dict[Seat, int]

    def reports(self) -> Reports:
        return (ScoreChanged(seat, None, letters) for seat, letters in self.letters.items())


@dataclass(frozen=True)
class LetterWon(Event):
    seat: Seat
    letters: int


@dataclass(frozen=True)
class LetterBoard(Event):
    letters: dict[Seat, int]
    locked_out: Seat | None
    answered: dict[Seat, int] = field(default_factory=dict)

    def reports(self) -> Reports:
        yield Scores(self.letters, ScoreUnit.LETTERS)


def head_starts(points: Mapping[Seat, int], settings: NetPokerSettings) -> dict[Seat, int]:
    """Tied players share a place, and the next score down takes the very next place."""
    places = sorted(set(points.values()), reverse=True)

    def letters(score: int) -> int:
        if score >= settings.four_letters_points:
            return len(POKER) - 1
        return settings.head_start[places.index(score)] + (score >= settings.extra_letter_points)

    return {seat: letters(score) for seat, score in points.items()}


class LetterRun(PokerRun):
    def __init__(self, stage: NetPokerStage, label: str, letters: dict[Seat, int]) -> None:
        super().__init__(stage, label, letters, goal=len(POKER))

    def next_stakes(self) -> Sequence[int]:
        return [1] * min(self.leader_needs, self.settings.questions_per_mail)

    def awarded_stake(self) -> int:
        return 1

    def scored(self, seat: Seat, stake: int) -> Event:
        return LetterWon(seat, self.scores[seat])

    def board(self) -> Sequence[Event]:
        return [LetterBoard(dict(self.scores), self.locked_out, self.answered_ahead)]
