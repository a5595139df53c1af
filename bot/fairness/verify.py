"""Checks a record against its commitment and the rules, and names the first difference."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import ValidationError

from bot.errors import UserError
from bot.fairness.comparing import differences, quoted, without_new_fields
from bot.fairness.format import VERSION, Mixed, Record, first_fault, written
from bot.fairness.full_replay import FullReplay
from bot.fairness.terms import breaches
from bot.shows import SHOWS
from rules.engine.chance import commitment
from rules.engine.codec import Json, dump, load_move
from rules.engine.game import Game
from rules.engine.log import ENTRIES, Closed, Diverged, Entry, Replaced, Start, load_entry
from rules.engine.script import Step
from rules.engine.show import Show


class NotVerified(UserError):
    def __str__(self) -> str:
        return f"The record does NOT verify. The first difference: {self.args[0]}."


@dataclass(frozen=True)
class _Comparison:
    older: bool
    """Whether an earlier release or revision began it, so that it may lack new fields."""

    def __call__(self, recorded: Json, value: object, where: str) -> Iterator[str]:
        expected = written(value) if isinstance(value, Entry) else dump(value)
        if self.older:
            expected = without_new_fields(value, expected, recorded)
        return differences(recorded, expected, where)


def verify(record: Record) -> FullReplay:
    """Raises `NotVerified`, or another `UserError` if this release cannot check the record."""
    _check_secret(record)
    show, start = _show_and_start(record)
    earlier_release = record.version < VERSION or not record.terms  # 0.1.0 sealed none
    compare = _Comparison(older=earlier_release or start.revision < show.revision)
    with _at_entry(0):
        _expect_none(compare(record.log[0], start, "log[0]"))
        if record.terms:
            found = breaches(record, start, show.league)
            _expect_none(f"by the sealed terms, {breach}" for breach in found)
        settings = show.settings.model_validate(start.settings)
        _expect_none(compare(start.settings, settings, "log[0].settings"))
        replayed = FullReplay(show, record.secret, start)
    compared = _compare_events(record, replayed, 0, compare)
    for place in range(1, len(record.log)):
        with _at_entry(place):
            entry = _entry(record, place)
            _expect_none(compare(record.log[place], entry, f"log[{place}]"))
            _expect_none(_inexact_moves(replayed.game, entry, place, compare))
            if isinstance(entry, Replaced):  # a replacement player has no streak
                _expect_none(differences(entry.career.streak, 0, f"log[{place}].career.streak"))
            replayed.apply(entry)
        compared = _compare_events(record, replayed, compared, compare)
    _compare_ending(record, replayed, compare)
    return replayed


def _check_secret(record: Record) -> None:
    if (found := commitment(record.secret, record.terms)) != record.commitment:
        raise NotVerified(f"the hash of the secret and the terms is {found}, not the commitment")
    if isinstance(record.random_org, Mixed) and record.random_org.secret != record.secret:
        raise NotVerified("the two values under random_org do not mix to the secret")


def _show_and_start(record: Record) -> tuple[Show, Start]:
    if (show := SHOWS.get(record.show)) is None:
        raise UserError(f"The show {quoted(record.show)} is not installed. Install it to verify.")
    revision = record.log[0].get("revision")
    if isinstance(revision, int) and revision > show.revision:
        raise UserError(
            f"This was played under newer rules, revision {revision}. Upgrade Buzzpost."
        )
    with _at_entry(0):
        start = _entry(record, 0)
    if not isinstance(start, Start) or start.revision < 1:
        raise NotVerified("log[0] is not the start of an episode")
    if len(start.careers) > show.most_seats:
        raise NotVerified(f"log[0] has more than the {show.most_seats} seats of {show.title}")
    return show, start


@contextmanager
def _at_entry(place: int) -> Iterator[None]:
    try:
        yield
    except (UserError, MemoryError):
        raise
    except ValidationError as error:
        raise NotVerified(f"log[{place}] is damaged at {first_fault(error)}") from None
    except Exception as error:  # a script trusts its log, so a forged one can fail it in any way
        why = str(error) if isinstance(error, Diverged) else repr(error)
        raise NotVerified(f"log[{place}] does not fit the rules: {why}") from None


def _entry(record: Record, place: int) -> Entry:
    recorded = record.log[place]
    if (kind := recorded.get("kind")) not in tuple(ENTRIES):
        raise NotVerified(f"log[{place}] is an entry of no known kind, {quoted(kind)}")
    return load_entry(recorded)


def _inexact_moves(game: Game, entry: Entry, place: int, compare: _Comparison) -> Iterator[str]:
    """Finds what loading a move would forgive: a missing or extra field, or "7" for 7."""
    if isinstance(entry, Closed) and isinstance(game.waiting, Step):
        for number, played in enumerate(entry.moves):
            if ask := game.waiting.asks.get(played.seat, game.waiting.anyone).get(played.name):
                exact = load_move(ask, played.move)
                yield from compare(played.move, exact, f"log[{place}].moves[{number}].move")


def _compare_events(record: Record, replayed: FullReplay, done: int, compare: _Comparison) -> int:
    """Compares the events after `done`, so that an altered move shows at its first effect."""
    for place, told in enumerate(replayed.events[done:], done):
        if place == len(record.events):
            raise NotVerified(f"events[{place}] is missing; it should be {told['kind']}")
        recorded, where, kind = record.events[place], f"events[{place}]", told["kind"]
        _expect_none(differences(recorded.get("kind"), kind, f"{where}.kind"))
        found = compare(recorded.get("fields"), replayed.told[place], f"{where}.fields")
        _expect_none(f"in the event {kind}, {difference}" for difference in found)
    return len(replayed.events)


def _compare_ending(record: Record, replayed: FullReplay, compare: _Comparison) -> None:
    if replayed.game.outcome is None:
        raise NotVerified("the log stops before the episode's end")
    # Which events are void is known only now.
    _expect_none(differences(_no_fields(record.events), _no_fields(replayed.events), "events"))
    _expect_none(compare(record.outcome, replayed.game.outcome, "outcome"))


def _no_fields(events: list[Json]) -> list[Json]:
    return [event | {"fields": None} for event in events]


def _expect_none(found: Iterable[str]) -> None:
    for difference in found:
        raise NotVerified(difference)
