"""Ending a season, and naming one. With no show named, both are for every show."""

import re

from bot.audience.posts import publish
from bot.commands.arguments import named_show
from bot.commands.command import Confirmed, Who, host_command
from bot.commands.order import Declined, Order, answer
from bot.referee import notes, seasons
from bot.referee.episodes import episode_facts, under_way
from bot.referee.standings import season_table
from bot.shows import SHOWS
from bot.store.models import SeasonRow
from bot.store.work import Work
from rules.engine.codec import Json

_LONGEST_NAME = 60
_BEFORE_A_NAME = re.compile(r"""(?i)\b(?:called|named|call it)\b:?|:|(?<!\S)(?=["“])""")
_IDLE_WORDS = re.compile(
    r"(?i)\b(?:end|over|and|then|start|begin|one|season|in|every|shows|status|this|current)\b"
    r"|['’]s\b|\?"
)
_ENDINGS = (
    "(end | close | finish) [this | the] [current] season",
    "(start | begin) season",
    "(end | finish | start | begin) &<season_of_a_show>",
)


@host_command(
    "season",
    "episodes",
    Who.ANY_HOST,
    *_ENDINGS,
    "[start | begin] [the | a] new season",
    confirmed=Confirmed.ALWAYS,
)
def end_season(work: Work, order: Order) -> Json:
    """As in "net-poker, next called Summer 2027". Asked as a question, it only tells."""
    words, next_name = _take_name(order.words)
    running = _running(work, words)
    ending = [season for season in running if season.episodes]
    tables = [season_table(work, season) for season in ending]
    if "?" in words or "status" in words.lower() or order.words.endswith("?"):
        return answer("season", seasons=tables or [season_table(work, running[0])])
    if not ending:
        raise Declined("empty_season")
    shows = {season.show for season in running}
    left_over = [episode_facts(e) for e in under_way(work) if e.show in shows and not e.exhibition]
    order.confirm("season", seasons=tables, next=next_name, left_over=left_over)
    for season in running:
        if season.episodes:
            seasons.end(work, season, next_name)
        else:  # it keeps its number, but must not keep the name of the season that is over
            work.add(season).name = next_name
    preface = notes.post_to_list(work, lambda note: note.riding and not note.place.digest)
    facts = {"seasons": tables, "next": next_name} | preface
    publish(work, "news", "season", facts)
    return answer("season_ended", seasons=tables, next=next_name)


@host_command("name season", "episodes", Who.ANY_HOST, "rename season", "season &(name)")
def name_season(work: Work, order: Order) -> Json:
    """As in "net-poker: Spring 2027"."""
    words, name = _take_name(re.sub(r"(?i)^name\b", "", order.words))
    if not name or order.words.endswith("?"):
        raise Declined("season_name", limit=_LONGEST_NAME)
    running = _running(work, words)
    for season in running:
        work.add(season).name = name
    title = SHOWS[running[0].show].title if len(running) == 1 else None
    return answer("season_named", title=title, called=name)


def _take_name(words: str) -> tuple[str, str | None]:
    """The other words, and the name that ends them."""
    before, *after = _BEFORE_A_NAME.split(words, maxsplit=1)
    name = " ".join("".join(after).split()).strip('"“”. ')
    if name and not before.strip() and named_show(name)[0] and not named_show(name)[1]:
        return name, None  # "season: Net Poker"
    if len(name) > _LONGEST_NAME:
        raise Declined("season_name", limit=_LONGEST_NAME)
    return before, name or None


def _running(work: Work, words: str) -> list[SeasonRow]:
    """The present season of the show named, or of each. A number must be its own or the next's."""
    plain = _IDLE_WORDS.sub(" ", words)
    numbers = {int(digits) for digits in re.findall(r"\b\d{1,9}\b", plain)}
    show, rest = named_show(re.sub(r"\b\d{1,9}\b", " ", plain))
    if rest:
        raise Declined("which_season", words=words.strip())
    running = [seasons.present(work, name) for name in ([show.name] if show else SHOWS)]
    played = [season for season in running if season.episodes] or running
    if not any(numbers <= {season.number, season.number + 1} for season in played):
        raise Declined("which_season", words=words.strip())
    return running
