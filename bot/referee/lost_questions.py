"""After a restore, moves the questions that lost play may have used to the back of the bank."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

from sqlalchemy import select

from bot.questions import bank, reservations
from bot.questions.pack_rows import copy_starter_pack
from bot.referee.episodes import under_way
from bot.referee.journal import Journal
from bot.referee.numbering import next_number
from bot.referee.planning import drawing
from bot.referee.qualifying import opening
from bot.shows import SHOWS
from bot.simulate.rehearsal.playout import Playout
from bot.store.database import report_unless_outage
from bot.store.models import BankRow, Episode, Reservation
from bot.store.work import Work
from rules.engine.codec import dump
from rules.engine.league import Career
from rules.engine.log import Start
from rules.engine.questions import Need, Question

_SILENCES = (0, 0, 0, 0.3, 0.6, 1)
"""How often players miss, in each playout. Silence and ties use up more questions."""


class _FromTheBank(Playout):
    work: Work
    episode: Episode

    def _draw(self, need: Need) -> tuple[Question, ...]:
        return drawing.draw(self.work, self.episode, need, [*self.game.questions.values()], ())[0]


def move_to_the_back(work: Work, opened: Sequence[str], seen: Collection[str]) -> int:
    """Marks them as drawn, the likeliest furthest back. Returns how many."""
    copy_starter_pack(work)
    episodes = [episode for episode in under_way(work) if episode.phase != "over"]
    likeliest_first = list(seen)
    mark_as_drawn(work, likeliest_first)
    for episode in [*episodes, *_lost_episodes(work, opened, episodes)]:
        used = [each for n in range(len(_SILENCES)) for each in _drawn(work, episode, n)]
        mark_as_drawn(work, used)
        likeliest_first += used
    exposed = select(BankRow.id).where(BankRow.fingerprint.in_(set(likeliest_first)))
    reservations.release_all(work, Reservation.question.in_(exposed), reservations.WAITING)
    return mark_as_drawn(work, [*dict.fromkeys(likeliest_first)][::-1])


def _lost_episodes(work: Work, opened: Sequence[str], episodes: Sequence[Episode]) -> list[Episode]:
    """Stand-ins that are never stored. One that is only assumed has no number, and so no plan."""
    numbers = {show: count(next_number(work, show)) for show in opened}
    return [
        Episode(show=name, number=next(numbers[name]) if opened else 0)
        for name in opened or _next_show(work, episodes)
    ]


def _next_show(work: Work, episodes: Sequence[Episode]) -> list[str]:
    """Assumes a lost episode if none is under way: an unanswered one leaves no trace."""
    last = select(Episode.show).filter_by(parent_id=None).order_by(Episode.id.desc()).limit(1)
    return [] if episodes else [work.db.scalar(last) or next(iter(SHOWS))]


def _drawn(work: Work, episode: Episode, playout: int) -> list[str]:
    """The ids of what one simulated episode draws, in order. The bank is left as it was."""
    latest = bank.latest_draw(work)
    with work.db.begin_nested() as trial:
        try:
            with suppress(bank.OutOfQuestions):
                _play_out(work, episode, playout)
        except Exception as error:  # a fault in one show must not hold up the others
            report_unless_outage(error, f"a simulated episode of {episode.show}")
        drawn = select(BankRow.fingerprint).where(BankRow.last_drawn > latest)
        found = list(work.db.scalars(drawn.order_by(BankRow.last_drawn)))
        trial.rollback()
    return found


def _play_out(work: Work, episode: Episode, number: int) -> None:
    show = SHOWS[episode.show]
    if episode.id is None:
        settings = work.config.settings(show)
        episode.opening = dump(Start((), show.revision, dump(settings)))
        if qualifier := show.casting(settings).need:
            drawing.draw(work, episode, qualifier, (), ())
    start = replace(opening(episode), careers=(Career(),) * show.most_seats)
    playout = _FromTheBank(show, Random(number), _SILENCES[number], start)
    playout.work, playout.episode = work, episode
    if episode.phase == "playing":
        playout.game = Journal(work, episode).game
    playout.finish()


def any_drawn_since(work: Work, draw: int, ids: Collection[str]) -> bool:
    since = select(BankRow.fingerprint).where(BankRow.last_drawn > draw)
    return any(id_ in ids for id_ in work.db.scalars(since))


def mark_as_drawn(work: Work, ids: Sequence[str]) -> int:
    order = {id_: place for place, id_ in enumerate(ids, bank.latest_draw(work) + 1)}
    rows = work.db.scalars(select(BankRow).where(BankRow.fingerprint.in_(order))).all()
    for row in rows:
        row.last_drawn = order[row.fingerprint]
    return len(rows)
