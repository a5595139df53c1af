"""`open ... exhibition`: the words that ask for one, and the plan that it could take by mistake."""

import re
from dataclasses import replace

from bot.commands.order import Order
from bot.questions import reservations
from bot.referee import notes
from bot.referee.numbering import next_number
from bot.store.work import Work
from rules.engine.show import Show

EXHIBITION_WORDS = re.compile(
    r"(?i)(?<![^\s,(])\(?(?:(?:and|as|in) )?(?:an? |the )?exhibition(?: (?:match|mode))?\)?"
    r"(?P<planned>,? as planned)?(?![^\s,.!:])"
)


def take_exhibition(words: str) -> tuple[str, bool, bool]:
    """The other words, whether they asked for an exhibition, and whether "as planned"."""
    found = EXHIBITION_WORDS.search(words)
    return EXHIBITION_WORDS.sub(" ", words), bool(found), bool(found and found["planned"])


def make_room(work: Work, order: Order, show: Show) -> bool:
    """Once confirmed, moves what was prepared for the next number one on. True if any was."""
    number = next_number(work, show.name)
    waiting = notes.waiting(work)
    numbers = {note.id: note.place.number or 0 for note in waiting if note.place.show == show.name}
    if not (reservations.is_planned(work, show.name, number) or number in numbers.values()):
        return False
    order.confirm("exhibition", title=show.title, planned=number)
    reservations.postpone(work, show.name, number)
    later = {id_: each + 1 for id_, each in numbers.items() if each >= number}
    moved = (
        replace(n, place=replace(n.place, number=later.get(n.id, n.place.number))) for n in waiting
    )
    notes.keep(work, list(moved))
    return True
