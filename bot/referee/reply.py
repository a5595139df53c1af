"""A received mail that has passed screening, as the referee and the desk see it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from bot.mail.message import Incoming
from bot.mail.tokens import without_tags
from bot.reading.body.inline import Passage
from bot.reading.reply import own_words_of, passages_of, read_mail
from bot.reading.result import Reading
from bot.referee.holding import Arrival
from bot.store.models import InboxRow, Person, Proof
from rules.engine.asks import Asks


class Handled(Enum):
    """What became of a mail."""

    PLAYED = auto()
    """It changed a move or an entry, or held a host's command: no robot's mail does."""
    OBEYED = auto()
    """It held a contestant's command."""
    ANSWERED = auto()
    """It changed nothing."""
    IGNORED = auto()


@dataclass(frozen=True)
class Reply:
    row: InboxRow
    mail: Incoming
    sender: str
    """Their first address, even if they wrote from a linked one."""
    person: Person | None
    """Unless they were a stranger until this mail."""
    sent: Sequence[str] = ()
    """What we wrote with the same token, which the reply may quote."""
    proof: Proof = "none"
    reading: Reading | None = None
    """Its move, if that was only a part of it and has been read already."""
    hosts: Sequence[str] = ()
    """Their names, as far as they are known."""
    endings: Collection[int] = ()
    """Checksums of the lines that ended the sender's earlier mails."""

    @property
    def arrival(self) -> Arrival:
        return self.row.arrived_at.timestamp(), self.row.id

    @cached_property
    def words(self) -> str:
        return own_words_of(self.mail.raw, self.sent)

    @property
    def passages(self) -> list[Passage]:
        return passages_of(self.mail.raw, self.sent)

    @property
    def subject(self) -> str:
        return without_tags(self.mail.subject)

    @property
    def names(self) -> tuple[str, ...]:
        """Those that may greet or sign it, apart from the bot's."""
        return self.mail.sender_name, *([self.person.name] if self.person else []), *self.hosts

    def read(self, asks: Asks, held: Mapping[str, Any], *names: str) -> Reading:
        names = (*self.names, *names)
        return self.reading or read_mail(self.mail.raw, asks, held, self.sent, names, self.endings)
