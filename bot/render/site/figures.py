"""The figures that take a reading of whole episodes, each worked out once and then kept."""

from dataclasses import dataclass, replace
from functools import partial

from bot.referee.episodes import episode_facts
from bot.render.credits import Credited, credited_in
from bot.render.environments import with_fallback
from bot.render.site.build_cache import BuildCache, LazyFigure
from bot.render.site.lead_chart import lead_chart
from bot.render.site.right_answers import right_answers
from bot.render.site.summaries import Summary
from bot.render.transcript import Scene, fit_to_publish, scenes
from bot.render.voice import Voice
from bot.shows import SHOWS
from bot.store.models import Episode
from bot.store.work import Store, Work
from rules.engine.codec import Json


@dataclass(frozen=True)
class Story:
    names: dict[str, str]
    scenes: list[Scene]
    credited: Credited


def read_story(work: Work, episode: Summary) -> Story:
    """An uninstalled show has no scenes, since its templates are gone."""
    row = work.db.get_one(Episode, episode.id)
    names = fit_to_publish(episode_facts(row)["names"])
    return Story(names, scenes(work, row) if episode.show in SHOWS else [], credited_in(row))


class Figures:
    def __init__(self, store: Store, cache: BuildCache) -> None:
        self._store, self._cache = store, cache

    def lead(self, episode: Summary) -> LazyFigure:
        source = "lead", replace(episode, home_games=())
        return self._cache.figure(source, partial(self._lead, episode))

    def right_answers(self, oldest_first: list[Summary]) -> LazyFigure:
        source = "right answers", [(e.seal, e.progress) for e in oldest_first]
        return self._cache.figure(source, partial(right_answers, self._store, oldest_first))

    def _lead(self, episode: Summary) -> Json:
        story = self._store.transact(read_story, episode)
        return with_fallback(
            self._store.config.bot.templates,
            lambda own: lead_chart(Voice(episode.show, story.names, own=own), story.scenes),
        )
