"""Reading the shows, episodes, people, seats and times that a host's command names."""

import re
from datetime import timedelta

from sqlalchemy import select

from bot.addresses import ADDRESS, address_in, with_ascii_domains
from bot.commands.order import Declined, Order
from bot.config.durations import DURATION, parse_duration
from bot.referee.episodes import episode_facts, is_open_to_all, under_way
from bot.referee.people import ensure_person, find_person
from bot.referee.seat_names import names
from bot.shows import SHOWS
from bot.store.models import Episode, Person, SeatRow
from bot.store.work import Work
from rules.engine.show import Show

_FILLER = re.compile(
    r"\b(please|pls|thanks|thank you|now|it|all|them|these|the|a|an|new|next|of|by|for"
    r"|episode|game|show|deadlines?)\b|[#.,:;!\"']",
    re.IGNORECASE,
)
_HOME_GAME = re.compile(r"(?i)\bhome[\s-]*games?\b")
_EXHIBITION = re.compile(r"(?i)\bexhibition\b")


def without_filler(words: str) -> str:
    return " ".join(_FILLER.sub(" ", words).lower().split())


def take_length(words: str) -> tuple[str, timedelta]:
    """The other words, and the first length of time among them, or zero."""
    if not (found := DURATION.search(words)):
        return words, timedelta()
    try:
        return words.replace(found[0], " "), parse_duration(found[0])
    except ValueError:
        raise Declined("how_long") from None


def named_show(words: str) -> tuple[Show | None, str]:
    """The show that the words begin with, however it is spaced, and the words after it."""
    words = without_filler(words.rstrip("?"))
    for show in SHOWS.values() if words else ():
        for name in (without_filler(show.title), show.name):
            spelling = r"[\s_’-]*".join(map(re.escape, re.sub(r"[\s_-]", "", name)))
            if found := re.match(rf"{spelling}(?![a-z])", words):
                return show, words[found.end() :].strip()
    return None, words


def show_and_number(words: str) -> tuple[Show | None, int | None]:
    """From words such as "net-poker 3". Either may be left out."""
    show, number = named_show(_EXHIBITION.sub(" ", words))
    if number and not (number.isdecimal() and len(number) < 10):
        raise Declined("not_understood", words=words.strip())
    return show, int(number) if number else None


def named_episodes(work: Work, words: str) -> list[Episode]:
    """Those under way that fit the words. No words fit them all, but for closed home games."""
    if _HOME_GAME.search(words):
        return _named_home_games(work, _HOME_GAME.sub(" ", words))
    words, only_exhibitions = _EXHIBITION.subn(" ", words)
    show, number = show_and_number(words)
    return [
        episode
        for episode in under_way(work)
        if (show is None or episode.show == show.name)
        and number in (None, episode.number)
        and (episode.exhibition or not only_exhibitions)
        and not (episode.is_home_game and (show or only_exhibitions or episode.phase == "over"))
    ]


def _named_home_games(work: Work, words: str) -> list[Episode]:
    """By "home game 3", or by any part of a title, such as "net-poker 213" or "round 2"."""
    games = [episode for episode in under_way(work) if episode.is_home_game]
    wanted = _spaced(words)
    if wanted.strip().isdecimal():
        return [game for game in games if str(-game.number) == wanted.strip()]
    named = [game for game in games if not wanted.strip() or wanted in _spaced(game.title)]
    return [game for game in named if game.phase != "over"] or named


def _spaced(words: str) -> str:
    plain = without_filler(re.sub("[’']", "", words).replace("-", " "))
    return f" {plain} "


def the_episode(work: Work, order: Order, words: str) -> Episode:
    """The one named, else the one that the mail was about, else the only one.

    An audience game does not count beside its main episode, nor a game for all, unless named.
    """
    fitting = named_episodes(work, words)
    none_fits = not fitting
    about = under_way(work) if not without_filler(words) else fitting
    if order.episode and order.episode in about:
        return order.episode
    if not _HOME_GAME.search(words):
        fitting = [episode for episode in fitting if not episode.is_home_game]
    fitting = [episode for episode in fitting if episode.parent not in fitting]
    fitting = [episode for episode in fitting if not is_open_to_all(episode)] or fitting
    if len(fitting) != 1:
        choices = map(episode_facts, named_episodes(work, ""))
        raise Declined("which_episode", episodes=list(choices), none_fits=none_fits)
    return fitting[0]


def person_named(work: Work, words: str) -> Person:
    """Anyone, by an address with or without a name before it, or someone we know, by name."""
    words = with_ascii_domains(words)
    if found := ADDRESS.search(words):
        address, bot = found[0].lower().strip("'"), work.config.bot
        if address in (bot.address, bot.list_address):
            raise Declined("cannot_play", name=address)
        name = words[: found.start()] if words[: found.start()].endswith("<") else ""
        return ensure_person(work, address, name.strip(" <"))
    return known_person(work, words)


def known_person(work: Work, words: str) -> Person:
    """By address, name or first name."""
    if person := find_person(work, address_in(words).strip("'")):
        return person
    name = words.strip(" .,!\"'")
    # In Python, since SQLite folds the case of ASCII letters only.
    people = {id_: own.casefold() for id_, own in work.db.execute(select(Person.id, Person.name))}
    known = [id_ for id_, own in people.items() if own == name.casefold()]
    known = known or [id_ for id_, own in people.items() if own.split()[0] == name.casefold()]
    if len(known) != 1:
        raise Declined("which_person", words=name)
    return work.db.get_one(Person, known[0])


def seat_named(work: Work, order: Order, words: str) -> tuple[Episode, SeatRow]:
    """By name, first name, address or "seat 2", with "in net-poker 3" after it if need be."""
    who, joined, where = words.lower().rpartition(" in ")
    if not (joined and named_show(where)[0]):
        who, where = words.lower(), ""
    who = re.sub(r"\b(please|pls|thanks|now)\b", " ", who).strip(" .,!?\"'<>")
    episodes = [the_episode(work, order, where)] if where else under_way(work)
    fitting = [
        (episode, seat)
        for episode in episodes
        if episode.phase == "playing"
        for seat in _seats_called(episode, who)
    ]
    fitting = [found for found in fitting if found[0] is order.episode] or fitting
    fitting = [found for found in fitting if not found[0].crowd] or fitting
    if len(fitting) != 1:
        listed = (e for e in episodes if e.phase == "playing" and not e.crowd)
        playing = [episode_facts(episode) for episode in listed]
        raise Declined("which_player", words=who, episodes=playing)
    return fitting[0]


def _seats_called(episode: Episode, who: str) -> list[SeatRow]:
    shown = names(episode)
    return [s for s in episode.seats if who in _ways_to_name(s, shown[str(s.seat)].lower())]


def _ways_to_name(seat: SeatRow, shown: str) -> set[str]:
    name = seat.person.name.lower()
    return {name, shown, name.split()[0], seat.person.address, f"seat {seat.seat}"}
