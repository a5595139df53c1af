"""The move, and the remark, in a mail that also holds a command."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.commands.player.finding import Request
from bot.commands.player.setting import Setting
from bot.reading.moves import read_moves
from bot.reading.result import NO_MOVE, Reading
from rules.engine.asks import Quiz, Response

_LONGEST_COMMAND = 10  # words; past that, it has a reason that a host should read


def move_beside(
    requests: list[Request], rest: str, setting: Setting, names: Sequence[str]
) -> tuple[Reading, list[Request]]:
    """What the other lines hold, and the commands, now in doubt only if they may be answers."""
    asks, held, first = setting.asks, setting.held, requests[0]
    in_words = [n for n, ask in asks.items() if isinstance(ask, Quiz) and not ask.options]
    # Beside a command, words with no number are more likely its reason than an answer.
    is_reason = bool(in_words) and not re.search(r"\d", rest)
    reading = read_moves(rest, {} if is_reason else asks, held, names)
    wordy = any(len(r.line.split()) > _LONGEST_COMMAND for r in requests if r.name != "protest")
    refused = tuple(problem for problem in reading.problems if problem != NO_MOVE)
    remark = wordy or (reading.remark and reading.assent is None)
    reading = replace(reading, problems=refused, remark=remark)

    unanswered = [name for name in in_words if "answer" in asks[name].missing(held.get(name))]
    if not (setting.is_open and len(requests) == len(unanswered) == 1 and first.may_be_answer):
        # "Call Me Maybe" may still be a late answer, or a correction, so a new name stays in doubt.
        sure = [r if r.name == "name" else replace(r, may_be_answer=False) for r in requests]
        return reading, sure
    [name] = unanswered
    looks_meant = re.search(r'[!"“]', first.line) or (" " in first.line and first.line.istitle())
    if not reading.moves and (looks_meant or held.get(name)):  # as when its buzz number waits
        answer = Response(first.line[: Quiz.LONGEST_ANSWER])
        reading = Reading({name: answer}, proposed=frozenset([name]), remark=remark)
    return reading, requests
