"""The Big Risk round: two questions each, then a letter that sets the bet on one hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.api import Choice, Event, Script, Seat, ask_one, quiz
from rules.api.betting import Limits, take_stakes
from rules.shows.big_risk.categories import TrueFalseCategory
from rules.shows.big_risk.playoff_blackjack import play_hand
from rules.shows.big_risk.settings import LETTERS
from rules.shows.big_risk.stage import BigRiskStage

DECKS = ("blue", "red")


@dataclass(frozen=True)
class PlayoffOpened(Event):
    headline = True
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class PlayoffCategory(Event):
    """For the board."""

    category: str
    value: int


@dataclass(frozen=True)
class DecksAssigned(Event):
    blue: Seat
    red: Seat


@dataclass(frozen=True)
class NothingToRisk(Event):
    headline = True
    seat: Seat


@dataclass(frozen=True)
class RiskBoard(Event):
    percentages: tuple[int, ...]
    """What the letters hide between them, in no letter's order."""
    shown: dict[int, int]
    """Position to percentage."""


@dataclass(frozen=True)
class RiskRevealed(Event):
    headline = True
    seat: Seat
    letter: str
    percentage: int
    smallest_bet: int


@dataclass(frozen=True)
class HandTerms(Event):
    """For the board."""

    seat: Seat
    rival: Seat
    deck: str
    win_pays: int
    blackjack_pays: int
    charlie_pays: int


@dataclass(frozen=True)
class AtRisk(Event):
    """For the board."""

    stake: int


def playoff(
    stage: BigRiskStage, finalists: Sequence[Seat], category: TrueFalseCategory
) -> Script[None]:
    yield from _questions(stage, stage.trailing_first(finalists), category)
    order = stage.trailing_first(finalists)
    stage.table.tell(DecksAssigned(*order))
    letters = _Letters(stage)
    for seat, rival, deck in zip(order, reversed(order), DECKS, strict=True):
        if stage.purse[seat]:
            later = [rival] if seat == order[0] and stage.purse[rival] else []
            smallest_bet = yield from letters.pick(seat, later)
            yield from _bet_and_play(stage, seat, rival, deck, smallest_bet)
        else:
            stage.table.tell(NothingToRisk(seat))


def _questions(
    stage: BigRiskStage, order: Sequence[Seat], category: TrueFalseCategory
) -> Script[None]:
    value = stage.settings.playoff_question_value
    stage.table.tell(PlayoffOpened(tuple(order)))
    papers = {seat: category.statements[first::2] for first, seat in enumerate(order)}
    with stage.table.showing(lambda: [PlayoffCategory(category.name, value)]):
        right = yield from quiz(stage.table, papers)
    for seat in order:
        stage.purse.pay(seat, right[seat] * value, "statements")


class _Letters:
    def __init__(self, stage: BigRiskStage) -> None:
        self._stage = stage
        self._cards = stage.table.chance.deck("playoff/letters", stage.settings.percentages)
        self._shown: dict[int, int] = {}

    def pick(self, seat: Seat, later: Sequence[Seat]) -> Script[int]:
        """Returns the smallest bet that the letter allows."""
        table, settings = self._stage.table, self._stage.settings
        free = {letter: n for n, letter in enumerate(LETTERS, 1) if n not in self._shown}
        board = RiskBoard(tuple(sorted(settings.percentages)), dict(self._shown))
        choice = Choice(tuple(free), tuple(free.values()))
        with table.showing(lambda: [board]):
            ahead = [(other, "letter", choice) for other in later]
            letter = yield from ask_one(seat, "letter", choice, ahead)
        percentage = self._shown[free[letter]] = self._cards.turn(free[letter] - 1)
        least = share_of(self._stage.purse[seat], percentage, settings.bet_step)
        table.tell(RiskRevealed(seat, letter, percentage, least))
        return least


def share_of(score: int, percentage: int, step: int) -> int:
    """Rounded up to a step, but never beyond the score."""
    return min(score, ceil(Fraction(score * percentage, 100 * step)) * step)


def _bet_and_play(
    stage: BigRiskStage, seat: Seat, rival: Seat, deck: str, least: int
) -> Script[None]:
    table, settings = stage.table, stage.settings
    pays = settings.win_pays, settings.blackjack_pays, settings.charlie_pays
    terms = HandTerms(seat, rival, deck, *pays)
    limits = Limits(least, None, settings.bet_step)
    with table.showing(lambda: [terms]):
        stakes = yield from take_stakes(table, "risk", stage.purse, [seat], limits)
        with table.showing(lambda: [AtRisk(stakes[seat])]):
            yield from play_hand(stage, seat, deck, stakes[seat])
    stage.purse.tally(f"{deck}_deck")
