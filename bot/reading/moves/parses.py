"""Finds every parse of a run of tokens, and the moves that each parse gives."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cache
from heapq import nsmallest
from itertools import islice
from typing import Any

from bot.reading.moves.part import (
    AMEND,
    ANSWERS,
    CUE,
    DOUBT,
    RETRACT,
    TORN,
    WEAK,
    Part,
    Settled,
    Unclear,
)
from bot.reading.moves.patterns import Fact
from bot.reading.moves.sign_offs import Frame
from bot.reading.moves.tokens import END, LINE
from bot.reading.result import Problem

Said = tuple[Part | None, str, Any]
"""A fact, with the part that it is for. None is for all of them."""
Parse = tuple[Said, ...]
Edge = tuple[int, Parse]
_ONLY_IN_GAPS = {",", ".", "...", ":", "?", ")", "/", LINE, END}
"""No rule starts with these, and skipping them saves half of the work."""
_MOST_PARSES = 64
_WORK_FOR_AN_ASK = 100_000
"""The limit on facts copied while parsing, since bare numbers can be split in endless ways."""
_IN_AN_ENTRY = {*ANSWERS, "label", AMEND}
_OF_MANNER = {WEAK, CUE, DOUBT, AMEND, RETRACT, TORN, "line", "paired", "named", "loose"}
_OF_MANNER |= {"spoken", "skip", "soft", "unmarked"}
"""Facts that tell how something was said, and not what."""


class TooManyParses(Exception):
    """The message has too many parses for any of them to be trusted."""


class Chart:
    """The statements and courtesies that start at each token."""

    def __init__(self, parts: Sequence[Part], frame: Frame, asides: Sequence[str]) -> None:
        """`asides` are the rules for words that make no move."""
        self.parts, self.frame, self.tokens = parts, frame, frame.scan.tokens
        self.signatures = list(frame.signatures())
        self._asides = asides
        self._work_left = _WORK_FOR_AN_ASK * (1 + sum(len(part.asks) for part in parts))
        self.edges, self.gaps = cache(self._edges), cache(self._gaps)

    def _edges(self, at: int) -> list[Edge]:
        if self.tokens[at].key in _ONLY_IN_GAPS:
            return []
        found = [
            (end, _tagged(part, facts))
            for part in self.parts
            for end, facts in part.scan.matches("move", at)
        ]
        for name in self._asides:
            asides = self.frame.scan.matches(name, at)
            found += ((end, _tagged(None, facts)) for end, facts in asides)
        is_signed = any(each.is_plain and each.start <= at < each.end for each in self.signatures)
        doubt: Parse = ((None, DOUBT, None),) if is_signed else ()
        return [(end, said + doubt if moves(said) else said) for end, said in found]

    def _gaps(self, at: int) -> list[Edge]:
        marks = (self.parts[0] if self.parts else self.frame).scan.matches("gap", at)
        signed = [(each.end, ()) for each in self.signatures if each.start == at]
        return [(end, _tagged(None, facts)) for end, facts in marks] + signed

    def parses(self, start: int) -> dict[int, list[Parse]]:
        """Every parse from `start`, by where it ends."""
        reached = defaultdict[int, dict[Parse, None]](dict, {start: {(): None}})
        done: dict[int, list[Parse]] = {}
        while reached:
            at = min(reached)
            found = list(reached.pop(at))
            done[at] = nsmallest(_MOST_PARSES, found, key=cost) if found[_MOST_PARSES:] else found
            for end, said in self.edges(at) + self.gaps(at):
                for parse in done[at]:
                    if self.may_follow(parse, said):
                        reached[end][parse + said] = None
        return done

    def may_follow(self, parse: Parse, said: Parse) -> bool:
        self._work_left -= len(parse) + 1
        if self._work_left < 0:
            raise TooManyParses
        return _may_follow(parse, said)


def _tagged(part: Part | None, facts: Sequence[Fact]) -> Parse:
    return tuple((part, slot, value) for slot, value in facts)


def _may_follow(parse: Parse, said: Parse) -> bool:
    """Allows a label only one answer, which keeps the number of parses small."""
    first = next((fact for fact in said if fact[1] in _IN_AN_ENTRY), None)
    if first is None or first[1] not in ANSWERS or first[1] == "pass":
        return True
    earlier = (fact for fact in reversed(parse) if fact[1] in _IN_AN_ENTRY or fact[1] == RETRACT)
    match list(islice(earlier, 2)):
        case [answer, (_, "label", _)] if answer[1] in ANSWERS:
            return answer == first
    return True


def has(parse: Parse, slot: str) -> bool:
    return any(said[1] == slot for said in parse)


def moves(parse: Parse) -> Parse:
    return tuple(said for said in parse if said[1] not in _OF_MANNER)


def cost(parse: Parse) -> tuple[int, int]:
    slots = [said[1] for said in parse]
    return (DOUBT in slots) + ("loose" in slots), slots.count(WEAK) + slots.count(DOUBT)


@dataclass(frozen=True)
class ParseOutcome:
    moves: dict[str, Any]
    doubtful: set[str]
    problems: tuple[Problem, ...]
    rank: tuple[int, ...]
    """Lower is better. Whether a move is legal has no say in it."""


def outcome_of(parse: Parse, parts: Sequence[Part]) -> ParseOutcome:
    outcome = _settled(parse, parts)
    for at in (n for n, said in enumerate(parse) if said[1] == RETRACT):
        before = _settled(parse[:at], parts)
        if before.moves and not outcome.problems and not _replaces(outcome.moves, before.moves):
            return ParseOutcome({}, set(), (Unclear("taken_back").problem,), (1, *outcome.rank[1:]))
    return outcome


def _replaces(after: Mapping[str, Any], before: Mapping[str, Any]) -> bool:
    """Whether any value has changed, rather than been repeated or added to."""
    return any(
        old is not None and old != new
        for name, move in before.items()
        for old, new in zip(_values(move), _values(after.get(name)), strict=False)
    )


def _values(move: Any) -> tuple[Any, ...]:
    return tuple(vars(move).values()) if is_dataclass(move) else (move,)


def _settled(parse: Parse, parts: Sequence[Part]) -> ParseOutcome:
    found, problems = Settled(), []
    for part in parts:
        try:
            settled = part.settle(_facts_for(part, parse))
        except Unclear as unclear:
            problems.append(unclear.problem)
            continue
        found.moves |= settled.moves
        found.doubtful |= settled.doubtful
        found.weak += settled.weak
    if (None, DOUBT, None) in parse:
        found.doubtful = set(found.moves)
    doubts, weak = cost(parse)
    doubt = doubts or bool(found.doubtful & found.moves.keys())
    return ParseOutcome(
        found.moves, found.doubtful, tuple(problems), (len(problems), doubt, weak + found.weak)
    )


def _facts_for(part: Part, parse: Parse) -> list[Fact]:
    heard = (AMEND, RETRACT, *part.also_hears)
    mine = (said for said in parse if said[0] is part or said[1] in heard)
    return [(slot, value) for _, slot, value in mine if slot not in (WEAK, CUE)]


def best(parses: Iterable[Parse], parts: Sequence[Part]) -> list[ParseOutcome]:
    """The outcomes that rank first. More than one means that the words are ambiguous."""
    found: list[ParseOutcome] = []
    for parse in sorted(parses, key=cost):
        if found and found[0].rank < (0, *cost(parse)):
            break
        outcome = outcome_of(parse, parts)
        if not found or outcome.rank < found[0].rank:
            found = [outcome]
        elif outcome.rank == found[0].rank and all(outcome.moves != each.moves for each in found):
            found.append(outcome)
    return found
