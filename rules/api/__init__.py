"""What every show needs. The modules beside this one hold the shared parts, by topic.

A show imports nothing else of Buzzpost. docs/developing/writing-a-show.md describes every name.
"""

from rules.engine.asks import Asks, Bet, Choice, Number, Picks, Wager
from rules.engine.casting import OpenEntry
from rules.engine.chance import Deck
from rules.engine.events import Event, Seat
from rules.engine.league import Outcome
from rules.engine.log import Paper
from rules.engine.questions import Need, Question, Round
from rules.engine.reports import (
    QuestionClosed,
    Reports,
    ScoreChanged,
    Scores,
    ScoreUnit,
    SeatFinished,
)
from rules.engine.script import (
    Ahead,
    Replies,
    Script,
    ask,
    ask_anyone,
    ask_each,
    ask_one,
    draw,
    together,
)
from rules.engine.show import Amount, Positive, Settings, Show, Whole
from rules.engine.table import Table
from rules.parts.open_quizzes import AnswerSheet, open_quiz
from rules.parts.purse import Purse
from rules.parts.quizzes import quiz

__all__ = [
    "Ahead", "Amount", "AnswerSheet", "Asks", "Bet", "Choice", "Deck", "Event", "Need", "Number",
    "OpenEntry", "Outcome", "Paper", "Picks", "Positive", "Purse", "Question", "QuestionClosed",
    "Replies", "Reports", "Round", "ScoreChanged", "ScoreUnit", "Scores", "Script", "Seat",
    "SeatFinished", "Settings", "Show", "Table", "Wager", "Whole", "ask", "ask_anyone", "ask_each",
    "ask_one", "draw", "open_quiz", "quiz", "together",
]  # fmt: skip
