from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.config.schedule import Schedule

NEW_YORK = ZoneInfo("America/New_York")


@pytest.mark.parametrize(
    ("text", "weekday", "at"),
    [
        ("sunday 18:00", 6, time(18)),
        ("Sundays at 6pm", 6, time(18)),
        ("Mon 12:30 AM", 0, time(0, 30)),
        ("daily 9:05", None, time(9, 5)),
    ],
)
def test_spellings(text, weekday, at):
    assert Schedule.parse(text) == Schedule(weekday, at)


@pytest.mark.parametrize("text", ["", "sunday", "sunday 6", "someday 18:00", "daily 24:00"])
def test_nonsense_is_refused(text):
    with pytest.raises(ValueError, match="not a schedule"):
        Schedule.parse(text)


@pytest.mark.parametrize("text", ["daily 00:00", "daily 01:30", "daily 02:30"])
def test_a_year_of_clock_changes_has_one_period_a_day(text):
    moment, days = datetime(2027, 1, 1, tzinfo=UTC), []
    for _ in range(365):
        moment = Schedule.parse(text).next(moment, NEW_YORK)
        days.append(moment.astimezone(NEW_YORK).timetuple().tm_yday)
    assert days == list(range(1, 366))
