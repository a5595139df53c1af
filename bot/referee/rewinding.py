"""Makes a restored database safe to play on. It needs no mailbox."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, select, update

from bot.mail.notes_to_self import NOTE
from bot.questions.bank import latest_draw
from bot.referee import following, lost_questions, notes, qualifying
from bot.referee.episodes import under_way
from bot.referee.invitations import open_to_entries
from bot.referee.new_takes import begin_new_take
from bot.store.models import QUEUED, Memo, OutboxRow, Token
from bot.store.work import Work

MAY_HAVE_GONE = "it was queued when the backup was made, and may have gone since"


def rewind_if_restored(work: Work) -> None:
    """Runs once after a restore, before any command acts on an episode or draws a question."""
    if work.recall("restore").get("stage") == "noticed":
        rewind(work)


def rewind(work: Work, opened: Sequence[str] = (), seen: Collection[str] = ()) -> None:
    """Starts new takes. `opened` has the shows of lost episodes, and `seen` their questions."""
    memo = work.recall("restore")
    if memo["stage"] == "noticed":
        _hold_queued_mail(work, memo["owed_through"])
        work.db.execute(update(Token).filter_by(role="desk").values(pending=None))
        work.db.execute(delete(Memo).where(Memo.key.in_(("shell", "random_org"))))
        notes.drop_after_restore(work)
        following.keep_no_questions(work)
        bank_from = latest_draw(work)
        memo = memo | {"moved": 0, "bank_from": bank_from, "entered": _entrants(work)}
    moved = memo["moved"] + lost_questions.move_to_the_back(work, opened, seen)
    done = {"stage": "rewound", "moved": moved, "bank_through": latest_draw(work)}
    work.remember("restore", **memo | done)
    for episode in under_way(work):
        begin_new_take(work, episode)


def _entrants(work: Work) -> dict[str, list[int]]:
    return {
        str(episode.id): [entrant.person_id for entrant in qualifying.entrants(work, episode)]
        for episode in open_to_entries(work)
    }


def _hold_queued_mail(work: Work, through: int) -> None:
    """Drops queued mail with a deadline, and sets the rest aside for the host to send."""
    queued = select(OutboxRow).filter_by(state=QUEUED).where(OutboxRow.id <= through)
    for row in work.db.scalars(queued).all():
        if row.timer_id or (row.post and row.post.timed) or row.template == "farewell":
            work.db.delete(row)
        elif row.facts.get("kind") != NOTE:
            row.state, row.note = "set_aside", MAY_HAVE_GONE
