"""Where a note is to appear: as the host named it, and then as one episode or the digest."""

import re
from dataclasses import replace

from sqlalchemy import func, select

from bot.commands.arguments import named_episodes, named_show, the_episode, without_filler
from bot.commands.order import Declined, Order
from bot.referee import lifecycle, numbering
from bot.referee.episodes import episode_facts, under_way
from bot.referee.notes import NotePlace
from bot.shows import SHOWS
from bot.store.models import UNDER_WAY, Episode
from bot.store.work import Work
from rules.engine.codec import Json

_JOINING = re.compile(r"(?i)^\W*(?:to|in|on)\b")


def read_place(words: str) -> NotePlace | None:
    """None unless the words are nothing, the digest, a show, a number or both of those."""
    words = _JOINING.sub("", words)
    if without_filler(words) == "digest":
        return NotePlace(digest=True)
    show, number = named_show(words)
    if number and not (number.isdecimal() and len(number) < 10):
        return None
    return NotePlace(show=show.name if show else None, number=int(number) if number else None)


def typed_place(work: Work, words: str) -> NotePlace:
    if (place := read_place(words)) is None:
        raise Declined("which_place", words=words.strip())
    if re.search(r"(?i)\bnext\b", words) and not place.digest:
        return replace(place, after=_newest(work))
    return place


def settled(work: Work, order: Order, place: NotePlace) -> NotePlace:
    """The episode under way that fits, or else one that has yet to open."""
    words = f"{place.show or ''} {'' if place.number is None else place.number}"
    if place.digest:
        return place
    if place.after is None and named_episodes(work, words):
        episode = the_episode(work, order, words)
        return NotePlace(show=episode.show, number=episode.number)
    show = place.show or _only_show(work, order)
    if place.number is None:
        return NotePlace(show=show, after=_newest(work))
    if show is None or place.number < numbering.next_number(work, show):
        raise Declined("note_too_late", title=show and SHOWS[show].title, number=place.number)
    return NotePlace(show=show, number=place.number)


def _only_show(work: Work, order: Order) -> str | None:
    shows = {*lifecycle.schedule(work), *(e.show for e in under_way(work) if not e.parent)}
    if order.episode and order.episode.show in shows:
        return order.episode.show
    return shows.pop() if len(shows) == 1 else None


def _newest(work: Work) -> int:
    return work.db.scalar(select(func.max(Episode.id))) or 0


def place_facts(work: Work, place: NotePlace) -> dict[str, Json]:
    found = select(Episode).filter_by(show=place.show, number=place.number)
    episode = work.db.scalar(found.where(Episode.phase.in_(UNDER_WAY)))
    return {
        "episode": episode and episode_facts(episode),
        "digest": place.digest,
        "title": SHOWS[place.show].title if place.show and place.show in SHOWS else place.show,
        "number": place.number,
    }
