"""Which files the site has, and what each is made from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.config import Config
from bot.fairness.record import as_file, record_of
from bot.render.site import episode_page, manual
from bot.render.site.facts import Overview, Summary
from bot.render.site.feats import best_feats, unbeaten
from bot.render.site.links import rules_path
from bot.render.site.templating import episode_folder, render_template, season_path
from bot.render.transcript import Scene, scenes
from bot.render.voice import Voice
from bot.shows import SHOWS
from bot.store.models import UNDER_WAY, Episode
from bot.store.work import Work
from rules.engine.codec import Json

_MOST_IN_FEED = 50
_LATEST_RESULTS = 6


@dataclass(frozen=True)
class Page:
    path: str
    source: object
    """The page is rewritten only when this changes."""
    word: Callable[..., str]
    """Takes what `read` gave, if there is a `read`, and then the host's folder of templates."""
    read: Callable[[Work], object] | None = None


def pages(config: Config, overview: Overview) -> Iterator[Page]:
    """Every page, as far as possible before the pages that link to it."""

    def page(path: str, template: str, **facts: object) -> Page:
        return Page(path, facts, partial(render_template, config, template, path, facts))

    yield page("style.css", "style.css")
    yield page("icon.svg", "icon.svg")
    yield from _manual(config)
    episodes, leagues = overview.episodes, overview.leagues
    for episode in episodes:
        yield from _episode(config, episode)
    ended = [e for e in episodes if e.phase not in UNDER_WAY]
    results = sorted((e for e in ended if e.players), key=lambda e: e.changed_at, reverse=True)
    best = {show: best_feats(e for e in reversed(ended) if e.show == show) for show in leagues}
    best = {show: unbeaten(best[show], leagues[show]["standings"]) for show in leagues}
    past = overview.past_seasons
    for season in past:
        yield page(season_path(season), "season.html", season=season)
    yield page("standings.html", "standings.html", leagues=leagues, records=best, past_seasons=past)
    yield page("episodes.html", "episodes.html", episodes=episodes)
    endings = [{"kind": "season", "at": s["ended_at"], "season": s} for s in past[:_MOST_IN_FEED]]
    yield page("feed.xml", "feed.xml", news=_news(episodes, ended), season_news=endings)
    yield page(
        "index.html",
        "index.html",
        under_way=[e for e in episodes if e.phase in UNDER_WAY],
        results=results[:_LATEST_RESULTS],
        leagues=leagues,
    )


def _manual(config: Config) -> Iterator[Page]:
    sources = manual.sources()

    def word(name: str, own: Path | None) -> str:
        chapter = manual.chapter(sources[name], sources)
        return render_template(config, "rules.html", rules_path(name), {"chapter": chapter}, own)

    return (Page(rules_path(name), text, partial(word, name)) for name, text in sources.items())


def _episode(config: Config, episode: Summary) -> Iterator[Page]:
    folder, installed = episode_folder(episode), episode.show in SHOWS

    def read_record(work: Work) -> Json:
        return record_of(work, work.db.get_one(Episode, episode.id))

    def read_scenes(work: Work) -> list[Scene]:
        """Returns none for an uninstalled show, whose templates are gone."""
        return scenes(work, work.db.get_one(Episode, episode.id)) if installed else []

    def word(told: list[Scene], own: Path | None) -> str:
        parts = episode_page.parts(Voice(episode.show, episode.billing["names"], own=own), told)
        facts = {"e": episode, "installed": installed, "parts": parts}
        return render_template(config, "episode.html", f"{folder}/index.html", facts, own)

    if episode.phase == "final":
        yield Page(f"{folder}/record.json", episode.seal, _record_text, read_record)
    yield Page(f"{folder}/index.html", episode, word, read_scenes)


def _record_text(record: Json, _own: Path | None) -> str:
    return as_file(record).decode()


def _news(episodes: list[Summary], ended: list[Summary]) -> list[Json]:
    """The feed's items: one when an episode opens, and one when it ends."""
    news: list[Json] = [{"kind": "ended", "at": e.changed_at, "episode": e} for e in ended]
    news += [{"kind": "opened", "at": e.opened_at, "episode": e} for e in episodes]
    news.sort(key=lambda item: (item["at"], item["episode"].id), reverse=True)
    return news[:_MOST_IN_FEED]
