"""Finding a host's commands among their own words."""

import re
from collections.abc import Iterable

from bot.commands.host.posts import speech
from bot.commands.host.rulings import speaks_of_rulings

_SPELLINGS = {
    "approved": "approve",
    "unpause": "resume",
    "throw": "throw out",
    "delete questions": "delete question",
    "remove question": "delete question",
    "remind": "nudge",
    "preview digest": "digest",
    "send digest": "post digest",
    "confirm": "confirm",
    "confirmed": "confirm",
}
# A mail client may wrap these over several lines.
_LONG, _WRAPPED_FROM = ("add question", "fix question", "accept", "move for", "open"), 50
_CHATTER = r"please|pls|ok|okay|yes|hi|hello|hey|thanks|now|then|and|also|(?:can|could|would) you"
_LONGEST_REMARK = 300


class Finder:
    def __init__(self, commands: Iterable[str]) -> None:
        names = "|".join(
            name.replace(" ", r"\s+(?:the\s+|an?\s+)?")
            for name in sorted([*commands, *_SPELLINGS], key=len, reverse=True)
        )
        self._command = re.compile(rf"(?i)\W*(?:(?:{_CHATTER})\W+){{0,5}}({names})\b(.*)")

    def commands_in(self, text: str) -> list[tuple[str, str]]:
        """Rulings on several lines are one command, since the first would release the step."""
        found: list[tuple[str, str]] = []
        ruled_at, wrapping = None, False
        lines = text.splitlines()
        for number, line in enumerate(lines):
            name, words = self._command_in(line if wrapping else self._without_a_remark(line))
            if name in ("say", "tell"):
                if name := speech(name, words):  # and not "Say, that was close"
                    found.append((name, "\n".join([words, *lines[number + 1 :]])))
                    break
            elif wrapping and line.strip() and not self._command.match(line):
                found[-1] = found[-1][0], f"{found[-1][1]} {line.strip()}"
                name = found[-1][0]
            elif name == "approve" and ruled_at is not None:
                found[ruled_at] = name, f"{found[ruled_at][1]} {words}".strip()
            elif name:
                ruled_at = len(found) if name == "approve" else ruled_at
                found.append((name, words))
            wrapping = name in _LONG and len(line) > _WRAPPED_FROM
        return sorted(found, key=lambda command: command[0] != "throw out")

    def _without_a_remark(self, line: str) -> str:
        """As in "She's right. Overrule 5." A remark that may itself be a ruling stays."""
        if not self._command.match(line):
            for stop in re.finditer(r"(?<=[a-z])[.!]+\s+(?=[A-Z])", line[:_LONGEST_REMARK]):
                remark, rest = line[: stop.start()], line[stop.end() :]
                if self._command.match(rest) and not speaks_of_rulings(remark):
                    return rest
        return line

    def _command_in(self, line: str) -> tuple[str, str]:
        if found := self._command.match(line):
            name = " ".join(
                word for word in found[1].lower().split() if word not in ("the", "a", "an")
            )
            return _SPELLINGS.get(name, name), found[2].strip()
        return ("approve", line.strip()) if speaks_of_rulings(line) else ("", "")
