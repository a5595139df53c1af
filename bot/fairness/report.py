"""What `buzzpost verify` prints. The replay runs in a process of its own, within limits.

A stranger's record can hold a number such as 1e999999999, whose arithmetic would never end.
"""

import json
import multiprocessing
import resource
import signal
from collections.abc import Iterator
from contextlib import suppress

from bot.errors import UserError
from bot.fairness.comparing import quoted
from bot.fairness.format import Record
from bot.fairness.verify import verify
from bot.shows import SHOWS
from rules.engine.chance import Draw, commitment
from rules.engine.codec import Json, dump, load
from rules.engine.log import Start

MOST_SECONDS = 20
_MOST_BYTES = 2**30
_SEALED = "sealed in the commitment"
_NOT_SEALED = "NOT sealed, as before version 0.2.0. Check those below against the episode's mail."
_RANDOM_ORG = {
    "off": "not used",
    "unavailable": "unavailable when the episode opened, so not used",
    "mixed": "mixed into the secret",
}


def heading(record: Record) -> Iterator[str]:
    yield f"Show:        {quoted(record.show)[1:-1]}, episode {record.number}"
    yield f"Commitment:  {record.commitment}"
    yield f"random.org:  {_RANDOM_ORG[record.random_org.status]}"


def findings(record: Record, with_draws: bool) -> list[str]:
    """Raises `UserError` unless the record verifies."""
    with multiprocessing.Pool(1, _limit_this_process) as pool:
        try:
            return pool.apply_async(_check, (record, with_draws)).get(MOST_SECONDS)
        except (multiprocessing.TimeoutError, MemoryError, RecursionError):
            raise UserError(
                "The record does NOT verify: it takes more time or memory to replay than any "
                "real episode does."
            ) from None


def _limit_this_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this
    with suppress(ValueError, OSError):  # macOS does not allow it
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))


def _check(record: Record, with_draws: bool) -> list[str]:
    replayed = verify(record)
    listed = [_described(*draw) for draw in replayed.draws.items()] if with_draws else []
    kinds = [entry["kind"] for entry in record.log]
    return [
        *listed,
        *_terms(record),
        f"Replayed:    steps {kinds.count('closed')}, retakes {kinds.count('retake')}, "
        f"draws {len(replayed.draws)}, events {len(replayed.events)}",
        f"Verified: the {'secret and the terms fit' if record.terms else 'secret fits'} the "
        "commitment, and every event and the outcome follow.",
        "Now compare the commitment above with the one in your own copy of the announcement.",
        *_restores(record),
    ]


def _restores(record: Record) -> Iterator[str]:
    """Warns of each restore. The commitment cannot seal its secret, so it could be forged."""
    restored = (entry["secret"] for entry in record.log if entry["kind"] == "restored")
    for secret in filter(None, [record.log[0].get("fresh_secret"), *restored]):
        yield "BUT the database was restored, and later draws follow from a fresh secret. Its hash:"
        yield f"  {commitment(secret)}"
        yield "Trust this record only if the mail that told of the restore gave you that hash."


def _terms(record: Record) -> Iterator[str]:
    """The terms, for the reader to compare with the announcement and the rulebook."""
    start, model = load(Start, record.log[0]), SHOWS[record.show].settings
    yield f"Terms:       {_SEALED if record.terms else _NOT_SEALED}"
    yield f"Rules:       revision {start.revision}, at the {start.pace} pace"
    if start.exhibition:
        yield "Exhibition:  yes, so it counts for nothing in the league"
    if start.jackpot is not None:
        yield f"Jackpot:     {start.jackpot} brought forward"
    for seat, career in enumerate(start.careers, 1):
        if career.streak:
            yield f"Champion:    seat {seat}, with a streak of {career.streak}"
    changed = list(_changes(dump(model.model_validate(start.settings)), dump(model()), ""))
    yield f"Settings:    the defaults{', but for these' if changed else ''}"
    yield from (f"  {change}" for change in changed)


def _changes(chosen: Json, default: Json, key: str) -> Iterator[str]:
    if isinstance(chosen, dict) and isinstance(default, dict) and chosen.keys() == default.keys():
        for name in default:
            yield from _changes(chosen[name], default[name], f"{key}.{name}" if key else name)
    elif chosen != default:
        yield f"{key} = {json.dumps(chosen)} (default {quoted(default)})"


def _described(name: str, draw: Draw) -> str:
    among, result = (json.dumps(dump(value)) for value in (draw.among, draw.result))
    return f"{name}: {draw.kind} from {among} -> {result}"
