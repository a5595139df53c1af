"""Careers, champions and jackpots. They change only when an episode becomes final."""

from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import lazyload

from bot.referee import seasons
from bot.referee.episodes import HAS_MOVES
from bot.store.log import read_log
from bot.store.models import CareerRow, Episode, LeagueRow, Person, SeatRow, StepRow, Turn
from bot.store.work import Work
from rules.engine.codec import dump, load
from rules.engine.league import Career, Outcome
from rules.engine.log import Replaced


def career(work: Work, show: str, person: Person | None) -> Career:
    row = person and work.db.get(CareerRow, (show, person.id))
    return load(Career, row.career) if row else Career()


def champion(work: Work, show: str) -> Person | None:
    holding = select(Person).join(CareerRow).filter_by(show=show)
    return work.db.scalar(holding.where(CareerRow.career["streak"].as_integer() > 0).limit(1))


def defender(work: Work, episode: Episode) -> Person | None:
    """The champion who has a seat in it by right."""
    return None if episode.exhibition else champion(work, episode.show)


def brought_to(work: Work, episode: Episode, person: Person | None) -> Career:
    """The career that the episode's rules see. In an exhibition everyone starts level."""
    return Career() if episode.exhibition else career(work, episode.show, person)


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
    turns = select(Turn.person_id).join(StepRow).where(StepRow.episode_id == episode.id, HAS_MOVES)
    taken_over = _taken_over(work, episode)
    kept = (s for s in episode.seats if s.seat not in taken_over and s.state != "withdrawn")
    movers = set(work.db.scalars(turns))
    outside = select(SeatRow.person_id).filter_by(episode_id=episode.id, admitted=False)
    return movers.difference(work.db.scalars(outside)) | {seat.person_id for seat in kept}


def _taken_over(work: Work, episode: Episode) -> set[int]:
    return {
        entry.seat
        for entry in read_log(work, episode, Replaced.kind)
        if isinstance(entry, Replaced)
    }


def _usual_wait(outcome: Outcome) -> int:
    """How many episodes a player sits out who neither returns nor retires."""
    usual = (wait for seat, wait in outcome.waits.items() if seat not in outcome.retired)
    return max(usual, default=min(outcome.waits.values(), default=0))


def _after_sitting_out(before: Career) -> Career:
    return replace(before, wait=max(before.wait - 1, 0), streak=0)


def _careers_after(
    work: Work, episode: Episode, outcome: Outcome, before: dict[int, Career]
) -> dict[int, Career]:
    """New careers by person. A seat's winnings go to its last holder; all its players wait."""
    players, taken_over = who_played(work, episode), _taken_over(work, episode)
    after, usual_wait = {}, _usual_wait(outcome)
    for person_id in players:
        brought = before.get(person_id, Career())
        wait = max(usual_wait, brought.wait - 1)
        after[person_id] = replace(brought, played=brought.played + 1, streak=0, wait=wait)
    for seat in episode.seats:
        brought = before.get(seat.person_id, Career())
        brought = replace(brought, streak=0) if seat.seat in taken_over else brought
        left = brought.after_playing(seat.seat, outcome)
        if seat.state == "withdrawn":
            left = replace(left, streak=0, wait=left.wait or usual_wait)
        if seat.person_id not in players and not left.streak:
            left = replace(left, wait=_after_sitting_out(brought).wait)
        after[seat.person_id] = left
    return after


def wait_on_leaving(work: Work, episode: Episode, person: Person, by_the_rules: int) -> int:
    """For a seat's holder who is out. One who took it over and never moved has not played."""
    if person.id in who_played(work, episode):
        return by_the_rules
    return _after_sitting_out(career(work, episode.show, person)).wait


def record(work: Work, episode: Episode) -> None:
    outcome = load(Outcome, episode.outcome)
    found = select(CareerRow).filter_by(show=episode.show).options(lazyload(CareerRow.person))
    rows = {row.person_id: row for row in work.db.scalars(found)}
    before = {person_id: load(Career, row.career) for person_id, row in rows.items()}
    played = _careers_after(work, episode, outcome, before)
    usual_wait = _usual_wait(outcome)
    for person_id, was in before.items():
        dethroned = replace(was, wait=usual_wait)  # a champion who had no seat
        sat_out = _after_sitting_out(dethroned if was.streak else was)
        rows[person_id].career = dump(played.get(person_id, sat_out))
    work.db.add_all(
        CareerRow(show=episode.show, person_id=person_id, career=dump(after))
        for person_id, after in played.items()
        if person_id not in rows
    )
    if played:
        seasons.count_episode(work, episode.show, before, played)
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
    counted = final.where(Episode.opening["exhibition"].as_boolean().is_not(True))
    last = work.db.scalar(counted.order_by(Episode.id.desc()).limit(1))
    wait = _usual_wait(load(Outcome, last)) if last else 0
    title.career = title.career | {"streak": 0, "wait": wait}
