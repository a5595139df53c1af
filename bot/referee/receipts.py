"""Players who have turned their receipts off, and how they still see what was played."""

from sqlalchemy import select

from bot.referee.player_mail import Receipt
from bot.referee.turn_moves import holding_of
from bot.store.models import Person, SeatRow, StepRow
from bot.store.work import session_of
from rules.engine.codec import Json


def is_unwanted(receipt: Receipt) -> bool:
    """Whether it would only say "got it", to someone who has asked us not to."""
    is_plain = receipt.turn.complete and not receipt.problems
    return is_plain and not (receipt.seat.person.receipts or receipt.turn.step.episode.paused_at)


def owed_at_the_close(step: StepRow, receipt: Receipt | None) -> dict[int, Json]:
    """By person, news of the moves that had no receipt. `receipt` rides in the next mail anyway."""
    seated = select(Person.id).join(SeatRow).where(SeatRow.episode_id == step.episode_id)
    quiet = set(session_of(step).scalars(seated.where(~Person.receipts)))
    return {
        turn.person_id: {"kind": "you_played", "fields": {"asks": holding_of(turn).facts()}}
        for turn in step.turns
        if turn.person_id in quiet and turn.moves and not (receipt and receipt.turn is turn)
    }
