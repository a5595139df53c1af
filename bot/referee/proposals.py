"""Hearing a reply while a proposed move may be waiting for its yes or no."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sqlalchemy import select

from bot.reading.moves import read_moves
from bot.reading.result import Reading
from bot.referee.holding import Arrival, Holding
from bot.referee.reply import Reply
from bot.store.models import OutboxRow, Token
from bot.store.work import Work
from rules.engine.codec import Json, dump

Upshot = Literal["move", "confirmed", "dropped", "outdated", "courtesy", "remark", "unread"]
_FIRST_CLAUSE = re.compile(r"\s*([^\n,.;:!]+)[\s,.;:!]+(.+)", re.DOTALL)
_SHOW_PROPOSALS = ("receipt", "turn", "entry")


@dataclass(frozen=True)
class Heard:
    reading: Reading
    upshot: Upshot
    """It is "outdated" if it is a yes or no to a proposal that has changed or gone since."""
    is_news: bool
    """It changed a sure move, or proposed where nothing waited. A robot cannot keep that up."""


def hear(work: Work, reply: Reply, holding: Holding, token: Token, *names: str) -> Heard:
    """Read the reply into `holding`. `token` is that of our receipts to its sender."""
    sure, waited = dict(holding.sure), bool(holding.proposed)
    reading = reply.read(holding.asks, holding.shown, *names)
    assent = reading.assent
    if waited and assent is None:
        reading, assent = _after_a_yes_or_no(reply, reading, holding, names)
    is_bare = reading.assent is not None
    upshot = _upshot(reading)
    if assent is not None and not (is_bare and _is_an_option(reading, holding)):
        shown = _shown_in(work, reply, token)
        if shown or waited:
            answered = _answer(holding, shown, assent, reply.arrival)
            if is_bare:  # then it is no "true" or "false"
                reading, upshot = Reading(), answered
        elif assent and not reading.moves and holding.sure and holding.is_complete:
            reading, upshot = Reading(), "confirmed"  # it was sure already
    holding.add(reading.moves, reply.arrival, reading.proposed)
    return Heard(reading, upshot, holding.sure != sure or (bool(holding.proposed) and not waited))


def _upshot(reading: Reading) -> Upshot:
    if reading.moves or reading.problems:
        return "move" if reading.moves else "unread"
    return "remark" if reading.remark else "courtesy"


def _after_a_yes_or_no(
    reply: Reply, whole: Reading, holding: Holding, names: Sequence[str]
) -> tuple[Reading, bool | None]:
    """For "Yes, buzz 42". Words that are no sure move may take the yes back, so it is void.

    A move after a no replaces just what it mentions, as it would alone.
    """
    found = _FIRST_CLAUSE.fullmatch(reply.words)
    if not found or (yes := read_moves(found[1], {}).assent) is None:
        return whole, None
    rest = read_moves(found[2], holding.asks, holding.shown, (reply.mail.sender_name, *names))
    if not rest.moves:
        return (Reading(remark=True) if rest.remark and yes else whole), None
    if rest.problems or rest.proposed or rest.remark:
        return whole, None
    # "Yes, Minister" is an answer, and no yes.
    on_its_own_line = "\n" in reply.words[found.end(1) : found.start(2)]
    if on_its_own_line or rest == whole or _only_adds(rest, holding):
        return replace(rest, assent=None), yes or None
    return whole, None


def _only_adds(reading: Reading, holding: Holding) -> bool:
    """Whether it leaves every part of every proposal as it is."""
    for name in reading.moves.keys() & holding.proposed.keys():
        ask, proposal = holding.asks[name], holding.proposed[name].move
        both = ask.merge(proposal, reading.moves[name])
        if ask.merge(both, proposal) != both:
            return False
    return True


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
