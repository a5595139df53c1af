"""How long to wait on a mail server, and when a failure has stopped being a passing one."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from bot.clock import Clock
from bot.errors import Outage, Throttled, UserError

TRIES, LASTING = 3, timedelta(minutes=1)
FIRST_REST, LONGEST_REST = timedelta(seconds=5), timedelta(minutes=15)


class Pauses(NamedTuple):
    outage: Iterator[float]
    refusal: Iterator[float]
    throttling: Iterator[float]

    def after(self, error: Exception) -> float:
        if isinstance(error, Throttled):
            return max(error.wait, next(self.throttling))
        refused = isinstance(error, UserError) and not isinstance(error, Outage)
        return next(self.refusal if refused else self.outage)


@dataclass(frozen=True)
class RetryDelays:
    """How long to wait for a mail server, and before trying it again, in seconds."""

    timeout: float = 60
    after_outage: float = 0.25
    after_refusal: float = 10
    """Of our login or our set-up. Providers lock an account after a few wrong passwords."""
    after_throttling: float = 60

    def pauses(self) -> Pauses:
        """Between tries. A refused login is tried four times in the first ten minutes."""
        return Pauses(
            _growing(self.after_outage, 2, 60),
            _growing(self.after_refusal, 4, 15 * 60),
            _growing(self.after_throttling, 2, 15 * 60),
        )


def _growing(pause: float, factor: int, longest: float) -> Iterator[float]:
    while True:
        yield pause
        pause = min(pause * factor, longest)


@dataclass(frozen=True)
class _Failures:
    tries: int
    first: timedelta
    last: timedelta


class Retries:
    """Failures in a row, of a mail or a folder. A restart forgets them, and so tries again."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failures: dict[Hashable, _Failures] = {}

    def note(self, what: Hashable) -> None:
        now, run = self._clock.elapsed(), self._failures.get(what)
        self._failures[what] = (
            _Failures(run.tries + 1, run.first, now) if run else _Failures(1, now, now)
        )

    def clear(self, what: Hashable) -> None:
        self._failures.pop(what, None)

    def tries(self, what: Hashable) -> int:
        return self._failures[what].tries if what in self._failures else 0

    def is_last_chance(self, what: Hashable) -> bool:
        """Whether one more failure would make it lasting."""
        run = self._failures.get(what)
        return bool(run and run.tries + 1 >= TRIES and self._clock.elapsed() - run.first >= LASTING)

    def is_lasting(self, what: Hashable) -> bool:
        run = self._failures.get(what)
        return bool(run and run.tries >= TRIES and run.last - run.first >= LASTING)

    def is_resting(self, what: Hashable) -> bool:
        """After a failure, for about as long as it has been failing."""
        if (run := self._failures.get(what)) is None:
            return False
        rest = min(FIRST_REST + run.last - run.first, LONGEST_REST)
        return self._clock.elapsed() - run.last < rest
