"""How long an address must sit out. Neither a plus tag nor being forgotten shortens it."""

import hmac
import secrets

from sqlalchemy import select

from bot.referee import league
from bot.referee.episodes import under_way
from bot.referee.people import mailboxes_of, people_behind
from bot.shows import SHOWS
from bot.store.models import CareerRow, Person
from bot.store.work import Work


def left(work: Work, show: str, address: str) -> int:
    """The episodes still to sit out."""
    people = people_behind(work, address) | _forgotten_at(work, address)
    return max((league.career(work, show, person).wait for person in people), default=0)


def keep_past_erasure(work: Work, person: Person) -> bool:
    """Keep a keyed hash of each of their mailboxes, if they need one. Returns whether they do."""
    if not _may_have_to_wait(work, person):
        return False
    kept = work.recall("waits")
    key = kept.get("key") or secrets.token_hex(32)
    hashes = {str(person.id): sorted(_hashes(work, key, person.address))}
    work.remember("waits", key=key, people=kept.get("people", {}) | hashes)
    return True


def drop_ended(work: Work) -> None:
    """Deletes the hashes of waits that have ended, and the key with the last of them."""
    if not (kept := work.recall("waits")):
        return
    people = {
        person_id: hashes
        for person_id, hashes in kept["people"].items()
        if _may_have_to_wait(work, work.db.get_one(Person, int(person_id)))
    }
    if people != kept["people"]:
        work.remember("waits", **({"key": kept["key"], "people": people} if people else {}))


def _may_have_to_wait(work: Work, person: Person) -> bool:
    careers = work.db.scalars(select(CareerRow.career).filter_by(person_id=person.id))
    in_a_league = (e for e in under_way(work) if e.show in SHOWS and SHOWS[e.show].league)
    return any(career["wait"] for career in careers) or any(
        person.id in league.who_played(work, e) for e in in_a_league if not e.exhibition
    )


def _forgotten_at(work: Work, address: str) -> set[Person]:
    if not (kept := work.recall("waits")):
        return set()
    theirs = _hashes(work, kept["key"], address)
    ids = (person_id for person_id, hashes in kept["people"].items() if theirs & set(hashes))
    return {work.db.get_one(Person, int(person_id)) for person_id in ids}


def _hashes(work: Work, key: str, address: str) -> set[str]:
    return {keyed_hash(key, box) for box in mailboxes_of(work, address)}


def keyed_hash(key: str, mailbox: str) -> str:
    return hmac.digest(bytes.fromhex(key), mailbox.encode(), "sha256").hex()
