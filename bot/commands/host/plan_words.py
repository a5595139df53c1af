"""Episodes, rounds and themes, as hosts write them in a sheet or a command."""

import re
from collections.abc import Sequence

from anyascii import anyascii

from bot.commands.arguments import named_show, without_filler
from bot.questions.faults import BadQuestion
from bot.questions.importing.imported import PlanCells
from rules.engine.codec import Json
from rules.engine.questions import Round
from rules.engine.show import Show

_EPISODE = r"(?:(?:ep|eps|e|no|nr|number)\s*){0,2}(\d{1,9})\b"
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")
_SPELLINGS = {
    "": "the, round, rnd, rd, r, question, questions, st, nd, th",
    "1": "one, first, i",
    "2": "two, second, ii",
    "3": "three, third, iii",
    "qualifier": "q, qual, quali, qualify, qualifying, qualification, qualifiers",
    "tiebreaker": "tb, tiebreak, tiebreakers",
    "break": "breakers",
    "pokerrun": "run",
    "up": "ups",
    "tossup": "tossups",
}
_WORDS = {spelling: word for word, all_ in _SPELLINGS.items() for spelling in all_.split(", ")}


def episode_in(words: str) -> tuple[Show | None, int | None]:
    """From "213", "Ep. 213" or "Net Poker #213". Either may be left out. Raises BadQuestion."""
    show, rest = named_show(_ZERO_DECIMALS.sub("", anyascii(words)))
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


def rounds_named(words: str, rounds: Sequence[Round]) -> list[Round]:
    """Those that the words fit, by name, by part or by both. No words fit them all."""
    wanted = _key(_ZERO_DECIMALS.sub("", words))
    return [each for each in rounds if not words or (wanted and wanted in _keys(each))]


def _keys(round: Round) -> set[str]:
    name, part = _key(round.name), _key(round.part)
    return {name, part, name + part, part + name}


def _key(words: str) -> str:
    tokens = re.findall(r"[a-z]+|\d+", anyascii(words).lower())
    key = "".join(_WORDS.get(token, token.lstrip("0") or token) for token in tokens)
    return key.replace("tiebreaker", "tiebreak").replace("pokerpoker", "poker")


def round_names(rounds: Sequence[Round]) -> Json:
    return list(dict.fromkeys(each.name for each in rounds))


def theme_key(words: str) -> str:
    """Equal for the ways in which a theme's name may be typed."""
    return re.sub(r"\W", "", without_filler(words) or words).casefold()
