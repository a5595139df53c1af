"""The race that ends every round: multiple choice, where a miss costs the next question.

Between two players, that lock-out is what leaves the other unopposed.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from rules.api import Asks, Event, Need, Replies, Script, Seat, ask, draw
from rules.api.buzzers import Lineup, Posed, Stalemate
from rules.shows.net_poker.stage import NetPokerStage

SPARES = 4
"""How many questions the express pace adds to a mail."""


@dataclass(frozen=True)
class LockedOut(Event):
    seat: Seat
    unopposed: Seat | None


class PokerRun(ABC):
    def __init__(
        self, stage: NetPokerStage, label: str, scores: dict[Seat, int], goal: int
    ) -> None:
        self.table = stage.table
        self.settings = stage.settings
        self.label = f"{label}/run"
        self.scores = scores
        self.goal = goal
        self.locked_out: Seat | None = None
        self._stalemate = Stalemate(self.table, tuple(scores), self.settings.dead_questions)
        self._lineup = Lineup(
            self.table, self.label, tuple(scores), lambda n: draw(Need("choice", n, round=label))
        )

    @abstractmethod
    def next_stakes(self) -> Sequence[int]:
        """What each question of the next mail is worth."""

    @abstractmethod
    def awarded_stake(self) -> int:
        """What a question is worth that chance awards unasked."""

    @abstractmethod
    def scored(self, seat: Seat, stake: int) -> Event:
        """The news that a stake has been won."""

    @abstractmethod
    def board(self) -> Sequence[Event]:
        """The state of the race."""

    @property
    def leader_needs(self) -> int:
        return self.goal - max(self.scores.values())

    @property
    def answered_ahead(self) -> dict[Seat, int]:
        return self._lineup.answered()

    def play(self) -> Script[Seat]:
        self.table.board = self.board
        mails = count(1)
        while self.leader_needs > 0:
            yield from self._play_mail(f"{self.label}/mail {next(mails)}")
        self._lineup.close()
        return max(self.scores, key=self.scores.__getitem__)

    def _play_mail(self, label: str) -> Script[None]:
        stakes = self.next_stakes()
        questions = yield from self._lineup.next(label, len(stakes), SPARES)
        replies = yield from ask(self._asks(questions), self._lineup.ahead())
        for number, (posed, stake) in enumerate(zip(questions, stakes, strict=True), 1):
            # Questions after the winning one are void.
            if self.leader_needs > 0:
                self._settle(f"{label}/q{number}", replies, posed, stake)

    def _asks(self, questions: Sequence[Posed]) -> dict[Seat, Asks]:
        """Only the first question's lock-out is known when the mail goes out."""
        asks: dict[Seat, Asks] = {seat: {} for seat in self.scores}
        for posed in questions:
            contenders = self._contenders() if posed is questions[0] else list(self.scores)
            for seat, quiz in posed.asks(contenders).items():
                asks[seat] = {**asks[seat], posed.name: quiz}
        return {seat: named for seat, named in asks.items() if named}

    def _settle(self, label: str, replies: Replies, posed: Posed, stake: int) -> None:
        answered = posed.settle(self.table, replies, self._contenders())
        verdict = self._stalemate.resolve(label, answered)
        self.locked_out = None
        if verdict is None:
            return
        if verdict.right:
            self._score(verdict.seat, stake if answered else self.awarded_stake())
        else:
            self._lock_out(verdict.seat)

    def _score(self, seat: Seat, stake: int) -> None:
        self.scores[seat] += stake
        self.table.tell(self.scored(seat, stake))

    def _lock_out(self, seat: Seat) -> None:
        self.locked_out = seat
        others = self._contenders()
        self.table.tell(LockedOut(seat, others[0] if len(others) == 1 else None))

    def _contenders(self) -> list[Seat]:
        return [seat for seat in self.scores if seat != self.locked_out]
