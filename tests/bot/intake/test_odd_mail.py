"""Mail that looks like what it is not, and rows that change while their mail is on the way."""

from sqlalchemy import delete

from bot.mail.outbox import post
from bot.mail.smtp.client import MailRefused, Sender
from bot.simulate.demo.studio import BOT, HOST
from bot.simulate.demo.writing import new_mail
from bot.store.models import OutboxRow
from tests.support.season import ANN, BOB, CY, DAY, EVE, SETTLE
from tests.support.unattended import MOVE


async def without_a_return_path(season, headers):
    raw = f"Return-Path: <>\nIn-Reply-To: {season.last(ANN)['Message-ID']}\n{headers}\n\nHello\n"
    await season.studio.server.deliver(BOT.addr_spec, raw.encode())
    await season.studio.catch_up()


async def test_an_away_notice_or_a_read_receipt_is_not_reported_as_a_bounce(seated):
    told = len(seated.mail(HOST))
    for header in (
        "Auto-Submitted: auto-replied",
        "Content-Type: multipart/report; report-type=disposition-notification",
    ):
        await without_a_return_path(seated, f"From: {ANN}\nSubject: {header[:4]}\n{header}")
    assert len(seated.mail(HOST)) == told
    await without_a_return_path(seated, "From: MAILER-DAEMON")
    assert "bouncing" in seated.last(HOST)["Subject"]


async def test_a_bounce_does_not_cancel_a_later_mail_that_is_still_owed(seated, monkeypatch):
    send = Sender.send

    async def not_now(self, to, raw):
        if to == ANN.addr_spec:
            raise MailRefused(451, "Later", lasting=False)
        await send(self, to, raw)

    with monkeypatch.context() as patch:
        patch.setattr(Sender, "send", not_now)
        await seated.reply(ANN, MOVE)
        await without_a_return_path(seated, "From: MAILER-DAEMON")
    await seated.wait(SETTLE)
    assert "walrus" in seated.text(ANN)


async def test_a_lost_question_pauses_even_after_a_lesser_mail_was_lost(seated, monkeypatch):
    send = Sender.send

    async def never_to_ann(self, to, raw):
        if to == ANN.addr_spec:
            raise MailRefused(550, "No", lasting=True)
        await send(self, to, raw)

    monkeypatch.setattr(Sender, "send", never_to_ann)
    await seated.reply(ANN, "status")
    await seated.all_pass(BOB, CY)
    await seated.wait(2 * DAY)
    assert (await seated.episode()).paused_for == "undelivered"


async def test_a_mail_that_takes_the_id_of_an_erased_one_is_still_sent(qualifying, monkeypatch):
    send, sent_to = Sender.send, []

    def erase_and_post(work):
        work.db.execute(delete(OutboxRow).filter_by(recipient=EVE.addr_spec))
        post(work, HOST.addr_spec, "word", {"kind": "capped", "fields": {"limit": 1}})

    async def meanwhile(self, to, raw):
        sent_to.append(to)
        if to == EVE.addr_spec:
            await qualifying.store.run(erase_and_post)
        await send(self, to, raw)

    monkeypatch.setattr(Sender, "send", meanwhile)
    await qualifying.enter(EVE, 0)
    assert sent_to[-2:] == [EVE.addr_spec, HOST.addr_spec]


async def test_a_message_id_cannot_write_headers_into_our_answer(qualifying):
    await qualifying.studio.server.add_user(EVE.addr_spec)
    mail = new_mail(EVE, BOT.addr_spec, "help", "", qualifying.studio.clock.now())
    raw = b"Message-ID: <=?utf-8?q?a=0D=0AX-Extra:_1?=@example.test>\r\n" + mail.as_bytes()
    await qualifying.studio.server.deliver(BOT.addr_spec, raw)
    await qualifying.studio.catch_up()
    assert "X-Extra" not in qualifying.last(EVE)


async def test_a_subject_that_cannot_be_decoded_holds_up_nobody(seated):
    raw = f"From: {EVE}\nSubject: =?utf-7?q?+2AA-?=\n\nHello\n"
    await seated.studio.server.deliver(BOT.addr_spec, raw.encode())
    assert "walrus" in await seated.reply(ANN, MOVE)
