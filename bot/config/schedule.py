"""When the digest is due."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FORM = re.compile(r"(?:every )?([a-z]{3,}),? (?:at )?(.+)")
_TIME = re.compile(r"(\d\d?)(?:[:.](\d\d))?(?::00)? ?([ap]m)?")


def parse_time(text: str) -> time:
    if found := _TIME.fullmatch(text.strip().lower()):
        hours, minutes, half = found.groups()
        hour, minute = int(hours), int(minutes or 0)
        if (minutes or half) and hour <= (12 if half else 23) and minute <= 59:
            return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    raise ValueError(f'"{text}" is not a time of day. Write it like "21:00" or "9 pm"')


@dataclass(frozen=True)
class Schedule:
    weekday: int | None
    """Monday is 0. None is every day."""
    at: time

    @classmethod
    def parse(cls, text: str) -> Self:
        if found := _FORM.fullmatch(" ".join(text.lower().split())):
            day, at = found.groups()
            weekday = next((n for n, name in enumerate(_DAYS) if f"{name}s".startswith(day)), None)
            if weekday is not None or day in ("daily", "day"):
                with suppress(ValueError):
                    return cls(weekday, parse_time(at))
        raise ValueError(f'"{text}" is not a schedule. Write "sunday 18:00" or "daily 09:00"')

    def next(self, after: datetime, zone: ZoneInfo) -> datetime:
        """The next time that it is due: once a day at most, even when the clocks change."""
        days = (after.astimezone(zone).date() + timedelta(n) for n in range(9))
        due = (day for day in days if self.weekday in (None, day.weekday()))
        moments = (datetime.combine(day, self.at, zone).astimezone(UTC) for day in due)
        return next(moment for moment in moments if moment > after)
