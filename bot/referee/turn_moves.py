"""Loads and saves the moves of a seat's turn, and completes them when the step closes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bot.referee.holding import Arrival, Held, Holding, dump_held, load_held, moves_of
from bot.store.models import Turn
from rules.engine.asks import Ask, Asks
from rules.engine.codec import Json, dump, load_asks
from rules.engine.log import Played

_LAST: Arrival = (float("inf"), 0)


def holding_of(turn: Turn) -> Holding:
    asks = load_asks(turn.asks)
    return Holding(asks, load_held(asks, turn.moves), load_held(asks, turn.proposals or {}))


def save_holding(turn: Turn, holding: Holding) -> None:
    turn.moves, turn.proposals = dump_held(holding.sure), dump_held(holding.proposed) or None
    turn.complete = holding.is_complete


def asks_as_facts(asks: Asks, moves: Mapping[str, Any]) -> list[Json]:
    return Holding(asks, {name: Held(move, _LAST) for name, move in moves.items()}).facts()


def final_moves(turns: Iterable[Turn]) -> list[Played]:
    """Their moves in order of arrival, with defaults where a player left gaps."""
    timed = [each for turn in turns for each in _timed_moves(turn)]
    return [played for _, played in sorted(timed, key=lambda pair: pair[0])]


def _timed_moves(turn: Turn) -> Iterator[tuple[Arrival, Played]]:
    if turn.complete:  # so each stored move stands as it is, which spares a crowd's loading
        for name in (ask["name"] for ask in turn.asks):
            stored = turn.moves.get(name, {"move": None, "arrival": _LAST})
            yield tuple(stored["arrival"]), Played(turn.seat, name, stored["move"])
        return
    holding = holding_of(turn)
    closing = holding.at_the_close()
    for name, ask in holding.asks.items():
        held = closing.get(name, Held(None, _LAST))
        lacking = not ask.optional and bool(ask.missing(held.move))
        yield held.arrival, Played(turn.seat, name, dump(_completed(ask, held.move)), lacking)


def _completed(ask: Ask[Any], move: Any) -> Any:
    if not ask.missing(move):
        return move
    return None if ask.optional else ask.default(move)


def end_proposals(turn: Turn) -> Json:
    """Clears a played turn's proposals. Returns the player's news of what became of them."""
    holding = holding_of(turn)
    closing = holding.at_the_close()
    moves, sure = moves_of(closing), moves_of(holding.sure)
    played = {name: _completed(holding.asks[name], moves[name]) for name in holding.proposed}
    taken = [n for n, move in played.items() if move is not None and moves[n] != sure.get(n)]
    save_holding(turn, Holding(holding.asks, closing))
    return proposals_ended(holding.asks, played, taken)


def proposals_ended(asks: Asks, played: Mapping[str, Any], taken: list[str]) -> Json:
    """That news in the shape of an event, though it is stored only in one player's mail."""
    fields = {"asks": asks_as_facts(asks, played), "taken": taken}
    return {"kind": "proposals_ended", "fields": fields}
