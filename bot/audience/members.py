"""Who the direct members are, and which posts each of them gets."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Select, func, select

from bot.mail.tokens import new_token
from bot.store.models import Member, MemberState, Person, PostKind
from bot.store.work import Work

REACHABLE = (Member.state == "active") & Person.subscribed & ~Person.banned
"""For a query that joins members to people."""


def member_of(work: Work, person: Person) -> Member | None:
    """Their row, whatever its state."""
    return work.db.get(Member, person.id)


def members_at(work: Work, addresses: Collection[str]) -> dict[str, Member]:
    found = select(Member).join(Person).where(Person.address.in_(addresses))
    return {each.person.address: each for each in work.db.scalars(found)} if addresses else {}


def new_member(work: Work, person: Person, added_by: str | None, watcher: bool = False) -> Member:
    """For a person who has no row yet. It makes no query, so it suits a long sheet."""
    times = {"added_at": work.now, "changed_at": work.now}
    how = {"watcher": watcher, "digest_only": False, "added_by": added_by}
    member = Member(person=person, state="active", leave_key=new_token(), **how, **times)
    work.db.add(member)
    return member


def set_state(work: Work, member: Member, state: MemberState) -> None:
    if member.state != state:
        member.state, member.changed_at = state, work.now
        member.bounce, member.unreported = None, False


def readers(work: Work, kind: PostKind) -> Select[Person]:
    """Those who get such a post as their own mail."""
    return select(Person).join(Member).where(REACHABLE, _wants(work, kind)).order_by(Person.id)


def count_readers(work: Work, kind: PostKind) -> int:
    return work.db.scalar(select(func.count()).select_from(readers(work, kind).subquery())) or 0


def _wants(work: Work, kind: PostKind) -> ColumnElement[bool]:
    """Watchers get the rest from the list, and so get it all directly if the list is given up."""
    watching = Member.watcher.is_(False) | (kind == "round" or not work.config.bot.list_address)
    return watching & (Member.digest_only.is_(False) | (kind in ("digest", "word")))
