"""Which of a step's rulings matter."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rules.engine.log import Closed, Played
from rules.engine.script import Key

_MOST_TRIALS = 128


def with_rulings(closed: Closed, rulings: Mapping[Key, bool]) -> Closed:
    def ruled(played: Played) -> Played:
        right = rulings.get((played.seat, played.name), played.right)
        return played if right == played.right else replace(played, right=right)

    return replace(closed, moves=tuple(map(ruled, closed.moves)))


def could_count(closed: Closed, consulted_by: Callable[[Closed], Sequence[Key]]) -> set[Key]:
    """The answers that count under some set of rulings, found by playing the step every way."""
    proposed = {(p.seat, p.name): p.right for p in closed.moves if p.right is not None}
    found: set[Key] = set()
    trials: list[dict[Key, bool]] = [{}]
    for _ in range(_MOST_TRIALS):
        fixed = trials.pop()
        consulted = consulted_by(with_rulings(closed, fixed))
        if len(set(consulted)) > _MOST_TRIALS:  # each would take a trial of its own
            break
        for key in consulted:
            found.add(key)
            if key not in fixed:
                trials.append(fixed | {key: not proposed[key]})
                fixed = fixed | {key: proposed[key]}
        if not trials or len(found) == len(proposed):
            return found
    return set(proposed)
