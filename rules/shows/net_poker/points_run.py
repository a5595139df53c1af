"""The Poker Run of Rounds 2 and 3: two players race to 100, and the deck prices each question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from rules.api import Deck, Event, Reports, Scores, Seat, Table
from rules.api.cards import Card, Cards
from rules.shows.net_poker.cards import is_face
from rules.shows.net_poker.poker_run import PokerRun
from rules.shows.net_poker.stage import NetPokerStage, PointsScored


@dataclass(frozen=True)
class PointsRunOpened(Event):
    goal: int
    question_points: int
    face_card_points: int


@dataclass(frozen=True)
class QuestionsPriced(Event):
    pairs: tuple[Cards, ...]
    stakes: tuple[int, ...]


@dataclass(frozen=True)
class PointsRunBoard(Event):
    scores: dict[Seat, int]
    goal: int
    stakes: tuple[int, ...]
    locked_out: Seat | None
    answered: dict[Seat, int] = field(default_factory=dict)

    def reports(self) -> Reports:
        yield Scores(self.scores)


def endless_pairs(table: Table, label: str, deck: Deck[Card], spare: Cards) -> Iterator[Cards]:
    """The rest of the deck, then one reshuffle after another of the cards not in a hand."""
    for reshuffle in count(1):
        while len(deck):
            yield deck.draw(2)
        deck = table.chance.deck(f"{label}/reshuffle {reshuffle}", spare)


class PointsRun(PokerRun):
    def __init__(
        self, stage: NetPokerStage, label: str, scores: dict[Seat, int], pairs: Iterator[Cards]
    ) -> None:
        super().__init__(stage, label, scores, stage.settings.run_goal)
        self._pairs = pairs
        self._stakes: tuple[int, ...] = ()

    def next_stakes(self) -> Sequence[int]:
        pairs: list[Cards] = []
        while sum(map(self._price, pairs)) < self.leader_needs:
            pairs.append(next(self._pairs))
        self._stakes = tuple(map(self._price, pairs))
        self.table.tell(QuestionsPriced(tuple(pairs), self._stakes))
        return self._stakes

    def awarded_stake(self) -> int:
        pair = next(self._pairs)
        self.table.tell(QuestionsPriced((pair,), (self._price(pair),)))
        return self._price(pair)

    def scored(self, seat: Seat, stake: int) -> Event:
        return PointsScored(seat, stake, self.scores[seat])

    def board(self) -> Sequence[Event]:
        race = dict(self.scores), self.goal, self._stakes
        return [PointsRunBoard(*race, self.locked_out, self.answered_ahead)]

    def _price(self, pair: Cards) -> int:
        faces = sum(map(is_face, pair))
        return self.settings.run_question_points + faces * self.settings.face_card_points
