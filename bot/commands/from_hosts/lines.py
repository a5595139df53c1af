"""Finding a host's commands among their own words. A command begins its line."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.commands.arguments import named_show
from bot.commands.command import Extent, Request
from bot.commands.finder import Finder, fits
from bot.commands.from_hosts.note_lines import (
    QUOTE,
    opens_a_note,
    read_note,
    split_at_note,
    without_small_print,
)
from bot.commands.host.notes import note
from bot.commands.host.ruling_numbers import VERDICT, as_one_list
from bot.commands.host.rulings import approve, overrule, speaks_of_rulings
from bot.commands.table import HOST_COMMANDS

MOST_COMMANDS = 20
WRAPPED_FROM = 50
_LONGEST_REMARK = 300
_FINDER = Finder("host_lead", {command: command.forms for command in HOST_COMMANDS.values()})
_ONLY_NUMBERS = re.compile(
    rf"(?i)(?:\d(?:[\d\s,;&-]|and|is|are|{VERDICT}|minutes?|hours?|days?)*)?"
)


@dataclass
class HostText:
    """A host's words, sorted."""

    requests: list[Request] = field(default_factory=list)
    """In the order in which they were written."""
    outside_notes: list[str] = field(default_factory=list)
    other_words: list[str] = field(default_factory=list)
    """What is part of no command."""
    in_doubt: str = ""
    """A line that may be a command, or the last words of a note."""


def commands_in(text: str) -> list[Request]:
    """In the order in which they run."""
    return sorted(read_text(text).requests, key=runs_later)


def runs_later(request: Request) -> bool:
    return request.name != "throw out"


def read_text(text: str, names: Sequence[str] = ()) -> HostText:
    """`names` are the writer's own, which may sign a note."""
    read, lines, wrapping = HostText(), deque(without_small_print(text.splitlines(), names)), False
    while lines and len(read.requests) <= MOST_COMMANDS:
        line = lines.popleft()
        if paste := paste_opened_by(line):
            read.requests.append(_with_its_list(paste, lines))
            wrapping = False
        elif opens_a_note(line):
            words, rest, adjoining = read_note([line, *lines], names, _is_only_a_command)
            if adjoining and not _names_its_object(adjoining):
                read.in_doubt = adjoining.strip()
            read.requests.append(Request(note, words))
            lines, wrapping = deque(rest), False
        elif line == QUOTE:
            wrapping = False
        elif len(halves := split_at_note(line)) > 1 and (wrapping or _request_on(halves[0])):
            lines.extendleft(reversed(halves))
        elif wrapping and line.strip() and not _opens_a_command(line):
            read.requests[-1] = _with_more(read.requests[-1], line.strip())
            wrapping = len(line) > WRAPPED_FROM
        else:
            wrapping = _read_line(read, line, lines)
    return read


def paste_opened_by(line: str) -> Request | None:
    """Only its start is searched, since a whole list may be on this one line."""
    start = line[:_LONGEST_REMARK].rstrip()
    found = _FINDER.find(_without_a_remark(start)) if "member" in start.lower() else None
    if not found or found.command.extent is not Extent.PASTE:
        return None
    return replace(found, words=found.words + line[len(start) :])


def _with_its_list(request: Request, below: deque[str]) -> Request:
    pasted = [request.words]
    while below and not _ends_a_paste(below[0], below[1] if len(below) > 1 else ""):
        pasted.append(below.popleft())
    return replace(request, words="\n".join(pasted))


def _ends_a_paste(line: str, next_line: str) -> bool:
    """A command does, but not "bank@example.org", nor "Ban Lee <lee@example.org>"."""
    if line == QUOTE or opens_a_note(line) or paste_opened_by(line):
        return True
    is_a_name = not line[:1].islower() and ("<" in line or next_line.startswith("<"))
    if is_a_name or re.match(r"\s*\S*@", line):
        return False
    request = _request_on(line[:_LONGEST_REMARK])
    if request is None or "@" not in line or line[0].islower():
        return request is not None
    return request.command.extent is not Extent.LINE or len(line.split()) == 2


def _read_line(read: HostText, line: str, below: deque[str]) -> bool:
    """Returns whether its command may run on to the next line."""
    read.outside_notes.append(line)
    request = _request_on(command := _without_a_remark(line))
    if request is None:
        read.other_words.append(line)
        return False
    read.other_words.append(line.removesuffix(command))
    if request.command.extent is Extent.MAIL:
        request = replace(
            request, words="\n".join([request.words, *(ln for ln in below if ln != QUOTE)])
        )
        below.clear()
    _add(read.requests, request)
    return request.command.extent is Extent.WRAPPED_LINE and len(line) > WRAPPED_FROM


def _is_only_a_command(line: str) -> bool:
    """As "open net-poker" and "2 right" are, but not "Close." or "Please confirm"."""
    line = line.strip()
    is_a_sentence = line.endswith(".") and " " not in line
    return not is_a_sentence and not fits("chatter", line) and _is_like_a_command(line)


def _names_its_object(line: str) -> bool:
    """A show or a number. Without one, "pause" or "close" is as good a way to end a note."""
    request = _request_on(line.strip().removesuffix("."))
    return bool(request and request.words)


def _is_like_a_command(line: str) -> bool:
    """Its arguments are an episode, numbers or nothing. Not so in "Open your eyes" or "Close!"."""
    line = line.removesuffix(".")
    request = _request_on(line) if line[:1].isalnum() and line[-1] not in "!?" else None
    if request is None or request.command.extent is Extent.MAIL:
        return False
    show, rest = named_show(request.words)
    is_about_a_show = show and (request.name == "open" or not rest or rest.isdecimal())
    return bool(is_about_a_show or _ONLY_NUMBERS.fullmatch(request.words))


def command_lines_in(words: str) -> list[str]:
    """The lines of a note that its writer may have meant as commands. They are not run."""
    lines = words.splitlines()[1:]
    return [ln for ln in lines if _is_like_a_command(ln) or (ln[:1].islower() and _FINDER.find(ln))]


def _add(found: list[Request], request: Request) -> None:
    """Rulings on several lines are one command, since the first would release the step."""
    for at, earlier in enumerate(found):
        if earlier.command is request.command is approve:
            found[at] = _with_more(earlier, request.words)
            return
        is_overrule = earlier.command is request.command is overrule
        if is_overrule and (both := as_one_list(earlier.words, request.words)):
            found[at] = replace(earlier, words=both)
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
