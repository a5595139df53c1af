"""The opening quiz and the word game: a few questions each, and a bonus for a clean sweep."""

from dataclasses import dataclass
from typing import Literal

from rules.api import Event, Need, Script, Seat, Table, draw, quiz
from rules.shows.dealers_choice.settings import QuizRules
from rules.shows.dealers_choice.stage import DealersChoiceStage

ROUND_NAMES = {"choice": "Quiz", "word": "Word game"}


@dataclass(frozen=True)
class QuizTerms(Event):
    """For the board."""

    words: bool
    question_value: int
    sweep_bonus: int


@dataclass(frozen=True)
class QuizSetsDrawn(Event):
    sets: dict[Seat, int]
    """From 1. Of three sets, the first has the first question drawn, the fourth, and so on."""


def quiz_round(
    stage: DealersChoiceStage,
    kind: Literal["choice", "word"],
    rules: QuizRules,
    blind: bool = False,
) -> Script[None]:
    table, seats = stage.table, stage.table.seats
    questions = yield from draw(Need(kind, rules.questions * len(seats), round=ROUND_NAMES[kind]))
    sets = _blind_draw(table) if blind else {seat: seat for seat in seats}
    papers = {seat: questions[sets[seat] - 1 :: len(seats)] for seat in seats}
    with table.showing(
        lambda: [QuizTerms(kind == "word", rules.question_value, rules.sweep_bonus)]
    ):
        scores = yield from quiz(table, papers)
    for seat, right in scores.items():
        stage.purse.pay(seat, right * rules.question_value, "answers")
        if right == rules.questions and rules.sweep_bonus:
            stage.purse.pay(seat, rules.sweep_bonus, "sweep")


def _blind_draw(table: Table) -> dict[Seat, int]:
    sets = dict(zip(table.seats, table.chance.shuffled("quiz/sets", table.seats), strict=True))
    table.tell(QuizSetsDrawn(sets))
    return sets
