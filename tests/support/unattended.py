"""For tests that do not wait for the daemon to catch up."""

import asyncio

from bot.simulate.demo.studio import BOT
from bot.simulate.demo.writing import reply_to

MOVE = "1. walrus, 42\n2. pass\n3. pass\n4. pass\n5. pass"


async def deliver(season, writer, text):
    """Straight into the bot's mailbox, with nobody waiting for the daemon."""
    raw = reply_to(season.last(writer), writer, text, season.studio.clock.now()).as_bytes()
    await season.studio.server.deliver(BOT.addr_spec, raw)
    return raw


async def eventually(test):
    async with asyncio.timeout(30):
        while not test():
            await asyncio.sleep(0.02)
