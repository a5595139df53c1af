"""How many questions of each kind a quiz asks."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.api import Amount, Round, Settings

MOST_QUESTIONS = 20
ROUND, TIE_BREAKER = "Quiz", "Tie-breaker"


class QuizSettings(Settings):
    typed: Amount = 3
    multiple_choice: Amount = 1
    true_or_false: Amount = 1
    tie_breaker: Annotated[bool, Field(strict=True)] = True

    @model_validator(mode="after")
    def _fits_one_mail(self) -> Self:
        if not 1 <= self.typed + self.multiple_choice + self.true_or_false <= MOST_QUESTIONS:
            raise ValueError(
                f"typed, multiple_choice and true_or_false must add up to 1 to {MOST_QUESTIONS}"
            )
        return self

    def rounds(self) -> list[Round]:
        parts = (
            Round(ROUND, "text", self.typed),
            Round(ROUND, "choice", self.multiple_choice, part="Multiple choice"),
            Round(ROUND, "true_false", self.true_or_false, part="True or false"),
            Round(TIE_BREAKER, "number", int(self.tie_breaker)),
        )
        return [each for each in parts if each.count]
