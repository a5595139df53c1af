"""A command is one value, which `@host_command` or `@player_command` makes of a function.

To add one, declare it in host/ or player/ (table.py lists their modules), write its help in
templates/, and give it a row in the docs.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from bot.store.work import Work
from rules.engine.codec import Json


class Who(Enum):
    """Who may give a command."""

    HOST_NOT_PLAYING = auto()
    HOST_NOT_QUIZZED = auto()
    """A host with no part in an episode that asks questions. All shows draw on the one bank."""
    HOST_NOT_A_RIVAL = auto()
    """A host who does not play against the person that the command names."""
    HOST_IF_CHECKED = auto()
    """Any host. The function finds its episode, and then asks `keep_out` or `played_by`."""
    ANY_HOST = auto()
    PLAYER = auto()
    """Someone whom we know."""
    ANYONE = auto()


class Confirmed(Enum):
    """Whether `Order.confirm` stops a command. Its function calls that once it knows the stakes."""

    NEVER = auto()
    IF_UNPROVED = auto()
    """Unless the mail was a reply to a current one of the sender's own. Senders can be forged."""
    ALWAYS = auto()


class Extent(Enum):
    """How far a command's arguments run."""

    LINE = auto()
    WRAPPED_LINE = auto()
    """On to the next lines, if a mail client may have wrapped it."""
    PASTE = auto()
    """Over a list of addresses, down to the next command."""
    MAIL = auto()


@dataclass(frozen=True)
class Command:
    run: Callable[[Work, Any], Json]
    """Takes an Order. A host's returns its `answer`, and a player's writes its own mail."""
    name: str
    topic: str | None
    """Its heading in the help, or None if it is left out there."""
    forms: tuple[str, ...]
    """Its wordings, in the notation of reading/moves/patterns.py. {words} are its arguments."""
    who: Who = Who.PLAYER
    confirmed: Confirmed = Confirmed.NEVER
    extent: Extent = Extent.LINE
    in_a_reply: str | None = None
    """What it takes, if it counts even in a host's reply to a mail that was passed on."""
    only_asks: bool = False
    """It changes nothing, so nobody need repeat it after a restore."""
    hints: tuple[str, ...] = ()
    """Words that bring it up as a suggestion, in a mail with no command."""


def host_command(
    name: str, topic: str | None, who: Who = Who.HOST_NOT_PLAYING, *also: str, **fields: Any
) -> partial[Command]:
    """It begins with its name or a wording in `also`, and `takes` the rest of the line."""
    takes = fields.pop("takes", "<anything>")
    wordings = (re.sub(r"(?<=\w) (?=\w)", " [the | a | an] ", each) for each in (name, *also))
    forms = tuple(f"{wording} {takes}" for wording in wordings)
    return partial(Command, name=name, topic=topic, forms=forms, who=who, **fields)


def player_command(name: str, *forms: str, **fields: Any) -> partial[Command]:
    """Each form fills a line. By default it is for people we know, and confirmed if unproved."""
    defaults: dict[str, Any] = {"topic": "players", "confirmed": Confirmed.IF_UNPROVED}
    return partial(Command, name=name, forms=forms, **defaults | fields)


@dataclass(frozen=True)
class Request:
    """A command as it was found in a text."""

    command: Command
    words: str = ""
    may_be_answer: bool = False
    """It fitted a form marked {or_answer}, as "Help!" and "Call Me Maybe" do."""
    line: str = ""

    @property
    def name(self) -> str:
        return self.command.name
