"""Renders a mail from the outbox for its reader, with the current names and deadline."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from bot.audience.copies import is_closed
from bot.mail.outbox import DESK_TEMPLATES
from bot.mail.outgoing import compose, reply_address
from bot.mail.tokens import new_message_id, subject_tag
from bot.referee.episodes import episode_facts, seat_of
from bot.referee.people import find_person
from bot.referee.post_deadlines import earliest_deadline
from bot.referee.timers import due_if_started
from bot.render.credits import credited_in_mail
from bot.render.digest_size import LARGEST_POST
from bot.render.environments import with_fallback
from bot.render.layout import LARGEST_BODY, Letter, lay_out
from bot.render.rounds import round_of_step
from bot.render.site.links import episode_url
from bot.render.voice import Voice
from bot.render.withholding import withhold_secrets
from bot.store.models import Member, OutboxRow
from bot.store.work import Work
from rules.engine.codec import Json, dump


def render_mail(work: Work, row: OutboxRow, member: Member | None = None) -> Letter:
    """Renders with the host's own templates, or ours if those fail. A `member` gets a post."""
    if row.template in DESK_TEMPLATES:
        withhold_secrets(work, row)
    voice, facts = _voice_and_facts(work, row)
    if member:
        has_list = bool(work.config.bot.list_address)
        how = {"watcher": member.watcher and has_list, "has_list": has_list}
        facts["as_member"] = {"of": work.config.bot.name} | how
    # A digest has already been shortened, by `digest_size`.
    is_a_post = row.post_id or row.recipient == work.config.bot.list_address
    most = LARGEST_POST if is_a_post and row.template != "digest" else LARGEST_BODY
    credited = credited_in_mail(work, row.episode, row.all_facts)

    def word(own: Path | None) -> Letter:
        theirs, step = replace(voice, own=own), facts.get("step")
        named = row.episode and step and round_of_step(work, theirs, row.episode, step)
        return lay_out(theirs, row.template, {"round": named or None} | facts, most, credited)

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
    episode = episode_facts(row.episode, to_store=False) if row.episode else None
    seat = seat_of(row.episode, row.recipient) if row.episode and not row.post else None
    reader = find_person(work, row.recipient)
    address = reply_address(bot, row.token)
    topic = row.episode.billing if row.episode else bot.name
    voice = Voice(
        episode["show"] if episode else None,
        episode["names"] if episode else None,
        seat.seat if seat else None,
        (reader and reader.timezone) or bot.timezone,
        seed=row.post_id or row.id,
        reply_to=(address, f"Re: {topic} {subject_tag(row.token)}") if row.token else None,
    )
    common = {
        "episode": episode,
        "deadline": _deadline(work, row),
        "bot_name": bot.name,
        "reply_address": address,
        "episode_url": episode and episode_url(work.config, episode["show"], episode["number"]),
        "earlier": 0 if row.is_for_a_member else row.earlier or 0,
    }
    closed = {"closed": True} if row.post and is_closed(row.post) else {}
    facts = common | row.all_facts | closed
    due = facts["deadline"]
    return voice, facts | {"time_is_up": bool(due and datetime.fromisoformat(str(due)) <= work.now)}


def _deadline(work: Work, row: OutboxRow) -> str | None:
    timer = row.post.timer if row.post else row.timer
    if timer is None or timer.episode.paused_at:
        return None
    if row.post and row.is_for_a_member:
        return earliest_deadline(work, row.post, timer).isoformat()
    return (timer.due_at or due_if_started(work, timer, work.now)).isoformat()
