"""Opening episodes: one now, or each as the last becomes final."""

import re

from pydantic import ValidationError

from bot.addresses import ADDRESS, with_ascii_domains
from bot.commands.arguments import named_show, person_named, take_length, without_filler
from bot.commands.command import Extent, Who, host_command
from bot.commands.order import Declined, Order, answer
from bot.config.durations import DURATION
from bot.config.values import describe_faults
from bot.questions import bank
from bot.questions.pack_rows import copy_starter_pack
from bot.referee import host_news, league, lifecycle, qualifying, timers
from bot.referee.episodes import seat_of, under_way
from bot.shows import SHOWS
from bot.simulate.rehearsal.forecast import Plan, kinds_from_pack, shortage
from bot.store.models import Episode, Person
from bot.store.work import Work
from rules.engine.codec import Json, dump
from rules.engine.log import Pace
from rules.engine.show import Settings, Show

_THEME = re.compile(r"(?i)\b(?:with |and )?(?:the )?theme\b")
_AT = r"(?i)(?<![^\s,(])(?:(?:and|at|with|in|as|on) )?(?:the |an? )?"
_PACE = re.compile(rf"{_AT}(?:pace:? )?(express|written)(?: (?:pace|mode))?\)?(?![^\s,.!])")
_LIVE = re.compile(rf"{_AT}live(?: mode)?\)?(?![^\s,.!])")
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LONGEST_THEME = 50  # words
_PLAYERS = re.compile(r"(?i)\b(?:with players|with|players)\b:?")


@host_command("open", "episodes", Who.ANY_HOST, extent=Extent.WRAPPED_LINE)
def open_episode(work: Work, order: Order) -> Json:
    """As in "net-poker express live with Ann, Bob and Cy theme Word Bridge, toss ups = 3"."""
    copy_starter_pack(work)
    words, *clauses = re.split(r"[,;](?=[^,;=]+=)", order.words)
    words, theme = _take_theme(work, words)
    words, pace = _take_pace(words)
    words, live = _LIVE.subn(" ", words)
    words, *cast = _PLAYERS.split(words, maxsplit=1)
    show = _show(words)
    if theme and not show.takes_theme:
        raise Declined("no_theme", title=show.title)
    running = [episode for episode in under_way(work) if episode.show == show.name]
    if show.league and running:
        raise Declined("one_at_a_time", running[0])
    settings = _settings(work, show, clauses)
    plan = Plan(show, settings, pace, qualifying=not cast)
    if short := shortage(work, plan):
        raise Declined("too_few_questions", title=show.title, short=short)
    from_pack = kinds_from_pack(work, plan)
    episode = qualifying.create_episode(work, show, settings, theme, pace)
    episode.parent, episode.live = _audience_of(work, show), bool(live)
    if cast:
        qualifying.seat_directly(work, episode, _players(work, show, cast[0]))
        host_news.tell_started(work, episode, order.host)
        champion = league.champion(work, show.name)
        absent = champion.name if champion and not seat_of(episode, champion.address) else None
        return answer("started", episode, absent=absent, from_pack=from_pack)
    qualifying.open_entries(work, episode)
    return answer(
        "opened",
        episode,
        ask=qualifying.entry_facts(work, episode)["ask"],
        seconds=int(timers.times(work, episode).qualifying.total_seconds()),
        from_pack=from_pack,
    )


@host_command("schedule", "episodes", Who.ANY_HOST)
def schedule(work: Work, order: Order) -> Json:
    """As in "net-poker express after 3 days" or "net-poker off". Bare, or asked, it tells."""
    words, off = re.subn(r"(?i)\boff\b", " ", order.words)
    if (without_filler(words) or off) and not words.endswith("?"):
        words, pace = _take_pace(words)
        show = _show(re.sub(r"(?i)\b(after|rest|with)\b", " ", DURATION.sub(" ", words)))
        _, rest = take_length(order.words)
        lifecycle.set_schedule(work, show.name, None if off else rest, pace)
    running = {episode.show for episode in under_way(work)}
    running |= {timer.episode.show for timer in lifecycle.next_episode_timers(work)}
    shows = [
        {
            "show": name,
            "rest": rest,
            "running": name in running,
            "express": league.league_row(work, name).pace == "express",
        }
        for name, rest in lifecycle.schedule(work).items()
    ]
    return answer("schedule", shows=shows)


def _take_pace(words: str) -> tuple[str, Pace]:
    """The other words, and the pace that was named."""
    said = {name.lower() for name in _PACE.findall(words)}
    if len(said) > 1:
        raise Declined("which_pace")
    return _PACE.sub(" ", words), "express" if "express" in said else "written"


def _take_theme(work: Work, words: str) -> tuple[str, str | None]:
    """The other words, and the longest theme whose name follows "theme". It may hold "live"."""
    before, *after = _THEME.split(words, maxsplit=1)
    if not after:
        return words, None
    themes = {_letters(theme): theme for theme in bank.themes(work)}
    named = after[0].split()
    for end in range(min(len(named), _LONGEST_THEME), 0, -1):
        rest = " ".join(named[end:])
        only_options = not without_filler(_LIVE.sub(" ", _PACE.sub(" ", rest)))
        if only_options and (theme := themes.get(_letters(" ".join(named[:end])))):
            return f"{before} {rest}", theme
    raise Declined("which_theme", words=after[0].strip(), themes=list(themes.values()))


def _show(words: str) -> Show:
    show, rest = named_show(words)
    if show is None or rest:
        raise Declined("which_show", shows=list(SHOWS))
    return show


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


def _letters(words: str) -> str:
    return re.sub(r"\W", "", without_filler(words) or words).casefold()
