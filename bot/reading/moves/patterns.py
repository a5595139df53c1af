"""The notation of grammar/*.toml, and a matcher that finds every way in which a rule fits.

    go with        words, in any letter case        <lead>        another rule
    ","            a mark                           {cut:whole}   what a terminal reads, as a fact
    a | b          either                           {cut=0}       a fact that needs no words
    [a] (a b)      optional; grouped                {weak}        the same, with no value
    a*  a+         repeated                         &a  !a        a follows; a does not

Combinator libraries return the first parse, and being sure means knowing that there is no second.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from importlib.resources import files
from typing import Any, TypeVar

from bot.reading.moves.numbers import OPENING_WORDS
from bot.reading.moves.tokens import Lexeme, fold

T = TypeVar("T")
Fact = tuple[str, Any]
Match = tuple[int, tuple[Fact, ...]]
"""Where it ends, and the facts that it found."""
Terminal = Callable[[int], Iterable[tuple[int, Any]]]
"""From a token's index to each end and value of what may start there."""
MOST_REPEATS = 12
_SHARED: dict[Any, Any] = {}
_FIGURE = "<figure>"
_SYMBOL = re.compile(r"""<\w+>|\{[^}]+\}|"[^"]+"|'"'|[\w']+|\S""")


class Scan:
    """One message under one section of the grammar."""

    def __init__(
        self,
        section: str,
        tokens: Sequence[Lexeme],
        terminals: Mapping[str, Terminal] | None = None,
    ) -> None:
        self.section, self.tokens, self.terminals = section, tokens, terminals or {}
        self.keys = [_FIGURE if token.kind == "number" else token.key for token in tokens]
        self._seen: dict[tuple[str, int], Sequence[Match]] = {}

    def matches(self, name: str, at: int) -> Sequence[Match]:
        if (found := self._seen.get((name, at))) is None:
            if terminal := self.terminals.get(name):
                found = [(end, (("", value),)) for end, value in terminal(at)]
            else:
                found = rule(self.section, name).match(self, at)
                found = list(dict.fromkeys(found)) if len(found) > 1 else found
            self._seen[name, at] = found
        return found

    def ends(self, name: str, at: int) -> list[int]:
        return [end for end, _ in found] if (found := self.matches(name, at)) else []


@dataclass(frozen=True, slots=True, eq=False)
class Pattern:
    """What makes one is cached: the grammar repeats itself, and copies would take megabytes."""

    match: Callable[[Scan, int], Sequence[Match]]
    first: frozenset[str] | None
    """The tokens that it can start with, if that is known. It saves most of the matching."""
    empty: bool = False
    """Whether it can match no tokens."""


@cache
def _sections() -> dict[str, dict[str, str]]:
    sources = (files(__package__) / "grammar").iterdir()
    return {k: v for each in sources for k, v in tomllib.loads(each.read_text("utf-8")).items()}


def source(section: str, name: str) -> str | None:
    """A section's own rule, or else that of the section that it `extends`, or the common one."""
    own = _sections()[section]
    if name in own or section == "common":
        return own.get(name)
    return source(own.get("extends", "common"), name)


@cache
def words_of(name: str) -> frozenset[str]:
    """A plain list, from the section `lists`."""
    return frozenset(map(fold, _sections()["lists"][name].split()))


def is_common(word: str) -> bool:
    """Whether chatter or grammar uses the word, so that it is unlikely to name anything."""
    return word in words_of("talk") or word in words_of("glue")


@cache
def rule(section: str, name: str) -> Pattern:
    if not (notation := source(section, name)):
        raise LookupError(f"the grammar has no {name} for {section}")
    return pattern(section, notation)


def pattern(section: str, notation: str) -> Pattern:
    """Compiles the notation, which may use the section's rules."""
    return _read_choice(section, _SYMBOL.findall(notation)[::-1])


def _read_choice(section: str, symbols: list[str]) -> Pattern:
    """Takes symbols from the end of the list, up to and with the bracket that closes the choice."""
    rows: list[list[Pattern]] = [[]]
    while symbols and (symbol := symbols.pop()) not in ")]":
        if symbol == "|":
            rows.append([])
        elif symbol in "*+":
            rows[-1][-1] = _repeated(rows[-1][-1], least=symbol == "+")
        else:
            rows[-1].append(_read_item(section, symbol, symbols))
    return _either(*(reduce(lambda rest, item: _then(item, rest), row[::-1]) for row in rows))


def _read_item(section: str, symbol: str, symbols: list[str]) -> Pattern:
    match symbol[0], symbol[1:-1]:
        case "(", _:
            return _read_choice(section, symbols)
        case "[", _:
            return _either(_read_choice(section, symbols), _facts())
        case "&" | "!", _:
            return _ahead(_read_item(section, symbols.pop(), symbols), wanted=symbol == "&")
        case "<", name:
            return _named(section, name)
        case "{", inside if ":" in inside:
            return _captured(*inside.split(":"))
        case "{", inside:
            slot, _, value = inside.partition("=")
            return _facts((slot, int(value) if value.lstrip("-").isdecimal() else value or None))
        case '"', mark if len(symbol) > 1:
            return _token(mark)
        case "'", '"' as mark:
            return _token(mark)
    return _token(fold(symbol))


@cache
def _token(key: str) -> Pattern:
    def match(scan: Scan, at: int) -> Sequence[Match]:
        return [(at + 1, ())] if scan.tokens[at].key == key else ()

    return Pattern(match, frozenset([_FIGURE if key.isdecimal() else key]))


@cache
def _facts(*facts: Fact) -> Pattern:
    return Pattern(lambda _, at: [(at, facts)], frozenset(), empty=True)


def _named(section: str, name: str) -> Pattern:
    """A name that no rule has is a terminal's, and its value is dropped."""
    if source(section, name) is None:
        return _terminal(name)
    named = rule(section, name)
    return _reference(name, named.first, named.empty)


@cache
def _terminal(name: str) -> Pattern:
    return Pattern(lambda scan, at: [(end, ()) for end in scan.ends(name, at)], _first(name))


@cache
def _reference(name: str, first: frozenset[str] | None, empty: bool) -> Pattern:
    return Pattern(lambda scan, at: scan.matches(name, at), first, empty)


@cache
def _captured(slot: str, terminal: str) -> Pattern:
    def match(scan: Scan, at: int) -> Sequence[Match]:
        return [(end, ((slot, facts[0][1]),)) for end, facts in scan.matches(terminal, at)]

    return Pattern(match, _first(terminal))


@cache
def _first(terminal: str) -> frozenset[str] | None:
    if terminal in words_of("terminals_for_numbers"):
        return frozenset({_FIGURE, *OPENING_WORDS})
    known = _sections()["terminals_opened_by"].get(terminal)
    return frozenset(known.split()) if known else None


@cache
def _ahead(item: Pattern, wanted: bool) -> Pattern:
    def match(scan: Scan, at: int) -> Sequence[Match]:
        return [(at, ())] if bool(item.match(scan, at)) == wanted else ()

    # What must follow is as good as a first token.
    return Pattern(match, item.first, item.empty) if wanted else Pattern(match, frozenset(), True)


@cache
def _then(one: Pattern, other: Pattern) -> Pattern:
    head, tail, needed = one.match, other.match, None if other.empty else other.first

    def match(scan: Scan, at: int) -> Sequence[Match]:
        found = []
        for middle, before in head(scan, at):
            if needed is None or scan.keys[middle] in needed:
                for end, after in tail(scan, middle):
                    found.append((end, before + after))
        return found

    first = _union([one, other]) if one.empty else one.first
    return Pattern(match, first, one.empty and other.empty)


@cache
def _either(*rows: Pattern) -> Pattern:
    if len(rows) == 1:
        return rows[0]
    always = tuple(row for row in rows if row.empty or row.first is None)
    by_token: dict[str, tuple[Pattern, ...]] = {}
    for row in rows:
        for key in () if row.empty else row.first or ():
            by_token[key] = _shared((*by_token.get(key, always), row))

    def match(scan: Scan, at: int) -> Sequence[Match]:
        found: list[Match] = []
        for row in by_token.get(scan.keys[at], always):
            found += row.match(scan, at)
        return found

    return Pattern(match, _union(rows), any(row.empty for row in rows))


@cache
def _repeated(item: Pattern, least: int) -> Pattern:
    def match(scan: Scan, at: int) -> Sequence[Match]:
        reached: list[Match] = [(at, ())]
        found = [] if least else list(reached)
        for _ in range(MOST_REPEATS):
            further = ((end, a + b) for mid, a in reached for end, b in item.match(scan, mid))
            if not (reached := list(dict.fromkeys(further))[: MOST_REPEATS * 4]):
                break
            found += reached
        return found

    return Pattern(match, item.first, item.empty or not least)


def _union(patterns: Iterable[Pattern]) -> frozenset[str] | None:
    firsts = [each.first for each in patterns]
    return None if None in firsts else _shared(frozenset().union(*filter(None, firsts)))


def _shared(value: T) -> T:
    """One copy of equal values."""
    first: T = _SHARED.setdefault(value, value)
    return first
