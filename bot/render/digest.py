"""The list's digest: one for each scheduled period that had news."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from sqlalchemy import func, select

from bot.audience.posts import publish
from bot.referee import notes, seasons, standings
from bot.referee.host_words import HostNote
from bot.referee.invitations import invitations
from bot.referee.journal import PUBLIC
from bot.render.digest_size import Digest, in_parts, shortened
from bot.render.post_size import fits_a_post
from bot.render.stories import home_game_stories, story
from bot.shows import SHOWS
from bot.store.models import Episode, EventRow
from bot.store.work import Work
from rules.engine.codec import Json, dump


def next_digest(work: Work) -> datetime:
    """The end of the first period not yet dealt with."""
    done = work.recall("digest")
    since = datetime.fromisoformat(done["period"]) if done else work.now
    return work.config.digest.schedule.next(since, work.config.bot.zone)


def post_digest_if_due(work: Work) -> None:
    if not work.recall("digest"):
        work.remember("digest", period=work.now.isoformat(), event=0)
    elif next_digest(work) <= work.now:
        post_digest(work)


def post_digest(work: Work) -> None:
    if digest := news(work):
        for part in in_parts(digest, partial(fits_a_post, work, "digest")):
            publish(work, "digest", "digest", part)
    notes.post_to_list(work, notes.is_for_digest)
    for season in seasons.awaiting_digest(work):
        season.awaits_digest = False
    latest = work.db.scalar(select(func.max(EventRow.id))) or 0
    work.remember("digest", period=work.now.isoformat(), event=latest)


def news(work: Work) -> Digest | None:
    """What the next digest would say, if anything."""
    since = work.recall("digest").get("event", 0)
    is_news = EventRow.scripted | EventRow.headline | (EventRow.kind == HostNote.kind)
    worth_telling = PUBLIC.where(EventRow.id > since, is_news)
    in_the_news = worth_telling.with_only_columns(EventRow.episode_id).order_by(None)
    found = select(Episode).where(Episode.id.in_(in_the_news), Episode.show.in_(SHOWS))
    episodes = work.db.scalars(found.where(~Episode.is_home_game).order_by(Episode.id)).all()
    stories = [story(work, episode, since) for episode in episodes] + home_game_stories(work, since)
    leagues, preface = _leagues(work, episodes), notes.for_digest(work)
    if not (stories or leagues or preface):
        return None
    digest = {
        "at": work.now,
        "stories": stories,
        "leagues": leagues,
        "open": invitations(work),
        "part": 1,
        "parts": 1,
    }
    return shortened(dump(digest | preface), partial(fits_a_post, work, "digest"))


def _leagues(work: Work, episodes: Sequence[Episode]) -> list[Json]:
    """The standings of the shows in the news, each with any seasons that have just ended."""
    ended: dict[str, list[Json]] = {e.show: [] for e in episodes if not e.exhibition}
    for season in seasons.awaiting_digest(work):
        if season.show in SHOWS:
            ended.setdefault(season.show, []).append(standings.season_table(work, season))
    return [standings.table(work, show) | {"ended": ended[show]} for show in ended]
