"""Running one command, for a host or a player: permission, all or nothing, and confirmation."""

import re
from dataclasses import replace
from typing import TypeVar

from bot.commands.command import Command, Confirmed
from bot.commands.order import Order, Unconfirmed
from bot.commands.recusal import admit
from bot.store.work import Work
from rules.engine.codec import Json

AnyOrder = TypeVar("AnyOrder", bound=Order)
_DOUBT = re.compile(r"\?|n['’]t\b|\b(?:no|not|but|if|unless|wait|later|only)\b", re.IGNORECASE)


def carry_out(work: Work, command: Command, order: Order) -> Json:
    """Returns the function's result, or raises Declined with its changes taken back."""
    if order.proved and command.confirmed is Confirmed.IF_UNPROVED:
        order = replace(order, needs_confirming=False)
    try:
        with work.db.begin_nested():
            admit(work, command.who, order)
            return command.run(work, order)
    except Unconfirmed as warning:
        assert command.confirmed is not Confirmed.NEVER, f"{command.name} is declared unconfirmed"
        warning.pending = {
            "name": command.name,
            "words": order.words,
            "episode": order.episode and order.episode.id,
            "preview": order.terms(warning),
        }
        raise


def as_confirmed(order: AnyOrder, pending: Json) -> AnyOrder:
    """The order that runs a pending command again. 0.1.0 kept a player's terms as `warning`."""
    terms = pending.get("preview", pending.get("warning"))
    return replace(order, words=pending["words"], confirmed=terms)


def is_hedged(words: str) -> bool:
    """Whether a confirmation has second thoughts beside it."""
    return bool(_DOUBT.search(words))
