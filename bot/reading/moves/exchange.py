"""An exchange: which cards of the hand go, and the numbers to take in their place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from bot.reading.moves import cards, numbers
from bot.reading.moves.amounts import listed, with_changes
from bot.reading.moves.cards import Named, in_full
from bot.reading.moves.part import DOUBT, Part, Settled, Unclear, versions
from bot.reading.moves.patterns import Fact, Terminal
from rules.engine.asks import Swap

T = TypeVar("T")


class ExchangePart(Part):
    """Each list of cards is a run of `card` facts, closed by the `fate` that they share."""

    section = "exchange"

    @property
    def terminals(self) -> dict[str, Terminal]:
        own: dict[str, Terminal] = {"square": self._square, "on_square": self._on_square}
        return cards.terminals(self.tokens) | own | {"matched": self._matched}

    def _square(self, at: int) -> Iterator[tuple[int, int]]:
        return numbers.whole(self.tokens, at)

    def _on_square(self, at: int) -> Iterator[tuple[int, Named]]:
        """A card of the hand, by the number that it was picked under."""
        for end, number in self._square(at):
            if card := self.ask.hand.get(number):
                yield end, in_full(card)

    def _matched(self, at: int) -> Iterator[tuple[int, tuple[Named, ...]]]:
        """Reads "the pair", "both pairs" and the like."""
        sizes = {"pair": [2], "pairs": [2, 2], "trips": [3], "set": [3], "triple": [3]}
        ranks = Counter(in_full(card).rank for card in self.ask.hand.values())
        sets = {rank: count for rank, count in ranks.items() if count > 1}
        if sizes.get(self.tokens[at].key) == list(sets.values()):
            yield at + 1, tuple(Named(rank, plural=True) for rank in sets)

    def settle(self, facts: Sequence[Fact]) -> Settled:
        discard: list[str] | None = None
        picks: list[int] | None = None
        doubts = list(facts)
        for stated in versions(facts):
            said = self._discards(stated, doubts)
            if said is not None and discard:
                doubts.append((DOUBT, None))  # it may add to the first, or replace it
            discard, picks = (discard, picks) if said is None else (said, picks if said else None)
            held = self.held and self.held.picks
            picks = with_changes(listed(stated) or picks, held, stated, self.name)
        said_of = dict(facts)
        is_a_count = picks == [len(discard or ())] and not self._says("pick", "picks", "number")
        is_a_count |= "unmarked" in said_of and not picks  # "draw 1", "discard 3"
        may_be_assent = "soft" in said_of and self.held  # "I'm good", to a receipt
        if is_a_count or may_be_assent or self._clashes(facts):
            doubts.append((DOUBT, None))
        if discard is not None and picks is not None and len(discard) != len(picks):
            raise Unclear("wrong_count", self.name, given=len(picks), wanted=len(discard))
        swap = Swap(_as_tuple(discard), () if discard == [] else _as_tuple(picks))
        return self.as_settled(None if swap == Swap() else swap, doubts)

    def _says(self, *words: str) -> bool:
        return any(token.key in words for token in self.tokens)

    def _clashes(self, facts: Sequence[Fact]) -> bool:
        """Whether a bare number is one card's rank, and another's number on the board."""
        ranks = {str(number): in_full(card).rank for number, card in self.ask.hand.items()}
        clashing = {number for number, rank in ranks.items() if rank != number} & {*ranks.values()}
        is_bare = any(
            s == "unmarked" or (s == "card" and v.rank.isdigit() and not v.suit) for s, v in facts
        )
        return is_bare and self._says(*clashing)

    def _discards(self, facts: Sequence[Fact], doubts: list[Fact]) -> list[str] | None:
        fates, hand = self._fates(facts), list(self.ask.hand.values())
        rest = dict(facts).get("rest")
        if not fates and rest is None:
            return None
        kept, going = fates.get("keep", []), fates.get("discard", [])
        if "unsaid" in fates:
            if len(fates) > 1 or len(fates["unsaid"]) != len(listed(facts)):
                raise Unclear("keep_or_discard", self.name)
            going = fates["unsaid"]
            doubts.append((DOUBT, None))
        if set(kept) & set(going) or len({v for slot, v in facts if slot == "rest"}) > 1:
            raise Unclear("keep_or_discard", self.name)
        others = [card for card in hand if card not in kept and card not in going]
        if kept and going and others and rest is None:
            doubts.append((DOUBT, None))
        return going + others if rest == "discard" or (not going and not rest) else going

    def _fates(self, facts: Sequence[Fact]) -> dict[str, list[str]]:
        fates: dict[str, list[str]] = {}
        found: list[str] = []
        count = None
        for slot, value in facts:
            if slot == "count":
                count = value
            elif slot == "card":
                found, count = found + self._in_hand(value, count), None
            elif slot == "cards":
                found += [card for named in value for card in self._in_hand(named, None)]
            elif slot == "fate":
                fates.setdefault(value, []).extend(found)
                found = []
        return fates

    def _in_hand(self, named: Named, count: int | None) -> list[str]:
        fitting = [card for card in self.ask.hand.values() if named.fits(card)]
        if not fitting or (named.plural and len(fitting) == 1 and named.rank):
            raise Unclear("not_your_card", self.name, given=named.rank + named.suit)
        if len(fitting) != (count or (len(fitting) if named.plural else 1)):
            raise Unclear("which_card", self.name)
        return fitting


def _as_tuple(items: Sequence[T] | None) -> tuple[T, ...] | None:
    return None if items is None else tuple(items)
