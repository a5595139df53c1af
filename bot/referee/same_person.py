"""Finds the addresses that belong to one person, as `ann@` and `ann+quiz@` do."""

from sqlalchemy import select

from bot.addresses import mailbox
from bot.referee.people import find_person
from bot.store.models import Alias, Person
from bot.store.work import Work


def mailboxes_of(work: Work, address: str) -> set[str]:
    """The mailbox of an address, and those of the addresses linked with it."""
    person = find_person(work, address)
    if person is None:
        return {mailbox(address)}
    return {person.mailbox, *work.db.scalars(select(Alias.mailbox).filter_by(person_id=person.id))}


def people_behind(work: Work, address: str) -> set[Person]:
    """Everyone we know who shares a mailbox with this address, and so counts as its owner."""
    boxes = mailboxes_of(work, address)
    people = work.db.scalars(select(Person).where(Person.mailbox.in_(boxes)))
    linked = work.db.scalars(select(Alias).where(Alias.mailbox.in_(boxes)))
    return {*people, *(alias.person for alias in linked)}
