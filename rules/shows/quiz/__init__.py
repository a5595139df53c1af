"""A quiz for any number of players, which is also the home game."""

from rules.api import (
    Need,
    OpenEntry,
    Outcome,
    Question,
    ScoreUnit,
    Script,
    Show,
    Table,
    draw,
    open_quiz,
)
from rules.shows.quiz import home, places
from rules.shows.quiz.settings import QuizSettings


def play(table: Table, settings: QuizSettings) -> Script[Outcome]:
    paper = table.paper
    asked = paper.questions if paper else (yield from _draw(table, settings))
    questions = [each for each in asked if each.kind != "number"]
    tie_breaker = next((each for each in asked if each.kind == "number"), None)
    sheets = yield from open_quiz(table, questions, tie_breaker, table.seats)
    ranked = places.ranked(sheets, tie_breaker)
    for place in ranked:
        table.tell(place, [place.seat])
    table.tell(places.result(ranked, len(questions)))
    if paper:
        table.tell(home.compared(paper, sheets))
    return Outcome(places.winners(ranked), {each.seat: each.score for each in ranked})


def _draw(table: Table, settings: QuizSettings) -> Script[list[Question]]:
    questions: list[Question] = []
    for part in settings.rounds():
        theme = table.theme if part.kind == "text" else None
        questions += yield from draw(Need(part.kind, part.count, theme, round=part.name))
    return questions


QUIZ = Show(
    "quiz",
    "Quiz",
    play,
    QuizSettings,
    fewest_seats=0,
    most_seats=0,
    takes_theme=True,
    rounds=QuizSettings.rounds,
    casting=lambda settings: OpenEntry(),
    unit=ScoreUnit.POINTS,
)
