"""From the inbox table to whoever a mail is for. Each mail is handled whole, or set aside."""

import time
from datetime import datetime
from math import inf

from bot.commands.from_hosts.by_mail import answer_host, send_fresh_desk
from bot.commands.player.enquiries import Enquiry
from bot.intake.batch import FilesByMail, Waiting, next_batch
from bot.intake.bounces import trace_bounce
from bot.intake.capping import PastTheCap, keep_within_the_caps, note_the_cap
from bot.intake.contestants import answer_contestant, answer_without_token
from bot.intake.door import answer_at_the_door, answer_invitation, is_an_invitation
from bot.intake.leaving_by_header import leave, leaver
from bot.intake.list_posts import heed_the_list
from bot.intake.recovery.stages import recover
from bot.intake.screening import Screened, screen
from bot.intake.senders import known_endings, learn_from, may_use
from bot.intake.strays import explain_silence, tell_of_other_address
from bot.mail import caps
from bot.mail.message import LARGEST_MAIL
from bot.mail.outbox import post, tell_hosts, tell_hosts_daily
from bot.referee.people import find_person
from bot.referee.reply import Handled, Reply
from bot.store.database import report_unless_outage
from bot.store.models import Token
from bot.store.work import Work


def handle_batch(
    work: Work,
    files: FilesByMail | None = None,
    arrived_by: datetime | None = None,
    crowds_turn: float = inf,
) -> bool:
    """Handle the oldest waiting mail. Returns whether more may be waiting.

    A batch of mail that can wait is cut short after `crowds_turn` seconds.
    """
    recover(work)
    batch, more = next_batch(work, files or {}, arrived_by)
    began = time.monotonic()
    while batch:  # so that each parsed body is freed before the next is made
        _handle_or_undo(work, batch.pop(0))
        if batch and batch[0].row.stranger and time.monotonic() - began > crowds_turn:
            return True
    return more


def _handle_or_undo(work: Work, waiting: Waiting) -> None:
    row = waiting.row
    try:
        with work.db.begin_nested():
            _handle(work, waiting)
    except PastTheCap as past:
        note_the_cap(work, row, waiting.token, past)
    except Exception as error:
        row.state, row.note = "set_aside", report_unless_outage(error, f"mail {row.id}")
        tell = tell_hosts_daily if row.stranger else tell_hosts
        tell(work, "set_aside", id=row.id, sender=row.sender, cause=row.note)


def _handle(work: Work, waiting: Waiting) -> None:
    row, mail = waiting.row, waiting.mail
    if row.state != "new":  # its sender has just asked to be forgotten
        return
    if member := leaver(work, mail.headers):
        leave(work, member, mail.headers.sender)
        row.state = "helpful"
        return
    person = find_person(work, mail.headers.sender)
    sender = person.address if person else mail.headers.sender
    screened = screen(mail, work.config.bot, is_banned=bool(person and person.banned))
    is_usable = waiting.token and may_use(work, mail.headers, sender, waiting.token)
    token = waiting.token if is_usable and not screened else None
    row.proof = proof = row.proof or caps.proof_of(work, mail.headers, person, token)
    reply = Reply(row, mail, sender, person, proof, waiting.our_names, known_endings(person, token))
    if screened:
        handled = _screened_out(work, reply, waiting.token, screened)
    else:
        learn_from(work, reply, token)
        handled = _route(work, reply, waiting, token)
    if handled is Handled.IGNORED:
        unanswered = "it needs no answer" if token or person else "a stranger"
        row.state, row.note, row.proof = "ignored", screened.value if screened else unanswered, None
        return
    row.note = screened.value if screened else None
    keep_within_the_caps(work, reply, handled)
    row.state = "helpful" if handled is Handled.PLAYED else "unhelpful"


def _screened_out(work: Work, reply: Reply, token: Token | None, why: Screened) -> Handled:
    """It plays nothing, but may tell us what became of a mail of ours."""
    if why is Screened.BOUNCE:
        trace_bounce(work, reply.mail)
    if why not in (Screened.BANNED, Screened.FORGED):
        heed_the_list(work, reply.parsed)
    return explain_silence(work, reply, token, why)


def _route(work: Work, reply: Reply, waiting: Waiting, token: Token | None) -> Handled:
    if token is None:
        return _without_token(work, reply, waiting)
    if reply.row.size > LARGEST_MAIL:
        facts = {"size": reply.row.size, "limit": LARGEST_MAIL}
        to = token.address or reply.sender
        post(work, to, "too_large", facts, token=token, answering=reply.mail.message_id)
        return Handled.ANSWERED
    if token.role == "desk":
        return answer_host(work, reply, token, waiting.files.result() if waiting.files else [])
    if is_an_invitation(reply, token) and (handled := answer_invitation(work, reply, token)):
        return handled
    return answer_contestant(work, reply, token)


def _without_token(work: Work, reply: Reply, waiting: Waiting) -> Handled:
    """It has none that its sender may use, so it is at most ANSWERED."""
    told = tell_of_other_address(work, reply, waiting.token)
    handled = answer_at_the_door(work, reply) or _from_anyone_else(work, reply, waiting)
    return Handled.IGNORED if told is handled is Handled.IGNORED else Handled.ANSWERED


def _from_anyone_else(work: Work, reply: Reply, waiting: Waiting) -> Handled:
    why: Enquiry = "mixed_tokens" if waiting.mixed else "no_token"
    if reply.mail.sender not in work.config.bot.hosts:
        return answer_without_token(work, reply, why)
    send_fresh_desk(work, reply.mail.sender, "no_token", reply.mail.message_id)
    if reply.person:
        answer_without_token(work, reply, why)
    return Handled.ANSWERED
