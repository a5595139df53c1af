import pytest

from bot.mail.caps import UNHELPFUL_PER_DAY
from bot.mail.tokens import without_tags
from bot.simulate.demo.studio import BOT, HOST, LIST
from bot.simulate.demo.writing import reply_to
from bot.store.models import Episode, InboxRow, Turn
from tests.support.season import ANN, BOB, DAY, EVE

MOVE = "1. Lima, 42"


def draft(season, writer, text=MOVE, to=None):
    return reply_to(to or season.last(writer), writer, text, season.studio.clock.now())


def keep_token_in(mail, *places):
    if "subject" not in places:
        mail.replace_header("Subject", without_tags(mail["Subject"]))
    if "address" not in places:
        mail.replace_header("To", BOT.addr_spec)
    if "in-reply-to" not in places:
        del mail["In-Reply-To"]
    return mail


async def moved(season):
    return [turn.seat for turn in await season.rows(Turn) if turn.moves]


@pytest.mark.parametrize("place", ["subject", "address", "in-reply-to"])
async def test_any_one_token_routes_a_reply(seated, place):
    await seated.studio.send(keep_token_in(draft(seated, ANN), place))
    assert await moved(seated) == [1]


async def test_without_a_token_a_player_gets_the_question_again(seated):
    await seated.studio.send(keep_token_in(draft(seated, ANN)))  # References still holds it
    assert await moved(seated) == []
    assert "played nothing" in seated.text(ANN)
    await seated.reply(ANN, MOVE)
    assert await moved(seated) == [1]


async def test_tokens_that_disagree_move_nothing(seated):
    mail = draft(seated, ANN)
    mail.replace_header("Subject", seated.mail(ANN)[0]["Subject"])
    await seated.studio.send(mail)
    assert await moved(seated) == []
    assert "two different mails" in seated.text(ANN)


async def test_anothers_token_moves_nothing(seated):
    question = seated.last(ANN)
    await seated.reply(BOB, MOVE, question)
    assert await seated.reply(EVE, MOVE, question) == ""
    assert await moved(seated) == []
    assert "did not count" in seated.text(ANN)
    assert EVE.addr_spec not in seated.text(ANN)


async def test_we_never_write_to_a_reply_to(seated):
    await seated.studio.server.add_user(EVE.addr_spec)
    mail = draft(seated, ANN)
    mail["Reply-To"] = EVE
    await seated.studio.send(mail)
    assert "Lima" in seated.text(ANN)
    assert seated.mail(EVE) == []


async def test_a_stranger_is_answered_only_for_help(qualifying):
    await qualifying.studio.write(EVE, "Hello", "What is all this? 42")
    assert qualifying.mail(EVE) == []
    await qualifying.studio.write(EVE, "help", "")
    assert "Net Poker #1 is open to enter" in qualifying.text(EVE)


async def test_a_host_without_a_live_token_changes_nothing_and_gets_a_desk_mail(season):
    await season.wait(31 * DAY)
    assert "changed nothing" in await season.command("open net-poker")
    await season.studio.write(HOST, "open net-poker", "open net-poker")
    assert await season.rows(Episode) == []
    assert "is open" in await season.command("open net-poker")


async def test_a_desk_token_is_no_use_to_anyone_else(season):
    assert await season.reply(EVE, "open net-poker", season.last(HOST)) == ""
    assert await season.rows(Episode) == []


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Auto-Submitted", "auto-replied"),
        ("Precedence", "bulk"),
        ("List-Id", "<games.example.test>"),
        ("Return-Path", "<>"),
    ],
)
async def test_automatic_mail_is_neither_a_move_nor_answered(seated, header, value):
    mail, before = draft(seated, ANN), len(seated.mail(ANN))
    mail[header] = value
    await seated.studio.send(mail)
    assert await moved(seated) == []
    assert len(seated.mail(ANN)) == before


async def test_our_own_post_coming_back_is_ignored(qualifying):
    await qualifying.studio.server.deliver(BOT.addr_spec, qualifying.last(LIST).as_bytes())
    await qualifying.studio.catch_up()
    assert [row.note for row in await qualifying.rows(InboxRow, state="ignored")] == [
        "our own mail"
    ]


async def test_past_the_daily_cap_only_a_real_move_is_answered(seated):
    question = seated.last(ANN)
    answers = [await seated.reply(ANN, "I am away from my desk.", question) for _ in range(20)]
    assert sum(map(bool, answers)) == UNHELPFUL_PER_DAY + 1
    assert "I answer only those" in answers[UNHELPFUL_PER_DAY]
    assert "Lima" in await seated.reply(ANN, MOVE, question)
    await seated.wait(DAY)
    assert await seated.reply(ANN, "status")


async def test_a_mail_that_cannot_be_handled_is_set_aside_and_the_rest_go_on(seated, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("bot.referee.turns.send_receipt", lambda *_: 1 / 0)
        await seated.reply(ANN, MOVE)
    await seated.reply(BOB, MOVE)
    assert await moved(seated) == [2]
    assert len(await seated.rows(InboxRow, state="set_aside")) == 1
    assert "set aside" in seated.last(HOST)["Subject"]


async def test_an_oversized_mail_is_refused_with_the_limit(seated, monkeypatch):
    for module in ("bot.intake.routing", "bot.mail.imap.fetching"):
        monkeypatch.setattr(f"{module}.LARGEST_MAIL", 1_000_000)
    assert "up to 1 MB" in await seated.reply(ANN, MOVE + "\n" + "padding\n" * 150_000)
    assert await moved(seated) == []
    await seated.reply(ANN, MOVE)
    assert await moved(seated) == [1]


@pytest.mark.config(bot={"plus_addresses": False})
async def test_plus_addresses_can_be_switched_off(qualifying):
    assert qualifying.last(LIST)["Reply-To"].addresses[0].addr_spec == BOT.addr_spec
    assert "You're in" in await qualifying.enter(ANN, 0)
