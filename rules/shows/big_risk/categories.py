"""The true-or-false board: four categories, of which each player picks and plays one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.api import Choice, Event, Need, Question, Script, Seat, ask_one, draw, quiz, together
from rules.shows.big_risk.stage import BigRiskStage

CATEGORIES, STATEMENTS = 4, 4
UNNAMED = "Potluck"


@dataclass(frozen=True)
class TrueFalseCategory:
    number: int
    name: str
    statements: Sequence[Question]


@dataclass(frozen=True)
class CategoryPicked(Event):
    seat: Seat
    category: str


@dataclass(frozen=True)
class CategoryBoard(Event):
    round: int
    value: int
    categories: tuple[str, ...]
    picked_by: dict[str, Seat]


def draw_categories(round_number: int, themes_seen: list[str]) -> Script[list[TrueFalseCategory]]:
    """Adds the new themes to `themes_seen`."""
    stacks = []
    for _ in range(CATEGORIES):
        need = Need(
            "true_false", STATEMENTS, avoid=tuple(themes_seen), round=f"Round {round_number}"
        )
        stacks.append((yield from draw(need)))
        themes_seen.append(stacks[-1][0].theme)
    names = _distinct([stack[0].theme or UNNAMED for stack in stacks])
    return [TrueFalseCategory(n + 1, names[n], stack) for n, stack in enumerate(stacks)]


def _distinct(names: list[str]) -> list[str]:
    """A small bank may repeat a category. Every name then takes its number on the board."""
    if len({name.casefold() for name in names}) == len(names):
        return names
    return [f"{name} {number}" for number, name in enumerate(names, 1)]


class Board:
    def __init__(
        self, stage: BigRiskStage, round_number: int, categories: Sequence[TrueFalseCategory]
    ) -> None:
        self._stage = stage
        self._round = round_number
        self._value = stage.settings.question_values[round_number - 1]
        self._categories = categories
        self._picked: dict[Seat, TrueFalseCategory] = {}

    def play(self, order: Sequence[Seat]) -> Script[TrueFalseCategory]:
        """Returns the category left over."""
        table = self._stage.table
        with table.showing(self._shown):
            yield from self._all_at_once(order) if table.express else self._in_turn(order)
        (left_over,) = self._free()
        return left_over

    def _in_turn(self, order: Sequence[Seat]) -> Script[None]:
        """To save a mail, one picks while another answers."""
        yield from self._pick(order[0])
        for seat, following in pairwise(order):
            yield from together({seat: self._answer(seat), following: self._pick(following)})
        yield from self._answer(order[-1])

    def _all_at_once(self, order: Sequence[Seat]) -> Script[None]:
        for place, seat in enumerate(order):
            yield from self._pick(seat, order[place + 1 :])
        yield from together({seat: self._answer(seat) for seat in order})

    def _free(self) -> list[TrueFalseCategory]:
        return [each for each in self._categories if each not in self._picked.values()]

    def _pick(self, seat: Seat, later: Sequence[Seat] = ()) -> Script[None]:
        free = {category.name: category for category in self._free()}
        choice = Choice(tuple(free), tuple(category.number for category in free.values()))
        ahead = [(other, "category", choice) for other in later]
        name = yield from ask_one(seat, "category", choice, ahead)
        self._picked[seat] = free[name]
        self._stage.table.tell(CategoryPicked(seat, name))

    def _answer(self, seat: Seat) -> Script[None]:
        right = yield from quiz(self._stage.table, {seat: self._picked[seat].statements})
        self._stage.purse.pay(seat, right[seat] * self._value, "statements")

    def _shown(self) -> list[Event]:
        names = tuple(category.name for category in self._categories)
        picked_by = {category.name: seat for seat, category in self._picked.items()}
        return [CategoryBoard(self._round, self._value, names, picked_by)]
