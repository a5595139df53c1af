"""Mail that anyone could have sent: what it may cause, and what it may never undo."""

from email.headerregistry import Address

import pytest

from bot.mail.caps import UNHELPFUL_PER_DAY
from bot.referee.people import display_name
from bot.simulate.demo.studio import BOT, HOST, LIST, person
from bot.simulate.demo.writing import new_mail, reply_to, text_of
from bot.store.models import Entrant, InboxRow, Person, Turn
from tests.support.season import ANN, BOB, CY, DAY, DEE, EVE

MOVE = "1. Lima, 42"


async def deliver(season, *mails):
    for mail in mails:
        raw = mail if isinstance(mail, bytes) else mail.as_bytes()
        await season.studio.server.deliver(BOT.addr_spec, raw)
    await season.studio.catch_up()


def reply(season, writer, text, to=None, **headers):
    mail = reply_to(to or season.last(writer), writer, text, season.studio.clock.now())
    for name, value in headers.items():
        del mail[name.replace("_", "-")]
        mail[name.replace("_", "-")] = value
    return mail


async def entered(season):
    return sorted(entrant.person.address for entrant in await season.rows(Entrant))


async def test_forged_mail_uses_up_none_of_a_players_own_commands(seated):
    question, now = seated.last(ANN), seated.studio.clock.now()
    await deliver(seated, *(new_mail(ANN, BOT.addr_spec, "Hi", "?", now) for _ in range(20)))
    await seated.reply(ANN, "protest: the question is unfair", question)
    assert "protests" in seated.last(HOST)["Subject"]
    assert await seated.reply(ANN, "status", question)
    await seated.reply(ANN, "away for 5 days", question)
    await seated.reply(ANN, "unsubscribe", question)
    await seated.reply(ANN, "confirm")
    [ann] = await seated.rows(Person, address=ANN.addr_spec)
    assert ann.away_until and not ann.subscribed


async def test_a_robot_that_repeats_a_command_is_obeyed_but_at_last_not_answered(seated):
    before, most = len(seated.mail(ANN)), 2 * UNHELPFUL_PER_DAY
    await deliver(seated, *(reply(seated, ANN, "name: Annie") for _ in range(most)))
    assert len(seated.mail(ANN)) == before + most
    assert await seated.reply(ANN, "name: Nan") == ""
    assert await seated.rows(Person, name="Nan")


async def test_an_unproved_entrant_who_loses_gets_only_a_receipt(qualifying):
    assert "if you win a seat" in await qualifying.enter(DEE, 50)
    await qualifying.enter(EVE, 60)
    await qualifying.reply(EVE, "status")
    await qualifying.seat()
    assert len(qualifying.mail(DEE)) == 1
    assert len(qualifying.mail(EVE)) == 3
    assert "round 1" in qualifying.last(ANN)["Subject"].lower()


@pytest.mark.config(bot={"trusted_receiver": "mx.example.test"})
async def test_entries_past_the_strangers_cap_wait_for_the_host(qualifying, monkeypatch):
    monkeypatch.setattr("bot.mail.caps.STRANGERS_PER_DAY", 2)
    await qualifying.wait(2.5 * DAY)
    post, people = qualifying.announcement(), [person(f"S{n}") for n in range(6)]
    for each in people:
        await qualifying.studio.server.add_user(each.addr_spec)
    told = len(qualifying.mail(HOST))
    await deliver(
        qualifying,
        *(reply(qualifying, each, "12", post) for each in people[:4]),
        reply(qualifying, people[4], "12", post, Authentication_Results="evil.test; dmarc=pass"),
        reply(
            qualifying, people[5], "12", post, Authentication_Results="mx.example.test; dmarc=pass"
        ),
    )
    assert [len(qualifying.mail(each)) for each in people] == [1, 1, 0, 0, 0, 1]
    [notice] = qualifying.mail(HOST)[told:]
    assert "Entries wait for you" in notice["Subject"]
    await qualifying.wait(0.9 * DAY)
    first = (await qualifying.rows(InboxRow, state="set_aside"))[0]
    await qualifying.reply(HOST, f"retry in {first.id}", notice)
    await qualifying.studio.catch_up()
    assert "You're in" in qualifying.text(people[2])
    await qualifying.wait(0.2 * DAY)
    assert await entered(qualifying) == [people[n].addr_spec for n in (0, 1, 2, 5)]
    assert await qualifying.rows(InboxRow, state="set_aside") == []


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Visit spam.example now", "Ann"),
        ("https://spam.example", "Ann"),
        ("WWW.SPAM.EXAMPLE", "Ann"),
        ("t.co/x", "Ann"),
        ("spam。example", "Ann"),
        ("ｓｐａｍ．ｅｘａｍｐｌｅ", "Ann"),
        ("192.0.2.1", "Ann"),
        ("J.R.Ewing", "J.R. Ewing"),
        ("Dr.Watson", "Dr. Watson"),
        ("T.J. O'Neil Jr.", "T.J. O'Neil Jr."),
    ],
)
def test_a_link_is_never_a_name(name, shown):
    assert display_name(name, "ann.lee@example.org") == shown


async def test_mail_that_fails_dmarc_does_not_count_and_the_stored_address_hears(seated):
    await deliver(seated, reply(seated, ANN, MOVE, Authentication_Results="mx.test; dmarc=fail"))
    assert not any(turn.moves for turn in await seated.rows(Turn))
    assert "did not count" in seated.last(ANN)["Subject"]


async def test_the_lists_copy_of_a_reply_to_all_hides_nothing(qualifying):
    await qualifying.studio.server.add_user(ANN.addr_spec)
    direct = reply(qualifying, ANN, "12", qualifying.announcement(), Cc=LIST.addr_spec).as_bytes()
    await deliver(qualifying, b"List-Id: <games.example.test>\r\n" + direct)
    await deliver(qualifying, direct)
    assert await entered(qualifying) == [ANN.addr_spec]
    assert len(qualifying.mail(ANN)) == 1


@pytest.mark.parametrize(
    "munged", [{}, {"From": f"Ann via Games <{LIST.addr_spec}>", "X_Original_From": str(ANN)}]
)
async def test_an_entry_that_went_to_the_list_gets_one_private_word(qualifying, munged):
    await qualifying.studio.server.add_user(ANN.addr_spec)
    post = qualifying.announcement()
    marks = {"To": LIST.addr_spec, "List_Id": "<games.example.test>", "Precedence": "bulk"} | munged
    await deliver(qualifying, reply(qualifying, ANN, "Good luck, everyone!", post, **marks))
    assert qualifying.mail(ANN) == []
    await deliver(qualifying, *(reply(qualifying, ANN, n, post, **marks) for n in ("12", "13")))
    [word] = qualifying.mail(ANN)
    assert "went to the whole list" in text_of(word)
    assert await entered(qualifying) == []
    assert "You're in" in await qualifying.reply(ANN, "14")


async def test_a_reply_from_another_address_is_told_of_link(qualifying):
    await qualifying.enter(ANN, 0)
    await qualifying.reply(EVE, "7", qualifying.last(ANN))
    assert 'reply "link"' in qualifying.text(ANN)
    await qualifying.seat((BOB, CY))
    await qualifying.reply(EVE, MOVE, qualifying.last(ANN))
    assert 'reply "link"' in qualifying.text(ANN)
    assert qualifying.mail(EVE) == []


async def test_a_sender_at_an_international_domain_plays(qualifying):
    stored = Address("Ann", "ann", "xn--strae-oqa.example.test")
    await qualifying.studio.server.add_user(stored.addr_spec)
    raw = reply(qualifying, ANN, "12", qualifying.announcement()).as_bytes()
    await deliver(qualifying, raw.replace(b"ann@", "ann@Straße.".encode()))
    assert await entered(qualifying) == [stored.addr_spec]
    assert "You're in" in qualifying.text(stored)
    await deliver(qualifying, raw.replace(b"ann@", "änn@".encode()))
    assert "änn@" in qualifying.text(HOST)


async def test_a_robot_that_says_it_is_away_troubles_the_others_once_and_falls_silent(
    seated, monkeypatch
):
    monkeypatch.setattr("bot.mail.caps.UNHELPFUL_PER_DAY", 1)
    counts = []
    for _ in range(3):
        await seated.reply(ANN, "I am away for 5 days.\nstatus")
        counts.append([len(seated.mail(reader)) for reader in (ANN, BOB, HOST)])
    assert counts[0][1:] == counts[1][1:]
    assert counts[1] == counts[2]


async def test_authors_on_a_list_that_rewrites_from_share_no_cap(qualifying, monkeypatch):
    monkeypatch.setattr("bot.mail.caps.UNHELPFUL_PER_DAY", 1)
    post = qualifying.announcement()
    marks = {"From": LIST.addr_spec, "To": LIST.addr_spec, "List_Id": "<games.example.test>"}
    for author in (ANN, BOB):
        await qualifying.studio.server.add_user(author.addr_spec)
        entry = reply(qualifying, author, "12", post, X_Original_From=str(author), **marks)
        await deliver(qualifying, entry)
        assert "went to the whole list" in qualifying.text(author)
