"""Each show at each pace that plays it differently."""

import pytest

from rules.shows import SHOWS

QUICKER = ("net-poker", "big-risk", "high-survivor", "dealers-choice")
_PLAYED = [*((name, "written") for name in SHOWS), *((name, "express") for name in QUICKER)]
every_show_and_pace = pytest.mark.parametrize(
    ("show", "pace"),
    [(SHOWS[name], pace) for name, pace in _PLAYED],
    ids=[f"{name}-{pace}" for name, pace in _PLAYED],
)


def seeds(pace, count):
    """Fewer for express, which plays the same scripts."""
    return range(count if pace == "written" else max(count // 5, 1))
