"""Every command, by name, and the help that follows from them."""

import re
from itertools import pairwise
from types import ModuleType

from rapidfuzz import fuzz

from bot.commands.command import Command, Who, host_command
from bot.commands.host import (
    corrections,
    episodes,
    league_sheets,
    members,
    messages,
    notes,
    opening,
    own_receipts,
    people,
    plans,
    preview,
    questions,
    reports,
    rulings,
    scheduling,
    seasons,
    seats,
    set_aside,
    standings,
    status,
    swapping,
    switches,
)
from bot.commands.order import Order, answer
from bot.commands.player import absences, enquiries, joining, membership, profile, protests
from bot.store.work import Work
from rules.engine.codec import Json

_MOST_SUGGESTED, _LEAST_LIKENESS, _WORDS_COMPARED = 3, 72, 50
_EVERYDAY_VERBS = {"show", "list"}  # as nouns, they are in any mail about a game show


@host_command("help", "other", Who.ANY_HOST, in_a_reply="", only_asks=True)
def show_help(work: Work, order: Order) -> Json:
    """Of the topics or commands that it names, or else of all."""
    asked = set(re.findall(r"\w+", order.words.lower())) - {"help", "for", "out"}
    listed = [each for each in HOST_COMMANDS.values() if each.topic]
    named = [each for each in listed if asked & {each.topic, *each.name.split()}]
    topics: dict[str | None, list[str]] = {}
    for each in named or listed:
        topics.setdefault(each.topic, []).append(each.name)
    return answer("help", groups=list(topics.items()))


@host_command("confirm", None, Who.ANY_HOST, "confirmed")
def confirm(work: Work, order: Order) -> Json:
    """Runs only when no command is pending."""
    return answer("nothing_to_confirm")


def suggest(text: str) -> Json:
    """For a host's text with no command in it: the few whose names are most like its words."""
    words = re.findall(r"[^\W\d_]+", text.lower().replace("please", " "))[:_WORDS_COMPARED]
    typed = ["", *words, *map(" ".join, pairwise(words))]
    likeness = {}
    for name, command in HOST_COMMANDS.items():
        if command.topic:
            firsts = {form.split()[0] for form in command.forms} - _EVERYDAY_VERBS
            openings = [name, *command.hints, *filter(str.isalpha, firsts)]
            likeness[name] = max(fuzz.ratio(a, b) for a in typed for b in openings)
    near = sorted(likeness, key=lambda name: -likeness[name])[:_MOST_SUGGESTED]
    return answer("nearest", commands=[name for name in near if likeness[name] >= _LEAST_LIKENESS])


def _declared_in(*modules: ModuleType) -> dict[str, Command]:
    values = (value for module in modules for value in vars(module).values())
    return {value.name: value for value in values if isinstance(value, Command)}


# In the order of the help.
HOST_COMMANDS = _declared_in(
    rulings, opening, scheduling, status, episodes, seasons, preview, swapping, seats, messages,
    notes, reports, switches,
    members, people, standings, corrections, league_sheets, questions, plans, set_aside,
    own_receipts,
) | {"help": show_help, "confirm": confirm}  # fmt: skip
PLAYER_COMMANDS = _declared_in(enquiries, protests, absences, profile, joining, membership)
