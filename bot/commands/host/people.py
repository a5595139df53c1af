"""The host's commands over people: renaming, banning and forgetting."""

import re

from bot.addresses import address_in
from bot.commands.arguments import known_person, person_named
from bot.commands.command import Confirmed, Who, host_command
from bot.commands.order import Declined, Order, answer
from bot.commands.player import leaving
from bot.commands.player.mentions import FORMER_PLAYER
from bot.referee.people import find_person, fit_name
from bot.store.work import Work
from rules.engine.codec import Json

_RENAMING = re.compile(r"(?i)(.+?) (?:to|as) (.+?)(?:,? please)?")


@host_command("rename", "people", Who.ANY_HOST)
def rename(work: Work, order: Order) -> Json:
    """As in "Ann to Ann Lee"."""
    found = _RENAMING.fullmatch(order.words[:300].removesuffix("."))
    if not found or "?" in found[2] or not (name := fit_name(found[2])):
        raise Declined("how_to_rename")
    person = known_person(work, found[1])
    if person.name == FORMER_PLAYER:
        raise Declined("which_person", words=found[1])
    was, person.name = person.name, name
    return answer("renamed", was=was, name=name)


@host_command(
    "ban", "people", Who.HOST_NOT_A_RIVAL, confirmed=Confirmed.ALWAYS, in_a_reply="<someone>"
)
def ban(work: Work, order: Order) -> Json:
    person = person_named(work, order.words)
    if person.address in work.config.bot.hosts:
        raise Declined("is_a_host", name=person.name)
    if stakes := leaving.at_stake(work, person):
        order.confirm("ban", name=person.name, stakes=stakes)
    person.banned = True
    leaving.withdraw(work, person)
    return answer("banned", address=person.address)


@host_command("unban", "people", Who.ANY_HOST, in_a_reply="<someone>")
def unban(work: Work, order: Order) -> Json:
    person = person_named(work, order.words)
    if not person.banned:
        raise Declined("not_banned", address=person.address)
    person.banned = False
    return answer("unbanned", address=person.address)


@host_command(
    "forget", "people", Who.HOST_NOT_A_RIVAL, confirmed=Confirmed.ALWAYS, in_a_reply="<someone>"
)
def forget(work: Work, order: Order) -> Json:
    """For someone who asked the host rather than the bot."""
    person = find_person(work, address_in(order.words))
    if person is None:
        raise Declined("which_person", words=order.words)
    order.confirm("forget", name=person.name, stakes=leaving.at_stake(work, person))
    return answer("forgotten", **leaving.forget(work, person))
