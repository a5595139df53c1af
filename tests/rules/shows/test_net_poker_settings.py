import re
import tomllib

import pytest
from pydantic import ValidationError

from rules.shows.net_poker.settings import NetPokerSettings
from tests.rules.shows.net_poker_scenes import episode
from tests.support.paths import ROOT

RULEBOOK = ROOT / "docs/rulebooks/net-poker.md"


def test_changing_one_row_keeps_the_others():
    settings = NetPokerSettings.model_validate({"video_poker": {"flush": 60}})
    assert (settings.video_poker.flush, settings.video_poker.straight) == (60, 20)


def test_settings_survive_json():
    settings = NetPokerSettings(deuces_wild={"flush": 7}, outlaws=[0, 1, 2, 5])
    assert NetPokerSettings.model_validate(settings.model_dump(mode="json")) == settings


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"poker_prizes": [1, 2, 3]}, "give 5 numbers, one for each letter, not 3"),
        ({"outlaws": [1, 2, 3, 6]}, "less than or equal to 5"),
        ({"head_start": [4, 1, 0]}, "less than or equal to 3"),
        ({"car": -1}, "greater than or equal to 0"),
        ({"car": True}, "valid integer"),
        ({"run_question_points": 0}, "greater than or equal to 1"),
        ({"run_goal": 85}, "can have 85 points before the Poker Run"),
        ({"pair_points": 15}, "can have 100 points before the Poker Run"),
        ({"run_goal": 301}, "more than 20 questions"),
        ({"run_question_points": 4}, "more than 20 questions"),
        ({"dead_questions": 11}, "less than or equal to 10"),
        ({"deuces_wild": {"two_pair": 5}}, "Extra inputs"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason(settings, complaint):
    with pytest.raises(ValidationError, match=complaint):
        NetPokerSettings.model_validate(settings)


def test_the_longest_run_that_is_allowed_ends():
    assert episode(settings={"run_goal": 300}).outcome.winners == (1,)


def test_an_episode_is_played_by_the_hosts_amounts():
    settings = {
        "poker_prizes": [1] * 5,
        "joker_prizes": [20] * 5,
        "least_consolation": 300,
        "wins_for_car": 1,
        "car": 4000,
        "last_bonus_multiplier": 5,
        "deuces_wild": {"three_of_a_kind": 10_000},
        "starting_jackpot": 9,
        "jackpot_per_outlaw": 10,
        "wait": 1,
    }
    outcome = episode(found="DOOO", draws="AS AH KS 9C", settings=settings).outcome
    assert outcome.winnings == {1: 54_021, 2: 301, 3: 300}
    assert (outcome.jackpot, outcome.waits) == (39, {1: 1, 2: 1, 3: 1})


def test_the_rulebook_lists_every_key_with_its_default():
    rows = re.findall(r"^\| `([\w.]+)` \| `(.+?)` \|", RULEBOOK.read_text("utf-8"), re.MULTILINE)
    listed = tomllib.loads("\n".join(f"{key} = {default}" for key, default in rows))
    assert listed == NetPokerSettings().model_dump(mode="json")
