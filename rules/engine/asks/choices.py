"""Asks for one of a few things."""

from dataclasses import dataclass

from rules.engine.asks.base import Ask, Illegal, check_range


@dataclass(frozen=True)
class Choice(Ask[str]):
    """One of a few words or letters. Keep their order from one ask to the next: it is shown."""

    kind = "choice"
    move_type = str
    options: tuple[str, ...]
    numbers: tuple[int, ...] = ()
    """If the options are shown numbered, the number of each."""
    safe: str | None = None
    """The default, if it is not the first option."""

    def check(self, move: str) -> None:
        if move not in self.options:
            raise Illegal("not_an_option", given=move, options=self.options)

    def default(self, held: str | None) -> str:
        return self.safe or self.options[0]

    def only_move(self) -> str | None:
        return self.options[0] if len(self.options) == 1 else None


@dataclass(frozen=True)
class CardChoice(Ask[int]):
    """The first (1) or second (2) card of a pair."""

    kind = "card"
    move_type = int
    cards: tuple[str, ...] = ()
    """Empty while the pair is face down."""

    def check(self, move: int) -> None:
        check_range(move, 1, 2)

    def default(self, held: int | None) -> int:
        return 1

    def only_move(self) -> int | None:
        # Two jokers are alike.
        return 1 if len(set(self.cards)) == 1 else None


ASK_ME, BEST = "ask", "best"


@dataclass(frozen=True)
class CardPreference(Ask[str]):
    """Whether to be asked for each card of a pair, or to be given the best for the hand."""

    kind = "preference"
    move_type = str

    def check(self, move: str) -> None:
        if move not in (ASK_ME, BEST):
            raise Illegal("not_an_option", given=move, options=(ASK_ME, BEST))

    def default(self, held: str | None) -> str:
        return ASK_ME
