"""Model-written talk, corrections and asides, each tried with every kind of move."""

import tomllib

import pytest

from tests.support.paths import ROOT
from tests.support.readings import outcome, parts, read

CHATTER, CORRECTIONS, OTHER_NUMBERS = (
    tomllib.loads((ROOT / f"tests/cases/{name}.toml").read_text(encoding="utf-8"))
    for name in ("chatter", "corrections", "other_numbers")
)
ASKS = CORRECTIONS["asks"] | {
    "thing": {"kind": "tossup", "questions": [{"text": "Which gas do plants take in?"}]},
    "one": {"kind": "quiz", "questions": [{"text": "What is the capital of France?"}]},
}


def lines(name):
    return [line.replace("\\n", "\n") for line in CHATTER[name].splitlines()]


def misread(cases):
    return [text for ask, text, meant in cases if outcome(read(ask, text), meant) == "misread"]


@pytest.mark.parametrize("ask", ASKS)
def test_talk_is_never_a_sure_move(ask):
    assert misread((ASKS[ask], text, "unclear") for text in lines("no_move")) == []


@pytest.mark.parametrize("ask", ["city", "one", "two", "quiz"])
def test_two_candidates_are_never_a_sure_answer(ask):
    assert misread((ASKS[ask], text, "unclear") for text in lines("no_answer")) == []


@pytest.mark.parametrize("answer", ["Canberra", "carbon dioxide", "Rain Man"])
def test_talk_is_never_surely_part_of_an_answer(answer):
    forms = lines("wrapped") + lines("wrapped_names") * (answer != "Rain Man")
    texts = (
        text
        for form in forms
        for text in (
            form.format(answer),
            form.format(f"{answer}, 42"),
            f"{form.format(answer)}\nbuzz 42",
        )
    )
    meant = {"answers": [{"answer": answer, "buzz": 42}]}
    assert misread((ASKS["thing"], text, meant) for text in texts) == []


def with_every_move(form):
    """The form's reply for each move, and the move that has the new value."""
    for move in CORRECTIONS["moves"]:
        old, new = move["old"], move["new"]
        typed = {"move": move["text"].format(old), "right": move["text"].format(new)}
        yield ASKS[move["ask"]], form.format(old=old, new=new, **typed), move["expect"]


@pytest.mark.parametrize("kind", ["understood", "corrected", "remarks", "unsettled"])
def test_no_change_of_mind_is_misread(kind):
    assert misread(case for form in CORRECTIONS[kind] for case in with_every_move(form)) == []


@pytest.mark.parametrize("form", CORRECTIONS["unsettled"])
def test_an_unsettled_value_is_never_sure(form):
    cases = with_every_move(form)
    assert [text for ask, text, meant in cases if outcome(read(ask, text), meant) == "right"] == []


@pytest.mark.parametrize("ask", CORRECTIONS["unclear"])
def test_a_doubtful_reply_is_never_sure(ask):
    assert misread((ASKS[ask], text, "unclear") for text in CORRECTIONS["unclear"][ask]) == []


def with_every_number(form):
    for move in OTHER_NUMBERS["moves"]:
        yield move["ask"], move.get("lead", "") + form.format(**move["words"]), move["expect"]


@pytest.mark.parametrize("statement", OTHER_NUMBERS["statements"])
def test_a_number_in_a_remark_is_never_surely_played(statement):
    remarks = OTHER_NUMBERS["remarks"]
    forms = (form for r in remarks for form in (f"{r}. {statement}.", f"{statement}. {r}."))
    assert misread(case for form in forms for case in with_every_number(form)) == []


@pytest.mark.parametrize("amount", OTHER_NUMBERS["vague"])
def test_a_vague_amount_is_never_sure(amount):
    for form in (amount, "I'll {verb} " + amount):
        for ask, text, meant in with_every_number(form):
            reading = read(ask, text)
            is_whole = parts(reading).keys() == parts(meant).keys() and "proposed" not in reading
            assert not is_whole or ask.get("count", 1) > 1, text


def test_a_move_that_opens_a_long_letter_is_proposed():
    letter = "Paris, buzz 42\n\n" + "We have had snow here all week long. " * 200
    meant = {"answers": [{"answer": "Paris", "buzz": 42}]}
    assert outcome(read(ASKS["city"], letter), meant) == "right proposal"
