"""Finds the category that a host means, by its name or number."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

from bot.errors import UserError

_HOW_TO_LIST = "`buzzpost questions fetch --categories` lists them."


def category_named(given: str, names: Mapping[int, str]) -> int:
    """A whole name, the part after its colon, or words that only one name has."""
    wanted = _words(given)
    forms = {n: [[str(n)], _words(name), _words(name.split(":")[-1])] for n, name in names.items()}
    exact = [n for n in names if wanted in forms[n]]
    found = exact or [n for n in names if wanted and set(wanted) <= set(_words(names[n]))]
    if len(found) == 1:
        return found[0]
    if found:
        choices = ", ".join(f'"{names[n]}" ({n})' for n in found)
        raise UserError(f'"{given}" could be any of {choices}. Give one name or number.')
    if given.strip().isdecimal():
        raise UserError(f"Open Trivia DB has no category {given}. {_HOW_TO_LIST}")
    nearest = max(names, key=lambda n: max(_likeness(wanted, form) for form in forms[n]))
    raise UserError(
        f'Open Trivia DB has no category "{given}". '
        f'The nearest is "{names[nearest]}" ({nearest}). {_HOW_TO_LIST}'
    )


def _words(name: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", name.casefold()) if word != "and"]


def _likeness(wanted: list[str], form: list[str]) -> float:
    parts = (" ".join(form), *form)
    return max(SequenceMatcher(None, " ".join(wanted), part).ratio() for part in parts)
