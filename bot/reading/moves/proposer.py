"""The likely move in a message that has words the grammar does not know. It may be wrong.

It keeps the clauses that parse and drops the others, and takes nothing from a question or a
negation. Where clauses disagree, one that says it is a move beats one that only holds a value.
"""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bot.reading.moves.parses import Chart, Parse, ParseOutcome, cost, has, moves, outcome_of
from bot.reading.moves.part import AMEND, CUE, RETRACT, TORN
from bot.reading.moves.patterns import words_of
from bot.reading.moves.tokens import END, LABEL, LINE

_BROKEN = ("taken_back", "card_not_offered", "which_card", "which_buzz")
"""Problems that are reported, since dropping a clause would only hide them."""
_MOST_PARSES = 32
_WORTH_PROPOSING = 20


class _At(Enum):
    OPENING = auto()
    MID_CLAUSE = auto()
    """After unknown words, where a move must say that it is one."""
    AFTER_A_MOVE = auto()
    """Unknown words may not follow, since they could change it: "5 from the bottom"."""


class _State(NamedTuple):
    parse: Parse = ()
    at: _At = _At.OPENING
    last: str = ""
    """The slot of the last statement, unless words were dropped since."""


def propose(chart: Chart) -> ParseOutcome | None:
    scored = _scored_parses(chart)
    ranked = sorted((p for p in scored if scored[p] >= _WORTH_PROPOSING), key=lambda p: -scored[p])
    outcomes = ((parse, outcome_of(parse, chart.parts)) for parse in ranked)
    first = next(outcomes, None)
    if first is None or not first[1].problems or _is_undecided(*first):
        return first and first[1]
    sound = next((each for each in outcomes if not each[1].problems and each[1].moves), None)
    if sound is None:
        return first[1]
    rivals = (other for parse, other in outcomes if scored[parse] == scored[sound[0]])
    is_tied = any(not each.problems and each.moves != sound[1].moves for each in rivals)
    return first[1] if is_tied else sound[1]


def _is_undecided(parse: Parse, outcome: ParseOutcome) -> bool:
    return has(parse, TORN) or outcome.problems[0].reason in _BROKEN


def _scored_parses(chart: Chart) -> dict[Parse, int]:
    reached = defaultdict[int, dict[_State, int]](dict, {0: {_State(): 0}})
    last = len(chart.tokens) - 1
    while (at := min(reached, default=last)) < last:
        scores = reached.pop(at)
        for state in sorted(scores, key=lambda each: -scores[each])[:_MOST_PARSES]:
            for end, after, gain in _steps(chart, at, state):
                score = scores[state] + gain
                reached[end][after] = max(score, reached[end].get(after, score))
    ascending = sorted(reached[at].items(), key=lambda each: each[1])
    return {state.parse: score for state, score in ascending}


def _steps(chart: Chart, at: int, state: _State) -> Iterator[tuple[int, _State, int]]:
    parse, where, last = state
    if signed := [each.end for each in chart.signatures if each.start == at and each.is_plain]:
        yield signed[0], _State(parse), 0
        return
    for end, said in chart.edges(at):
        stated = moves(said)
        is_evident = has(said, CUE) or len(stated) > 2
        if chart.may_follow(parse, said) and (is_evident or where is not _At.MID_CLAUSE):
            is_value = bool(stated) and stated[-1][1] != "label"
            now = _At.AFTER_A_MOVE if is_value else _At.OPENING
            worth = _worth(said, state, chart.tokens[end].key == "?") + (end - at) * is_value
            yield end, _State(parse + said, now, stated[-1][1] if stated else last), worth
    gaps = chart.gaps(at) if where is not _At.MID_CLAUSE else []
    for end, said in gaps:
        yield end, _State(parse + said, _At.OPENING, last), has(said, RETRACT)
    is_passed = chart.tokens[at].kind == "mark" and bool(gaps)
    if not is_passed and (where is not _At.AFTER_A_MOVE or chart.frame.scan.ends("clause_end", at)):
        end, now = _past_unknown_words(chart, at, where)
        yield end, _State(parse, now), 0


def _past_unknown_words(chart: Chart, at: int, where: _At) -> tuple[int, _At]:
    tokens = chart.tokens
    if tokens[at].kind == "mark" and chart.frame.scan.ends("stop", at):
        return at + 1, _At.OPENING
    asks = where is _At.OPENING and tokens[at].key in words_of("asking") and _asks(chart, at)
    negated = False
    for end in range(at + 1, len(tokens)):
        last, key = tokens[end - 1].key, tokens[end].key
        negated |= last in words_of("negations")
        if key in (".", "?", LINE, END, LABEL):
            break
        if not asks and (last in words_of("openers") or chart.frame.scan.ends("pause", end)):
            break
        if not (asks or negated) and (key in words_of("speakers") or last in words_of("joiners")):
            return end, _At.MID_CLAUSE
    return end, _At.OPENING


def _asks(chart: Chart, at: int) -> bool:
    ends = (token.key for token in chart.tokens[at:] if token.key in (".", "?", LINE, END))
    return next(ends) != "."


def _worth(said: Parse, before: _State, is_asked: bool) -> int:
    """The evidence that a clause is meant as a move."""
    slots = {slot for _, slot, _ in moves(said)}
    _, weak = cost(said)
    if not slots:
        return has(said, AMEND)
    if slots == {"label"}:
        return 5 if has(said, CUE) or weak else 30
    if slots & {"words", "figure"}:
        worth = _worth_as_answer(said, before)
        return (min(worth, worth // 2) if has(said, "loose") else worth) - 15 * weak
    worth = 70 if has(said, CUE) or before.last == "label" else 20 if is_asked else 30
    return worth - 15 * weak + has(said, AMEND)


def _worth_as_answer(said: Parse, before: _State) -> int:
    """Scores words as an answer. They need a label, a buzz number or "my answer is"."""
    if before.last == "label" or has(said, "label") or has(said, "paired"):
        return 100 + 10 * has(said, CUE)
    if has(said, "named"):
        return 80
    if has(said, CUE):
        return -50 if has(before.parse, "words") else 12
    return 40 if before.last in ("words", "buzz", "listed", "shared") else -50
