"""Instructions and examples fit the questions that they stand beside."""

from bot.render.voice import Voice
from rules.engine.asks import Quiz
from rules.engine.codec import dump_asks


def test_a_puzzles_instructions_do_not_seem_to_cover_a_plain_question():
    puzzle = Quiz("TOOTH ___ STROKE", instructions="Name the word between.")
    asks = dump_asks({"q1": Quiz("Who wrote Emma?"), "q2": puzzle, "q3": Quiz("Who wrote Kim?")})
    lines = [line for line in Voice()["asks"](asks).splitlines() if line]
    assert lines[:5] == [
        "1. Who wrote Emma?",
        "Name the word between.",
        "2. TOOTH ___ STROKE",
        "Now a different sort of question:",
        "3. Who wrote Kim?",
    ]


def test_the_example_for_a_missing_letter_is_a_letter_wherever_the_gap_is():
    asks = dump_asks({"q1": Quiz("?ICTITIOUS"), "q2": Quiz("ABOUN?")})
    assert Voice()["example"](asks).splitlines() == ["1. Q", "2. X"]
