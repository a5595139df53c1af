"""Fills in the templates under templates/site/, escaping every value."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from jinja2 import Environment
from markupsafe import Markup

from bot.config import Config
from bot.render.credits import Credited, credits_for, with_links
from bot.render.environments import environment
from bot.render.library import mailto
from bot.render.rulebooks import page_of
from bot.render.site import links
from bot.render.site.episode_page import without_heading
from bot.render.site.right_answers import BATCH, HIGHEST_SHARE, LOWEST_SHARE
from bot.render.site.summaries import Summary
from bot.render.voice import Voice
from bot.shows import SHOWS
from rules.engine.codec import Json
from rules.engine.reports import ScoreUnit

_CREDIT = Markup('<p class="quiet small">{}</p>\n')


def episode_folder(episode: Summary | Json) -> str:
    billing = episode.billing if isinstance(episode, Summary) else episode
    return links.episode_folder(billing["show"], billing["number"])


def season_path(season: Json) -> str:
    return links.season_path(season["show"], season["number"])


def _is_in_points(show: str) -> bool:
    return show in SHOWS and SHOWS[show].unit == ScoreUnit.POINTS


def _in_utc(at: datetime) -> str:
    return at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@cache
def _environment(own: Path | None) -> Environment:
    found = environment("site", own, autoescape=True)
    found.filters |= {"folder": episode_folder, "season_page": season_path, "utc": _in_utc}
    found.filters |= {"without_heading": without_heading, "players_page": links.players_path}
    found.tests["in_points"] = _is_in_points
    found.globals |= {"mailto": mailto, "blur": (LOWEST_SHARE, HIGHEST_SHARE), "batch": BATCH}
    found.filters["rulebook"] = lambda show: links.rules_path(page_of(show))
    return found


def with_credits(page: str, credited: Sequence[Credited], own: Path | None) -> str:
    """Adds the credits of the questions that a page or the feed shows."""
    owed = credits_for(Markup(page).striptags(), credited) if any(credited) else []
    if not (lines := [Voice(own=own)["question_credit"](credit) for credit in owed]):
        return page
    if page.rstrip().endswith("</feed>"):
        at, notice = page.find("<entry"), Markup("<rights>{}</rights>\n").format("; ".join(lines))
    else:
        at = next((page.rfind(end) for end in ("</main>", "</body>") if end in page), len(page))
        notice = Markup().join(_CREDIT.format(with_links(line)) for line in lines)
    return f"{page[:at]}{notice}{page[at:]}"


def render_template(
    config: Config, template: str, path: str, facts: dict[str, object], own: Path | None
) -> str:
    @cache
    def voice(show: str | None) -> Voice:
        return Voice(show, timezone=config.bot.timezone, own=own)

    def say(macro: str, *args: object, show: str | None = None) -> str:
        return voice(show)[macro](*args)

    return (
        _environment(own)
        .get_template(f"site/{template}.j2")
        .render(
            facts,
            say=say,
            path=path,
            root="../" * path.count("/"),
            site_name=config.bot.name,
            site_url=config.site.url,
            site_id=uuid5(NAMESPACE_URL, f"mailto:{config.bot.address}").urn,
            urn=lambda name: uuid5(NAMESPACE_URL, f"buzzpost:{name}").urn,
            local=lambda at: at.astimezone(config.bot.zone),
        )
    )
