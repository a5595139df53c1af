"""A bare `right` or `wrong`, which rules on the answer that it was typed under or beside."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.commands.from_hosts.note_lines import QUOTE, has_a_note
from bot.commands.from_hosts.paste_lines import words_with_a_paste
from bot.commands.host.ruling_numbers import VERDICT
from bot.commands.host.rulings import speaks_of_rulings
from bot.reading.body.lines import words_in
from bot.reading.moves import read_moves
from bot.referee.reply import Reply
from bot.store.models import StepRow

_BARE = re.compile(
    rf"(?i)[\s*_<>=-]*(?:(?:this|that|it)(?: one)?(?: is|['’]s) )?({VERDICT})[\s*_.!]*"
)
_MENTIONED = re.compile(rf"(?i)\b({VERDICT})\b")
_SPEECH = re.compile(r"(?i)\W*(say|tell)\b.*:")
_LISTED = re.compile(r"^(\d+)\. (.+(?:\n.+)*)", re.M)
_SHORTEST_OPENING = 3


@dataclass(frozen=True)
class _Listed:
    """One answer's paragraph in the mail that we sent."""

    number: int
    words: list[str]


def with_verdicts(reply: Reply, step: StepRow | None) -> str:
    """The host's words, after a numbered ruling for each bare one.

    One that can't be placed is passed on unnumbered, so that it stops an `approve` beside it.
    """
    words = words_with_a_paste(reply.parsed) or _with_notes_ended(reply)
    if step is None or step.state != "held":
        return words
    doubtful = [number for number, item in enumerate(step.review or (), 1) if not item["sure"]]
    return "\n".join([*_rulings(reply, doubtful), words])


def is_bare_verdict(line: str) -> bool:
    return bool(_BARE.fullmatch(line))


def _with_notes_ended(reply: Reply) -> str:
    """A note ends where the quoted mail begins. What is typed inside that is no part of it."""
    words = reply.words
    for passage in reply.parsed.passages[:-1]:
        if any(map(has_a_note, passage.lines)):
            typed = "\n".join(passage.lines)
            words = words.replace(typed, f"{typed}\n{QUOTE}", 1)
    return words


def _rulings(reply: Reply, doubtful: Sequence[int]) -> Iterator[str]:
    found = dict.fromkeys(item for mail in reply.parsed.sent for item in _LISTED.findall(mail))
    listed = [_Listed(int(number), words_in(text)) for number, text in found]
    for above, under, line in _typed(reply):
        bare, number = _BARE.fullmatch(line), _number_at(above, listed)
        if bare and not number and len(doubtful) == 1 and _answers_the_mail(above, under, listed):
            number = doubtful[0] if _stands_alone(reply, line) else None
        if bare:
            yield f"approve {number or ''} {bare[1]}"
        elif number and _MENTIONED.search(line):
            yield line if speaks_of_rulings(line) else f"approve {line}"


def _typed(reply: Reply) -> Iterator[tuple[list[str], str, str]]:
    """Each line outside notes and messages, after the quoted words and line above it."""
    above: list[str] = []
    for passage in reply.parsed.passages:
        above += words_in(" ".join(passage.above))
        for line in passage.lines:
            if _SPEECH.match(line):
                return
            if has_a_note(line):
                break
            yield above, passage.under, line


def _number_at(above: list[str], listed: Sequence[_Listed]) -> int | None:
    """The answer that the quoted words end in. A client may have dropped or changed its number."""
    sizes = (
        (item, size) for item in listed for size in range(_SHORTEST_OPENING, len(item.words) + 1)
    )
    numbers = {item.number: size for item, size in sizes if above[-size:] == item.words[:size]}
    if len(numbers) > 1:  # a player gave the same answer twice
        numbers = {n: size for n, size in numbers.items() if above[-size - 1 : -size] == [str(n)]}
    return next(iter(numbers)) if len(numbers) == 1 else None


def _answers_the_mail(above: list[str], under: str, listed: Sequence[_Listed]) -> bool:
    """Whether it is above the quote, under the question that opens it, or below all the answers."""
    places = [" ".join(item.words) in " ".join(above) for item in listed]
    return not above or all(places) or (under.endswith("?") and not any(places))


def _stands_alone(reply: Reply, line: str) -> bool:
    """Not so in "Right. Let me think about it"."""
    others = [
        typed for passage in reply.parsed.passages for typed in passage.lines if typed != line
    ]
    return not read_moves("\n".join(others), {}, {}, (reply.mail.sender_name,)).remark
