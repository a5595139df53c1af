import json
import re
import tomllib

import pytest
from pydantic import ValidationError

from rules.shows.big_risk import BIG_RISK
from rules.shows.big_risk.settings import BigRiskSettings
from tests.support.paths import ROOT


def test_the_shows_odds_are_those_computed_apart():
    found = {}
    for figure in BIG_RISK.odds(BigRiskSettings()):
        found.setdefault(figure.game, {})[figure.name] = str(figure.value)
    assert found == json.loads((ROOT / "tests/cases/odds.json").read_text())["bets"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"round_money": [250, 500]}, "at least 3 items"),
        ({"question_values": [1, 2, 3, 4]}, "at most 3 items"),
        ({"smallest_bets": [0, 500, 750]}, "greater than or equal to 1"),
        ({"bet_step": 0}, "greater than or equal to 1"),
        ({"games": ["snowman", "top-card"]}, "at least 3 games"),
        ({"games": ["snowman", "top-card", "snowman"]}, "'snowman' is listed twice"),
        ({"games": ["snowman", "top-card", "craps"]}, "no game 'craps'"),
        ({"percentages": [10] * 9}, "at least 10 items"),
        ({"percentages": [101] * 10}, "less than or equal to 100"),
        ({"blackjack_pays": 1.5}, "valid integer"),
        ({"guarantees": [1000, 500, -1]}, "greater than or equal to 0"),
        ({"tie_breaker_value": 0}, "greater than or equal to 1"),
        ({"dead_questions": 0}, "greater than or equal to 1"),
        ({"jackpot": 1}, "not permitted"),
    ],
)
def test_a_bad_setting_is_refused(settings, message):
    with pytest.raises(ValidationError, match=message):
        BigRiskSettings(**settings)


def test_the_rulebook_gives_every_setting_with_its_default():
    rows = re.findall(
        r"^\| `(.+?)` \| `(.+?)` \|", (ROOT / "docs/rulebooks/big-risk.md").read_text(), re.M
    )
    listed = tomllib.loads("\n".join(f"{key} = {value}" for key, value in rows))
    assert listed == BigRiskSettings().model_dump(mode="json")
