"""Speaks of players as the reader would hear it: "Ann picks", but "you pick"."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

Seats = int | str | Iterable[int | str]
"""One seat or several. A seat that was a key in JSON is a string."""
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_ENDING = re.compile(r"(?:(?<=ss|sh|ch|zz)|(?<=x))es$|(?<=\w\w)(ies)$|s$")


@dataclass(frozen=True)
class Persons:
    names: Mapping[str, str]
    me: int | None

    def for_templates(self) -> dict[str, Callable[..., str]]:
        """Those with a capital begin a sentence."""
        return {
            "they": self.they,
            "They": self.opening,
            "their": self.their,
            "Their": lambda seat: self.their(seat, "Your"),
            "agree": self.agree,
        }

    def they(self, seats: Seats, verb: str = "", you: str = "you") -> str:
        """The players, and then the verb, which is given as it would follow one name."""
        listed = _listed(seats)
        *others, last = (
            self.names[seat] if seat != str(self.me) else "you" if place else you
            for place, seat in enumerate(listed)
        )
        named = f"{', '.join(others)} and {last}" if others else last
        return f"{named} {self.agree(listed, verb)}" if verb else named

    def opening(self, seats: Seats, verb: str = "") -> str:
        """The same to begin a sentence, where the reader comes first."""
        return self.they(sorted(_listed(seats), key=lambda seat: seat != str(self.me)), verb, "You")

    def their(self, seat: int | str, your: str = "your") -> str:
        return your if str(seat) == str(self.me) else f"{self.names[str(seat)]}'s"

    def agree(self, seats: Seats, verb: str) -> str:
        """The verb alone, for one that stands apart from its subject."""
        first, *others = _listed(seats)
        return _plural(verb) if others or first == str(self.me) else verb


def _listed(seats: Seats) -> list[str]:
    return [str(seats)] if isinstance(seats, int | str) else [str(seat) for seat in seats]


def _plural(verb: str) -> str:
    """Of a phrase, such as "stands pat", the first word is the verb."""
    word, space, rest = verb.partition(" ")
    plural = _IRREGULAR.get(word) or _ENDING.sub(lambda found: "y" if found[1] else "", word)
    return plural + space + rest
