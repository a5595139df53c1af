"""The people who play, and which addresses are one person's, as `ann@` and `ann+quiz@` are."""

import re
import unicodedata

from sqlalchemy import select

from bot.addresses import mailbox
from bot.store.models import Alias, Person
from bot.store.work import Work

LONGEST_NAME = 40
_AFTER_INITIALS = re.compile(r"(?<![^\s.])(?:[A-Z]|Mrs?|Ms|Dr|St)\.(?=[A-Z][a-z])")
"""Finds the dots of "J.R.Ewing", which a mail client would make into a link."""
_LINK = re.compile(r"\w[.。]\w\w|\d\.\d+\.\d|\w:/")


def find_person(work: Work, address: str) -> Person | None:
    """Finds a person by their first address or a linked one."""
    if found := work.person_at(address):
        return found
    alias = work.db.get(Alias, address)
    return alias.person if alias else None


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


def ensure_person(work: Work, address: str, name: str, proved: bool = True) -> Person:
    person = find_person(work, address) or work.add(
        Person(address=address, name=display_name(name, address), proved=proved)
    )
    person.proved |= proved
    return person


def display_name(name: str, address: str) -> str:
    """Their name if it is fit to show, or else one made from their address."""
    first_word = re.match(r"[a-z]+", address)
    return fit_name(name) or (first_word[0][:LONGEST_NAME].title() if first_word else "Player")


def fit_name(name: str) -> str | None:
    """A name that is safe to show to everyone: never an address or a link."""
    words = "".join(c if c.isprintable() else " " for c in name).split()
    shown = " ".join(word for word in words if "@" not in word)
    shown = _AFTER_INITIALS.sub(r"\g<0> ", shown)[:LONGEST_NAME].strip(" '\"")
    return shown if shown and not _LINK.search(unicodedata.normalize("NFKC", shown)) else None
