"""Sends a test mail from the bot to itself, and waits for it. A running daemon ignores it.

It has every header and part of a real mail, since a server may refuse any of them.
"""

import asyncio
from datetime import UTC, datetime

from bot.config import Bot
from bot.errors import UserError
from bot.intake.screening import Screened, screen
from bot.mail.bounce_reports import Report
from bot.mail.imap.client import Mailbox
from bot.mail.inbox import BATCH
from bot.mail.message import Incoming
from bot.mail.outgoing import compose, reply_address
from bot.mail.smtp.client import MailRefused
from bot.mail.tokens import new_message_id, new_token, subject_tag
from bot.reading.parsed import ParsedMail
from bot.render.layout import lay_out
from bot.render.voice import Voice
from bot.setup.inspection import Inspection
from bot.store.models import OutboxRow
from rules.engine.codec import Json

_LOOK_EVERY_SECONDS = 1
_LARGEST_BOUNCE = 200_000


class Undelivered(Exception):
    """Says what became of the mail, as in "bounced"."""


async def send_and_find(inspection: Inspection, bot: Bot, recipient: str) -> None:
    """Raises `Undelivered`, or `UserError` if the server only asks us to try later."""
    mark = new_token()  # sought in the subject, since some providers replace the Message-ID
    last_old = max(await inspection.mailbox.uids_after(0), default=0)
    try:
        await inspection.sender.send(recipient, _probe(bot, recipient, mark))
    except MailRefused as refusal:
        if refusal.lasting:
            raise Undelivered(f'was refused ("{refusal}")') from None
        put_off = f'A mail to {recipient} was put off ("{refusal}").'
        raise UserError(f"{put_off} Try again later.") from None
    await _find(inspection.mailbox, last_old, mark, inspection.timeout)


def _probe(bot: Bot, recipient: str, token: str) -> bytes:
    address = reply_address(bot, token)
    voice = Voice(reply_to=(address, f"Re: {bot.name} {subject_tag(token)}"))
    facts: dict[str, Json] = {"episode": None, "deadline": None, "bot_name": bot.name}
    facts |= {"reply_address": address, "kind": "probe", "fields": {}}
    letter = lay_out(voice, "word", facts)
    row = OutboxRow(
        recipient=recipient,
        subject=letter.subject,
        text=letter.text,
        token=token,
        message_id=new_message_id(token, bot.address),
    )
    return compose(row, bot, datetime.now(UTC), letter.html, {"record.json": b"{}"})


async def _find(mailbox: Mailbox, seen: int, mark: str, seconds: float) -> None:
    now = asyncio.get_running_loop().time
    end = now() + seconds
    while True:
        while uids := (await mailbox.uids_after(seen))[:BATCH]:
            for fetched in await mailbox.fetch(uids, _LARGEST_BOUNCE):
                mail = Incoming(fetched.raw)
                if mark.encode() in mail.raw and screen(ParsedMail(mail)) is Screened.BOUNCE:
                    cause = Report(mail).cause
                    raise Undelivered(f'bounced ("{cause}")' if cause else "bounced")
                if mark in mail.subject:
                    return
            seen = uids[-1]
        if now() >= end:
            raise Undelivered(f"did not reach the inbox in {seconds:g} seconds")
        await mailbox.wait(asyncio.Event(), min(_LOOK_EVERY_SECONDS, end - now()))
