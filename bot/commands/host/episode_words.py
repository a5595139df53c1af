"""Reading the show and the pace that `open` and `schedule` name."""

import re

from bot.commands.arguments import named_show
from bot.commands.order import Declined
from bot.shows import SHOWS
from rules.engine.log import Pace
from rules.engine.show import Show

_AT = r"(?i)(?<![^\s,(])(?:(?:and|at|with|in|as|on) )?(?:the |an? )?"
PACE = re.compile(rf"{_AT}(?:pace:? )?(express|written)(?: (?:pace|mode))?\)?(?![^\s,.!])")
LIVE = re.compile(rf"{_AT}live(?: mode)?\)?(?![^\s,.!])")


def take_pace(words: str) -> tuple[str, Pace]:
    """The other words, and the pace that was named."""
    said = {name.lower() for name in PACE.findall(words)}
    if len(said) > 1:
        raise Declined("which_pace")
    return PACE.sub(" ", words), "express" if "express" in said else "written"


def only_show(words: str) -> Show:
    show, rest = named_show(words)
    if show is None or rest:
        raise Declined("which_show", shows=list(SHOWS))
    return show
