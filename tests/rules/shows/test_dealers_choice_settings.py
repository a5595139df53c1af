import re
import tomllib
from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.shows.dealers_choice import DEALERS_CHOICE
from rules.shows.dealers_choice.settings import DealersChoiceSettings
from tests.support.paths import ROOT

RULEBOOK = ROOT / "docs/rulebooks/dealers-choice.md"


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"game_1": "snap"}, "'red-or-black' or 'high-low'"),
        ({"game_2": "snap"}, "'snap' cannot be played here: choose from pool, duel"),
        ({"game_4": "high-survivor"}, "cannot be played here"),
        ({"game_4_pool": ["top-up-blackjack"]}, "cannot be played here"),
        ({"game_2_pool": []}, "at least one game"),
        ({"game_2_pool": ["wheel", "wheel"]}, "names each game once"),
        ({"parlay": {"largest_bet": 3}}, r"\(3\) must be a multiple of bet_step \(5\)"),
        ({"parlay": {"cards": 52}}, "less than or equal to 10"),
        ({"game_2_bets": {"largest_bet": 10}}, "take at least 15 chips"),
        ({"triple_play": {"largest_bet": 50, "bet_step": 10}}, "split three ways"),
        ({"triple_play": {"prize": " "}}, "at least 1 character"),
        ({"game_4_bet_step": 0}, "greater than or equal to 1"),
        ({"bonus_dice": {"second_die": [1, 2, 3, 4, 5, 6]}}, "at most 5 items"),
        ({"bonus_dice": {"first_die": [0] * 6}}, "greater than or equal to 1"),
        ({"cash_per_chip": [100, 25]}, "Field required"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason(settings, complaint):
    with pytest.raises(ValidationError, match=complaint):
        DealersChoiceSettings.model_validate(settings)


def test_changing_one_key_keeps_the_rest_of_its_table():
    settings = DealersChoiceSettings(word_game={"questions": 2}, game_2_bets={"bet_step": 10})
    assert (settings.word_game.question_value, settings.game_2_bets.largest_bet) == (25, 50)


def test_the_rulebook_lists_every_key_of_its_own_with_its_default():
    rows = re.findall(r"^\| `([\w.]+)` \| `(.+?)` \|", RULEBOOK.read_text("utf-8"), re.MULTILINE)
    listed = tomllib.loads("\n".join(f"{key} = {default}" for key, default in rows))
    assert listed == DealersChoiceSettings().model_dump(
        mode="json", exclude={"paytables", "top_up"}
    )


def odds(**settings):
    return {
        (f.game, f.name): f.value for f in DEALERS_CHOICE.odds(DealersChoiceSettings(**settings))
    }


def test_the_odds_agree_with_a_count_by_hand():
    found = odds()
    assert found["red-or-black", "red"] == found["triple-play", "high card"] == 0
    assert found["high-low", "higher than 2"] == Fraction(48 - 3, 51)
    assert found["high-low", "lower than 8"] == Fraction(24 - 27, 51)
    assert found["bonus-dice", "spade"] == Fraction(1, 6)
    assert found["bonus-dice", "one roll"] == Fraction(5 * 8500 + 6 * 7500, 36)


def test_the_odds_follow_the_hosts_pools_and_paytables():
    tie, sweet_16 = ("duel-of-the-dice", "tie"), ("sweet-16", "any")
    assert odds().keys().isdisjoint({tie, sweet_16})
    found = odds(duel_tie_bet=True, game_4="sweet-16", paytables={"wheel": {"spades": 2}})
    assert (found[tie], found[sweet_16]) == (Fraction(19, 54), 2)
    assert found["wheel", "spades"] == Fraction(1, 2)
    assert odds(triple_play={"high_card_pays": 2})["triple-play", "high card"] == Fraction(24, 51)
