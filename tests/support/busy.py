"""Fills a database with episodes that were played without mail."""

from dataclasses import replace
from datetime import timedelta
from itertools import islice
from random import Random

from bot.fairness.sealing import commitment_of
from bot.referee import league
from bot.referee.journal import announce
from bot.referee.lifecycle import BecameFinal
from bot.referee.people import ensure_person
from bot.referee.qualifying import create_episode
from bot.referee.steps import open_step
from bot.shows import SHOWS
from bot.simulate.rehearsal.playout import Playout
from bot.store.log import write_entry
from bot.store.models import EventRow, SeatRow
from rules.engine.codec import dump


def event_rows(playout, now, steps=None):
    """Plays on, for that many steps or to the end. Each step's events share a time."""
    rows = []

    def catch_up(step):
        for told in playout.game.told[len(rows) :]:
            row = EventRow(scripted=True, audience=dump(told.audience), **told.event.as_json())
            row.headline, row.at = told.event.headline, now + timedelta(microseconds=step)
            rows.append(row)

    for step, _ in enumerate(islice(playout.steps(), steps)):
        catch_up(step)
    catch_up(-1)
    return rows


def play_without_mail(work, shows, steps=None, padding="", seed=None):
    """`padding` lengthens every question. Returns the playouts."""
    return [_play(work, SHOWS[show], steps, padding, seed) for show in shows]


class _Padded(Playout):
    padding = ""

    def _draw(self, need):
        return tuple(replace(each, text=each.text + self.padding) for each in super()._draw(need))


def _play(work, show, steps, padding, seed):
    episode = create_episode(work, show, work.config.settings(show))
    playout = _Padded(show, Random(seed or episode.id))
    playout.padding, episode.secret, episode.phase = padding, playout.secret, "playing"
    rows = event_rows(playout, work.now, steps)
    for seat in playout.game.table.seats:
        person = ensure_person(
            work, f"p{episode.id}.{seat}@example.test", f"Player {episode.id}-{seat}"
        )
        episode.seats.append(SeatRow(seat=seat, person=person))
    work.db.flush()
    for row in rows:
        row.episode_id = episode.id
        work.db.add(row)
    for entry in playout.log:
        write_entry(work, episode, entry)
    if playout.game.outcome:
        episode.phase, episode.outcome = "final", dump(playout.game.outcome)
        league.record(work, episode)
        announce(work, episode, BecameFinal(episode.secret, commitment_of(episode)))
    else:
        open_step(work, episode, playout.game.waiting, playout.game.board)
    return playout
