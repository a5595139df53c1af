"""A host who plays may turn their own receipts off or on at the desk, as they would anywhere."""

from functools import partial

from bot.commands.command import Command, Who
from bot.commands.order import Declined, Order, answer
from bot.commands.player.profile import RECEIPTS_OFF, RECEIPTS_ON
from bot.referee.people import ensure_person
from bot.store.work import Work
from rules.engine.codec import Json


def _set(wanted: bool, work: Work, order: Order) -> Json:
    if order.host is None:
        raise Declined("whose_receipts")
    ensure_person(work, order.host, "").receipts = wanted
    return answer("receipts", wanted=wanted)


off = Command(partial(_set, False), "receipts off", None, RECEIPTS_OFF, Who.ANY_HOST)
on = Command(partial(_set, True), "receipts on", None, RECEIPTS_ON, Who.ANY_HOST)
