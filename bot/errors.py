"""Failures that the host can mend, and faults that they cannot."""

import logging
import re
import traceback

# The shapes of an episode's secret and of a reply token. A long word may go too: no matter.
_SECRET = re.compile(r"(?<![a-z0-9])(?:[0-9a-f]{64}|[a-z2-7]{12})(?![a-z0-9_])")


class UserError(Exception):
    """Its message names the cause and the fix, and is shown in place of a traceback."""


class WrongPassword(UserError):
    """A mail server has refused the login."""


class UnknownSigner(UserError):
    """A mail server's certificate would do, if the config named whoever signed it."""


class Outage(UserError):
    """A server cannot be reached, or the work is otherwise held up. Worth trying again."""


class Throttled(Outage):
    """The server is limiting our rate, and trying again too soon may lengthen that."""

    def __init__(self, words: str, wait: float = 0) -> None:
        super().__init__(words)
        self.wait = wait
        """The seconds that it asked for, if it did."""


def report(error: Exception, where: str) -> str:
    """Log a fault of our own with its traceback, and return one line for the host."""
    said = _SECRET.sub("[hidden]", f"{type(error).__name__}: {error}")
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("buzzpost").error("A fault in %s\n%s%s", where, frames, said)
    return said[:300]
