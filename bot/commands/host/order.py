"""One command as a host gave it, and how a command answers."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import select

from bot.referee.episodes import episode_facts, under_way
from bot.shows import SHOWS
from bot.store.models import Episode, StepRow
from bot.store.work import Work
from rules.engine.codec import Json, dump
from rules.engine.show import Show

_FILLER = re.compile(
    r"\b(please|pls|thanks|thank you|now|it|all|them|these|the|a|an|new|next|of|by|for"
    r"|episode|game|show|deadlines?)\b|[#.,:;!\"']",
    re.IGNORECASE,
)


def answer(kind: str, **fields: object) -> Json:
    """Worded by the template macro `desk_<kind>`."""
    return {"kind": f"desk_{kind}", "fields": dump(fields)}


class Declined(Exception):
    """The command was not carried out, and changed nothing."""

    def __init__(self, kind: str, **fields: object) -> None:
        super().__init__(kind)
        self.answer = answer(kind, **fields)


class Unconfirmed(Declined):
    """The command cannot be undone, and waits for the host's "confirm"."""


@dataclass(frozen=True)
class Order:
    words: str
    """What followed the command's name."""
    episode: Episode | None = None
    """What the mail being answered was about."""
    step: StepRow | None = None
    by_mail: bool = False
    host: str | None = None
    """Who mailed it. None in the shell."""
    confirmed: Json = None
    """The warning that the host has confirmed."""

    def confirm(self, kind: str, **fields: object) -> None:
        """Stop, unless this very warning was confirmed. If play has moved on, it differs."""
        warning = Unconfirmed(f"confirm_{kind}", **fields)
        if warning.answer != self.confirmed:
            raise warning


def without_filler(words: str) -> str:
    return " ".join(_FILLER.sub(" ", words).lower().split())


def named_show(words: str) -> tuple[Show | None, str]:
    """The show that the words begin with, however it is spaced, and the words after it."""
    words = without_filler(words.rstrip("?"))
    for show in SHOWS.values():
        for name in (without_filler(show.title), show.name):
            spelling = r"[\s_’-]*".join(map(re.escape, re.sub(r"[\s_-]", "", name)))
            if found := re.match(rf"{spelling}(?![a-z])", words):
                return show, words[found.end() :].strip()
    return None, words


def show_and_number(words: str) -> tuple[Show | None, int | None]:
    """From words such as "net-poker 3". Either may be left out."""
    show, number = named_show(words)
    if number and not (number.isdecimal() and len(number) < 10):
        raise Declined("not_understood", words=words.strip())
    return show, int(number) if number else None


def named_episodes(work: Work, words: str) -> list[Episode]:
    """Those under way that fit the words. No words fit them all."""
    show, number = show_and_number(words)
    return [
        episode
        for episode in under_way(work)
        if (show is None or episode.show == show.name) and number in (None, episode.number)
    ]


def the_episode(work: Work, order: Order, words: str) -> Episode:
    """The one named, else the one that the mail was about, else the only one.

    An audience game does not count beside its main episode, unless it is named.
    """
    fitting = named_episodes(work, words)
    if order.episode and order.episode in fitting:
        return order.episode
    fitting = [episode for episode in fitting if episode.parent not in fitting]
    if len(fitting) != 1:
        raise Declined("which_episode", episodes=[episode_facts(e) for e in under_way(work)])
    return fitting[0]


def episode_of(work: Work, given: Json, otherwise: Episode | None) -> Episode | None:
    """The episode that an answer is about. One that tells of several is about none."""
    fields = given["fields"]
    listed = [each.get("episode", each) for each in fields.get("episodes", [fields])]
    billed = [each for each in listed if each and each.keys() >= {"show", "number"}]
    if len(billed) != 1:
        return None if billed else otherwise
    show, number = billed[0]["show"], billed[0]["number"]
    return work.db.scalar(select(Episode).filter_by(show=show, number=number))


Command = Callable[[Work, Order], Json]
"""It answers with what changed, or raises Declined."""
