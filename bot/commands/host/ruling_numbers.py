"""Reading which published rulings a host means: "1, 3 and 4", "#1 & #3", "1-4", "2 as right"."""

import re
from dataclasses import dataclass, replace

from bot.commands.arguments import named_show
from bot.leagues.values import show_mentioned

VERDICTS = {"right": True, "correct": True, "wrong": False, "incorrect": False}
VERDICT = "|".join(VERDICTS)
_NUMBER = r"(?:(?:rulings?|numbers?|nos?\.?) ?){0,2}[#r]? ?(\d{1,6})\b(?!\.\d)"
_ITEM = re.compile(
    r"(?:[\s,;:&+.]|\b(?:and|also|plus|both|the|please|pls|overrule)\b)*"
    rf"{_NUMBER}(?: ?(?:[-–—]|\.\.|to|through|thru) ?{_NUMBER})?"
    rf"(?:[ :,]+(?:(?:as|to|is|are) )?({VERDICT})\b)?"
)
_REASON = re.compile(r"(?:^|\s)[-–—]\D*$|[.!:;]\s\D*$|,?\s*\b(?:because|since)\b\D*$")


@dataclass(frozen=True)
class NumberRange:
    """One ruling's number, or a range of them."""

    first: int
    last: int
    right: bool | None = None
    """What the host says that they should be, if they say."""


def spans_in(line: str) -> tuple[list[NumberRange], str]:
    """The list that the line begins with, and the rest, which may name an episode.

    A verdict covers the numbers before it, back to the last verdict.
    """
    line = " ".join(line.lower().split())
    spans: list[NumberRange] = []
    at = judged = 0
    while found := _ITEM.match(line, at):
        at, (first, last, verdict) = found.end(), found.groups()
        low, high = sorted((int(first), int(last or first)))
        spans.append(NumberRange(low, high))
        if verdict:
            spans[judged:] = [replace(span, right=VERDICTS[verdict]) for span in spans[judged:]]
            judged = len(spans)
    return spans, re.sub(r"^\W*in\b", "", _without_a_reason(line[at:])).strip()


def _without_a_reason(rest: str) -> str:
    """As in "- I was too harsh". The preview shows what was read, and waits for "confirm"."""
    reason = _REASON.search(rest)
    return rest[: reason.start()] if reason and not show_mentioned(reason[0]) else rest


def names_episode(rest: str) -> bool:
    """Whether the words after a list are no more than a show, its number, or both."""
    return bool(re.fullmatch(r"\d*", named_show(rest)[1]))


def as_one_list(earlier: str, later: str) -> str | None:
    """The words of two `overrule` lines as one command's, unless they name different episodes."""
    lines = [*earlier.split("\n"), later]
    named = {found for line in lines if (found := named_show(spans_in(line)[1]))[0]}
    shows, numbers = {show for show, _ in named}, {number for _, number in named if number}
    return "\n".join(lines) if len(shows) < 2 and len(numbers) < 2 else None
