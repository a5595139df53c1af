"""The host's commands that report on play: the digest, and an episode's recap."""

import re

from sqlalchemy import select

from bot.commands.arguments import show_and_number, without_filler
from bot.commands.command import Who, host_command
from bot.commands.host.notes import readable
from bot.commands.order import Declined, Order, answer
from bot.render import digest
from bot.render.recap import recap
from bot.shows import SHOWS
from bot.store.models import Episode
from bot.store.work import Work
from rules.engine.codec import Json

_FORMAT = re.compile(r"(?i)\b(?:(?:as|in)\s+)?(?:(?P<bbcode>bb[ -]?code)|mark[ -]?down|md)\b")
_LATEST = re.compile(r"(?i)\b(?:latest|last)\b")


@host_command("digest", "people", Who.ANY_HOST, "preview digest", only_asks=True)
def preview_digest(work: Work, order: Order) -> Json:
    facts = _digest(work, order)
    theirs = [each for each in readable(work, order) if each.place.digest]
    shown = [each.event(work).as_json() for each in theirs]
    return answer("digest", digest=facts | {"preface": None}, notes=shown)


@host_command("post digest", "people", Who.ANY_HOST, "send digest")
def post_digest(work: Work, order: Order) -> Json:
    _digest(work, order)
    digest.post_digest(work)
    return answer("digest_posted")


def _digest(work: Work, order: Order) -> Json:
    if without_filler(order.words):
        raise Declined("not_understood", words=order.words)
    if facts := digest.news(work):
        return facts
    raise Declined("no_news")


@host_command("recap", "people", Who.ANY_HOST, only_asks=True)
def give_recap(work: Work, order: Order) -> Json:
    named = _FORMAT.search(order.words)
    format_ = "bbcode" if named and named["bbcode"] else "markdown"
    episode = _episode(work, _LATEST.sub("", _FORMAT.sub("", order.words, count=1)))
    return answer("recap", lines=recap(work, episode, format_).split("\n"))


def _episode(work: Work, words: str) -> Episode:
    """Unless it is named, the latest that has players. An audience game must be named."""
    show, number = show_and_number(words)
    found = select(Episode).where(Episode.show.in_(SHOWS)).order_by(Episode.id.desc())
    found = found.where(~Episode.is_home_game)
    found = found.filter_by(show=show.name) if show else found.filter_by(parent_id=None)
    found = found.where(Episode.seats.any() if number is None else Episode.number == number)
    if episode := work.db.scalar(found.limit(1)):
        return episode
    raise Declined("nothing_to_recap", title=show and show.title, number=number)
