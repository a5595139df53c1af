"""Reads a reply that opens by answering a proposal and goes on, as in "Yes, buzz 42"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.reading.moves import read_moves
from bot.reading.result import Reading
from rules.engine.asks import Asks

_FIRST_CLAUSE = re.compile(r"\s*([^\n,.;:!]+)[\s,.;:!]+(.+)", re.DOTALL)


def after_a_yes_or_no(
    text: str,
    whole: Reading,
    asks: Asks,
    held: Mapping[str, Any],
    proposed: Mapping[str, Any],
    names: Sequence[str],
) -> Reading:
    """The reading of what follows the yes or no, or else `whole`, which is that of all the text.

    Words that are no sure move may take a yes back, so it is void. A move after a no replaces just
    what it mentions, as it would alone.
    """
    found = _FIRST_CLAUSE.fullmatch(text)
    if not found or (yes := read_moves(found[1], {}).assent) is None:
        return whole
    rest = read_moves(found[2], asks, held, names)
    if not rest.moves:
        return Reading(remark=True) if rest.remark and yes else whole
    if rest.problems or rest.proposed or rest.remark:
        return whole
    # "Yes, Minister" is an answer, and no yes.
    on_its_own_line = "\n" in text[found.end(1) : found.start(2)]
    if on_its_own_line or rest == whole or _only_adds(rest, asks, proposed):
        return replace(rest, assent=None, opens_with_yes=yes)
    return whole


def _only_adds(reading: Reading, asks: Asks, proposed: Mapping[str, Any]) -> bool:
    """Whether it leaves every part of every proposal as it is."""
    for name in reading.moves.keys() & proposed.keys():
        both = asks[name].merge(proposed[name], reading.moves[name])
        if asks[name].merge(both, proposed[name]) != both:
            return False
    return True
