"""The numbers of a show's episodes. A host who brings a league carries on from their own."""

from sqlalchemy import func, select

from bot.store.models import Episode
from bot.store.work import Work


def last_number(work: Work, show: str) -> int:
    highest = select(func.max(Episode.number)).where(Episode.show == show, ~Episode.is_home_game)
    return work.db.scalar(highest) or 0


def next_home_game_number(work: Work) -> int:
    return (work.db.scalar(select(func.min(Episode.number)).where(Episode.is_home_game)) or 0) - 1


def next_number(work: Work, show: str) -> int:
    """The number that the show's next episode will get."""
    chosen: int = work.recall("next_numbers").get(show, 0)
    return max(last_number(work, show) + 1, chosen)


def set_next_number(work: Work, show: str, number: int) -> None:
    work.remember("next_numbers", **work.recall("next_numbers") | {show: number})
