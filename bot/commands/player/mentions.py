"""Takes one person's name and addresses out of our mail to others.

People choose their names, so one may also be a word of a question, a card or an event's kind.
Among a mail's facts it is therefore replaced only where a person is meant.
"""

import re
from collections.abc import Sequence

from rules.engine.codec import Json, map_strings

FORMER_PLAYER = "Former Player"
_PEOPLE = ("name", "names", "player", "champion", "absent", "entrants", "old", "new", "words")
"""The keys under which a mail's facts name a person, or several."""
_PLAY = ("ask", "asks", "receipt", "board", "docket", "result")
"""Under these, as among an event's fields, a player is a seat number."""


class Mentions:
    def __init__(self, name: str, addresses: Sequence[str]) -> None:
        self.name, self.addresses = name, addresses
        any_address = "|".join(map(re.escape, addresses))
        self._address = re.compile(rf"(?i)(?<![\w.+-])(?:{any_address})(?!\.?[\w-])")
        self._name = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
        self._name_alone = re.compile(rf"\A{re.escape(name)}(?=(?: \(seat \d+\))?\Z)")

    def out_of_text(self, text: str) -> str:
        """For a mail that has gone, which nobody will read again."""
        return self._name.sub(FORMER_PLAYER, self._without_address(text))

    def out_of_facts(self, facts: dict[str, Json]) -> Json:
        """For a mail that must still be worded, and be right."""
        unnamed = {key: self._under(key, value) for key, value in facts.items()}
        return map_strings(unnamed, self._without_address)

    def _without_address(self, text: str) -> str:
        return self._address.sub(FORMER_PLAYER, text)

    def _under(self, key: str, value: Json) -> Json:
        if key in _PLAY:
            return value
        if isinstance(value, str):
            return self._name_alone.sub(FORMER_PLAYER, value) if key in _PEOPLE else value
        if isinstance(value, list):
            return [self._under(key, item) for item in value]
        if not isinstance(value, dict):
            return value
        if key == "names":
            return {seat: self._under(key, name) for seat, name in value.items()}
        is_event = "fields" in value and not value["kind"].startswith("desk_")
        return {
            inner: item if is_event and inner == "fields" else self._under(inner, item)
            for inner, item in value.items()
        }
