"""A protest reaches the host with the rulings that it may be about, ready to overrule."""

from datetime import datetime

from sqlalchemy import func, select

from bot.commands.command import Extent, player_command
from bot.commands.order import Declined, PlayerOrder
from bot.mail.outbox import tell_hosts
from bot.mail.scrubbing import scrubbed
from bot.referee import timers
from bot.referee.dockets import MOST_LISTED
from bot.referee.episodes import seat_of, under_way
from bot.referee.playing_hosts import impartial
from bot.referee.rulings import published, ruling_facts, standing_rulings
from bot.store.models import Episode, EventRow, Person, RulingRow, SeatRow
from bot.store.work import Work

_OWN_RULINGS, _LATEST_RULINGS = 3, 5
_BUZZ_NUMBER = "<marks> [buzz <marks>] <digits> <marks> <end>"  # after which "Protest" is an answer
_PROTESTING = (
    "protest <alone>",
    "i protest <marks> <anything>",
    f'protest !({_BUZZ_NUMBER}) (":" | "!" | "." | "," | "–" | "—" | "-") <something>',
    "protest &<a_ruling> <something>",
)


@player_command("protest", *_PROTESTING, extent=Extent.MAIL)
def protest(work: Work, order: PlayerOrder) -> None:
    episodes = protestable(work, order.person, order.episode)
    if len(episodes) != 1:
        raise Declined("which_protest" if episodes else "nothing_to_protest")
    order.confirm("protest")
    seat = seat_of(episodes[0], order.person.address)
    assert seat
    heard = _tell_the_hosts(work, episodes[0], seat, order)
    order.tell(work, "protested" if heard else "protest_unheard")


def protestable(work: Work, person: Person, only: Episode | None) -> list[Episode]:
    """Without one to go by, a seat on stage comes before one in a crowd."""
    seats = ((e, seat_of(e, person.address)) for e in under_way(work) if only in (None, e))
    theirs = [episode for episode, seat in seats if seat and seat.admitted]
    return [episode for episode in theirs if not episode.crowd] or theirs


def _tell_the_hosts(work: Work, episode: Episode, seat: SeatRow, order: PlayerOrder) -> bool:
    """Returns whether there is a host to hear it, who is not playing."""
    wrong = standing_rulings(episode).where(RulingRow.seat == seat.seat, ~RulingRow.right)
    against = work.db.scalars(wrong).all()[-(MOST_LISTED if episode.crowd else _OWN_RULINGS) :]
    rulings = [] if episode.crowd else published(work, episode)[-_LATEST_RULINGS:]
    latest = [row for row in rulings if row.number not in {each.number for each in against}]
    tell_hosts(
        work,
        "protest",
        episode,
        seat=seat.seat,
        lines=scrubbed(work, order.words).splitlines(),
        rulings=[ruling_facts(row) for row in (*against[::-1], *latest[::-1])],
    )
    if heard := bool(impartial(work, episode)):
        _give_the_host_time(work, episode, order.reply.row.arrived_at)
    return heard


def _give_the_host_time(work: Work, episode: Episode, arrived_at: datetime) -> None:
    """A last-minute protest still leaves the `ruling` time, but protests cannot go on adding it."""
    timer = timers.find_timer(episode, "protest")
    last = select(func.max(EventRow.at)).filter_by(episode_id=episode.id, scripted=True)
    if timer and timer.due_at and (ended := work.db.scalar(last)):
        heard = work.now if arrived_at <= ended + timer.allowed else ended + timer.allowed
        timer.due_at = max(timer.due_at, heard + timers.times(work, episode).ruling)
