"""Estimates whether the bank is large enough, and how long it will last, by simulated episodes."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from random import Random

from bot.errors import report
from bot.questions.counts import KindCount, count_by_kind
from bot.questions.reservations import EpisodeKey
from bot.shows import SHOWS
from bot.simulate.rehearsal.playout import Playout
from bot.store.work import Work
from rules.engine.codec import dump
from rules.engine.league import Career
from rules.engine.log import Pace, Start
from rules.engine.questions import Need
from rules.engine.show import Settings, Show

_PLAYOUTS = 12


@dataclass(frozen=True)
class Plan:
    """An episode that may be opened."""

    show: Show
    settings: Settings
    pace: Pace = "written"
    qualifying: bool = True
    number: int | None = None
    """If it is given, what is reserved for other episodes does not count as in the bank."""

    @property
    def key(self) -> EpisodeKey | None:
        return EpisodeKey(self.show.name, self.number) if self.number else None

    def usual(self) -> dict[str, float]:
        """How many of each kind it draws on average."""
        total = sum(self._episodes(_PLAYOUTS, silence=0), Counter())
        return {kind: count / _PLAYOUTS for kind, count in total.items()}

    def most(self) -> Counter[str]:
        """The most of each kind that it may draw, even if silent players force tie-breakers."""
        return reduce(or_, self._episodes(_PLAYOUTS, silence=0) + self._episodes(1, silence=1))

    def needs(self) -> list[Need]:
        """What its script asks of the bank in those episodes, without the qualifier."""
        played = self._needs(_PLAYOUTS, silence=0) + self._needs(1, silence=1)
        return [need for needs in played for need in needs]

    def _needs(self, count: int, silence: float) -> list[list[Need]]:
        return _drawn(self.show, json.dumps(dump(self.settings)), self.pace, count, silence)

    def _episodes(self, count: int, silence: float) -> list[Counter[str]]:
        need = self.show.casting(self.settings).need if self.qualifying else None
        played = ([*filter(None, [need]), *needs] for needs in self._needs(count, silence))
        return [Counter(n.kind for n in needs for _ in range(n.count)) for needs in played]


@dataclass(frozen=True)
class Shortage:
    kind: str
    needed: int
    held: int


def shortage(work: Work, plan: Plan) -> Shortage | None:
    """A kind that could run out in the episode, even with the pack and with used questions."""
    own, pack = (count_by_kind(work, starter, plan.key) for starter in (False, True))
    for kind, needed in plan.most().items():
        if (held := own[kind].held + pack[kind].held) < needed:
            return Shortage(kind, needed, held)
    return None


def kinds_from_pack(work: Work, plan: Plan) -> list[str]:
    """The kinds of which the host has fewer unused than the episode is likely to draw."""
    return _too_few(count_by_kind(work, open_to=plan.key), plan)


def _too_few(own: Mapping[str, KindCount], plan: Plan) -> list[str]:
    usual = plan.usual()
    return [kind for kind in plan.most() if own[kind].unused < max(usual.get(kind, 0), 1)]


def kinds_lacking(work: Work) -> dict[str, list[str]]:
    """The kinds that the pack fills in among the host's own, with the titles of their shows."""
    own = count_by_kind(work)
    if not any(count.held for count in own.values()):
        return {}
    needs: dict[str, list[str]] = {}
    for show in SHOWS.values():
        for kind in _too_few(own, Plan(show, work.config.settings(show))):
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


def _needs_of(playout: Playout) -> list[Need]:
    try:
        playout.finish()
    except Exception as error:  # a fault in one show, perhaps an added one, must not stop imports
        report(error, f"a simulated episode of {playout.show.name}")
    return playout.game.needs


@cache
def _drawn(
    show: Show, settings: str, pace: Pace, episodes: int, silence: float
) -> list[list[Need]]:
    start = Start((Career(),) * show.most_seats, show.revision, json.loads(settings), pace=pace)
    return [_needs_of(Playout(show, Random(seed), silence, start)) for seed in range(episodes)]
