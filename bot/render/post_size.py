"""Whether a post fits a list's size limit."""

from bot.render.digest_size import LARGEST_POST
from bot.render.outbox_mail import render_mail, size_of
from bot.store.models import OutboxRow
from bot.store.work import Work
from rules.engine.codec import Json


def fits_a_post(work: Work, template: str, facts: dict[str, Json]) -> bool:
    """Whether it fits with its HTML part. A mail far too long loses that, and may seem small."""
    row = OutboxRow(id=0, recipient=work.config.bot.address, template=template, facts=facts)
    try:
        return size_of(work, template, facts) <= LARGEST_POST and bool(render_mail(work, row).html)
    except Exception:  # a broken template: the mailer meets it too, and tells the host
        return True
