"""Tracing a bounce to the player or member whose mail it was."""

from sqlalchemy import select

from bot.audience.suspension import note_failure
from bot.intake.resending import bounced_mail, send_again
from bot.mail.bounce_reports import Report
from bot.mail.message import Incoming
from bot.mail.outbox import DESK_TEMPLATES, tell_hosts
from bot.referee import timers
from bot.referee.episodes import is_open_to_all, latest_step, seat_of, turn_of
from bot.store.models import QUEUED, UNDER_WAY, OutboxRow, Token
from bot.store.work import Work


def trace_bounce(work: Work, mail: Incoming) -> None:
    """By the token in the copy of our headers. The host hears once for each player and episode."""
    report = Report(mail)
    if not report.is_of_a_failure or (report.is_of_a_sending_limit and send_again(work, report)):
        return
    if (row := bounced_mail(work, report)) and row.is_for_a_member:
        _mark_copy(work, row, report)
        return
    named = report.tokens(work.config.bot.address)
    tokens = select(Token).where(Token.token.in_(named), Token.role == "player")
    for token in work.db.scalars(tokens).all():
        _mark(work, token, report.cause)
    _mark_desk_mail(work, named, report.cause)


def _mark_copy(work: Work, row: OutboxRow, report: Report) -> None:
    """Whoever is forwarded a post learns its token, so the report must show more than that."""
    is_a_report = report.failed_for(row.recipient) or (
        report.message_ids and report.is_from_a_server
    )
    if is_a_report and not report.is_of_a_sending_limit:
        row.state, row.note = "bounced", report.explanation
        note_failure(work, row, report.explanation)


def _mark_desk_mail(work: Work, named: list[str], cause: str) -> None:
    """Only `status` can tell a host whose own mail bounces."""
    desk = select(Token.token).where(Token.token.in_(named), Token.role == "desk")
    sent = select(OutboxRow).where(OutboxRow.token.in_(desk), OutboxRow.state == "sent")
    for row in work.db.scalars(sent):
        row.state, row.note = "bounced", cause


def _mark(work: Work, token: Token, cause: str) -> None:
    episode = token.episode
    seat = seat_of(episode, token.address) if episode and episode.phase in UNDER_WAY else None
    theirs = select(OutboxRow).filter_by(episode_id=token.episode_id, recipient=token.address)
    sent_first = (OutboxRow.state == QUEUED, OutboxRow.id.desc())
    row = work.db.scalar(theirs.filter_by(token=token.token).order_by(*sent_first).limit(1))
    if episode is None or seat is None or row is None:
        return
    bounced = theirs.filter_by(state="bounced").where(OutboxRow.template.not_in(DESK_TEMPLATES))
    known = work.db.scalar(bounced.limit(1)) is not None
    if row.state != QUEUED:  # a bounce can come before the sending is recorded
        row.state, row.note = "bounced", cause
    if known or is_open_to_all(episode):  # where nobody waits for them
        return
    turn = turn_of(latest_step(work, episode), seat)
    timer = timers.find_timer(episode, "reply", seat.seat)
    waits = timer is not None and turn is not None and not turn.complete
    if timer and waits:
        timers.extend(work, timer, timers.times(work, episode).ruling)
    tell_hosts(
        work, "bounced", episode, seat=seat.seat, address=token.address, cause=cause, waits=waits
    )
