"""Every amount and table of The Big Risk. The host may change them under `[shows.big-risk]`."""

from typing import Annotated

from pydantic import Field, field_validator

from rules.api import Amount, Positive, Settings
from rules.api.casino import GAMBLES, Paytables

ROUNDS = 3
LETTERS = ("T", "H", "E", "B", "first I", "G", "R", "second I", "S", "K")
THE_BIG_RISK = 100
"""The percentage that a Big Risk card demands."""

ByRound = Annotated[tuple[Positive, ...], Field(min_length=ROUNDS, max_length=ROUNDS)]
ByPlace = Annotated[tuple[Amount, ...], Field(min_length=3, max_length=3)]
Percentages = Annotated[
    tuple[Annotated[Positive, Field(le=THE_BIG_RISK)], ...],
    Field(min_length=len(LETTERS), max_length=len(LETTERS)),
]


class BigRiskSettings(Settings):
    # Rounds 1 to 3
    round_money: ByRound = (250, 500, 750)
    question_values: ByRound = (250, 500, 750)
    smallest_bets: ByRound = (250, 500, 750)
    bet_step: Positive = 50
    games: tuple[str, ...] = tuple(name for name in GAMBLES if name != "wheel")
    paytables: Paytables = Paytables()

    # The playoff
    playoff_question_value: Positive = 2000
    percentages: Percentages = (10, 10, 25, 25, 50, 50, 75, 75, THE_BIG_RISK, THE_BIG_RISK)
    win_pays: Positive = 1
    blackjack_pays: Positive = 2
    charlie_pays: Positive = 1
    guarantees: ByPlace = (1000, 500, 250)

    # The tie-breaker
    tie_breaker_value: Positive = 50
    dead_questions: Annotated[Positive, Field(le=10)] = 3

    @field_validator("games")
    @classmethod
    def _a_different_game_for_each_round(cls, games: tuple[str, ...]) -> tuple[str, ...]:
        for name in games:
            if name not in GAMBLES:
                raise ValueError(f"there is no game {name!r}: choose from {', '.join(GAMBLES)}")
            if games.count(name) > 1:
                raise ValueError(f"{name!r} is listed twice")
        if len(games) < ROUNDS:
            raise ValueError(f"list at least {ROUNDS} games, since none is played twice")
        return games
