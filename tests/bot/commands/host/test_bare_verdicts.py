"""A bare `right` or `wrong` in a reply to the mail that asks for a ruling."""

from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest

from bot.commands.from_hosts.verdicts import with_verdicts
from bot.referee.reply import Reply
from bot.simulate.demo.studio import HOST
from tests.support import clients
from tests.support.parsing import parsed
from tests.support.season import ANN, BOB, CY, SETTLE

INLINE = [client for client in clients.CLIENTS if client is not clients.samsung]  # it has one line


async def hold(season, first="zorblat", second="zorblat"):
    """The judge has never heard of a zorblat."""
    await season.reply(ANN, f"1. {first}, 50\n2. {second}, 50\n3. pass\n4. pass\n5. pass")
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)
    assert await season.step() == (1, "held")
    return season.text(HOST)


async def send(season, raw):
    asking, mail = season.last(HOST), message_from_bytes(raw, policy=policy.SMTP)
    mail.replace_header("From", str(HOST))
    mail.replace_header("Subject", f"Re: {asking['Subject']}")
    mail["To"], mail["In-Reply-To"] = asking["Reply-To"], asking["Message-ID"]
    await season.studio.send(mail)


async def rulings(season):
    return [event["right"] for event in (await season.events("toss_up_closed"))[:2]]


def typed_in(ours, number, line, words):
    """Our mail with words added to the end of one line of an answer's paragraph."""
    lines = ours.splitlines()
    at = next(at for at, text in enumerate(lines) if text.startswith(f"{number}. ")) + line
    return "\n".join([*lines[:at], lines[at] + words, *lines[at + 1 :]])


def added(raw, ours, doubtful=2):
    """The rulings that are put before the host's own words."""
    reply = Reply(None, parsed(raw, [ours]), HOST.addr_spec, None)
    step = SimpleNamespace(state="held", review=[{"sure": n >= doubtful} for n in range(2)])
    return with_verdicts(reply, step).removesuffix(reply.words).splitlines()


async def test_every_client_and_place(seated):
    ours = await hold(seated)
    for client in clients.CLIENTS:
        assert added(client("approve", ours), ours) == [], client
        assert added(client("Right!", ours), ours, doubtful=1) == ["approve 1 Right"], client
    for client in INLINE:
        for number in (1, 2):
            for line in range(3):
                for words in (" right", "\nright"):
                    raw = client("", typed_in(ours, number, line, words))
                    assert added(raw, ours) == [f"approve {number} right"], (client, line, words)


async def test_in_a_quote_of_our_html(seated):
    ours = await hold(seated)
    html = seated.last(HOST).get_body(("html",)).get_content()
    head, label, tail = html.rpartition("The answer:")
    edited = head + label + tail.replace("</", "<br>right</", 1)
    for client in clients.CLIENTS:
        if raw := clients.quoting_html(client, "", edited):
            assert added(raw, ours) == ["approve 2 right"], client
            assert added(clients.quoting_html(client, "approve", html), ours) == [], client


async def test_a_trimmed_quote_with_the_verdict_between_its_marks(seated):
    ours = await hold(seated)
    line = next(text for text in ours.splitlines() if text.startswith("2. "))
    await send(seated, clients.mail(f"{clients.GMAIL_SAYS}\n> {line}\n\nright\n"))
    assert await rulings(seated) == [False, True]


async def test_it_adds_to_the_rulings_above_the_quote(seated):
    ours = await hold(seated)
    await send(seated, clients.outlook_desktop("1 right", typed_in(ours, 2, 2, "\nright")))
    assert await rulings(seated) == [True, True]


async def test_alone_it_rules_on_the_only_doubtful_answer(seated):
    await hold(seated, first="walrus")
    await seated.reply(HOST, "Right.\n\nThanks")
    assert await rulings(seated) == [False, True]


@pytest.mark.parametrize(
    ("first", "above", "under"),
    [
        ("zorblat", "right", ""),
        ("zorblat", "approve\nright", ""),
        ("walrus", "Right.\nLet me ask a biologist first.", ""),
        ("walrus", "right?", ""),
        ("walrus", "approve", "\nthat can't be right"),
        ("walrus", "1 wrong", "\nright"),
    ],
)
async def test_it_is_never_guessed_at(seated, first, above, under):
    ours = await hold(seated, first)
    await send(seated, clients.gmail(above, typed_in(ours, 1, 2, under)))
    assert await seated.step() == (1, "held")
