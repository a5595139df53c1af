"""The labels in fairness.md are the code's, and are enough to check every show's deals."""

import json
import re
from functools import cache
from random import Random

import pytest

from bot.simulate.rehearsal.playout import Playout
from rules.engine.codec import dump
from rules.engine.league import Career
from rules.engine.log import Start
from rules.shows import SHOWS
from tests.support.auditor import audit
from tests.support.paths import ROOT
from tests.support.records import WITH_CHANCE, file_of, record

STANDS_FOR = {
    "GAME": r"(round \d|game [24]|replay \d+)",
    "TIE": "(round 3|playoff)/tie(/second)?",
}
SILENT = 1  # so that questions die, and scores tie
EPISODES = [
    *((name, "written", 0.03, {}) for name in SHOWS),
    ("net-poker", "express", 0.03, {}),
    ("net-poker", "written", SILENT, {}),
    ("big-risk", "written", SILENT, {}),
    ("dealers-choice", "express", 0.03, {"game_2": "top-up-blackjack", "game_1": "high-low"}),
    ("dealers-choice", "written", 0.03, {"game_2": "high-survivor", "game_4": "wheel"}),
    ("dealers-choice", "written", SILENT, {"replays": 1, "game_4": "sweet-16"}),
    ("dealers-choice", "written", SILENT, {"replays": 0}),
]


def documented():
    """Each label of the tables, as a pattern."""
    section = (ROOT / "docs/playing/fairness.md").read_text().split("### Labels")[1].split("###")[0]
    cells = " ".join(re.findall(r"^\| (`.*?`) \|", section, re.MULTILINE))
    return [
        re.sub("[A-Z]+", lambda name: STANDS_FOR.get(name[0], r"\d+"), label)
        for label in re.findall("`(.*?)`", cells)
    ]


@cache
def played():
    """Records, each with the labels that the engine drew."""
    found = []
    for name, pace, silence, changes in EPISODES:
        show = SHOWS[name]
        settings = dump(show.settings.model_validate(changes))
        start = Start((Career(),) * show.most_seats, show.revision, settings, pace=pace)
        for seed in range(20 if show.most_seats == 1 else 4):
            playout = Playout(show, Random(seed), silence, start).finish()
            labels = {name.removeprefix("1/") for name in playout.game.table.chance.draws}
            found.append((json.loads(file_of(playout)), labels))
    return found


def test_the_page_lists_every_label_that_is_drawn_and_no_other():
    drawn, patterns = set().union(*(labels for _, labels in played())), documented()
    assert [label for label in drawn if not re.fullmatch("|".join(patterns), label)] == []
    assert [each for each in patterns if not any(re.fullmatch(each, d) for d in drawn)] == []


def test_every_deal_of_every_show_follows_from_the_page_alone():
    for data, drawn in played():
        checked = audit(data)
        # A question that was void or unopposed tells no buzz number.
        assert [label for label in drawn - checked if not re.search(r"/q\d+$", label)] == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/saved/*/records/*")), ids=lambda p: p.stem)
def test_so_do_the_deals_of_saved_records(path):
    data = json.loads(path.read_text())
    if {entry["kind"] for entry in data["log"]} <= {"start", "drawn", "closed"}:
        assert bool(audit(data)) == (data["show"] in WITH_CHANCE)


@pytest.mark.parametrize("name", WITH_CHANCE)
def test_deals_from_another_key_are_caught(name):
    data = record(name, seed=1)
    assert audit(data)
    data["log"][0]["entries"].append(1)
    with pytest.raises(AssertionError):
        audit(data)
