"""Opening an episode, on the terms that the host names."""

import re

from pydantic import ValidationError

from bot.addresses import ADDRESS, with_ascii_domains
from bot.commands.arguments import person_named
from bot.commands.command import Confirmed, Extent, Who, host_command
from bot.commands.host.episode_words import LIVE, only_show, take_pace
from bot.commands.host.exhibitions import make_room, take_exhibition
from bot.commands.host.opening_themes import reserve_themes, take_themes, without_equals
from bot.commands.order import Declined, Order, answer
from bot.config.values import describe_faults
from bot.questions.pack_rows import copy_starter_pack
from bot.referee import host_news, league, qualifying, timers
from bot.referee.episodes import league_episode, seat_of, under_way
from bot.referee.numbering import next_number
from bot.shows import SHOWS
from bot.simulate.rehearsal.forecast import Plan, kinds_from_pack, shortage
from bot.store import single_runs
from bot.store.models import Episode, Person
from bot.store.work import Work
from rules.engine.codec import Json, dump
from rules.engine.show import Settings, Show

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_PLAYERS = re.compile(r"(?i)\b(?:with players|with|players)\b:?")


@host_command(
    "open", "episodes", Who.ANY_HOST, extent=Extent.WRAPPED_LINE, confirmed=Confirmed.ALWAYS
)
def open_episode(work: Work, order: Order) -> Json:
    """As in "net-poker express live with Ann, Bob and Cy theme Word Bridge, toss ups = 3"."""
    copy_starter_pack(work)
    words, *clauses = re.split(r"[,;](?=[^,;=]+=)", without_equals(order.words))
    words, themes = take_themes(work, words)
    theme = next((theme for round, theme in themes if not round), None)
    words, pace = take_pace(words)
    words, exhibition, as_planned = take_exhibition(words)
    words, live = LIVE.subn(" ", words)
    if live and single_runs.are_in_use(work):
        raise Declined("live_needs_daemon")
    words, *cast = _PLAYERS.split(words, maxsplit=1)
    show = only_show(words)
    if cast and show.casting(work.config.settings(show)).is_open:
        raise Declined("open_to_all", title=show.title)
    if theme and not show.takes_theme:
        raise Declined("no_theme", title=show.title)
    if show.league and not exhibition and (running := league_episode(work, show.name)):
        raise Declined("one_at_a_time", running)
    settings = _settings(work, show, clauses)
    postponed = exhibition and not as_planned and make_room(work, order, show)
    plan = Plan(show, settings, pace, qualifying=not cast, number=next_number(work, show.name))
    if short := shortage(work, plan):
        raise Declined("too_few_questions", title=show.title, short=short)
    from_pack = kinds_from_pack(work, plan)
    episode = qualifying.create_episode(work, show, settings, theme, pace, exhibition)
    episode.parent, episode.live = _audience_of(work, show), bool(live)
    reserve_themes(work, episode, themes)
    if cast:
        qualifying.seat_directly(work, episode, _players(work, show, cast[0]))
        host_news.tell_started(work, episode, order.host)
        champion = league.defender(work, episode)
        absent = champion.name if champion and not seat_of(episode, champion.address) else None
        return answer("started", episode, absent=absent, postponed=postponed, from_pack=from_pack)
    qualifying.open_entries(work, episode)
    if qualifying.casting(episode).is_open:
        seconds = int(timers.times(work, episode).reply.total_seconds())
        facts = {"seconds": seconds, "postponed": postponed, "from_pack": from_pack}
        return answer("opened_to_all", episode, **facts)
    return answer(
        "opened",
        episode,
        ask=qualifying.entry_facts(work, episode)["ask"],
        seconds=int(timers.times(work, episode).qualifying.total_seconds()),
        postponed=postponed,
        from_pack=from_pack,
    )


def _players(work: Work, show: Show, words: str) -> list[Person]:
    words = re.sub(
        rf"({ADDRESS.pattern}>?)", r"\1,", with_ascii_domains(words), flags=re.IGNORECASE
    )
    named = (part.strip(" .") for part in re.split(r"(?i)[,;&]|(?<!\S)and\s|\bplease\b", words))
    players = list(dict.fromkeys(person_named(work, name) for name in named if name))
    if not show.fewest_seats <= len(players) <= show.most_seats:
        raise Declined("seats", given=len(players), fewest=show.fewest_seats, most=show.most_seats)
    for person in players:
        if not person.may_play:
            raise Declined("cannot_play", name=person.name)
    return players


def _audience_of(work: Work, show: Show) -> Episode | None:
    """The episode under way, if any, that this is an audience game of."""
    for episode in under_way(work):
        main = SHOWS.get(episode.show)
        if main and show.name in main.audience_games(main.settings()):
            return episode
    return None


def _settings(work: Work, show: Show, clauses: list[str]) -> Settings:
    """Each clause is like "game 2 = Top Card"."""
    settings = dump(work.config.settings(show))
    for clause in clauses:
        name, _, value = (part.strip(" .\"'").lower() for part in clause.partition("="))
        key = re.sub(r"[\s-]+", "_", name)
        is_switch = isinstance(settings.get(key), bool)
        settings[key] = _SWITCH.get(value, value) if is_switch else _value(value)
    try:
        return show.settings.model_validate(settings)
    except ValidationError as error:
        raise Declined("bad_setting", faults=describe_faults(error)) from None


def _value(words: str) -> int | str:
    if re.fullmatch(r"-?\d[\d,]{0,20}", words):
        return int(words.replace(",", ""))
    return re.sub(r"[\s/_]+", "-", words)
