"""Matching one line against commands' forms, with the move reader's tokens and notation."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial

from bot.addresses import ADDRESS
from bot.commands.command import Command, Request
from bot.reading.moves.patterns import Scan, pattern
from bot.reading.moves.tokens import END, Lexeme, tokenize
from bot.shows import SHOWS

AUDIENCE = re.compile(
    r"(?:to\s+)?(?:the\s+)?(players|list|(?:everyone|members)(?=\s*:))\b"
    r"(?:\s+(?:of|in)\s+([^:\n]+)(?=:))?\s*[:,]?\s*",
    re.I,
)
ONE_PERSON = re.compile(r"(?:to\s+)?(?!(?:me|us|you)\b)(\w[^:\n]{0,99}):\s*", re.I)
_SECTION = "commands"  # of reading/moves/grammar/
# Each is read from the line as typed. Its value is its group `value`, or else all of it.
_TERMINALS = {
    "text": r".*",
    "short_text": r"(?P<value>.{1,100}?)\.?\s*$",
    "text_without_digits": r"\D+$",
    "space": r"(?<=\s)",
    "marks": r"\W*",
    "digits": r"\d+\b(?![.,]\d)",
    "numbers": r"#?\d+(?:(?:[\s,&#–-]|and\b|to\b)+\d+)*\b(?!\.\d)",
    "length_of_time": r"\d+ ?(?:minute|hour|day|week)s?\b(?!['’]\w)",
    "last_address": rf"[^@]*?(?P<value>{ADDRESS.pattern})\W*$",
    "this_game": r"th\w+ \w+\b(?!['’]\w)",
    "season_of_a_show": r"(?:(?:the|this|a|new|current)\s+)*(?:ANY_SHOW)(?:['’]s)?\s+season\b",
    "a_ruling": r"(?:the|that|this|my|question|q\d)\b",
    "audience": AUDIENCE.pattern,
    "one_person": ONE_PERSON.pattern,
}


@cache
def _compiled(terminal: str) -> re.Pattern[str]:
    """Only once a form needs it, since the shows' titles take loading every show."""
    source = _TERMINALS[terminal]
    if "ANY_SHOW" in source:
        names = (name for show in SHOWS.values() for name in (show.name, show.title))
        words = (re.findall(r"\w+", name.removeprefix("The ")) for name in names)
        source = source.replace("ANY_SHOW", "|".join(map(r"[\s_’'-]*".join, words)))
    return re.compile(rf"(?i)(?!(?<=\w)\w)(?:{source})")


class Finder:
    """Finds the command that fills a line, after the grammar's rule `lead`."""

    def __init__(self, lead: str, forms: Mapping[Command, Iterable[str]]) -> None:
        self._forms = [(command, form) for command in forms for form in forms[command]]
        choices = " | ".join(f"({form}) {{form={n}}}" for n, (_, form) in enumerate(self._forms))
        self._pattern = pattern(_SECTION, f"<{lead}> ({choices}) <end>")

    def find(self, line: str) -> Request | None:
        """Of several forms that fit, the one that leaves the fewest words, and then the first."""
        fitting = [dict(facts) for _, facts in self._pattern.match(_scan(line), 0)]
        if not fitting:
            return None
        best = min(fitting, key=lambda facts: (len(facts.get("words", "")), facts["form"]))
        words = best.get("words", "").strip()
        return Request(self._forms[best["form"]][0], words, "or_answer" in best, line)


def fits(rule: str, line: str) -> bool:
    """Whether the line begins with that rule of the grammar."""
    return bool(_scan(line).matches(rule, 0))


def _scan(line: str) -> Scan:
    tokens = list(_as_typed(line))
    terminals = {name: partial(_read, name, line, tokens) for name in _TERMINALS}
    return Scan(_SECTION, tokens, terminals)


def _as_typed(line: str) -> Iterator[Lexeme]:
    """The reader's tokens, with every accent and mark kept: "résumé" is not `resume`."""
    at = 0
    for token in tokenize(line):
        if token.kind == "mark" and token.key != END:
            continue
        for n in range(at, token.start):
            if not line[n].isspace():
                yield Lexeme("mark", line[n], line[n], n, n + 1)
        yield token._replace(key=token.text.lower().replace("’", "'") or END)
        at = token.end


def _read(terminal: str, line: str, tokens: list[Lexeme], at: int) -> Iterator[tuple[int, str]]:
    if found := _compiled(terminal).match(line, tokens[at].start):
        end = bisect_left(tokens, found.end(), key=lambda token: token.start)
        yield end, found.groupdict().get("value", found[0])
