"""Every amount and table of Net Poker. The host may change them under `[shows.net-poker]`."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.api import Amount, Positive, Settings, Whole
from rules.api.cards import HAND_SIZE, RANK_VALUES, PokerCategory, PokerHand

LONGEST_RUN_MAIL = 20


def _exactly(count: int, what: str) -> AfterValidator:
    def check(numbers: tuple[int, ...]) -> tuple[int, ...]:
        if len(numbers) != count:
            raise ValueError(f"give {count} numbers, one for each {what}, not {len(numbers)}")
        return numbers

    return AfterValidator(check)


Prizes = Annotated[tuple[Amount, ...], _exactly(5, "letter")]
# Three at most, so that the extra letter cannot win the round without a question.
HeadStart = Annotated[tuple[Annotated[Amount, Field(le=3)], ...], _exactly(3, "place")]
Outlaws = Annotated[tuple[Annotated[Amount, Field(le=5)], ...], _exactly(4, "row")]


class VideoPokerTable(Settings):
    """Points."""

    royal_flush: Whole = 1000
    straight_flush: Whole = 250
    four_of_a_kind: Whole = 125
    full_house: Whole = 45
    flush: Whole = 30
    straight: Whole = 20
    three_of_a_kind: Whole = 15
    two_pair: Whole = 10
    one_pair: Whole = 5
    lowest_pair: Literal["9", "10", "J", "Q", "K", "A"] = "Q"
    anything_less: Whole = -5

    def pays(self, hand: PokerHand) -> int:
        if (
            hand.category is PokerCategory.ONE_PAIR
            and hand.ranks[0] < RANK_VALUES[self.lowest_pair]
        ):
            return self.anything_less
        return getattr(self, hand.category, self.anything_less)


class DeucesWildTable(Settings):
    """Money."""

    five_of_a_kind: Amount = 25_000
    royal_flush: Amount = 20_000
    straight_flush: Amount = 5000
    four_of_a_kind: Amount = 3000
    full_house: Amount = 2000
    flush: Amount = 1500
    straight: Amount = 1000
    three_of_a_kind: Amount = 500

    def pays(self, hand: PokerHand) -> int:
        return getattr(self, hand.category, 0)

    def times(self, factor: int) -> Self:
        return self.model_copy(update={row: amount * factor for row, amount in self})


class NetPokerSettings(Settings):
    # Every round
    dead_questions: Annotated[Positive, Field(le=10)] = 3
    grand_bonus: Amount = 1_000_000

    # Round 1
    starting_points: Amount = 10
    toss_ups: Annotated[Positive, Field(le=10)] = 5
    toss_up_points: Amount = 10
    video_poker: VideoPokerTable = VideoPokerTable()
    head_start: HeadStart = (2, 1, 0)
    extra_letter_points: Positive = 100
    four_letters_points: Positive = 1000
    questions_per_mail: Positive = 3
    poker_prizes: Prizes = (1500, 2000, 2500, 5000, 7500)

    # Rounds 2 and 3
    pair_points: Amount = 10
    blind_pair_points: Amount = 15
    better_hand_points: Amount = 25
    royal_flush_score: Amount = 85
    run_goal: Positive = 100
    run_question_points: Positive = 15
    face_card_points: Amount = 5
    consolation_per_point: Amount = 10
    least_consolation: Amount = 50
    joker_prizes: Prizes = (3000, 4000, 5000, 10_000, 15_000)

    # The bonus game
    outlaws: Outlaws = (1, 2, 3, 4)
    deuces_wild: DeucesWildTable = DeucesWildTable()
    starting_jackpot: Amount = 50_000
    jackpot_per_outlaw: Amount = 5000

    audience_games: tuple[Literal["video-slot", "poker-dice"], ...] = ("video-slot", "poker-dice")

    # The league
    wins_for_car: Positive = 4
    car: Amount = 25_000
    last_bonus_multiplier: Positive = 2
    wait: Amount = 3
    retirement_winnings: Positive = 1_000_000
    retirement_wait: Amount = 5

    @model_validator(mode="after")
    def _the_run_decides_the_round(self) -> Self:
        cards = (HAND_SIZE - 1) * self.pair_points + self.blind_pair_points
        most = max(cards + self.better_hand_points, self.royal_flush_score)
        if most >= self.run_goal:
            raise ValueError(
                f"a player can have {most} points before the Poker Run, so run_goal must be "
                f"more than that, not {self.run_goal}"
            )
        return self

    @model_validator(mode="after")
    def _a_runs_questions_fit_in_a_mail(self) -> Self:
        if self.run_goal > LONGEST_RUN_MAIL * self.run_question_points:
            raise ValueError(
                f"a mail of the Poker Run could need more than {LONGEST_RUN_MAIL} questions: "
                "lower run_goal, or raise run_question_points"
            )
        return self
