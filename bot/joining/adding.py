"""A host adds and removes members. However many, it takes the same few queries."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import delete, or_, select

from bot.addresses import mailbox
from bot.audience.members import new_member, set_state
from bot.joining.address_lists import Listed
from bot.leagues.forgotten import ForgottenAddresses
from bot.mail.automatic import is_a_robots_address
from bot.mail.tokens import reaches
from bot.referee.people import display_name
from bot.store.models import QUEUED, Alias, Member, OutboxRow, Person, Post
from bot.store.work import Work

_LIST_ROBOTS = "bounces owner request admin join leave subscribe unsubscribe confirm".split()
_NO_REPLY = re.compile(r"(?:^|[-_.+])(?:no|do[-_.]?not)[-_.]?reply[^@]*@")
Outcomes = dict[str, list[str]]
"""Addresses, by what became of them."""


class _Known:
    """Everyone who is behind the listed addresses, by mailbox."""

    def __init__(self, work: Work, listed: Sequence[Listed]) -> None:
        boxes = {mailbox(each.address) for each in listed}
        self.people = defaultdict[str, list[Person]](list)
        for person in work.db.scalars(select(Person).where(Person.mailbox.in_(boxes))):
            self.people[person.mailbox].append(person)
        for alias in work.db.scalars(select(Alias).where(Alias.mailbox.in_(boxes))):
            self.people[alias.mailbox].append(alias.person)
        ids = {person.id for people in self.people.values() for person in people}
        members = work.db.scalars(select(Member).where(Member.person_id.in_(ids)))
        self.members = {member.person: member for member in members}

    def behind(self, address: str) -> list[Person]:
        """A member first, and then whoever has that very address."""
        people = self.people[mailbox(address)]
        return sorted(people, key=lambda each: (each not in self.members, each.address != address))


def add_members(work: Work, listed: Sequence[Listed], by: str) -> tuple[list[Person], Outcomes]:
    """Returns those who are new, and so to be welcomed, and what became of the others."""
    known, forgotten = _Known(work, listed), ForgottenAddresses(work)
    added, others = list[Person](), defaultdict[str, list[str]](list)
    for each in {mailbox(each.address): each for each in reversed(listed)}.values():
        people = known.behind(each.address)
        member = known.members.get(people[0]) if people else None
        if why := _why_not(work, each.address, people, known):
            others[why].append(each.address)
        elif member and not member.watcher:
            others["already" if member.state == "active" else "restored"].append(each.address)
            set_state(work, member, "active")
        elif each.address in forgotten:
            others["left"].append(each.address)  # that they were ever here is not to be kept
        else:
            name = display_name(each.name, each.address)
            person = people[0] if people else Person(address=each.address, name=name)
            member = known.members[person] = member or new_member(work, person, by)
            person.proved, member.watcher, member.added_by = True, False, by
            set_state(work, member, "active")
            added.append(person)
    work.db.flush()
    return added[::-1], {why: addresses[::-1] for why, addresses in others.items()}


def _why_not(work: Work, address: str, people: list[Person], known: _Known) -> str | None:
    bot = work.config.bot
    if mailbox(address) == mailbox(bot.address):
        return "own"
    if bot.list_address and _is_the_lists(address, bot.list_address):
        return "list"
    if is_a_robots_address(address) or _NO_REPLY.search(address):
        return "robot"
    if any(person.banned for person in people):
        return "banned"
    states = {known.members[person].state for person in people if person in known.members}
    is_back = "active" in states and people[0].subscribed
    has_left = "left" in states or not all(person.subscribed for person in people)
    return "left" if has_left and not is_back else None


def _is_the_lists(address: str, list_address: str) -> bool:
    name, _, domain = list_address.partition("@")
    robots = (f"{name}-{robot}@{domain}" for robot in _LIST_ROBOTS)
    return any(reaches(address, each) for each in (list_address, *robots))


def remove_members(work: Work, listed: Sequence[Listed]) -> Outcomes:
    """They may be added again. The row of someone who left stays, to keep them out."""
    known, outcomes = _Known(work, listed), defaultdict[str, list[str]](list)
    going: dict[Person, Member] = {}
    for address in dict.fromkeys(each.address for each in listed):
        theirs = (known.members.get(person) for person in known.behind(address))
        members = {member.person: member for member in theirs if member and member.state != "left"}
        outcomes["removed" if members else "no_member"].append(address)
        going |= members
    drop_queued_posts(work, list(going))
    for member in going.values():
        work.db.delete(member)
    return dict(outcomes)


def drop_queued_posts(work: Work, people: Sequence[Person], only: Post | None = None) -> None:
    theirs = OutboxRow.recipient.in_([person.address for person in people])
    is_a_post = or_(OutboxRow.post_id.is_not(None), OutboxRow.template == "welcome")
    is_a_post = OutboxRow.post_id == only.id if only else is_a_post
    work.db.execute(delete(OutboxRow).filter_by(state=QUEUED).where(theirs, is_a_post))
