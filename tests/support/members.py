"""Direct members, for a studio that has no outside list."""

from email.message import EmailMessage
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from bot.audience.members import new_member
from bot.simulate.demo.studio import person
from bot.store.models import Member, Person

NO_LIST = pytest.mark.config(bot={"list": None})


def crowd(count):
    return [person(f"Reader{n}") for n in range(count)]


async def enrol(season, *people, reachable=True, **how):
    """With no welcome. Mail to those who are not `reachable` is refused."""

    def add(work):
        for each in people:
            known = work.add(Person(address=each.addr_spec, name=each.display_name, proved=True))
            member = new_member(work, known, "shell")
            for name, value in how.items():
                setattr(member, name, value)

    for each in people if reachable else ():
        await season.studio.server.add_user(each.addr_spec)
    await season.store.run(add)


async def states(season):
    return {member.person.name: member.state for member in await season.rows(Member)}


def pressing_unsubscribe(post, sender):
    """The mail that a client sends by the post's header."""
    link = urlsplit(post["List-Unsubscribe"].strip("<>"))
    assert link.scheme == "mailto"
    mail = EmailMessage()
    mail["From"], mail["To"] = sender, unquote(link.path)
    mail["Subject"] = parse_qs(link.query)["subject"][0]
    return mail
