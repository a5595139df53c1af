"""An episode's terms: what is settled when it is announced, and sealed beside its secret.

They are kept as the very text that was hashed, so that no later release has to write it again.
"""

import json
from collections.abc import Iterator

from bot.fairness.comparing import differences
from bot.fairness.format import Record
from bot.fairness.privacy import without_addresses
from rules.engine.codec import Json, dump, load
from rules.engine.league import Career
from rules.engine.log import Start

_OF_THE_START = ("revision", "pace", "theme", "jackpot", "carried", "settings")


def terms_of(show: str, number: int, start: Start, champion: Career) -> str:
    """The terms as JSON text. If nobody holds the title, `champion` has no streak."""
    defending = dump(champion) if champion.streak else None
    terms = {"show": show, "number": number, "champion": defending, **_sealed_part(start)}
    if start.exhibition:
        terms["exhibition"] = True
    return json.dumps(without_addresses(terms), separators=(",", ":"))


def breaches(record: Record, start: Start, league: bool) -> Iterator[str]:
    """Where a record departs from its terms."""
    sealed = json.loads(record.terms)
    yield from differences(record.show, sealed["show"], "show")
    yield from differences(record.number, sealed["number"], "number")
    for key, value in _sealed_part(start).items():
        yield from differences(value, sealed[key], f"log[0].{key}")
    yield from differences(start.exhibition, sealed.get("exhibition", False), "log[0].exhibition")
    if league:  # or else another episode may have crowned somebody since
        yield from _unsealed_streaks(start, sealed["champion"])


def _sealed_part(start: Start) -> dict[str, Json]:
    return {key: dump(getattr(start, key)) for key in _OF_THE_START}


def _unsealed_streaks(start: Start, sealed: Json) -> Iterator[str]:
    """Finds streaks that the terms do not seal. Only the first seat may be the champion's."""
    for place, career in enumerate(start.careers):
        where = f"log[0].careers[{place}]"
        if career.streak and sealed and place == 0:
            yield from differences(dump(career), dump(load(Career, sealed)), where)
        else:
            yield from differences(career.streak, 0, f"{where}.streak")
