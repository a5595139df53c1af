"""Joining and leaving by a person's own word, which outranks the host's."""

from sqlalchemy import delete, update

from bot.audience.members import member_of, new_member, set_state
from bot.joining.adding import drop_queued_posts
from bot.leagues.forgotten import FORMER_HOST
from bot.store.models import Member, Person
from bot.store.work import Work
from rules.engine.codec import Json


def active_member(work: Work, person: Person | None) -> Member | None:
    member = member_of(work, person) if person and person.subscribed else None
    return member if member and member.state == "active" else None


def standing(work: Work, person: Person | None) -> Json:
    """Which posts come to them directly: "all", "digest", "rounds" or "none"."""
    if not (member := active_member(work, person)):
        return "none"
    if member.watcher and work.config.bot.list_address:
        return "rounds"
    return "digest" if member.digest_only else "all"


def join(work: Work, person: Person, watcher: bool = False) -> Member:
    member = member_of(work, person) or new_member(work, person, added_by=None)
    person.subscribed, member.watcher = True, watcher
    set_state(work, member, "active")
    work.db.flush()
    return member


def resubscribe(work: Work, person: Person) -> None:
    """Their mail starts again, and so do any posts that they used to get."""
    person.subscribed = True
    if member := member_of(work, person):
        set_state(work, member, "active")


def leave(work: Work, person: Person) -> None:
    if member := member_of(work, person):
        set_state(work, member, "left")
        drop_queued_posts(work, [person])


def erase_membership(work: Work, person: Person) -> None:
    work.db.execute(delete(Member).filter_by(person_id=person.id))
    work.db.execute(update(Member).filter_by(added_by=person.address).values(added_by=FORMER_HOST))
