"""Telling that two addresses reach one reader, as `ann@` and `ann+quiz@` do."""

from sqlalchemy import ColumnElement, func, or_, select
from sqlalchemy.orm import InstrumentedAttribute

from bot.play.people import find_person
from bot.store.models import Alias, Person
from bot.store.work import Work

_GMAIL = ("gmail.com", "googlemail.com")


def mailbox(address: str) -> str:
    """Without its plus tag, or the dots that Gmail ignores. Never an address to write to."""
    local, _, domain = address.rpartition("@")
    local = local.partition("+")[0] or local
    return f"{local.replace('.', '')}@{_GMAIL[0]}" if domain in _GMAIL else f"{local}@{domain}"


def mailboxes_of(work: Work, address: str) -> set[str]:
    """Its own, and those of the addresses that are linked with it."""
    person = find_person(work, address)
    if person is None:
        return {mailbox(address)}
    linked = work.db.scalars(select(Alias.address).filter_by(person_id=person.id))
    return {mailbox(each) for each in (person.address, *linked)}


def people_behind(work: Work, address: str) -> set[Person]:
    """Everyone we know who shares a mailbox with this address, and so counts as its owner."""
    boxes = mailboxes_of(work, address)
    people = work.db.scalars(select(Person).where(_may_reach(Person.address, boxes)))
    found = {person for person in people if mailbox(person.address) in boxes}
    linked = work.db.scalars(select(Alias).where(_may_reach(Alias.address, boxes)))
    return found | {alias.person for alias in linked if mailbox(alias.address) in boxes}


def _may_reach(address: InstrumentedAttribute[str], boxes: set[str]) -> ColumnElement[bool]:
    """A first sifting, so that few rows are loaded."""
    sieves = []
    for local, _, domain in (box.rpartition("@") for box in boxes):
        if domain in _GMAIL:
            undotted = func.replace(address, ".", "")
            sieves += [undotted.startswith(local + end, autoescape=True) for end in "@+"]
        else:
            sieves += [address.startswith(f"{local}+", autoescape=True)]
    return or_(address.in_(boxes), *sieves)
