"""What a command's function is given, and how it answers or declines."""

from dataclasses import dataclass
from datetime import datetime

from bot.mail.outbox import person_token, post
from bot.referee.episodes import episode_facts
from bot.referee.reply import Reply
from bot.store.models import Episode, Person, StepRow
from bot.store.work import Work
from rules.engine.codec import Json, dump


def answer(kind: str, about: Episode | None = None, /, **fields: object) -> Json:
    """For a host. The macro `desk_<kind>` words it, and is given `about` as `episode`."""
    episode = {"episode": episode_facts(about)} if about else {}
    return {"kind": f"desk_{kind}", "fields": dump(episode | fields)}


class Declined(Exception):
    """The command was not carried out, and changed nothing."""

    def __init__(self, kind: str, about: Episode | None = None, /, **fields: Json) -> None:
        super().__init__(kind)
        self.kind, self.fields, self.answer = kind, fields, answer(kind, about, **fields)


class Unconfirmed(Declined):
    """The command waits for "confirm"."""

    pending: Json = None
    """What to store until then."""


@dataclass(frozen=True)
class Order:
    words: str = ""
    """The command's arguments."""
    episode: Episode | None = None
    """What the mail being answered was about."""
    step: StepRow | None = None
    by_mail: bool = False
    host: str | None = None
    """The host who mailed it. None in the shell."""
    arrived_at: datetime | None = None
    """When the host's mail did."""
    proved: bool = False
    """It came with a live token of the sender's own, and is surely a command."""
    needs_confirming: bool = True
    """`carry_out` sets it, from `proved` and what the command declares."""
    confirmed: Json = None
    """The terms that its sender has confirmed."""

    def confirm(self, kind: str, about: Episode | None = None, /, **fields: Json) -> None:
        """Stops the command with a warning, unless the same terms have been confirmed."""
        warning = Unconfirmed(f"confirm_{kind}", about, **fields)
        if self.needs_confirming and self.terms(warning) != self.confirmed:
            raise warning

    def terms(self, warning: Unconfirmed) -> Json:
        """The whole warning, so that a host is asked again if play has moved on."""
        return warning.answer


@dataclass(frozen=True, kw_only=True)
class PlayerOrder(Order):
    reply: Reply
    sender: Person | None
    """None for a stranger."""

    @property
    def person(self) -> Person:
        assert self.sender, "a stranger reaches only the commands that are for anyone"
        return self.sender

    def terms(self, warning: Unconfirmed) -> Json:
        """Only what they would give up: "away for 5 days" ends later by the time they confirm."""
        return {"stakes": warning.fields.get("stakes")}

    def tell(
        self, work: Work, kind: str, pending: Json = None, to: str | None = None, **fields: Json
    ) -> None:
        """Mails them the template macro `personal_<kind>`."""
        address = to or (self.sender.address if self.sender else self.reply.sender)
        facts = {"kind": kind, "fields": fields}
        token = person_token(work, address, pending)
        answering = None if to else self.reply.mail.message_id
        post(work, address, "personal", facts, token=token, answering=answering)
