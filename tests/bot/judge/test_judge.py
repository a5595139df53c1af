"""The judge, on typed answers, the starter pack and arbitrary text."""

from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jinja2 import Environment

from bot.judge import ruling
from bot.judge.answer_key import answer_key
from bot.judge.checks import LONGEST_ANSWER, judge
from bot.judge.ruling import Ruling
from bot.questions.pack import starter_pack
from rules.engine.questions import Question

# The (right, sure) pairs that each mark in answers.txt allows.
MARKS = {
    "+": {(True, True)},
    "+?": {(True, True), (True, False)},
    "?": {(True, False), (False, False)},
    "-?": {(False, True), (False, False)},
    "-": {(False, True)},
}
REASONS = [value.why for value in vars(ruling).values() if isinstance(value, Ruling)]
TEXT_QUESTIONS = [question for question in starter_pack() if question.kind == "text"]


def typed_answers(name):
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
        mark, _, rest = line.partition(" ")
        parts = rest.split(" | ")
        if mark == "Q":
            question = Question("text", *parts[:2], judging=(*parts, "normal")[2])
        elif mark not in ("", "#"):
            for said in parts:
                yield pytest.param(question, said, mark, id=f"{question.answer}: {said}")


def verdict(question, said):
    ruled = judge(question, said)
    return ruled.right, ruled.sure


@pytest.mark.parametrize(("question", "said", "mark"), list(typed_answers("answers.txt")))
def test_answers_as_players_type_them(question, said, mark):
    assert verdict(question, said) in MARKS[mark], judge(question, said)


@pytest.mark.parametrize("frame", ["{}", "I think it's {}!"])
def test_the_starter_pack_is_ruled_as_it_is_written(frame):
    for question in TEXT_QUESTIONS:
        for answer in (question.answer, *question.also):
            assert verdict(question, frame.format(answer)) == (True, True), answer
        for answer in question.wrong:
            assert verdict(question, frame.format(answer)) == (False, True), answer


def test_no_starter_answer_is_taken_for_the_next_question():
    for question, other in pairwise(TEXT_QUESTIONS):
        assert not judge(question, other.answer).right, other.answer


def test_an_option_is_judged_by_its_letter():
    question = Question("choice", "Which is a fish?", "Cod", options=("Cat", "Cod"))
    assert [verdict(question, letter) for letter in "AB"] == [(False, True), (True, True)]


def test_listed_answers_stand_whatever_they_look_like():
    question = Question("text", "Quit?", "resign", also=("stay or not",), wrong=("re-sign",))
    assert verdict(question, "Stay or not!") == (True, True)
    assert judge(question, "Re-sign").why == "known_wrong"


def test_a_known_wrong_namesake_leaves_the_surname_right():
    question = Question("text", "Who found radium?", "Marie Curie", wrong=("Pierre Curie",))
    assert verdict(question, "Curie") == (True, True)
    assert verdict(question, "Piere Curie") == (False, True)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Café!", "cafe"), ("Big Foot", "big-foot"), ("1,000", "1000"), ("−5", "-5"), ("B-52", "b52")],
)
def test_a_key_ignores_case_accents_punctuation_and_spacing(one, other):
    assert answer_key(one) == answer_key(other)


def test_a_key_keeps_the_signs_that_matter():
    answers = ["5", "-5", ".5", "C", "C++", "C#", "3.14", "314", "1/2", "12", "?", "@"]
    assert len(set(map(answer_key, answers))) == len(answers)


@pytest.mark.parametrize("why", REASONS)
def test_every_reason_has_a_phrase(why):
    source = files("bot.templates").joinpath("parts/reasons.j2").read_text("utf-8")
    assert f'"{why}":' in source
    assert Environment().from_string(source).module.reason(why).strip()


def test_no_false_ruling_on_meanings_and_most_are_decided():
    cases = [case.values for case in typed_answers("meanings.txt")]
    ruled = [(judge(question, said), said, mark) for question, said, mark in cases]
    assert [said for it, said, mark in ruled if it.sure and it.right != (mark == "+")] == []
    assert sum(it.sure for it, _, _ in ruled) > 0.6 * len(cases)


def test_what_the_judge_does_not_know_goes_to_the_host():
    question = Question("text", "Who sang Rocket Man?", "Elton John")
    assert judge(question, "Reg Dwight") == ruling.UNKNOWN
    assert verdict(question, "Reg Dwight") == (False, False)


PIECES = """the a A of or not and I think V C W King Jr van Virginia Paris Parris who which spell
    one twenty first hundred million point half elevn 8 0.5 1/2 60s km 's ( ) , - . / ? ½ ² ٣"""
TEXT = st.text(max_size=30) | st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(TEXT, TEXT, TEXT, TEXT, st.sampled_from(["normal", "person", "exact"]))
@pytest.mark.slow
def test_no_input_raises(text, answer, wrong, said, judging):
    question = Question("text", text, answer, wrong=(wrong,), judging=judging)
    for typed in (said, f"{said} {answer}", f"{answer} {said}"):
        assert judge(question, typed).why in REASONS
    assert verdict(question, answer) == (True, True)


@pytest.mark.parametrize("judging", ["normal", "exact"])
@pytest.mark.parametrize("piece", ["a", "9", "1 ", "Rome or ", "-", " ", "(", "é"])
@pytest.mark.parametrize("size", [LONGEST_ANSWER, 20_000])
def test_a_long_answer_without_the_answer_in_it_is_not_right(judging, piece, size):
    question = Question("text", "Which city?", "Paris", judging=judging)
    assert not judge(question, piece * (size // len(piece))).right


def test_an_essay_with_the_answer_in_it_goes_to_the_host():
    essay = "Paris, " + "and so on " * LONGEST_ANSWER
    assert judge(Question("text", "Which city?", "Paris"), essay) == ruling.TOO_LONG
