"""Rounds 1 to 3: a stake, a turn each at the true-or-false board, then a game of chance."""

from dataclasses import dataclass

from rules.api import Event, Script, Seat
from rules.api.betting import Limits
from rules.api.casino import play_gamble
from rules.shows.big_risk.categories import Board, TrueFalseCategory, draw_categories
from rules.shows.big_risk.settings import ROUNDS
from rules.shows.big_risk.stage import BigRiskStage


@dataclass(frozen=True)
class RoundStaked(Event):
    round: int
    stake: int
    order: tuple[Seat, ...]


def three_rounds(stage: BigRiskStage) -> Script[TrueFalseCategory]:
    """Returns the category that nobody picked in Round 3."""
    themes_seen: list[str] = []
    unplayed = list(stage.settings.games)
    for number in range(1, ROUNDS + 1):
        order = _open_round(stage, number)
        categories = yield from draw_categories(number, themes_seen)
        left_over = yield from Board(stage, number, categories).play(order)
        game = stage.table.chance.choice(f"round {number}/game", unplayed)
        unplayed.remove(game)
        yield from _game_of_chance(stage, number, game)
        stage.purse.tally("round", number)
    return left_over


def _open_round(stage: BigRiskStage, number: int) -> list[Seat]:
    order, stake = stage.trailing_first(stage.table.seats), stage.settings.round_money[number - 1]
    stage.table.tell(RoundStaked(number, stake, tuple(order)))
    for seat in order:
        stage.purse.pay(seat, stake, "stake")
    return order


def _game_of_chance(stage: BigRiskStage, number: int, game: str) -> Script[None]:
    table, settings = stage.table, stage.settings
    limits = Limits(settings.smallest_bets[number - 1], None, settings.bet_step)
    label = f"round {number}"
    yield from play_gamble(table, stage.purse, table.seats, game, limits, settings.paytables, label)
