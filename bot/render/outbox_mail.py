"""Renders a mail from the outbox for its reader, with the current names and deadline."""

from dataclasses import replace
from pathlib import Path

from bot.mail.outbox import DESK_TEMPLATES
from bot.mail.outgoing import compose, reply_address
from bot.mail.tokens import new_message_id, subject_tag
from bot.referee.episodes import episode_facts, seat_of
from bot.referee.people import find_person
from bot.referee.timers import due_if_started
from bot.render.digest_size import LARGEST_POST
from bot.render.environments import with_fallback
from bot.render.layout import LARGEST_BODY, Letter, lay_out
from bot.render.rounds import round_of_step
from bot.render.voice import Voice
from bot.render.withholding import withhold_secrets
from bot.store.models import OutboxRow
from bot.store.work import Work
from rules.engine.codec import Json, dump


def render_mail(work: Work, row: OutboxRow) -> Letter:
    """Renders with the host's own templates, or with ours if those fail."""
    if row.template in DESK_TEMPLATES:
        withhold_secrets(work, row)
    voice, facts = _voice_and_facts(work, row)
    # A digest has already been shortened, by `digest_size`.
    for_the_list = row.recipient == work.config.bot.list_address and row.template != "digest"
    most = LARGEST_POST if for_the_list else LARGEST_BODY

    def word(own: Path | None) -> Letter:
        theirs, step = replace(voice, own=own), facts.get("step")
        named = row.episode and step and round_of_step(work, theirs, row.episode, step)
        return lay_out(theirs, row.template, {"round": named or None} | facts, most)

    return with_fallback(work.config.bot.templates, word)


def size_of(work: Work, template: str, facts: dict[str, Json]) -> int:
    """The bytes on the wire of such a post to the list, both parts together."""
    bot = work.config.bot
    row = OutboxRow(
        id=0,
        message_id=new_message_id(None, bot.address),
        recipient=bot.list_address or bot.address,
        template=template,
        facts=dump(facts),
    )
    letter = render_mail(work, row)
    row.subject, row.text = letter.subject, letter.text
    return len(compose(row, bot, work.now, letter.html))


def _voice_and_facts(work: Work, row: OutboxRow) -> tuple[Voice, dict[str, Json]]:
    bot = work.config.bot
    episode = episode_facts(row.episode) if row.episode else None
    seat = seat_of(row.episode, row.recipient) if row.episode else None
    reader = find_person(work, row.recipient)
    address = reply_address(bot, row.token)
    topic = f"{episode['title']} #{episode['number']}" if episode else bot.name
    voice = Voice(
        episode["show"] if episode else None,
        episode["names"] if episode else None,
        seat.seat if seat else None,
        (reader and reader.timezone) or bot.timezone,
        seed=row.id,
        reply_to=(address, f"Re: {topic} {subject_tag(row.token)}") if row.token else None,
    )
    deadline = None
    timer = row.post.timer if row.post else row.timer
    if timer and not timer.episode.paused_at:
        deadline = (timer.due_at or due_if_started(work, timer, work.now)).isoformat()
    common = {
        "episode": episode,
        "deadline": deadline,
        "bot_name": bot.name,
        "reply_address": address,
        "earlier": row.earlier or 0,
    }
    return voice, common | (row.post.facts if row.post else {}) | row.facts
