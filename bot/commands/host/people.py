"""The host's commands over people: banning and forgetting."""

from sqlalchemy import select

from bot.addresses import ADDRESS, with_ascii_domains
from bot.commands.host.order import Declined, Order, answer
from bot.commands.player import leaving
from bot.referee.people import find_person, meet
from bot.store.models import Person
from bot.store.work import Work
from rules.engine.codec import Json


def person_named(work: Work, words: str) -> Person:
    """Anyone, by an address with or without a name before it, or someone we know, by name."""
    words = with_ascii_domains(words)
    if found := ADDRESS.search(words):
        address, bot = found[0].lower().strip("'"), work.config.bot
        if address in (bot.address, bot.list_address):
            raise Declined("cannot_play", name=address)
        name = words[: found.start()] if words[: found.start()].endswith("<") else ""
        return meet(work, address, name.strip(" <"))
    return known_person(work, words)


def known_person(work: Work, words: str) -> Person:
    """By address, name or first name."""
    found = ADDRESS.search(with_ascii_domains(words))
    if found and (person := find_person(work, found[0].lower().strip("'"))):
        return person
    name = words.strip(" .,!\"'")
    people = work.db.scalars(select(Person)).all()
    known = [p for p in people if p.name.casefold() == name.casefold()]
    known = known or [p for p in people if p.name.casefold().split()[0] == name.casefold()]
    if len(known) != 1:
        raise Declined("which_person", words=name)
    return known[0]


def ban(work: Work, order: Order) -> Json:
    person = person_named(work, order.words)
    if person.address in work.config.bot.hosts:
        raise Declined("is_a_host", name=person.name)
    if stakes := leaving.at_stake(work, person):
        order.confirm("ban", name=person.name, stakes=stakes)
    person.banned = True
    leaving.withdraw(work, person)
    return answer("banned", address=person.address)


def unban(work: Work, order: Order) -> Json:
    person = person_named(work, order.words)
    if not person.banned:
        raise Declined("not_banned", address=person.address)
    person.banned = False
    return answer("unbanned", address=person.address)


def forget(work: Work, order: Order) -> Json:
    """For someone who asked the host rather than the bot."""
    found = ADDRESS.search(with_ascii_domains(order.words))
    person = find_person(work, found[0].lower()) if found else None
    if person is None:
        raise Declined("which_person", words=order.words)
    order.confirm("forget", name=person.name, stakes=leaving.at_stake(work, person))
    return answer("forgotten", hashed=leaving.forget(work, person))
