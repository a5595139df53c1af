"""The themes that `open` names, as in "theme Word Bridge, round 2 theme Double Duty"."""

import re
from collections.abc import Sequence

from bot.commands.arguments import without_filler
from bot.commands.host.episode_words import LIVE, PACE
from bot.commands.host.exhibitions import EXHIBITION_WORDS
from bot.commands.host.plan_words import theme_key
from bot.commands.host.plans import reserve_theme
from bot.commands.order import Declined
from bot.questions import bank
from bot.questions.importing.imported import PlanCells
from bot.referee.qualifying import settings_of
from bot.shows import SHOWS
from bot.store.models import Episode
from bot.store.work import Work

_ROUND = r"(?:(?:round|rd|r)\W?\d+|round (?:one|two|three))"
_THEME = re.compile(
    rf"(?i)\b(?:with |and )?(?:the )?(?:({_ROUND})(?:['’]s|:)? )?theme\b"
    rf"(?: (?:for|of|in) ({_ROUND})\b)?\s*=?"
)
_ROUND_AFTER = re.compile(rf"(?i)(?:for|in) ({_ROUND})\b")
_LONGEST_THEME = 50  # words

Named = list[tuple[str, str]]
"""Each theme after its round, which is empty if none was named."""


def without_equals(words: str) -> str:
    """So that "round 2 theme = Birds" is not taken for a setting."""
    return _THEME.sub(lambda found: found[0].replace("=", " "), words)


def take_themes(work: Work, words: str) -> tuple[str, Named]:
    """The other words, and the themes."""
    named: Named = []
    while found := _THEME.search(words):
        round = found[1] or found[2] or ""
        theme, after, rest = _longest_theme(work, words[found.end() :], bool(round))
        named.append((round or after, theme))
        words = f"{words[: found.start()]} {rest}"
    return words, named


def _longest_theme(work: Work, words: str, has_round: bool) -> tuple[str, str, str]:
    """The theme that the words begin with, any round after it, and the rest. It may hold "live"."""
    themes, tokens = {theme_key(theme): theme for theme in bank.themes(work)}, words.split()
    for end in range(min(len(tokens), _LONGEST_THEME), 0, -1):
        rest = " ".join(tokens[end:])
        round = None if has_round else _ROUND_AFTER.match(rest)
        rest = rest[round.end() :] if round else rest
        options = EXHIBITION_WORDS.sub(" ", _THEME.split(rest, maxsplit=1)[0])
        only_options = not without_filler(LIVE.sub(" ", PACE.sub(" ", options)))
        if only_options and (theme := themes.get(theme_key(" ".join(tokens[:end])))):
            return theme, round[1] if round else "", rest
    toss_ups = bank.themes(work, ["text"])
    raise Declined("which_theme", words=words.strip(), themes=toss_ups)


def reserve_themes(work: Work, episode: Episode, named: Sequence[tuple[str, str]]) -> None:
    """One with no round is for the first round of toss-ups, if the show lists its rounds."""
    rounds = SHOWS[episode.show].rounds(settings_of(episode))
    first = next((each.name for each in rounds if each.kind == "text"), "")
    for round, theme in named:
        if round or first:
            reserve_theme(work, theme, PlanCells(episode.show, str(episode.number), round or first))
