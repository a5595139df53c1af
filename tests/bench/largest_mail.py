"""The daemon's peak memory, when a player and then a host send the largest mail that it takes."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from sqlalchemy import func, select

from bot.mail.message import LARGEST_MAIL
from bot.simulate.demo.studio import BOT, HOST
from bot.simulate.demo.writing import parse, reply_to
from bot.store.models import InboxRow
from tests.bench.peers.processes import Spoiled
from tests.bench.quiz import daemon_in_play
from tests.support.season import ANN

_PHOTO = LARGEST_MAIL * 7 // 10
"""In bytes. As base64 it nearly fills the mail."""


def peak_megabytes(folder):
    return asyncio.run(_peak(folder))


async def _peak(folder):
    async with daemon_in_play(folder, []) as run:
        await _send(run, ANN, run.mail(ANN)[-1], "1. Paris, 42")
        await _send(run, HOST, run.desk()[-1], "status")
        taken = select(func.count()).where(InboxRow.size > _PHOTO, InboxRow.state == "helpful")
        if await run.store.run(lambda work: work.db.scalar(taken)) != 2:
            raise Spoiled("The largest mail was not taken.")
        status = Path(f"/proc/{run.daemon.leader.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


async def _send(run, writer, answered, text):
    mail, had = reply_to(parse(answered), writer, text, datetime.now(UTC)), len(run.mail(writer))
    mail.add_attachment(Random(1).randbytes(_PHOTO), "image", "jpeg", filename="photo.jpg")
    await run.server.deliver(BOT.addr_spec, mail.as_bytes())
    await run.until(lambda: len(run.mail(writer)) > had, 0.1)
