"""The ask for a bet."""

from dataclasses import dataclass

from rules.engine.asks.base import Ask, Illegal, check_range


@dataclass(frozen=True)
class Bet:
    """None is a part not yet given, or for `on`, nothing to choose."""

    amount: int | None = None
    on: str | None = None

    @property
    def stake(self) -> int:
        """The amount of a bet that has been played."""
        assert self.amount is not None, "a closed step's bets are whole"
        return self.amount


@dataclass(frozen=True)
class Wager(Ask[Bet]):
    """An amount, and what it backs if there is a choice. "All in" means `high`."""

    kind = "wager"
    move_type = Bet
    low: int
    high: int
    step: int = 1
    """Amounts are multiples of it. The limits themselves are always legal."""
    on: tuple[str, ...] = ()

    def check(self, move: Bet) -> None:
        if move.on is not None and move.on not in self.on:
            raise Illegal("not_an_option", given=move.on, options=self.on)
        if move.amount is None:
            return
        check_range(move.amount, self.low, self.high)
        if move.amount % self.step and move.amount not in (self.low, self.high):
            raise Illegal("off_step", number=move.amount, step=self.step)

    def missing(self, move: Bet | None) -> tuple[str, ...]:
        bet = move or Bet()
        return ("amount",) * (bet.amount is None) + ("on",) * (bet.on is None and bool(self.on))

    def merge(self, held: Bet | None, given: Bet) -> Bet:
        held = held or Bet()
        return Bet(held.amount if given.amount is None else given.amount, given.on or held.on)

    def default(self, held: Bet | None) -> Bet:
        """An amount with nothing to back is not staked on a guess of ours."""
        on = held.on if held and held.on else next(iter(self.on), None)
        return Bet(self.low, on)

    def only_move(self) -> Bet | None:
        return self.default(None) if self.low == self.high and len(self.on) <= 1 else None
