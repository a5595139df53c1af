"""Confirmations that 0.1.0 left pending, and a command that confirms without declaring it."""

import pytest

from bot.commands.command import host_command
from bot.commands.order import Order
from bot.commands.running import carry_out
from bot.simulate.demo.studio import HOST, LIST
from bot.store.models import SeatRow, Token
from tests.support.season import ANN


def store_instead(work, change):
    [token] = [token for token in work.db.query(Token) if token.pending]
    token.pending = change(token.pending)


async def test_a_players_confirmation_from_the_first_release(seated):
    await seated.reply(ANN, "withdraw")
    stakes = {"episodes": [{"title": "Net Poker", "number": 1}], "titles": []}
    old = {"name": "withdraw", "words": "", "episode": 1, "warning": {"stakes": stakes}}
    await seated.store.run(store_instead, lambda _: old)
    await seated.reply(ANN, "confirm")
    assert len(await seated.rows(SeatRow, state="withdrawn")) == 1


async def test_a_hosts_confirmation_from_the_first_release(season):
    await season.command("say to the list: Hello")
    preview = {"kind": "desk_confirm_say", "fields": {"lines": ["Hello"]}}
    old = {"commands": [{"name": "say", "words": "to the list: Hello", "preview": preview}]}
    await season.store.run(store_instead, lambda _: old)
    assert "haven't done that yet" not in await season.reply(HOST, "confirm")
    assert "Hello" in season.text(LIST)


async def test_a_command_that_asks_to_be_confirmed_must_say_so(bare_store):
    wipe = host_command("wipe", "other")(lambda work, order: order.confirm("wipe"))
    with pytest.raises(AssertionError, match="declared unconfirmed"):
        await bare_store.run(carry_out, wipe, Order())
