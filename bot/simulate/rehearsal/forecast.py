"""Estimates whether the bank is large enough, and how long it will last, by simulated episodes."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from random import Random

from bot.errors import report
from bot.questions.counts import count_by_kind
from bot.shows import SHOWS
from bot.simulate.rehearsal.playout import Playout
from bot.store.work import Work
from rules.engine.codec import dump
from rules.engine.league import Career
from rules.engine.log import Drawn, Entry, Pace, Start
from rules.engine.show import Settings, Show

_PLAYOUTS = 12


@dataclass(frozen=True)
class Plan:
    """An episode that may be opened."""

    show: Show
    settings: Settings
    pace: Pace = "written"
    qualifying: bool = True

    def usual(self) -> dict[str, float]:
        """How many of each kind it draws on average."""
        total = sum(self._episodes(_PLAYOUTS, silence=0), Counter())
        return {kind: count / _PLAYOUTS for kind, count in total.items()}

    def most(self) -> Counter[str]:
        """The most of each kind that it may draw, even if silent players force tie-breakers."""
        return reduce(or_, self._episodes(_PLAYOUTS, silence=0) + self._episodes(1, silence=1))

    def _episodes(self, count: int, silence: float) -> list[Counter[str]]:
        need = self.show.casting(self.settings).need if self.qualifying else None
        first = Counter[str]({need.kind: need.count} if need else {})
        played = _drawn(self.show, json.dumps(dump(self.settings)), self.pace, count, silence)
        return [first + drawn for drawn in played]


@dataclass(frozen=True)
class Shortage:
    kind: str
    needed: int
    held: int


def shortage(work: Work, plan: Plan) -> Shortage | None:
    """A kind that could run out in the episode, even with the pack and with used questions."""
    own, pack = count_by_kind(work), count_by_kind(work, starter=True)
    for kind, needed in plan.most().items():
        if (held := own[kind].held + pack[kind].held) < needed:
            return Shortage(kind, needed, held)
    return None


def kinds_from_pack(work: Work, plan: Plan) -> list[str]:
    """The kinds of which the host has fewer unused than the episode is likely to draw."""
    own, usual = count_by_kind(work), plan.usual()
    return [kind for kind in plan.most() if own[kind].unused < max(usual.get(kind, 0), 1)]


def kinds_lacking(work: Work) -> dict[str, list[str]]:
    """The kinds that the pack fills in among the host's own, with the titles of their shows."""
    if not any(count.held for count in count_by_kind(work).values()):
        return {}
    needs: dict[str, list[str]] = {}
    for show in SHOWS.values():
        for kind in kinds_from_pack(work, Plan(show, work.config.settings(show))):
            needs.setdefault(kind, []).append(show.title)
    return needs


def episodes_left(work: Work) -> dict[str, int | None]:
    """Episodes by show until the host's own of a kind run out, or the pack's if they have none."""
    own, pack = count_by_kind(work), count_by_kind(work, starter=True)
    return _lasts(work, {kind: (own if own[kind].held else pack)[kind].unused for kind in own})


def episodes_in_all(work: Work) -> dict[str, int | None]:
    """Episodes by show until a question must be reused."""
    own, pack = count_by_kind(work), count_by_kind(work, starter=True)
    return _lasts(work, {kind: own[kind].unused + pack[kind].unused for kind in own})


def average_draws(work: Work, show: Show) -> dict[str, float]:
    """How many of each kind an episode draws on average, under the config's settings."""
    return Plan(show, work.config.settings(show)).usual()


def _lasts(work: Work, unused: Mapping[str, int]) -> dict[str, int | None]:
    """How many episodes `unused` supplies for each show alone. None if it needs no questions."""
    draws = {name: average_draws(work, show).items() for name, show in SHOWS.items()}
    return {name: min((int(unused[k] / n) for k, n in draws[name]), default=None) for name in draws}


def _log_of(playout: Playout) -> list[Entry]:
    try:
        playout.finish()
    except Exception as error:  # a fault in one show, perhaps an added one, must not stop imports
        report(error, f"a simulated episode of {playout.show.name}")
    return playout.log


@cache
def _drawn(
    show: Show, settings: str, pace: Pace, episodes: int, silence: float
) -> list[Counter[str]]:
    start = Start((Career(),) * show.most_seats, show.revision, json.loads(settings), pace=pace)
    logs = (_log_of(Playout(show, Random(seed), silence, start)) for seed in range(episodes))
    return [
        Counter(q.kind for entry in log if isinstance(entry, Drawn) for q in entry.questions)
        for log in logs
    ]
