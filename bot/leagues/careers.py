"""A career with some of its figures corrected, and the others made to agree."""

from collections.abc import Mapping
from dataclasses import replace

from bot.sheets.faults import BadRow
from bot.shows import SHOWS
from rules.engine.league import Career
from rules.engine.show import Settings


def corrected(show: str, settings: Settings, before: Career, given: Mapping[str, int]) -> Career:
    """Raises BadRow if the given figures cannot all be true."""
    after = replace(before, **given)
    if after.streak and not SHOWS[show].league:
        raise BadRow("no_champions", title=SHOWS[show].title)
    if after.streak and given.get("wait"):
        raise BadRow("champion_waits")
    wins = given.get("wins", max(after.wins, after.streak))
    played = given.get("played", max(after.played, wins))
    since = given.get("since_retirement", _since_retirement(settings, before, after.winnings))
    for part, whole, names in (
        (after.streak, wins, ["streak", "wins"]),
        (wins, played, ["wins", "played"]),
        (since, after.winnings, ["since_retirement", "winnings"]),
    ):
        if part > whole:
            raise BadRow("more_than", part=part, whole=whole, figures=names)
    wait = 0 if after.streak else after.wait
    return replace(after, wins=wins, played=played, since_retirement=since, wait=wait)


def has_retired(settings: Settings, before: Career, winnings: int) -> bool:
    """Whether these winnings are more than anyone can collect without retiring."""
    limit: int | None = getattr(settings, "retirement_winnings", None)
    gained = winnings - before.winnings
    return limit is not None and gained > 0 and before.since_retirement + gained >= limit


def _since_retirement(settings: Settings, before: Career, winnings: int) -> int:
    if has_retired(settings, before, winnings):
        return 0
    return max(before.since_retirement + winnings - before.winnings, 0)
