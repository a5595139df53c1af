import pytest

from bot.judge.checks import judge
from rules.engine.questions import Question


@pytest.mark.parametrize(
    ("puzzle", "given", "expected"),
    [
        *(("PLAN?T", given, "right") for given in ("E", "e", "'E'", "planet", "E (PLANET)")),
        ("PLAN?T", "the letter E, as in planet", "right"),
        *(("PLAN?T", given, "wrong") for given in ("A", "planit", "plant", "E or O", "?", "")),
        ("PLAN?T", "not E", "doubtful"),
        ("PLAN?T", "a E", "doubtful"),
        ("B?LL", "U", "right"),  # another word, which the host had not thought of
        ("B?LL", "Z", "wrong"),
    ],
)
def test_a_letter_that_makes_a_word_is_right(puzzle, given, expected):
    ruling = judge(Question("word", puzzle, "E"), given)
    assert (("right" if ruling.right else "wrong") if ruling.sure else "doubtful") == expected
