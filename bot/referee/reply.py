"""A received mail with what we know of its sender, and what can become of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.mail.message import Incoming
from bot.mail.tokens import without_tags
from bot.reading.parsed import ParsedMail
from bot.referee.holding import Arrival
from bot.store.models import InboxRow, Person, Proof


class Handled(Enum):
    """What became of a mail."""

    PLAYED = auto()
    """It changed a move or an entry, or held a host's command: no robot's mail does."""
    OBEYED = auto()
    """It held a contestant's command."""
    ANSWERED = auto()
    """It changed nothing, but got an answer."""
    IGNORED = auto()
    """It got no answer."""


@dataclass(frozen=True)
class Reply:
    row: InboxRow
    parsed: ParsedMail
    sender: str
    """Their first address, even if they wrote from a linked one."""
    person: Person | None
    """Unless they were a stranger until this mail."""
    proof: Proof = "none"
    our_names: Sequence[str] = ()
    """The hosts', as far as they are known, and the bot's."""
    endings: Collection[int] = ()
    """Checksums of the lines that ended the sender's earlier mails."""

    @property
    def mail(self) -> Incoming:
        return self.parsed.headers

    @property
    def words(self) -> str:
        return self.parsed.words

    @property
    def subject(self) -> str:
        return without_tags(self.mail.subject)

    @property
    def names(self) -> tuple[str, ...]:
        """Those that may greet or sign it."""
        return self.mail.sender_name, *([self.person.name] if self.person else []), *self.our_names

    @property
    def arrival(self) -> Arrival:
        return self.row.arrived_at.timestamp(), self.row.id
