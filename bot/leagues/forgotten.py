"""Keeps an old sheet, or a pasted list, from bringing back someone who has been forgotten.

Only a keyed hash is kept, and only where the host may hold such a sheet or list.
"""

import secrets

from sqlalchemy import delete, exists, select, update

from bot.addresses import mailbox
from bot.referee.people import mailboxes_of
from bot.referee.sitting_out import keyed_hash
from bot.store.models import CareerRow, Correction, Member, Memo, Person
from bot.store.work import Work

FORMER_HOST = "a former host"


class ForgottenAddresses:
    def __init__(self, work: Work) -> None:
        kept = work.recall("league_sheets")
        self._key, self._hashes = kept.get("key", ""), set(kept.get("hashes", ()))

    def __contains__(self, address: str) -> bool:
        return keyed_hash(self._key, mailbox(address)) in self._hashes


def note_that_sheets_exist(work: Work) -> None:
    if not work.recall("league_sheets"):
        work.remember("league_sheets", key=secrets.token_hex(32), hashes=[])


def keep_out_of_sheets(work: Work, person: Person) -> bool:
    """Returns whether a hash of their address is kept."""
    has_career = work.db.scalar(select(CareerRow.show).filter_by(person_id=person.id))
    has_members = not work.config.bot.list_address or work.db.scalar(
        select(exists().select_from(Member))
    )
    if not (has_members or (has_career and work.recall("league_sheets"))):
        return False
    note_that_sheets_exist(work)
    kept = work.recall("league_sheets")
    theirs = {keyed_hash(kept["key"], box) for box in mailboxes_of(work, person.address)}
    work.remember("league_sheets", key=kept["key"], hashes=sorted({*kept["hashes"], *theirs}))
    return True


def erase_from_corrections(work: Work, person: Person) -> None:
    work.db.execute(delete(Correction).filter_by(person_id=person.id))
    work.db.execute(update(Correction).filter_by(host=person.address).values(host=FORMER_HOST))
    work.db.execute(delete(Memo).filter_by(key="league_update"))
