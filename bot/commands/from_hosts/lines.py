"""Finding a host's commands among their own words. A command begins its line."""

import re
from dataclasses import replace

from bot.commands.command import Extent, Request
from bot.commands.finder import Finder, fits
from bot.commands.host.rulings import approve, speaks_of_rulings
from bot.commands.table import HOST_COMMANDS

MOST_COMMANDS = 20
WRAPPED_FROM = 50
_LONGEST_REMARK = 300
_FINDER = Finder("host_lead", {command: command.forms for command in HOST_COMMANDS.values()})


def commands_in(text: str) -> list[Request]:
    """In the order in which they run."""
    found: list[Request] = []
    lines, wrapping = text.splitlines(), False
    for number, line in enumerate(lines):
        if wrapping and line.strip() and not _opens_a_command(line):
            found[-1] = _with_more(found[-1], line.strip())
            wrapping = len(line) > WRAPPED_FROM
            continue
        request = _request_on(_without_a_remark(line))
        extent = request and request.command.extent
        wrapping = extent is Extent.WRAPPED_LINE and len(line) > WRAPPED_FROM
        if request and extent is Extent.MAIL:
            found.append(replace(request, words="\n".join([request.words, *lines[number + 1 :]])))
            break
        if request:
            _add(found, request)
    return sorted(found, key=lambda request: request.name != "throw out")


def _add(found: list[Request], request: Request) -> None:
    """Rulings on several lines are one command, since the first would release the step."""
    for at, earlier in enumerate(found):
        if earlier.command is request.command is approve:
            found[at] = _with_more(earlier, request.words)
            return
    found.append(request)


def _with_more(request: Request, words: str) -> Request:
    return replace(request, words=f"{request.words} {words}".strip())


def _request_on(line: str) -> Request | None:
    if speaks_of_rulings(line) and not _opens_a_command(line):
        return Request(approve, line.strip())
    return _FINDER.find(line)


def _opens_a_command(line: str) -> bool:
    """Also true of talk such as "Say, that was close", in which nothing else is looked for."""
    return bool(_FINDER.find(line)) or fits("host_speech", line)


def _without_a_remark(line: str) -> str:
    """As in "She's right. Overrule 5." A remark that may itself be a ruling stays."""
    for stop in re.finditer(r"(?<=[a-z])[.!]+\s+(?=[A-Z])", line[:_LONGEST_REMARK]):
        remark, rest = line[: stop.start()], line[stop.end() :]
        if _opens_a_command(rest) and not speaks_of_rulings(remark):
            return line if _opens_a_command(line) else rest
    return line
