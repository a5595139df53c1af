"""Each show's seasons. An episode counts in the one that is running when it becomes final."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select

from bot.store.models import SeasonRow, SeasonScore
from bot.store.work import Work
from rules.engine.league import Career


def present(work: Work, show: str) -> SeasonRow:
    """The season that is running. A show's first is stored only once something happens in it."""
    running = work.db.scalar(select(SeasonRow).filter_by(show=show, ended_at=None))
    return running or SeasonRow(show=show, number=1, episodes=0)


def past(work: Work) -> Sequence[SeasonRow]:
    """Of every show, the latest first."""
    ended = select(SeasonRow).where(SeasonRow.ended_at.is_not(None))
    latest_first = SeasonRow.ended_at.desc(), SeasonRow.number.desc(), SeasonRow.show
    return work.db.scalars(ended.order_by(*latest_first)).all()


def awaiting_digest(work: Work) -> Sequence[SeasonRow]:
    untold = select(SeasonRow).filter_by(awaits_digest=True)
    return work.db.scalars(untold.order_by(SeasonRow.show, SeasonRow.number)).all()


def count_episode(
    work: Work, show: str, before: Mapping[int, Career], after: Mapping[int, Career]
) -> None:
    """Adds to the season what one episode added to its players' careers, which are by person."""
    season = work.add(present(work, show))
    season.episodes += 1
    key = {"show": show, "season": season.number}
    scores = {row.person_id: row for row in work.db.scalars(select(SeasonScore).filter_by(**key))}
    for person_id, now in after.items():
        if not (score := scores.get(person_id)):
            score = SeasonScore(**key, person_id=person_id, played=0, wins=0, winnings=0)
            work.db.add(score)
        was = before.get(person_id, Career())
        score.played += now.played - was.played
        score.wins += now.wins - was.wins
        score.winnings += now.winnings - was.winnings


def end(work: Work, season: SeasonRow, next_name: str | None) -> None:
    """Ends a season and begins the next. The title, the waits and the jackpot carry over."""
    season.ended_at, season.awaits_digest = work.now, True
    work.add(SeasonRow(show=season.show, number=season.number + 1, name=next_name, episodes=0))
