"""An audience game's auction among many: the range of its bids, and what each bidder is told."""

from sqlalchemy import func, select

from bot.store.models import Entrant, Episode
from bot.store.work import Work
from rules.engine.casting import AuctionClosed
from rules.engine.codec import Json
from rules.engine.events import Event
from rules.engine.show import Settings, Show
from rules.parts.audience_games import AudienceSettings

_RECENT = 20  # episodes
_BIDS_TOLD = 40


def sized_for_audience(work: Work, settings: Settings) -> Settings:
    """Sets the range of bids by the largest recent turnout, since we cannot count the list."""
    if not isinstance(settings, AudienceSettings):
        return settings
    recent = select(Episode.id).order_by(Episode.id.desc()).limit(_RECENT)
    entries = select(func.count()).where(Entrant.episode_id.in_(recent))
    most = max(work.db.scalars(entries.group_by(Entrant.episode_id)), default=0)
    return settings.model_copy(update={"highest_bid": settings.highest_bid_for(most)})


def with_wider_range(work: Work, show: Show, used: Settings, bidders: int) -> Settings | None:
    """Settings for a second auction, or None unless the first had too many bidders."""
    usual = work.config.settings(show)
    if not (isinstance(used, AudienceSettings) and isinstance(usual, AudienceSettings)):
        return None
    highest = usual.highest_bid_for(bidders)
    crowded = highest > max(used.highest_bid, usual.highest_bid)
    return used.model_copy(update={"highest_bid": highest}) if crowded else None


def short_result(result: Event) -> Json:
    """The result with its bids capped, since every bidder's mail stores a copy."""
    fact = result.as_json()
    if isinstance(result, AuctionClosed):
        told = result.bids[:_BIDS_TOLD]
        fact["fields"] |= {"bids": told, "bidders": len(result.bids)}
    return fact
