"""Whole model-written, model-labelled mails, as `buzzpost read --jsonl` takes them."""

import json
from collections import Counter

import pytest

from bot.cli.cases import ReplyCase
from tests.support.paths import ROOT
from tests.support.readings import outcome

CASES = ROOT / "tests/cases"


def graded(name):
    for line in (CASES / name).read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        case |= {"file": CASES / case["file"]} if "file" in case else {}
        yield case, outcome(ReplyCase.model_validate(case).result(), case["expect"])


@pytest.mark.parametrize("name", sorted(each.name for each in CASES.glob("*replies*.jsonl")))
def test_everyday_replies_are_read_and_none_is_misread(name):
    results = list(graded(name))
    counts = Counter(result for _, result in results)
    ordinary = [result for case, result in results if "ordinary" in case.get("tags", ())]
    assert [case["id"] for case, result in results if result == "misread"] == []
    assert counts["right"] + counts["right proposal"] >= 0.97 * len(results)
    assert ordinary.count("right") >= 0.92 * len(ordinary)


@pytest.mark.parametrize("name", ["traps.jsonl", "misleading.jsonl"])
def test_no_trap_is_misread(name):
    assert [case["id"] for case, result in graded(name) if result == "misread"] == []


PARIS = {"answers": [{"answer": "Paris", "buzz": 42}, None]}


@pytest.mark.parametrize(
    ("reading", "expected", "result"),
    [
        ({"answers": [{"answer": "paris!", "buzz": 42}, None]}, PARIS, "right"),
        (PARIS | {"proposed": True}, PARIS, "right proposal"),
        ({"answers": [{"answer": "Paris"}, None]}, PARIS, "asked again"),
        ({"answers": [None, {"answer": "Paris", "buzz": 42}]}, PARIS, "misread"),
        ("unclear", PARIS, "asked again"),
        (PARIS, "unclear", "misread"),
        (PARIS | {"proposed": True}, "unclear", "wrong proposal"),
        ({"discard": ["9S", "KH"]}, {"discard": ["KH", "9S"]}, "right"),
        ({"picks": [1, 2]}, {"picks": [2, 1]}, "misread"),
    ],
)
def test_the_comparison(reading, expected, result):
    assert outcome(reading, expected) == result
