"""What the site tells a visitor: whose show it is, and where to write."""

from dataclasses import dataclass

from sqlalchemy import select

from bot.referee.host_names import host_name
from bot.render.transcript import without_controls
from bot.store.models import Episode
from bot.store.work import Work


@dataclass(frozen=True)
class FrontDoor:
    hosts: list[str]
    """Their names, where we know them."""
    about: str
    address: str | None
    """The bot's, unless it is kept off the site."""
    has_list: bool
    how_to_join: str
    """The host's own words."""


def front_door(work: Work) -> FrontDoor:
    bot, site = work.config.bot, work.config.site
    return FrontDoor(
        hosts=[without_controls(name) for host in bot.hosts if (name := host_name(work, host))],
        about=without_controls(site.about),
        address=bot.address if shows_address(work) else None,
        has_list=bot.list_address is not None,
        how_to_join=without_controls(site.join),
    )


def shows_address(work: Work) -> bool:
    """0.1.0 promised a site with no address, so a show that it ran must ask for one."""
    if (chosen := work.config.site.show_address) is not None:
        return chosen
    return work.db.scalar(select(Episode.id).filter_by(terms="").limit(1)) is None
