"""What a simulated contestant plays, worked out from the ask alone."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from rules.engine import asks
from rules.engine.asks import PASS, Ask, Asks, Response, Swap
from rules.engine.questions import Question

_KNOWS, _PASSES, _SKIPS_OPTIONAL = 0.72, 0.1, 0.1
_WILD_GUESSES = ("banana", "lighthouse", "Napoleon", "umbrella", "Casablanca", "walrus")


def choose_moves(wanted: Asks, questions: Mapping[str, Question], rng: Random) -> dict[str, Any]:
    """Chooses a move for each ask. Spare questions are all answered or all skipped."""
    spares = {n for n, ask in wanted.items() if ask.optional and isinstance(ask, asks.Quiz)}
    left = spares if spares and rng.random() < _SKIPS_OPTIONAL else ()
    return {
        name: choose_move(ask, questions, rng)
        for name, ask in wanted.items()
        if name not in left
        and not (ask.optional and name not in spares and rng.random() < _SKIPS_OPTIONAL)
    }


def choose_move(ask: Ask[Any], questions: Mapping[str, Question], rng: Random) -> Any:
    match ask:
        case asks.Quiz():
            return _respond(ask, questions[ask.question_id], rng)
        case asks.Guess() if ask.optional:
            return round(float(questions[ask.question_id].answer) * rng.uniform(0.4, 1.8))
        case asks.Guess():
            return rng.randint(10, 9_999)
        case asks.Number():
            return rng.randint(ask.low, ask.high)
        case asks.Picks():
            return tuple(rng.sample(range(ask.low, ask.high + 1), ask.count))
        case asks.Exchange():
            return _exchange(ask, rng)
        case asks.Choice():
            return rng.choice(ask.options)
        case asks.Wager():
            return _bet(ask, rng)
        case asks.CardChoice():
            return rng.randint(1, 2)
        case asks.CardPreference():
            return rng.choice((asks.ASK_ME, asks.BEST))
    raise TypeError(f"no simulated player can answer a {ask.kind}")


def _respond(ask: asks.Quiz, question: Question, rng: Random) -> Response:
    luck = rng.random()
    if luck < _PASSES:
        return PASS
    if luck > 1 - _KNOWS:
        answer = question.letter if ask.options else question.answer
    else:
        answer = rng.choice(ask.letters or _WILD_GUESSES)
    buzz = rng.randint(asks.LOWEST_BUZZ, asks.HIGHEST_BUZZ)
    return Response(answer, buzz if isinstance(ask, asks.TossUp) else None)


def _bet(ask: asks.Wager, rng: Random) -> asks.Bet:
    """A bet that is mostly small, and now and then everything."""
    steps = int((ask.low + (ask.high - ask.low) * rng.random() ** 2) // ask.step)
    amount = ask.high if rng.random() < 0.08 else max(steps * ask.step, ask.low)
    return asks.Bet(amount, rng.choice(ask.on) if ask.on else None)


def _exchange(ask: asks.Exchange, rng: Random) -> Swap:
    """Keep whatever is paired, and now and then everything."""
    ranks = Counter(card[:-1] for card in ask.hand.values())
    discard = tuple(card for card in ask.hand.values() if ranks[card[:-1]] == 1)
    if rng.random() < 0.15:
        return asks.STAND_PAT
    return Swap(discard, tuple(rng.sample(ask.free, len(discard))))
