"""Reads the words after `set`: a show, perhaps a person, one figure and its new value."""

import re
from dataclasses import dataclass

from sqlalchemy import select

from bot.commands.arguments import known_person, named_show, person_named
from bot.commands.order import Declined
from bot.leagues.corrections import show_figures
from bot.leagues.values import figure_in, name_and_address
from bot.referee.people import find_person
from bot.shows import SHOWS
from bot.store.models import CareerRow, Person
from bot.store.work import Work

_FIGURES = {
    "jackpot": r"jackpot",
    "episode": r"(?:next )?episode(?:['’]s)?(?: number| no\.?)?",
    "since_retirement": r"(?:winnings )?since retirement",
    "winnings": r"(?:total )?(?:winnings|earnings)",
    "streak": r"(?:win(?:ning)? )?streak",
    "wait": r"waits?",
    "wins": r"wins",
    "played": r"(?:episodes |games )?played",
}
_OF_A_SHOW = ("jackpot", "episode")
_FIGURE = re.compile(
    rf"(?i)(?<!\S)(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _FIGURES.items())})(?!\S)"
)
_VALUE = re.compile(
    r"(?i)(?:(?: to| at| as| is|:| ?=) ?| )(?P<value>(?:[-+#]|(?:cy|us)? ?[$€£] ?)*\d[\d,.'’]*"
    r"(?: \d{3})*(?: ?(?:k|m|million|thousand|dollars|episodes?|games?|wins?))?|zero|none)"
    r"(?: (?:for|of) (?P<who>.+))?$"
)
_COURTESY = re.compile(r"(?i)^please |(?:,? (?:please|thanks|thank you)|[.!])+$")
_JOINING = re.compile(r"(?i)^(?:(?:the|next|for|of|in)(?: |$)|[:,] ?)+|(?:['’]s?| in| for|[:,])+$")
_LONGEST = 300


@dataclass(frozen=True)
class Setting:
    show: str
    person: Person | None
    figure: str
    value: int


def setting_in(work: Work, words: str) -> Setting:
    """Every word must be accounted for. Raises Declined, or BadRow for a bad value."""
    show, words = take_show(_COURTESY.sub("", " ".join(words[:_LONGEST].split())))
    value = _VALUE.search(words)
    subject = words[: value.start()] if value else ""
    figures = list(_FIGURE.finditer(subject))
    if not value or not figures:
        raise Declined("how_to_set")
    # In "wait for Tom Waits", the person follows the first. Otherwise the figure comes last.
    is_first = re.match(r"(?i) (?:for|of) ", subject[figures[0].end() :])
    named = figures[0 if is_first else -1]
    around = (subject[: named.start()], subject[named.end() :], value["who"] or "")
    who = [part for each in around if (part := _JOINING.sub("", each.strip()))]
    figure = str(named.lastgroup)
    if len(who) != (figure not in _OF_A_SHOW):
        raise Declined("how_to_set")
    person = _person(work, who[0]) if who else None
    return Setting(
        show or _only_show(work, person, figure), person, figure, figure_in(figure, value["value"])
    )


def take_show(words: str) -> tuple[str, str]:
    """The show that is named anywhere, if any, and the other words."""
    tokens = words.split()
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + 4, len(tokens)) + 1):
            show, rest = named_show(re.sub(r"['’]s$", "", " ".join(tokens[start:end])))
            if show and not rest and named_show(" ".join(tokens[start + 1 : end]))[0] is None:
                before = re.sub(r"(?i)(?:^| )(?:in|on|for|of)$", "", " ".join(tokens[:start]))
                return show.name, " ".join([before, *tokens[end:]]).strip()
    return "", words


def _person(work: Work, words: str) -> Person:
    """A stranger needs a name beside the address, so that a slip in an address makes nobody."""
    if "@" not in words:
        return known_person(work, words)
    name, address = name_and_address(words)
    if person := find_person(work, address):
        return person
    if not name:
        raise Declined("not_in_league", address=address)
    return person_named(work, f"{name} <{address}>")


def _only_show(work: Work, person: Person | None, figure: str) -> str:
    """The one show that the host can mean."""
    played = select(CareerRow.show).distinct()
    if figure == "jackpot":
        shows = {show for show in SHOWS if "jackpot" in show_figures(work, show)}
    else:
        theirs = set(work.db.scalars(played.filter_by(person_id=person.id))) if person else set()
        shows = (theirs or set(work.db.scalars(played))) & SHOWS.keys()
    if figure in ("episode", "wait", "streak"):
        shows = {show for show in shows if SHOWS[show].league} or shows
    if len(shows) != 1:
        raise Declined("set_which_show", shows=sorted(shows) or list(SHOWS))
    return shows.pop()
