"""A show's best feats, from its final episodes. The first to set one holds it until beaten."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.render.site.summaries import Summary
from rules.engine.codec import Json

_NO_FEAT = {"winnings": 0, "wins": 1, "streak": 1, "played": 1}


@dataclass(frozen=True)
class Feat:
    value: int
    name: str
    episode: Summary
    """Where it was set."""


def best_feats(oldest_first: Iterable[Summary]) -> dict[str, Feat]:
    """A show with a crowd has none, since only its winners are at hand."""
    best: dict[str, Feat] = {}
    wins, played, streak = Counter[int](), Counter[int](), Counter[int]()
    for episode in oldest_first:
        if episode.crowd:
            return {}
        for player in episode.players:
            played[player.person] += 1
            wins[player.person] += player.won
            streak[player.person] = streak[player.person] + 1 if player.won else 0
            marks = {
                "winnings": player.winnings,
                "wins": wins[player.person],
                "streak": streak[player.person],
                "played": played[player.person],
            }
            for kind, value in marks.items():
                if value > (best[kind].value if kind in best else _NO_FEAT[kind]):
                    best[kind] = Feat(value, player.name, episode)
    return best


def unbeaten(feats: dict[str, Feat], standings: list[Json]) -> dict[str, Feat]:
    """Leaves out those that the standings show to be beaten, by figures that the host brought."""
    return {
        kind: feat
        for kind, feat in feats.items()
        if kind == "winnings" or all(row[kind] <= feat.value for row in standings)
    }
