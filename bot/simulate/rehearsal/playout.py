"""Playing episodes out with simulated contestants, and counting the mail that they take."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle, islice
from random import Random
from statistics import median_low

from bot.errors import UserError
from bot.questions.pack import starter_pack
from bot.reading.moves.choices import indistinct
from bot.simulate.rehearsal.moves import choose_moves
from rules.engine.asks import Response
from rules.engine.codec import Json, dump
from rules.engine.events import Event
from rules.engine.game import Game
from rules.engine.league import Career
from rules.engine.log import Closed, Drawn, Entry, Pace, Played, Start
from rules.engine.questions import Need, Question
from rules.engine.script import Step
from rules.engine.show import Settings, Show

MOST_STEPS = 2000
"""An episode still going after this many is counted as unfinished."""


@cache
def _pack_by_theme() -> dict[tuple[str, str], list[Question]]:
    by_theme: dict[tuple[str, str], list[Question]] = {}
    for question in starter_pack():
        by_theme.setdefault((question.kind, question.theme), []).append(question)
    return by_theme


@dataclass
class Playout:
    """One episode, with random moves, and questions that cycle through the starter pack."""

    show: Show
    rng: Random
    silence: float = 0.03
    """How often a player misses a deadline."""
    start: Start | None = None
    pace: Pace = "written"
    settings: Json = field(default_factory=dict)
    """`pace` and `settings` are used only if there is no `start`."""
    audience: int = 12
    """How many people there are to answer a step that is open to anyone."""
    log: list[Entry] = field(default_factory=list)
    round_trips: int = 0
    mails: int = 0

    def __post_init__(self) -> None:
        self.secret = self.rng.randbytes(32).hex()
        seats = self.rng.randint(self.show.fewest_seats, self.show.most_seats)
        start = self.start or Start(
            (Career(),) * seats, self.show.revision, self.settings, pace=self.pace
        )
        self.log.append(start)
        self._first_seats = len(start.careers)
        self.game = Game(self.show, self.secret, start)
        self._stacks: dict[tuple[str, str], Iterator[Question]] = {}

    def steps(self) -> Iterator[Step]:
        """Plays the episode, pausing at each open step."""
        while self.game.waiting and self.round_trips < MOST_STEPS:
            if isinstance(self.game.waiting, Need):
                entry: Entry = Drawn(self._draw(self.game.waiting))
            else:
                yield self.game.waiting
                entry = self._reply(self.game.waiting)
            self.log.append(entry)
            self.game.apply(entry)

    def finish(self) -> "Playout":
        for _ in self.steps():
            pass
        return self

    def _draw(self, need: Need) -> tuple[Question, ...]:
        by_theme = _pack_by_theme()
        themes = [
            t for (kind, t), held in by_theme.items() if kind == need.kind and not held[0].chained
        ]
        fresh = [theme for theme in themes if theme not in need.avoid] or themes
        key = need.kind, self.rng.choice(fresh) if need.theme is None else need.theme
        if key not in self._stacks:
            first = self.rng.randrange(len(by_theme[key]))
            self._stacks[key] = islice(cycle(by_theme[key]), first, None)
        return tuple(islice(self._stacks[key], need.count))

    def _newcomers(self, step: Step) -> range:
        """The seats of those in the audience who enter at this step."""
        seats = self.game.table.seats
        idle = self.audience - (len(seats) - self._first_seats) if step.anyone else 0
        entering = sum(self.rng.random() >= self.silence for _ in range(idle))
        return range(len(seats) + 1, len(seats) + 1 + entering)

    def _reply(self, step: Step) -> Closed:
        self.round_trips += 1
        played = self.game.unplayed_answers
        asks = {**step.asks, **dict.fromkeys(self._newcomers(step), step.anyone)}
        for seat in self.rng.sample(sorted(asks), len(asks)):
            silent, wanted = seat in step.asks and self.rng.random() < self.silence, asks[seat]
            moves = {} if silent else choose_moves(wanted, self.game.questions, self.rng)
            # The question; then a reminder, or a reply and any receipt that goes by itself.
            self.mails += 2 + (not silent and (len(asks) > 1 or bool(step.anyone)))
            for name, ask in wanted.items():
                defaulted = name not in moves and not ask.optional
                move = ask.default(None) if defaulted else moves.get(name)
                right = None
                if isinstance(move, Response) and move.answer is not None:
                    question = self.game.questions[ask.question_id]  # type: ignore[attr-defined]
                    answer = question.letter if question.options else question.answer
                    right = move.answer == answer
                played.append(Played(seat, name, dump(move), defaulted, right))
        return Closed(self.round_trips, tuple(played))


def rehearse(
    show: Show, episodes: int, seed: int, pace: Pace = "written", settings: Settings | None = None
) -> dict[str, int | str]:
    chosen = dump(settings or show.settings())
    finished, round_trips, mails, checked = 0, [], [], set[str]()
    for number in range(episodes):
        playout = Playout(show, Random(f"{seed}/{number}"), pace=pace, settings=chosen)
        for step in playout.steps():
            _refuse_unreadable(show, step)
            _check_reports(show, playout.game.board, checked)
        _check_reports(show, (told.event for told in playout.game.told), checked)
        finished += playout.game.outcome is not None
        round_trips.append(playout.round_trips)
        mails.append(playout.mails)
    return {
        "show": show.name,
        "pace": pace,
        "episodes": episodes,
        "finished": finished,
        "round_trips": median_low(round_trips),
        "most_round_trips": max(round_trips),
        "mails": median_low(mails),
    }


def _check_reports(show: Show, events: Iterable[Event], checked: set[str]) -> None:
    """Tries the first event of each kind as the digest will: loaded from what is stored."""
    for event in (each for each in events if each.kind not in checked):
        checked.add(event.kind)
        try:
            event.stored_reports(dump(event))
        except Exception as error:
            name = type(event).__name__
            raise UserError(f"The digest could not read {name} of {show.title}: {error}") from error


def _refuse_unreadable(show: Show, step: Step) -> None:
    for asks in (*step.asks.values(), step.anyone):
        if names := indistinct(asks):
            raise UserError(
                f"{show.title} cannot be played by mail: it asks one seat for {' and '.join(names)}"
                " at once, and a reply could not say which is which. Ask in separate steps."
            )
