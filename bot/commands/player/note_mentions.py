"""Takes a forgotten person's name out of the hosts' notes and comments, told or still to tell."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sqlalchemy import Text, cast, select

from bot.commands.player.mentions import FORMER_PLAYER
from bot.referee import notes
from bot.referee.host_words import HostNote
from bot.store.models import (
    BankRow,
    Episode,
    EventRow,
    LogRow,
    OutboxRow,
    Person,
    Post,
    RulingRow,
    StepRow,
)
from bot.store.work import Work
from rules.engine.codec import Json, map_strings

_WITH_COMMENTS = (
    BankRow.question, Episode.opening, LogRow.entry, EventRow.comments, RulingRow.question,
    StepRow.review,
)  # fmt: skip
"""A comment is no part of play or of the record, so even the log's may change."""


def erase_from_notes(work: Work, person: Person) -> None:
    unnamed = partial(_names_of(work, person).sub, FORMER_PLAYER)
    notes.keep(work, [replace(n, lines=tuple(map(unnamed, n.lines))) for n in notes.waiting(work)])
    notes.keep_posted(work, _in_notes(notes.posted(work), unnamed))
    for event in work.db.scalars(select(EventRow).filter_by(kind=HostNote.kind)):
        event.fields = _in_notes(event.fields, unnamed)
    for row in work.db.scalars(
        select(OutboxRow).where(OutboxRow.state.not_in(("sent", "bounced")))
    ):
        row.facts = _in_notes(row.facts, unnamed)
    for post in work.db.scalars(select(Post)):
        post.facts = _in_notes(post.facts, unnamed)
    for column in _WITH_COMMENTS:
        has_one = cast(column, Text).regexp_match('"comment": ?"[^"]')
        for holder in work.db.scalars(select(column.class_).where(has_one)):
            setattr(holder, column.key, _in_notes(getattr(holder, column.key), unnamed))


def _names_of(work: Work, person: Person) -> re.Pattern[str]:
    """Their name, and their first name unless it is somebody else's too."""
    first = person.name.split()[0]
    alike = (Person.name == first) | Person.name.startswith(f"{first} ", autoescape=True)
    namesake = work.db.scalar(select(Person.id).where(alike, Person.id != person.id).limit(1))
    names = [person.name] if namesake else [person.name, first]
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")


def _in_notes(value: Json, change: Callable[[str], str]) -> Json:
    """Changes each comment and note in some facts. A note is whatever has `by` and `lines`."""
    if isinstance(value, list):
        return [_in_notes(item, change) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() >= {"by", "lines"}:
        return value | {"lines": map_strings(value["lines"], change)}
    if isinstance(value.get("comment"), str):
        return value | {"comment": change(value["comment"])}
    return {key: _in_notes(item, change) for key, item in value.items()}
