"""Replays a whole log in order, keeping the events that each retake made void."""

from rules.engine.chance import Draw
from rules.engine.codec import Json, dump
from rules.engine.events import Event
from rules.engine.game import Game, replay, told_before
from rules.engine.history import place_of_step, reversed_by, standing
from rules.engine.log import Amendment, Closed, Diverged, Entry, Retake, Start
from rules.engine.show import Show


class FullReplay:
    def __init__(self, show: Show, secret: str, start: Start) -> None:
        self._show = show
        self._secret = secret
        self._log: list[Entry] = [start]
        self._last_step = 0
        self._earlier_draws: dict[str, Draw] = {}
        self._standing: list[Json] = []
        self.events: list[Json] = []
        """Every event, in the record's JSON form."""
        self.told: list[Event] = []
        """The same events, as objects."""
        self.game = Game(show, secret, start)
        self._collect()

    @property
    def draws(self) -> dict[str, Draw]:
        return self._earlier_draws | self.game.table.chance.draws

    def apply(self, entry: Entry) -> None:
        if isinstance(entry, Closed):
            if entry.step <= self._last_step:
                raise Diverged(f"step {entry.step} is out of order")
            self._last_step = entry.step
        if isinstance(entry, Retake):
            self._make_void(entry)
        self._log.append(entry)
        if isinstance(entry, Amendment):
            self._start_again()
        else:
            self.game.apply(entry)
        self._collect()

    def _make_void(self, retake: Retake) -> None:
        entries = standing(self._log)
        closed = entries[place_of_step(entries, retake.step)]
        assert isinstance(closed, Closed)
        rulings = {(played.seat, played.name): played.right for played in closed.moves}
        changes = reversed_by(retake)
        repeats = len(changes) <= len(retake.also)
        if repeats or any(rulings.get(key) != (not right) for key, right in changes.items()):
            raise Diverged(f"it reverses no ruling of step {retake.step}")
        kept = told_before(self._show, self._secret, self._log, retake.step)
        for event in self._standing[kept:]:
            event["void"] = True
        del self._standing[kept:]

    def _start_again(self) -> None:
        self._earlier_draws = self.draws
        self.game = replay(self._show, self._secret, self._log)
        if self._told_from(0)[: len(self._standing)] != self._standing:
            raise Diverged("it changes what had already been told")

    def _collect(self) -> None:
        fresh = self._told_from(len(self._standing))
        self.told += (told.event for told in self.game.told[len(self._standing) :])
        self._standing += fresh
        self.events += fresh

    def _told_from(self, place: int) -> list[Json]:
        return [
            told.event.as_json() | {"audience": dump(told.audience), "void": False}
            for told in self.game.told[place:]
        ]
