"""Who was forgotten or unsubscribed in the gap.

Our own notes prove it. If one is missing, a confirmed request with a true token does. One with
tokens that we cannot check may be forged, so it only stops our mail, which its subject can undo.
"""

from dataclasses import dataclass

from sqlalchemy import delete

from bot.addresses import address_in
from bot.commands.player import leaving
from bot.joining import own_word
from bot.referee.people import find_person
from bot.referee.reply import Reply
from bot.store.models import QUEUED, OutboxRow, Person, Token
from bot.store.work import Work
from rules.engine.codec import Json

_OUTCOMES = {"forget": "forgotten", "unsubscribe": "unsubscribed"}


@dataclass(frozen=True)
class _Departure:
    person: Person
    outcome: str
    proved: bool


class Leavers:
    def __init__(self) -> None:
        self.proved: dict[Person, str] = {}
        self.unproved: dict[Person, str] = {}
        self._unconfirmed: dict[str, _Departure] = {}
        """By sender."""

    def noted(self, person: Person, outcome: str) -> None:
        self.unproved.pop(person, None)
        if self.proved.get(person) != "forgotten":
            self.proved[person] = outcome

    def asked(self, reply: Reply, person: Person | None, command: str, token: Token | None) -> None:
        """A later command is what a later "confirm" is about."""
        self._unconfirmed.pop(reply.sender, None)
        if person and (outcome := _OUTCOMES.get(command)):
            self._unconfirmed[reply.sender] = _Departure(person, outcome, _is_theirs(token, reply))

    def confirmed(self, work: Work, reply: Reply, token: Token | None) -> bool:
        """Returns whether it confirmed that someone leaves."""
        if token:
            going = _awaiting(work, reply, token) if _is_theirs(token, reply) else []
        else:
            going = [asked] if (asked := self._unconfirmed.pop(reply.sender, None)) else []
        for each in going:
            if each.proved:
                self.noted(each.person, each.outcome)
            elif self.proved.get(each.person) not in ("forgotten", each.outcome):
                self.unproved[each.person] = each.outcome
        return bool(going)

    def honor(self, work: Work) -> dict[str, Json]:
        """Returns what the hosts are told."""
        for person, outcome in self.proved.items():
            if outcome == "subscribed":
                own_word.resubscribe(work, person)
            elif outcome == "left":
                own_word.leave(work, person)
            elif outcome == "forgotten":
                leaving.forget(work, person)
            else:
                leaving.unsubscribe(work, person)
        for person in self.unproved:
            person.subscribed = False
        silenced = {p.address for p in (*self.proved, *self.unproved) if not p.subscribed}
        unsent = delete(OutboxRow).where(OutboxRow.state.in_((QUEUED, "set_aside")))
        work.db.execute(unsent.where(OutboxRow.recipient.in_(silenced - {*work.config.bot.hosts})))
        outcomes = list(self.proved.values())
        return {
            "forgotten": outcomes.count("forgotten"),
            "unsubscribed": outcomes.count("unsubscribed"),
            "unproved": [{"address": p.address, "outcome": o} for p, o in self.unproved.items()],
        }


def _awaiting(work: Work, reply: Reply, token: Token) -> list[_Departure]:
    """What a mail from before the backup asked them to confirm. A desk mail may list several."""
    pending = token.pending or {}
    asked = [(reply.person, pending.get("name", ""))] + [
        (find_person(work, address_in(each["words"])), each["name"])
        for each in pending.get("commands", ())
    ]
    return [_Departure(p, _OUTCOMES[name], True) for p, name in asked if p and name in _OUTCOMES]


def _is_theirs(token: Token | None, reply: Reply) -> bool:
    return token is not None and token.address in (reply.sender, reply.mail.sender)
