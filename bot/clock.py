"""The one source of the time, so that the demo and the tests can move it."""

import time
from datetime import UTC, datetime, timedelta


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def elapsed(self) -> timedelta:
        """Monotonic time, which shows by comparison when the system's clock has been set."""
        return timedelta(seconds=time.monotonic())


class MovableClock(Clock):
    """Runs like the real one, and can be put forward."""

    def __init__(self) -> None:
        self._ahead = self._jumped = timedelta()

    def now(self) -> datetime:
        return super().now() + self._ahead + self._jumped

    def elapsed(self) -> timedelta:
        return super().elapsed() + self._ahead

    def jump(self, by: timedelta) -> None:
        """Set the time, either way, with none passing."""
        self._jumped += by

    def advance(self, by: timedelta) -> None:
        self._ahead += by
