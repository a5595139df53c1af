"""Gets a pair round's answers and choices of card from its players, in as few mails as it can.

At either pace, a player may name a card with their answer, in case they win the pair. At express,
they may also answer later pairs' questions, and ask to be given the better card all round.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.api import Ahead, Asks, Event, Question, Script, Seat, ask, ask_one
from rules.api.buzzers import Lineup, Verdict
from rules.api.cards import HAND_SIZE, CardChoice, CardPreference, Cards
from rules.shows.net_poker.cards import better_card
from rules.shows.net_poker.stage import NetPokerStage


@dataclass(frozen=True)
class BestCardChosen(Event):
    """By the player's standing preference."""

    blind: bool


class PairPlayers:
    def __init__(self, stage: NetPokerStage, label: str, seats: Sequence[Seat]) -> None:
        self._table = stage.table
        self._themes = stage.themes
        self._round = label
        self._seats = seats
        self._has_theme = False
        self._lineup = Lineup(stage.table, f"{label}/pairs", seats, self._draw)
        self._named: dict[Seat, int] = {}
        """The card of the present pair that each player last named."""

    def toss_up(self, label: str, pair: int, shown: Cards) -> Script[Verdict | None]:
        """One question for the pair of this number. None is a dead question."""
        [posed] = yield from self._lineup.next(label, 1, spares=HAND_SIZE - pair)
        card, quizzes = CardChoice(shown, optional=True), posed.asks(self._seats)
        asks: dict[Seat, Asks] = {
            seat: {posed.name: quiz, "card": card} for seat, quiz in quizzes.items()
        }
        replies = yield from ask(asks, [*self._lineup.ahead(), *self._preferences(shown)])
        self._named |= {seat: n for seat in self._seats if (n := replies.move(seat, "card"))}
        return posed.settle(self._table, replies, self._seats)

    def choose_card(self, seat: Seat, shown: Cards, held: Cards) -> Script[int]:
        """1 or 2. The seat is asked only if it has named no card and has no preference."""
        named, self._named = self._named, {}
        if seat in named:
            return named[seat]
        if self._preference(seat) == "best":
            self._table.tell(BestCardChosen(blind=not shown), [seat])
            return shown.index(better_card(shown, held)) + 1 if shown else 1
        ahead = [*self._lineup.kept([seat]), *self._preferences(shown)]
        return (yield from ask_one(seat, "card", CardChoice(shown), ahead))

    def _preference(self, seat: Seat) -> object:
        return self._table.early.move(seat, "preference")

    def _preferences(self, shown: Cards) -> Ahead:
        """Never asked for outright, so one stands all round. The last pair is too late for one."""
        seats = (seat for seat in self._seats if shown or self._preference(seat))
        return [(seat, "preference", CardPreference(optional=True)) for seat in seats]

    def _draw(self, count: int) -> Script[Sequence[Question]]:
        """The round's first draw opens its theme."""
        if self._has_theme:
            return self._themes.more(count)
        self._has_theme = True
        return self._themes.open(count, HAND_SIZE, round=self._round)
