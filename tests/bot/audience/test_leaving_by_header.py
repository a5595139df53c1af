"""`List-Unsubscribe`, and our own `List-Id` coming back."""

import pytest

from bot.simulate.demo.studio import BOT, HOST
from bot.simulate.demo.writing import reply_to, text_of
from bot.store.models import Entrant
from tests.support.members import NO_LIST, enrol, pressing_unsubscribe, states
from tests.support.season import ANN, BOB, DAY, EVE

pytestmark = NO_LIST


@pytest.fixture
async def called(season):
    await enrol(season, ANN, BOB)
    await season.command("open net-poker")
    return season


async def arrives(season, mail, folder="INBOX"):
    await season.studio.server.deliver(BOT.addr_spec, mail.as_bytes(), folder)
    await season.studio.catch_up()


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"From": "ann@work.example"},
        {"Subject": "", "Auto-Submitted": "auto-replied"},
        {"To": BOT.addr_spec},
        {"From": "no-reply@provider.example", "Return-Path": "<>"},
    ],
)
async def test_one_mail_is_enough(called, changes):
    mail = pressing_unsubscribe(called.last(ANN), ANN)
    for name, value in changes.items():
        del mail[name]
        mail[name] = value
    await arrives(called, mail)
    mail["Message-ID"] = "<again@example.test>"
    await arrives(called, mail)
    await called.command("extend 1 day")
    assert await states(called) == {"Ann": "left", "Bob": "active"}
    _, goodbye = called.mail(ANN)
    assert "no more posts" in goodbye["Subject"]


async def test_it_counts_even_from_junk(called):
    await arrives(called, pressing_unsubscribe(called.last(ANN), ANN), "Junk")
    await called.wait(DAY)
    assert (await states(called))["Ann"] == "left"


@pytest.mark.parametrize("sender", [BOB, HOST])
async def test_somebody_else_with_the_whole_post_cannot_use_it(called, sender):
    await arrives(called, pressing_unsubscribe(called.last(ANN), sender))
    assert set((await states(called)).values()) == {"active"}


async def test_a_forward_holds_nothing_that_leaves(called):
    post = called.last(ANN)
    key = post["List-Unsubscribe"][-13:-1]
    assert key not in post["Subject"] + text_of(post) + post.get_body(("html",)).get_content()
    for words in ("unsubscribe", "confirm", f"unsubscribe leave-{post['Subject'][-13:-1]}"):
        await called.reply(EVE, words, post)
    assert set((await states(called)).values()) == {"active"}


@pytest.mark.config(bot={"list": None, "plus_addresses": False})
async def test_without_plus_addresses(called):
    mail = pressing_unsubscribe(called.last(ANN), ANN)
    assert mail["To"] == BOT.addr_spec
    await arrives(called, mail)
    assert (await states(called))["Ann"] == "left"


async def test_a_reply_that_copies_our_headers_and_quotes_the_footer_is_an_entry(called):
    post = called.last(ANN)
    reply = reply_to(post, ANN, "My guess is 12", called.store.clock.now())
    reply["List-Id"], reply["List-Unsubscribe"] = post["List-Id"], post["List-Unsubscribe"]
    await arrives(called, reply)
    assert len(await called.rows(Entrant)) == 1
    assert (await states(called))["Ann"] == "active"


async def test_only_the_member_can_undo_it(called):
    await arrives(called, pressing_unsubscribe(called.last(ANN), ANN))
    await called.command(f"members add {ANN.addr_spec}")
    assert (await states(called))["Ann"] == "left"
    await called.reply(ANN, "subscribe")
    assert (await states(called))["Ann"] == "active"


async def test_a_stranger_with_the_whole_post_can_use_it_once_and_the_member_is_told(called):
    post = called.last(ANN)
    await arrives(called, pressing_unsubscribe(post, EVE))
    assert "came from another address" in called.text(ANN)
    await called.reply(ANN, "subscribe")
    again = pressing_unsubscribe(post, EVE)
    again["Message-ID"] = "<again@example.test>"
    await arrives(called, again)
    assert (await states(called))["Ann"] == "active"
    await called.command("extend 1 day")
    await arrives(called, pressing_unsubscribe(called.last(ANN), ANN))
    assert (await states(called))["Ann"] == "left"
    assert "another address" not in called.text(ANN)
