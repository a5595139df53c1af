"""Episodes and themes, as hosts write them in a sheet or a command."""

import re

from anyascii import anyascii

from bot.commands.arguments import named_show, without_filler
from bot.questions.faults import BadQuestion
from bot.questions.importing.imported import PlanCells
from bot.questions.round_words import ZERO_DECIMALS
from rules.engine.show import Show

_EPISODE = r"(?:(?:ep|eps|e|no|nr|number)\s*){0,2}(\d{1,9})\b"


def episode_in(words: str) -> tuple[Show | None, int | None]:
    """From "213", "Ep. 213" or "Net Poker #213". Either may be left out. Raises BadQuestion."""
    show, rest = named_show(ZERO_DECIMALS.sub("", anyascii(words)))
    found = re.fullmatch(rf"[\s(-]*{_EPISODE}\)?", rest)
    if rest and not found:
        raise BadQuestion("not_an_episode", given=words)
    return show, int(found[1]) if found else None


def split_place(words: str) -> PlanCells:
    """From "net-poker 213 round 1", or "the qualifier of episode 213"."""
    first, *second = re.split(r"(?i)\s(?:of|in)\s", words, maxsplit=1)
    if second and (named_show(second[0])[0] or re.match(_EPISODE, without_filler(second[0]))):
        return PlanCells(episode=second[0].strip(), round=without_filler(first))
    show, rest = named_show(words)
    found = re.match(_EPISODE, rest)
    number, rest = (found[1], rest[found.end() :]) if found else ("", rest)
    return PlanCells(show.name if show else "", number, rest.strip())


def theme_key(words: str) -> str:
    """Equal for the ways in which a theme's name may be typed."""
    return re.sub(r"\W", "", without_filler(words) or words).casefold()
