"""How to enter the episodes that are open, for mail that is not their announcement."""

from sqlalchemy import select

from bot.mail.outbox import token_for
from bot.mail.outgoing import reply_address
from bot.mail.tokens import subject_tag
from bot.referee.episodes import episode_facts
from bot.referee.qualifying import entry_facts
from bot.referee.timers import find_timer
from bot.store.models import Episode
from bot.store.work import Work
from rules.engine.codec import Json


def invitations(work: Work) -> list[Json]:
    """How to enter each episode that is qualifying."""
    return [_invitation(work, episode) for episode in open_to_entries(work)]


def _invitation(work: Work, episode: Episode) -> Json:
    token = token_for(work, "public", None, episode).token
    timer = find_timer(episode, "qualifying")
    return entry_facts(work, episode) | {
        "episode": episode_facts(episode),
        "address": reply_address(work.config.bot, token),
        "tag": subject_tag(token),
        "deadline": timer and timer.due_at,
    }


def open_to_entries(work: Work) -> list[Episode]:
    return list(work.db.scalars(select(Episode).filter_by(phase="qualifying").order_by(Episode.id)))
