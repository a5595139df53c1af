"""Which files the site has, and what each is made from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from pathlib import Path

from bot.config import Config
from bot.fairness.record import as_file, record_of
from bot.render.credits import Credited, credited_in
from bot.render.site import episode_page, manual
from bot.render.site.facts import Overview
from bot.render.site.feats import best_feats, unbeaten
from bot.render.site.figures import Figures, Story, read_story
from bot.render.site.front_door import FrontDoor
from bot.render.site.lead_chart import lead_chart
from bot.render.site.links import players_path, rules_path
from bot.render.site.summaries import Summary
from bot.render.site.templating import episode_folder, render_template, season_path, with_credits
from bot.render.voice import Voice
from bot.shows import SHOWS
from bot.store.models import UNDER_WAY, Episode
from bot.store.work import Work
from rules.engine.codec import Json

_MOST_IN_FEED = 50
_LATEST_RESULTS = 6
_LATEST_CHARTS = 4
_TOP_OF_TABLE = 20
_ROWS_TO_A_PAGE = 200


@dataclass(frozen=True)
class Page:
    path: str
    source: object
    """The page is made again only when the `repr` of this changes."""
    word: Callable[..., str]
    """Takes what `read` gave, if there is a `read`, and then the host's folder of templates."""
    read: Callable[[Work], object] | None = None


def pages(config: Config, overview: Overview, figures: Figures) -> Iterator[Page]:
    """Every page, as far as possible before the pages that link to it."""
    yield _page(config, "style.css", "style.css")
    yield _page(config, "icon.svg", "icon.svg")
    yield from _manual(config)
    episodes, past = overview.episodes, overview.past_seasons
    with_home_games = [each for e in episodes for each in (*e.home_games, e)]
    for episode in with_home_games:
        yield from _episode(config, episode, overview.door)
    for season in past:
        yield _page(config, season_path(season), "season.html", season=season)
    yield from _standings(config, overview, figures)
    yield _page(config, "episodes.html", "episodes.html", episodes=episodes)
    endings = [{"kind": "season", "at": s["ended_at"], "season": s} for s in past[:_MOST_IN_FEED]]
    news = {"news": _news(with_home_games), "season_news": endings, "notes": overview.notes}
    asking = [e.id for e in with_home_games if e.opening]
    yield _crediting(_page(config, "feed.xml", "feed.xml", **news), asking)
    under_way = [e for e in episodes if e.phase in UNDER_WAY]
    played = (e for e in episodes if e.phase not in UNDER_WAY and (e.players or e.crowd))
    front = _page(
        config,
        "index.html",
        "index.html",
        door=overview.door,
        notes=overview.notes,
        open_now=[e for e in with_home_games if e.opening],
        under_way=under_way,
        leads={e.id: figures.lead(e) for e in under_way if e.phase == "playing"},
        results=sorted(played, key=lambda e: e.changed_at, reverse=True)[:_LATEST_RESULTS],
        leagues=overview.leagues,
    )
    yield _crediting(front, asking)


def _page(config: Config, path: str, template: str, /, **facts: object) -> Page:
    return Page(path, facts, partial(render_template, config, template, path, facts))


def _crediting(page: Page, episodes: list[int]) -> Page:
    """For a page that may show the questions of these episodes."""

    def read(work: Work) -> list[Credited]:
        return [credited_in(work.db.get_one(Episode, each)) for each in episodes]

    def word(credited: list[Credited], own: Path | None) -> str:
        return with_credits(page.word(own), credited, own)

    return replace(page, word=word, read=read)


def _standings(config: Config, overview: Overview, figures: Figures) -> Iterator[Page]:
    """The top of each table on one page, and each show's long tables on pages of their own."""
    records, answers, charts = {}, {}, {}
    for show, league in overview.leagues.items():
        counted = [e for e in overview.episodes if e.show == show and e.counts]
        records[show] = unbeaten(best_feats(reversed(counted)), league["standings"])
        charts[show] = [(e, figures.lead(e)) for e in counted[:_LATEST_CHARTS]]
        rows = figures.right_answers(counted[::-1]).value
        answers[show] = [row | {"name": overview.people[row["person"]]} for row in rows]
        yield from _all_players(config, show, league, answers[show])
    yield _page(
        config,
        "standings.html",
        "standings.html",
        leagues=overview.leagues,
        records=records,
        past_seasons=overview.past_seasons,
        answers={show: rows[: _TOP_OF_TABLE + 1] for show, rows in answers.items()},
        charts=charts,
        top=_TOP_OF_TABLE,
    )


def _all_players(config: Config, show: str, league: Json, answers: list[Json]) -> Iterator[Page]:
    tables = {"season": league["season"]["standings"], "all_time": league["standings"]}
    tables["answers"] = answers
    most = max(map(len, tables.values()))
    last = ceil(most / _ROWS_TO_A_PAGE) if most > _TOP_OF_TABLE else 0
    for number in range(1, last + 1):
        rows = slice((number - 1) * _ROWS_TO_A_PAGE, number * _ROWS_TO_A_PAGE)
        facts = {name: table[rows] for name, table in tables.items()}
        facts |= {"show": show, "league": league, "number": number, "last": last}
        yield _page(config, players_path(show, number), "players.html", **facts)


def _manual(config: Config) -> Iterator[Page]:
    sources = manual.sources()

    def word(name: str, own: Path | None) -> str:
        chapter = manual.chapter(sources[name], sources)
        return render_template(config, "rules.html", rules_path(name), {"chapter": chapter}, own)

    for name, text in sources.items():
        yield Page(rules_path(name), (text, list(sources)), partial(word, name))


def _episode(config: Config, episode: Summary, door: FrontDoor) -> Iterator[Page]:
    folder = episode_folder(episode)
    is_open = any(each.opening for each in (episode, *episode.home_games))
    facts = {"e": episode, "installed": episode.show in SHOWS, "door": door if is_open else None}

    def read_record(work: Work) -> Json:
        return record_of(work, work.db.get_one(Episode, episode.id))

    def word(story: Story, own: Path | None) -> str:
        voice = Voice(episode.show, story.names, own=own)
        told = {
            "parts": episode_page.parts(voice, story.scenes),
            "chart": lead_chart(voice, story.scenes),
            "turns": len(story.scenes),
        }
        page = render_template(config, "episode.html", f"{folder}/index.html", facts | told, own)
        return with_credits(page, [story.credited], own)

    if episode.has_record:
        yield Page(f"{folder}/record.json", episode.seal, _record_text, read_record)
    yield Page(f"{folder}/index.html", facts, word, partial(read_story, episode=episode))


def _record_text(record: Json, _own: Path | None) -> str:
    return as_file(record).decode()


def _news(episodes: list[Summary]) -> list[Json]:
    """The feed's items: one when an episode opens, and one when it ends."""
    ended = (e for e in episodes if e.phase not in UNDER_WAY)
    news: list[Json] = [{"kind": "ended", "at": e.changed_at, "episode": e} for e in ended]
    news += [{"kind": "opened", "at": e.opened_at, "episode": e} for e in episodes]
    news.sort(key=lambda item: (item["at"], item["episode"].id), reverse=True)
    return news[:_MOST_IN_FEED]
