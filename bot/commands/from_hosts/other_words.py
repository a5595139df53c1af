"""Tells a host that words beside their commands went to nobody."""

from collections.abc import Sequence

from bot.commands.from_hosts.verdicts import is_bare_verdict
from bot.commands.order import answer
from bot.reading.moves import is_hello_or_goodbye, is_thanks, read_moves
from bot.reading.moves.prose import without_sign_off
from rules.engine.codec import Json

_WORDS_QUOTED, _LONGEST_COURTESY, _SHORTEST_REMARK = 8, 2, 3
_MOST_LINES = 200


def left_out(lines: Sequence[str], names: Sequence[str], has_command: bool) -> list[Json]:
    """The answer, unless they only greet, thank and sign, or look like a mistyped command."""
    fewest = 1 if has_command else _SHORTEST_REMARK
    for line in without_sign_off(["", *lines[:_MOST_LINES]], names):
        words = line.split()
        if len(words) >= fewest and not is_bare_verdict(line) and not _is_courtesy(line, names):
            opening = " ".join(words[:_WORDS_QUOTED])[:100]
            return [answer("left_out", words=opening, more=opening != " ".join(words))]
    return []


def _is_courtesy(line: str, names: Sequence[str]) -> bool:
    """Such as "OK". "Good luck, everyone!" is more than that: they may have meant it to be read."""
    is_short = len(line.split()) <= _LONGEST_COURTESY
    is_polite = is_thanks(line, names) or is_hello_or_goodbye(line, names)
    return is_polite or (is_short and not read_moves(line, {}, {}, names).remark)
