"""The list's digest: one for each scheduled period that had news."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from sqlalchemy import func, select

from bot.audience.posts import publish
from bot.referee import notes, seasons, standings
from bot.referee.host_words import HostNote
from bot.referee.invitations import invitations, open_to_entries
from bot.referee.journal import PUBLIC
from bot.referee.qualifying import opening
from bot.referee.swaps import asked_in
from bot.render.digest_size import LARGEST_POST, Digest, in_parts, shortened
from bot.render.outbox_mail import render_mail, size_of
from bot.render.stories import story
from bot.shows import SHOWS
from bot.store.models import Episode, EventRow, OutboxRow, StepRow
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
        for part in in_parts(digest, partial(_fits, work)):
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
    episodes = work.db.scalars(found.order_by(Episode.id)).all()
    leagues, preface = _leagues(work, episodes), notes.for_digest(work)
    if not (episodes or leagues or preface):
        return None
    withheld = _still_open(work)
    digest = {
        "at": work.now,
        "stories": [story(work, episode, since, withheld) for episode in episodes],
        "leagues": leagues,
        "open": invitations(work),
        "part": 1,
        "parts": 1,
    }
    return shortened(dump(digest | preface), partial(_fits, work))


def _leagues(work: Work, episodes: Sequence[Episode]) -> list[Json]:
    """The standings of the shows in the news, each with any seasons that have just ended."""
    ended: dict[str, list[Json]] = {e.show: [] for e in episodes if not e.exhibition}
    for season in seasons.awaiting_digest(work):
        if season.show in SHOWS:
            ended.setdefault(season.show, []).append(standings.season_table(work, season))
    return [standings.table(work, show) | {"ended": ended[show]} for show in ended]


def _still_open(work: Work) -> set[str]:
    """Ids of questions that someone has yet to answer: a small bank puts one to two episodes."""
    steps = work.db.scalars(select(StepRow).where(StepRow.is_current))
    qualifiers = (opening(episode).qualifier for episode in open_to_entries(work))
    return asked_in(steps) | {question.id for question in qualifiers if question}


def _fits(work: Work, digest: Digest) -> bool:
    """Whether it fits with its HTML part. A mail far too long loses that, and may seem small."""
    row = OutboxRow(id=0, recipient=work.config.bot.address, template="digest", facts=digest)
    try:
        return size_of(work, "digest", digest) <= LARGEST_POST and bool(render_mail(work, row).html)
    except Exception:  # a broken template: the mailer meets it too, and tells the host
        return True
