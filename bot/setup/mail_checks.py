"""Checks of the mailbox: both logins, a mail to itself, and one to a plus address."""

import os
import re
import stat
from contextlib import suppress

from bot.config import Config, Server
from bot.config.loading import parse_config
from bot.config.values import read_text
from bot.errors import UserError
from bot.files import replacing
from bot.mail.imap.client import Mailbox
from bot.mail.smtp.client import MailRefused, Sender, SenderRefused
from bot.mail.tokens import new_token, plus_address
from bot.setup.inspection import Finding, Inspection
from bot.setup.probe import Undelivered, send_and_find

_NO_PLUS = "plus_addresses = false"
_BOT_HEADING = re.compile(r"^[ \t]*\[[ \t]*bot[ \t]*\][^\r\n]*(\r?\n)", re.I | re.M)


async def imap_login(inspection: Inspection) -> Finding:
    server = inspection.config.imap
    inspection.mailbox = await Mailbox.open(server, inspection.timeout)
    inspection.cleanup.push_async_callback(inspection.mailbox.close)
    return _ready(server, "read")


async def smtp_login(inspection: Inspection) -> Finding:
    config = inspection.config
    inspection.sender = Sender(config.smtp, config.bot.address, inspection.timeout)
    inspection.cleanup.push_async_callback(inspection.sender.close)
    await inspection.sender.connect()
    return _ready(config.smtp, "send")


async def own_mail(inspection: Inspection) -> Finding:
    """Sends the bot a mail, with no plus address, since those have a check of their own."""
    bot = _switched_off(inspection.config).bot
    address = bot.address
    try:
        await send_and_find(inspection, bot, address)
    except Undelivered as error:
        raise UserError(
            f"A mail to {address} {error}. Check that bot.address is the mailbox of imap.user, and "
            "that no filter moves its mail, as to a spam folder. For a slow server, raise --wait."
        ) from None
    put_off = await _try_the_usual_recipients(inspection)
    return Finding(
        " ".join([f"A mail to {address} arrived.", *put_off]), "warning" if put_off else "ok"
    )


async def plus_addresses(inspection: Inspection) -> Finding:
    bot = inspection.config.bot
    address = plus_address(new_token(), bot.address)
    if not bot.plus_addresses:
        return Finding(f"They are off. To try them again, remove {_NO_PLUS} from the config.")
    if address == bot.address:
        return Finding("They are not used, since bot.address is too long to take a tag.")
    try:
        await send_and_find(inspection, bot, address)
    except Undelivered as error:
        return _without_plus_addresses(inspection, f"A mail to {address} {error}")
    except SenderRefused as refusal:
        why = f'A mail with a plus address in Reply-To was refused ("{refusal.words}")'
        return _without_plus_addresses(inspection, why)
    return Finding(f"A mail to {address} arrived.")


async def _try_the_usual_recipients(inspection: Inspection) -> list[str]:
    """Checks that the server takes mail for the hosts and any list. Returns any deferrals."""
    bot, put_off = inspection.config.bot, []
    for address in bot.usual_recipients:
        try:
            await inspection.sender.try_recipient(address)
        except MailRefused as refusal:
            if refusal.lasting:
                raise UserError(
                    f'The server refuses mail to {address} ("{refusal}"). Check that address, and '
                    "that smtp.user may send to other domains."
                ) from None
            put_off.append(f'Mail to {address} is put off for now ("{refusal}").')
    return put_off


def _ready(server: Server, to: str) -> Finding:
    return Finding(f"Ready to {to} as {server.user}, at {server.host}:{server.port}.")


def _without_plus_addresses(inspection: Inspection, why: str) -> Finding:
    """Turns them off in the config. That is safe: the subject and Message-ID hold the token too."""
    path = inspection.path
    text = _BOT_HEADING.sub(
        rf"\g<0>{_NO_PLUS}  # `buzzpost check` found that they do not work\1",
        read_text(path, "the config"),
    )
    with suppress(UserError, OSError):  # such as a key that the host has set, now given twice
        is_as_meant = parse_config(text, path) == _switched_off(inspection.config)
        if is_as_meant and os.access(path, os.W_OK):
            with replacing(path, stat.S_IMODE(path.stat().st_mode)) as file:
                file.write(text)
            done = f"{why}, so {_NO_PLUS} has been added to {path}."
            return Finding(f"{done} If the daemon is running, restart it.", "warning")
    raise UserError(f"{why}, so replies would be lost. Under [bot] in {path}, set {_NO_PLUS}")


def _switched_off(config: Config) -> Config:
    return config.model_copy(
        update={"bot": config.bot.model_copy(update={"plus_addresses": False})}
    )
