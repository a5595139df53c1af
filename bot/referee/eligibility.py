"""Who may enter an episode. All the addresses of one mailbox are one person."""

from sqlalchemy import select

from bot.referee import league, seen, waits
from bot.referee.people import find_person, people_behind
from bot.referee.qualifying import opening
from bot.store.models import Entrant, Episode
from bot.store.work import Work


def why_entry_refused(work: Work, episode: Episode, address: str, private: bool) -> str | None:
    """Why an entry is refused, or None. Only a `private` token may change an earlier entry."""
    if episode.phase != "qualifying":
        return "closed"
    people, qualifier = people_behind(work, address), opening(episode).qualifier
    if episode.parent and any(seat.person in people for seat in episode.parent.seats):
        return "on_stage"
    if any(league.titles(work, person, episode.show) for person in people):
        return "champion"
    if waits.left(work, episode.show, address):
        return "must_wait"
    if qualifier and qualifier.id in seen.by_address(work, address):
        return "seen_answer"
    if not private and any(work.db.get(Entrant, (episode.id, each.id)) for each in people):
        return "already_entered"
    return None


def drop_other_entries(work: Work, episode: Episode, address: str) -> None:
    """Deletes the entries that the same person made from other addresses."""
    others = people_behind(work, address) - {find_person(work, address)}
    theirs = select(Entrant).where(Entrant.person_id.in_(person.id for person in others))
    for entrant in work.db.scalars(theirs.filter_by(episode_id=episode.id)).all():
        work.db.delete(entrant)
