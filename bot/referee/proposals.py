"""Applies a reading to what we hold, where a proposed move may be waiting for its yes or no."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select

from bot.reading.result import Problem, Reading
from bot.referee.holding import Arrival, Holding, Upshot
from bot.referee.reply import Handled, Reply
from bot.store.models import OutboxRow, Token
from bot.store.work import Work
from rules.engine.codec import Json, dump

_SHOW_PROPOSALS = ("receipt", "turn", "entry")


@dataclass(frozen=True)
class Applied:
    upshot: Upshot
    """It is "outdated" if it is a yes or no to a proposal that has changed or gone since."""
    problems: tuple[Problem, ...]
    handled: Handled
    """PLAYED if it changed a sure move, or proposed where nothing waited."""


def apply_reading(
    work: Work, reply: Reply, reading: Reading, holding: Holding, token: Token
) -> Applied:
    """Changes `holding`. `token` is that of our receipts to the sender."""
    sure, waited = dict(holding.sure), bool(holding.proposed)
    upshot = _upshot(reading)
    if reading.opens_with_yes:
        _answer(holding, _shown_in(work, reply, token), True, reply.arrival)
    elif (yes := reading.assent) is not None and not _is_an_option(reading, holding):
        if (shown := _shown_in(work, reply, token)) or waited:  # then it is no "true" or "false"
            reading, upshot = Reading(), _answer(holding, shown, yes, reply.arrival)
        elif yes and not reading.moves and holding.sure and holding.is_complete:
            reading, upshot = Reading(), "confirmed"  # it was sure already
    holding.add(reading.moves, reply.arrival, reading.proposed)
    is_news = holding.sure != sure or (holding.proposed and not waited)
    return Applied(upshot, reading.problems, Handled.PLAYED if is_news else Handled.ANSWERED)


def _upshot(reading: Reading) -> Upshot:
    if reading.moves or reading.problems:
        return "move" if reading.moves else "unread"
    return "remark" if reading.remark else "courtesy"


def _is_an_option(reading: Reading, holding: Holding) -> bool:
    """Where "yes" is on offer, the receipt asks for the move itself, and not for a yes or a no."""
    options = (getattr(holding.asks[name], "options", ()) for name in reading.moves)
    return any(option.lower() in ("yes", "no") for each in options for option in each)


def _answer(holding: Holding, shown: dict[str, Json], yes: bool, arrival: Arrival) -> Upshot:
    """It counts for the proposals that its writer had before them, and that wait unchanged."""
    meant = [
        name
        for name, held in holding.proposed.items()
        if shown.get(name) == dump(held.move) and held.arrival <= arrival
    ]
    if not meant:
        return "outdated"
    (holding.confirm if yes else holding.drop)(meant)
    return "confirmed" if yes else "dropped"


def _shown_in(work: Work, reply: Reply, token: Token) -> dict[str, Json]:
    """The proposals in the mail that it answers. If that is unknown, those that all agree on.

    Some providers replace a Message-ID, but each of our mails has a subject of its own too.
    """
    if token.token not in reply.mail.tokens(work.config.bot.address):
        return {}
    ours = select(OutboxRow).filter_by(token=token.token).where(OutboxRow.subject.is_not(None))
    mails = work.db.scalars(ours.where(OutboxRow.template.in_(_SHOW_PROPOSALS))).all()
    answered = (
        [row for row in mails if row.message_id in reply.mail.header("in-reply-to")]
        or [row for row in mails if row.subject and row.subject in reply.mail.subject]
        or [row for row in mails if row.facts.get("proposals")]
    )
    return _agreed(row.facts.get("proposals", {}) for row in answered)


def _agreed(versions: Iterable[dict[str, Json]]) -> dict[str, Json]:
    """None for an ask on which they differ."""
    agreed: dict[str, Json] = {}
    for name, move in (item for version in versions for item in version.items()):
        agreed[name] = move if agreed.get(name, move) == move else None
    return agreed


def proposals_in(asks: Iterable[Json]) -> dict[str, Json]:
    """For the facts of a mail that shows these asks, so that a yes can be matched with it."""
    return {ask["name"]: ask["proposed"] for ask in asks if "proposed" in ask}
