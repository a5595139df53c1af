"""Careers, champions and jackpots. They change only when an episode becomes final."""

from dataclasses import replace

from sqlalchemy import select

from bot.shows import SHOWS
from bot.store.log import read_log
from bot.store.models import CareerRow, Episode, LeagueRow, Person, StepRow, Turn
from bot.store.work import Work
from rules.engine.codec import Json, dump, load
from rules.engine.league import Career, Outcome
from rules.engine.log import Replaced


def _careers(work: Work, show: str) -> list[tuple[CareerRow, Career]]:
    rows = work.db.scalars(select(CareerRow).filter_by(show=show).order_by(CareerRow.person_id))
    return [(row, load(Career, row.career)) for row in rows]


def career(work: Work, show: str, person: Person | None) -> Career:
    row = person and work.db.get(CareerRow, (show, person.id))
    return load(Career, row.career) if row else Career()


def champion(work: Work, show: str) -> Person | None:
    return next((row.person for row, career in _careers(work, show) if career.streak), None)


def league_row(work: Work, show: str) -> LeagueRow:
    """The show's league row, which is created if it has none."""
    return work.db.get(LeagueRow, show) or work.add(LeagueRow(show=show))


def jackpot(work: Work, show: str) -> int | None:
    row = work.db.get(LeagueRow, show)
    return row.jackpot if row else None


def carried(work: Work, show: str) -> dict[str, str]:
    row = work.db.get(LeagueRow, show)
    return row.carried if row else {}


def who_played(work: Work, episode: Episode) -> set[int]:
    """The ids of all who sent a move, or have held a seat from the start."""
    turns = select(Turn.person_id, Turn.moves).join(StepRow).filter_by(episode_id=episode.id)
    taken_over = _taken_over(work, episode)
    kept = (s for s in episode.seats if s.seat not in taken_over and s.state != "withdrawn")
    movers = {person_id for person_id, moves in work.db.execute(turns) if moves}
    return movers | {seat.person_id for seat in kept}


def _taken_over(work: Work, episode: Episode) -> set[int]:
    return {entry.seat for entry in read_log(work, episode) if isinstance(entry, Replaced)}


def _usual_wait(outcome: Outcome) -> int:
    """How many episodes a player sits out who neither returns nor retires."""
    usual = (wait for seat, wait in outcome.waits.items() if seat not in outcome.retired)
    return max(usual, default=min(outcome.waits.values(), default=0))


def _after_sitting_out(before: Career) -> Career:
    return replace(before, wait=max(before.wait - 1, 0), streak=0)


def _careers_after(work: Work, episode: Episode, outcome: Outcome) -> dict[int, Career]:
    """New careers by person. A seat's winnings go to its last holder; all its players wait."""
    players, taken_over = who_played(work, episode), _taken_over(work, episode)
    after = {}
    for person_id in players:
        brought = career(work, episode.show, work.db.get(Person, person_id))
        wait = max(_usual_wait(outcome), brought.wait - 1)
        after[person_id] = replace(brought, played=brought.played + 1, streak=0, wait=wait)
    for seat in episode.seats:
        brought = career(work, episode.show, seat.person)
        brought = replace(brought, streak=0) if seat.seat in taken_over else brought
        left = brought.after_playing(seat.seat, outcome)
        if seat.state == "withdrawn":
            left = replace(left, streak=0, wait=left.wait or _usual_wait(outcome))
        if seat.person_id not in players and not left.streak:
            left = replace(left, wait=_after_sitting_out(brought).wait)
        after[seat.person_id] = left
    return after


def record(work: Work, episode: Episode) -> None:
    outcome = load(Outcome, episode.outcome)
    played = _careers_after(work, episode, outcome)
    for row, before in _careers(work, episode.show):
        dethroned = replace(before, wait=_usual_wait(outcome))  # a champion who had no seat
        row.career = dump(_after_sitting_out(dethroned if before.streak else before))
    for person_id, after in played.items():
        work.db.merge(CareerRow(show=episode.show, person_id=person_id, career=dump(after)))
    kept = league_row(work, episode.show)
    kept.carried = dict(outcome.carried)
    if outcome.jackpot is not None:
        kept.jackpot = outcome.jackpot


def titles(work: Work, person: Person, show: str | None = None) -> list[CareerRow]:
    """Their careers in the shows whose champion they are."""
    rows = work.db.scalars(select(CareerRow).filter_by(person_id=person.id))
    return [row for row in rows if row.career["streak"] and show in (None, row.show)]


def vacate(work: Work, title: CareerRow) -> None:
    """Takes away a champion's title, and starts the wait that it had spared them."""
    final = select(Episode.outcome).filter_by(show=title.show, phase="final")
    last = work.db.scalar(final.order_by(Episode.id.desc()).limit(1))
    wait = _usual_wait(load(Outcome, last)) if last else 0
    title.career = title.career | {"streak": 0, "wait": wait}


def table(work: Work, show: str, most: int = 10) -> Json:
    """The standings. Ties share a rank, and the next rank skips: 1, 1, 3."""
    best = sorted(_careers(work, show), key=lambda pair: _sort_key(pair[1]), reverse=True)[:most]
    ranks: dict[tuple[int, int], int] = {}
    standings = [
        {
            "rank": ranks.setdefault(_sort_key(career), place),
            "name": row.person.name,
            **dump(career),
        }
        for place, (row, career) in enumerate(best, 1)
    ]
    return {"title": SHOWS[show].title, "standings": standings, "jackpot": jackpot(work, show)}


def _sort_key(career: Career) -> tuple[int, int]:
    return career.winnings, career.wins
