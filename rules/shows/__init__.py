"""The shows that come with Buzzpost, by name."""

from collections.abc import Iterator, Mapping, MutableMapping
from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.api import Show

PLACES = {
    "net-poker": "rules.shows.net_poker:NET_POKER",
    "dealers-choice": "rules.shows.dealers_choice:DEALERS_CHOICE",
    "big-risk": "rules.shows.big_risk:BIG_RISK",
    "top-up-blackjack": "rules.shows.top_up_blackjack:TOP_UP_BLACKJACK",
    "high-survivor": "rules.shows.high_survivor:HIGH_SURVIVOR",
    "video-slot": "rules.shows.video_slot:VIDEO_SLOT",
    "poker-dice": "rules.shows.poker_dice:POKER_DICE",
    "quiz": "rules.shows.quiz:QUIZ",
}


class Shows(MutableMapping[str, "Show"]):
    """Each is imported when it is first looked up, since most commands need few of them."""

    def __init__(self, places: Mapping[str, str]) -> None:
        self._shows: dict[str, Show | str] = dict(places)

    def __getitem__(self, name: str) -> "Show":
        found = self._shows[name]
        show: Show = resolve_name(found) if isinstance(found, str) else found
        self._shows[name] = show
        return show

    def __setitem__(self, name: str, show: "Show") -> None:
        self._shows[name] = show

    def __delitem__(self, name: str) -> None:
        del self._shows[name]

    def __contains__(self, name: object) -> bool:
        return name in self._shows

    def __iter__(self) -> Iterator[str]:
        return iter(self._shows)

    def __len__(self) -> int:
        return len(self._shows)


SHOWS = Shows(PLACES)
