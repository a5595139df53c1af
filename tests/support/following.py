"""Episodes played with no mail, and followed by their round posts."""

from sqlalchemy import select

from bot.render.outbox_mail import render_mail
from bot.render.round_posts import post_rounds
from bot.store.models import Episode, OutboxRow
from tests.support.green_room import play, play_on


def start(work, show, **how):
    """Seats three players, and returns the episode."""
    episode = play(work, show, until=lambda step: True, **how)
    post_rounds(work)
    return episode


def follow(work, episode, until=lambda: False, seed=0):
    """Plays to the end, or `until`, posting what is due before each step as the daemon does."""

    def stops(step):
        post_rounds(work)
        return until()

    play_on(work, episode, stops, seed=seed)
    post_rounds(work)


def posts(work, template="round"):
    """The list's, as letters."""
    rows = select(OutboxRow).filter_by(template=template, recipient=work.config.bot.list_address)
    return [render_mail(work, row) for row in work.db.scalars(rows.order_by(OutboxRow.id))]


def home_games(work):
    return work.db.scalars(select(Episode).where(Episode.is_home_game).order_by(Episode.id)).all()
