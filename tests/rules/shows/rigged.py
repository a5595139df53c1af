"""Drives a show, or one round of it, with stacked decks and a known buzz number."""

from dataclasses import replace
from itertools import count

from rules.engine.asks import HIGHEST_BUZZ, LOWEST_BUZZ, Quiz, Response
from rules.engine.chance import Chance
from rules.engine.codec import dump
from rules.engine.game import Game
from rules.engine.league import Career
from rules.engine.log import Closed, Drawn, Played, Start
from rules.engine.questions import TRUE_OR_FALSE, Need, Question
from rules.shows.net_poker.cards import without

BUZZ = 50
CHAINED = "One Letter Away"
NEWCOMERS = (Career(),) * 3
MOST_STEPS = 500


def right(buzz=BUZZ):
    return Response("A", buzz)


def wrong(buzz=BUZZ):
    return Response("B", buzz)


class RiggedChance(Chance):
    """A stacked deck has the given cards on top, and the rest in their usual order.

    `numbers` are the next results of `number` (and so of `choice`), buzz numbers aside.
    """

    def __init__(self, stacks, numbers):
        super().__init__(b"rigged")
        self.stacks = stacks
        self.numbers = list(numbers)
        self.labels = []

    def number(self, label, low, high):
        self.labels.append(label)
        fair = super().number(label, low, high)
        if (low, high) == (LOWEST_BUZZ, HIGHEST_BUZZ):
            return BUZZ
        return self.numbers.pop(0) if self.numbers else fair

    def shuffled(self, label, items):
        self.labels.append(label)
        fair = super().shuffled(label, items)
        return list(items) if label in self.stacks else fair

    def deck(self, label, cards):
        top = self.stacks.get(label, ())
        top = top.split() if isinstance(top, str) else top
        return super().deck(label, (*top, *without(cards, top)))


class Rigged:
    """Every question's answer is "A". A move that a test leaves out is the default."""

    def __init__(self, show, script=None, stacks=None, careers=NEWCOMERS, numbers=(), **start):
        self.chance = RiggedChance(stacks or {}, numbers)
        self.needs = []
        self.steps = 0
        self._serial = count(1)

        def rigged(table, settings):
            table.chance = self.chance
            return (script or show.script)(table, settings)

        self.game = Game(replace(show, script=rigged), "00" * 32, Start(tuple(careers), **start))
        self._supply_questions()

    @property
    def asks(self):
        return self.game.waiting.asks

    @property
    def asked(self):
        return {seat: list(named) for seat, named in self.asks.items()}

    @property
    def outcome(self):
        return self.game.outcome

    def told(self, kind):
        return [told.event for told in self.game.told if isinstance(told.event, kind)]

    def last(self, kind):
        return self.told(kind)[-1]

    def reply(self, moves=None):
        """Close the step with `{seat: {name: move}}`, given in order of arrival."""
        self.steps += 1
        assert self.steps <= MOST_STEPS, "this game is going nowhere"
        given = {(s, n): move for s, named in (moves or {}).items() for n, move in named.items()}
        for seat, named in self.asks.items():
            for name, ask in named.items():
                given.setdefault((seat, name), None if ask.optional else ask.default(None))
        played = (Played(s, n, dump(move), right=_ruling(move)) for (s, n), move in given.items())
        self.game.apply(Closed(self.steps, (*self.game.unplayed_answers, *played)))
        self._supply_questions()

    def move(self, move):
        """Answer a step that asks one seat for one thing."""
        [(seat, [name])] = self.asked.items()
        self.reply({seat: {name: move}})

    def buzz(self, *results):
        """For each question: 2 if seat 2 alone answers and is right, -2 if wrong, 0 if dead."""
        moves = {}
        for number, result in enumerate(results, 1):
            if result:
                moves.setdefault(abs(result), {})[f"q{number}"] = right() if result > 0 else wrong()
        self.reply(moves)

    def sweep(self, seat):
        """The seat gets every question that it is asked right; all else is the default."""
        named = self.asks.get(seat, {})
        self.reply({seat: {n: right() for n, ask in named.items() if isinstance(ask, Quiz)}})

    def sweep_until(self, kind, seat):
        seen = len(self.told(kind))
        while len(self.told(kind)) == seen:
            self.sweep(seat)

    def _supply_questions(self):
        while isinstance(need := self.game.waiting, Need):
            self.needs.append(need)
            self.game.apply(Drawn(tuple(self._question(need) for _ in range(need.count))))

    def _question(self, need):
        text = f"Question {next(self._serial)}?"
        if need.kind == "choice":
            return Question("choice", text, "Aye", options=("Aye", "Bee", "Sea"))
        theme = need.theme or f"Theme {len(need.avoid) + 1}"
        if need.kind == "true_false":
            return Question(need.kind, text, "True", TRUE_OR_FALSE, theme=theme)
        if need.kind == "clues":
            return Question(need.kind, text, "A", clues=("One", "Two", "Three", "Four"))
        return Question(need.kind, text, "A", theme=theme, chained=theme == CHAINED)


def _ruling(move):
    answered = isinstance(move, Response) and move.answer is not None
    return move.answer == "A" if answered else None
