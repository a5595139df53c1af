"""The main game's money: prize letters, consolations and the grand bonus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.api import Choice, Event, Script, Seat, ask_one
from rules.shows.net_poker.league import wait_after
from rules.shows.net_poker.stage import NetPokerStage

Feat = Literal["natural_royal_flush", "five_of_a_kind", "four_deuces"]


@dataclass(frozen=True)
class PrizeBoard(Event):
    word: str
    amounts: tuple[int, ...]
    """Smallest first: not in the letters' order."""


@dataclass(frozen=True)
class PrizeWon(Event):
    headline = True
    seat: Seat
    word: str
    letter: str
    amount: int


@dataclass(frozen=True)
class ConsolationPaid(Event):
    headline = True
    seat: Seat
    points: int
    amount: int
    wait: int | None = None
    """The episodes to sit out before playing again."""


@dataclass(frozen=True)
class GrandBonusWon(Event):
    headline = True
    seat: Seat
    feat: Feat
    amount: int


def pick_prize(
    stage: NetPokerStage, round: int, seat: Seat, word: str, amounts: Sequence[int]
) -> Script[None]:
    hidden = stage.table.chance.deck(f"round {round}/prizes", amounts)
    stage.table.board = lambda: [PrizeBoard(word, tuple(sorted(amounts)))]
    letter = yield from ask_one(
        seat, "prize_letter", Choice(tuple(word)), stage.next_cut(round, seat)
    )
    amount = hidden.turn(word.index(letter))
    stage.winnings[seat] += amount
    stage.table.tell(PrizeWon(seat, word, letter, amount))


def pay_consolation(stage: NetPokerStage, seat: Seat, points: int) -> None:
    amount = max(points * stage.settings.consolation_per_point, stage.settings.least_consolation)
    stage.winnings[seat] += amount
    stage.table.tell(ConsolationPaid(seat, points, amount, wait_after(stage, seat)))


def pay_grand_bonus(stage: NetPokerStage, seat: Seat, feat: Feat) -> None:
    stage.winnings[seat] += stage.settings.grand_bonus
    stage.table.tell(GrandBonusWon(seat, feat, stage.settings.grand_bonus))
