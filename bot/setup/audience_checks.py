"""Checks that posts have someone to go to, and fit the sending budget."""

from bot.audience.capacity import TOO_SLOW
from bot.audience.members import count_readers
from bot.mail.smtp.budget import wait_for_posts
from bot.setup.inspection import Finding, Inspection
from bot.store.work import Work


async def audience(inspection: Inspection) -> Finding:
    return await inspection.store.run(_audience)


def _audience(work: Work) -> Finding:
    outside = work.config.bot.list_address
    members = max(count_readers(work, "digest"), count_readers(work, "round"))
    if not (outside or members):
        how = 'reply "members add" and their addresses to a desk mail'
        return Finding(f"There are no members yet. Once the daemon runs, {how}.")
    said = f"Posts go to {outside}. " if outside else ""
    said += f"Direct members: {members:,}."
    if wait_for_posts(work, members, idle=True) < TOO_SLOW:
        return Finding(said)
    return Finding(
        f"{said} Under [delivery], a post may take over an hour to reach them all. The cure is a "
        "list server: see docs/running/list.md.",
        "warning",
    )
