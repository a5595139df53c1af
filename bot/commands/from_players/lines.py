"""Finding a player's commands among their own words. A command fills its line."""

import re
from dataclasses import replace

from bot.addresses import with_ascii_domains
from bot.commands.command import Extent, Request
from bot.commands.finder import Finder, fits
from bot.commands.running import is_hedged
from bot.commands.table import PLAYER_COMMANDS

_FINDER = Finder("player_lead", {command: command.forms for command in PLAYER_COMMANDS.values()})
_GREETING = re.compile(r"(?:hi|hello|hey|dear)\b[^,!.]{0,30}(?:[,!.]\s*|$)", re.IGNORECASE)
_EVERYDAY_WORDS = ("watch", "join", "digest", "sign up")
_MOST_REQUESTS = 5
_LONGEST_LINE = 1000


def requests_in(words: str, subject: str) -> tuple[list[Request], str]:
    """The commands in a mail, or else in its subject, and its other lines as they were typed."""
    requests, rest = _requests_in_body(words.splitlines())
    if not requests and (found := _request_on(subject[:_LONGEST_LINE])):
        if found.command.extent is Extent.MAIL:
            return [Request(found.command, words)], ""
        return [Request(found.command, found.words)], words
    return requests[:_MOST_REQUESTS], "\n".join(rest).strip()


def _requests_in_body(typed: list[str]) -> tuple[list[Request], list[str]]:
    """A word that might be an answer is a command only above all else, with no number below."""
    lines = [_bare(line) for line in typed]
    last_number = max((n for n, line in enumerate(lines) if re.search(r"\d", line)), default=-1)
    requests: list[Request] = []
    rest: list[str] = []
    is_at_the_top = True
    for n, line in enumerate(lines):
        found = _request_on(line)
        if found and found.command.extent is Extent.MAIL:
            found = _to_the_end(found, typed[n:])
        stands_out = is_at_the_top and (last_number <= n or requests)
        if not found or (found.may_be_answer and not stands_out):
            rest.append(typed[n])
            is_at_the_top &= not line
            continue
        requests.append(replace(found, line=line))
        rest.append(typed[n].strip()[:_LONGEST_LINE].removesuffix(line))  # its greeting
        if found.command.extent is Extent.MAIL:
            break
    return requests, rest


def _to_the_end(found: Request, lines: list[str]) -> Request:
    words = "\n".join([found.words + lines[0].strip()[_LONGEST_LINE:], *lines[1:]]).strip()
    return replace(found, words=words, may_be_answer=found.may_be_answer and len(words.split()) < 4)


def _request_on(line: str) -> Request | None:
    return _FINDER.find(with_ascii_domains(line).strip('"“”')) if line else None


def _bare(line: str) -> str:
    line = line.strip()[:_LONGEST_LINE]
    return line[found.end() :] if (found := _GREETING.match(line)) else line


def may_be_a_plain_answer(requests: list[Request]) -> bool:
    """Such as "Watch", which is likelier than its command wherever an answer would fit."""
    return [each.line.lower().strip(" .!") in _EVERYDAY_WORDS for each in requests] == [True]


def confirms(words: str) -> bool:
    first = next(filter(None, map(_bare, words.splitlines())), "")
    return fits("player_yes", first) and not is_hedged(words)


def beside_confirmation(words: str) -> str:
    """What follows the line that confirms."""
    lines = words.splitlines()
    first = next(n for n, line in enumerate(lines) if _bare(line))
    return "\n".join(lines[first + 1 :])
