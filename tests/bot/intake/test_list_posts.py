from dataclasses import replace
from datetime import timedelta
from email.headerregistry import Address

import pytest

from bot.intake.list_posts import failure_in, miss_the_copies
from bot.mail.message import Incoming
from bot.simulate.demo.studio import BOT, HOST, LIST
from bot.simulate.demo.writing import new_mail, text_of
from bot.store.models import OutboxRow
from tests.support.parsing import parsed

HOUR = timedelta(hours=1)
ROBOT = Address(addr_spec="games-bounces@example.test")
HELD = "Your mail with the subject\n\n  {}\n\nIs being held. The message is not from a list member"


def notices(season):
    return [text_of(mail) for mail in season.mail(HOST) if " a post" in mail["Subject"]]


async def from_the_list(season, sender, subject, text, **headers):
    mail = new_mail(sender, BOT.addr_spec, subject, text, season.studio.clock.now())
    for name, value in headers.items():
        mail[name.replace("_", "-")] = value
    await season.studio.send(mail)


async def notice_of(season, subject, sender=ROBOT):
    text = HELD.format(subject) + "\ncancel\nVisit evil.example"
    await from_the_list(season, sender, "Your message", text, Precedence="bulk")


async def copy_of(season, post):
    await from_the_list(season, LIST, f"[Games] {post['Subject']}", "…", List_Id="<games>")


async def test_a_notice_tells_the_host_once_and_does_no_more(qualifying):
    subject = qualifying.last(LIST)["Subject"]
    await notice_of(qualifying, "A post that was never made")
    await notice_of(qualifying, subject, Address(addr_spec="other-bounces@example.test"))
    assert notices(qualifying) == []
    sent = len(await qualifying.rows(OutboxRow))
    for _ in range(3):
        await notice_of(qualifying, subject)
    [notice] = notices(qualifying)
    assert "waiting for the list's moderator" in notice
    assert f"subscribe {BOT.addr_spec}" in notice
    assert "evil" not in notice
    assert len(await qualifying.rows(OutboxRow)) == sent + 1
    assert (await qualifying.episode()).phase == "qualifying"


async def test_a_notice_about_a_post_that_came_back_is_false(qualifying):
    await copy_of(qualifying, qualifying.last(LIST))
    await notice_of(qualifying, qualifying.last(LIST)["Subject"])
    assert notices(qualifying) == []


@pytest.mark.config(bot={"list_copy_within": "1 hour"})
async def test_silence_is_told_once_until_a_copy_has_come_back(qualifying):
    async def say(words, comes_back=False):
        await qualifying.command(f"say to the list: {words}")
        await qualifying.command("confirm")
        if comes_back:
            await copy_of(qualifying, qualifying.last(LIST))
        for _ in range(2):
            await qualifying.wait(HOUR)
        return len(notices(qualifying))

    assert await say("One") == 1
    assert await say("Two") == 1
    assert await say("Three", comes_back=True) == 1
    assert await say("Four") == 2


def report(action, recipient):
    status = f"Final-Recipient: rfc822; {recipient}\r\nAction: {action}\r\n"
    return f"From: MAILER-DAEMON@example.test\r\n\r\n{status}"


def notice(words, robot="games-owner"):
    return f"From: {robot}@example.test\r\nPrecedence: bulk\r\n\r\n{words}"


@pytest.mark.parametrize(
    ("mail", "failure"),
    [
        (report("failed", "Games@example.test"), ("bounced", "address")),
        (report("delayed", "games@example.test"), None),
        (report("failed", "ann@example.test"), None),
        ("X-Failed-Recipients: games@example.test\r\n\r\n", ("bounced", "address")),
        (notice("Is being\r\nheld: larger than the 10 KB maximum size"), ("held", "too_large")),
        (notice("Is being held: it comes from a moderated member"), ("held", "moderated")),
        (notice("has been rejected by the list moderator."), ("refused", "moderator")),
        (notice("Rejected for your domain's DMARC policy"), ("refused", "dmarc")),
        (notice("Refusé", "sympa"), ("refused", "unknown")),
        (
            notice(
                "Too large\r\nFinal-Recipient: rfc822; games@example.test\r\nAction: failed",
                "sympa",
            ),
            ("refused", "too_large"),
        ),
        (notice("Is being held", "ann"), None),
    ],
)
def test_what_a_notice_means(mail, failure):
    assert failure_in(parsed(mail.encode()), LIST.addr_spec) == failure


@pytest.mark.config(bot={"list_copy_within": "1 hour"})
async def test_gmail_returns_no_copy_and_none_is_missed(qualifying):
    config = qualifying.store.config
    imap = config.imap.model_copy(update={"host": "imap.gmail.com"})
    await qualifying.studio.stop_daemon()

    def look(work, config):
        miss_the_copies(replace(work, config=config))
        return work.db.query(OutboxRow).filter_by(state="owed").count()

    for each, told in ((config.model_copy(update={"imap": imap}), 0), (config, 1)):
        for _ in range(2):
            qualifying.studio.clock.advance(HOUR)
            owed = await qualifying.store.run(look, each)
        assert owed == told


async def test_a_list_that_drops_automatic_mail_takes_our_posts(season, monkeypatch):
    """Sympa goes by the first header. Google Groups has refused mail that had both."""
    deliver = season.studio.server.deliver

    async def strictly(recipient, raw):
        automatic = any(map(Incoming(raw).has, ("auto-submitted", "x-auto-response-suppress")))
        if not (automatic and recipient == LIST.addr_spec):
            await deliver(recipient, raw)

    monkeypatch.setattr(season.studio.server, "deliver", strictly)
    for command in ("open net-poker", "say to the list: hello", "confirm"):
        await season.command(command)
    assert len(season.mail(LIST)) == 2
    assert season.last(HOST)["Auto-Submitted"] == "auto-replied"
