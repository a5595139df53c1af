from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.commands.player.absences import return_in
from bot.config.sections import zone_named

FRIDAY = datetime(2026, 12, 25, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    "words",
    [
        "until 3 January",
        "until Jan 3rd.",
        "till January 3, 2027",
        "until 2027-01-03",
        "until the 3rd",
        "until 3 January, can you hold my turn?",
        "until 3/1",
        "until 1/3",
        "until 3.1.2027",
        "until Sunday 3 Jan, sorry!",
        "until 3 Jan. Happy holidays",
    ],
)
def test_a_day_as_people_write_it(words):
    assert return_in(words, FRIDAY, ZoneInfo("Asia/Tokyo")) == datetime(
        2027, 1, 3, 14, 59, tzinfo=UTC
    )


@pytest.mark.parametrize(
    ("words", "day"), [("until Monday", 28), ("until tomorrow", 26), ("until Friday", 1)]
)
def test_a_day_by_its_name_is_the_next_one(words, day):
    assert return_in(words, FRIDAY, ZoneInfo("UTC")).day == day


@pytest.mark.parametrize(
    "words",
    ["until further notice", "for a while", "until 5/6", "until 1 May 2020", "until " + "9" * 50],
)
def test_an_unclear_day_is_not_guessed(words):
    assert return_in(words, FRIDAY, ZoneInfo("UTC")) is None


@pytest.mark.parametrize(
    ("words", "zone"),
    [
        ("new york", "America/New_York"),
        ("EUROPE/london", "Europe/London"),
        ("utc", "UTC"),
        ("GMT+2", None),
        ("Mars", None),
    ],
)
def test_a_zone_by_its_name_or_city(words, zone):
    assert zone_named(words) == zone
