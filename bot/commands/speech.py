"""Knows a line that sends words to somebody, among words that are meant for somebody else."""

import re
from contextlib import suppress

from bot.commands.arguments import known_person, seat_named
from bot.commands.finder import AUDIENCE, ONE_PERSON
from bot.commands.order import Declined, Order
from bot.store.work import Work

_SPEECH = re.compile(r"\s*(?:please,? )?(?:say(?= to )|tell)\s+(.*:.*)", re.IGNORECASE)


def is_speech(work: Work, order: Order, line: str) -> bool:
    """True even if we can't tell whom it is for, since it must not go to the wrong reader."""
    if not (found := _SPEECH.match(line)):
        return False
    if (all_ := AUDIENCE.match(found[1])) and ":" in all_[0]:
        return True
    to = ONE_PERSON.match(found[1])
    return bool(to and (to[1].istitle() or "@" in to[1] or is_known(work, order, to[1])))


def is_known(work: Work, order: Order, who: str) -> bool:
    with suppress(Declined):
        return bool(known_person(work, who))
    with suppress(Declined):
        return bool(seat_named(work, order, who))
    return False
