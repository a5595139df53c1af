"""Every amount and table. The host may change them under `[shows.dealers-choice]`."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StringConstraints, model_validator

from rules.api import Amount, Positive, Settings
from rules.api.betting import Limits
from rules.api.casino import GAMBLES, Paytables, SurvivorRules, TopUpRules

TOP_UP, HIGH_SURVIVOR = "top-up-blackjack", "high-survivor"
FROM_POOL = "pool"
TRIPLE_PLAY_BETS = 3
# Sweet 16 and Total Up are left out, since each has one plainly best bet.
_CHANCE_POOL = (
    "duel-of-the-dice",
    "over-under",
    "snowman",
    "top-card",
    "triple-play-dice",
    "wheel",
)


def _one_of(*names: str) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"{name!r} cannot be played here: choose from {', '.join(names)}")
        return name

    return AfterValidator(check)


def _a_pool(names: tuple[str, ...]) -> tuple[str, ...]:
    if not names or len(set(names)) < len(names):
        raise ValueError("a pool needs at least one game, and names each game once")
    return names


Game2 = Annotated[str, _one_of(*GAMBLES, TOP_UP, HIGH_SURVIVOR)]
Game4 = Annotated[str, _one_of(*GAMBLES)]
Few = Annotated[Positive, Field(le=10)]
SixSides = Annotated[tuple[Positive, ...], Field(min_length=6, max_length=6)]
FiveSides = Annotated[tuple[Positive, ...], Field(min_length=5, max_length=5)]
Prize = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class QuizRules(Settings):
    questions: Few = 3
    question_value: Amount = 10
    sweep_bonus: Amount = 20


class WordGameRules(QuizRules):
    question_value: Amount = 25
    sweep_bonus: Amount = 25


class Bets(Settings):
    """The smallest bet is one step."""

    largest_bet: Positive = 25
    bet_step: Positive = 5

    @model_validator(mode="after")
    def _the_limit_can_be_bet(self) -> Self:
        if self.largest_bet % self.bet_step:
            raise ValueError(
                f"largest_bet ({self.largest_bet}) must be a multiple of bet_step ({self.bet_step})"
            )
        return self

    @property
    def limits(self) -> Limits:
        return Limits(self.bet_step, self.largest_bet, self.bet_step)


class ParlayRules(Bets):
    cards: Few = 4


class Game2Bets(Bets):
    largest_bet: Positive = 50

    @property
    def top_up_limits(self) -> Limits:
        """The Contrast wager is half the main one. Both keep to the step, and share the limit."""
        return Limits(2 * self.bet_step, self.largest_bet * 2 // 3, 2 * self.bet_step)


class Game2Survivor(SurvivorRules):
    ante: Positive = 15
    deals: Few = 3


class TriplePlayRules(Bets):
    largest_bet: Positive = 75
    bet_step: Positive = 15
    high_card_pays: Positive = 1
    win_pays: Positive = 1
    blackjack_pays: Positive = 2
    charlie_pays: Positive = 2
    poker_pays: Positive = 1
    prize: Prize = "a virtual weekend in Monte Carlo"

    @model_validator(mode="after")
    def _a_bet_splits_evenly(self) -> Self:
        if self.bet_step % TRIPLE_PLAY_BETS:
            raise ValueError(f"a bet is split three ways, so bet_step cannot be {self.bet_step}")
        return self


class BonusDiceRules(Settings):
    first_die: SixSides = (500, 1000, 1000, 1500, 2000, 2500)
    second_die: FiveSides = (500, 1000, 1500, 2000, 2500)
    """Its sixth side is the spade."""
    target: Positive = 10_000
    prize: Prize = "a virtual convertible"


class DealersChoiceSettings(Settings):
    starting_chips: Positive = 100
    quiz: QuizRules = QuizRules()

    game_1: Literal["red-or-black", "high-low"] = "red-or-black"
    parlay: ParlayRules = ParlayRules()

    game_2: Annotated[str, _one_of(FROM_POOL, *GAMBLES, TOP_UP, HIGH_SURVIVOR)] = FROM_POOL
    game_2_pool: Annotated[tuple[Game2, ...], AfterValidator(_a_pool)] = (
        *_CHANCE_POOL,
        TOP_UP,
        HIGH_SURVIVOR,
    )
    game_2_bets: Game2Bets = Game2Bets()
    top_up: TopUpRules = TopUpRules()
    high_survivor: Game2Survivor = Game2Survivor()

    word_game: WordGameRules = WordGameRules()
    triple_play: TriplePlayRules = TriplePlayRules()

    game_4: Annotated[str, _one_of(FROM_POOL, *GAMBLES)] = FROM_POOL
    game_4_pool: Annotated[tuple[Game4, ...], AfterValidator(_a_pool)] = _CHANCE_POOL
    game_4_bet_step: Positive = 5

    paytables: Paytables = Paytables()
    duel_tie_bet: StrictBool = False

    replays: Annotated[Amount, Field(le=10)] = 3
    cash_per_chip: tuple[Amount, Amount, Amount] = (100, 25, 10)
    bonus_dice: BonusDiceRules = BonusDiceRules()

    @model_validator(mode="after")
    def _top_up_fits_the_limit(self) -> Self:
        least = 3 * self.game_2_bets.bet_step
        if TOP_UP in (self.game_2, *self.game_2_pool) and self.game_2_bets.largest_bet < least:
            raise ValueError(
                f"the two wagers of {TOP_UP} take at least {least} chips: "
                "raise game_2_bets.largest_bet, or leave that game out"
            )
        return self

    @property
    def barred_sides(self) -> tuple[str, ...]:
        return () if self.duel_tie_bet else ("tie",)
