"""From the inbox table to whoever a mail is for. Each mail is handled whole, or set aside."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import delete

from bot.commands.host.by_mail import answer_host, send_fresh_desk
from bot.commands.host.mailed_files import FilesByMail, FilesUnread, may_have_files
from bot.commands.player.by_mail import answer_contestant, answer_without_token
from bot.commands.player.strays import answer_entry_on_the_list, tell_of_other_address
from bot.errors import report
from bot.intake.bounces import trace_bounce
from bot.intake.list_posts import heed_the_list
from bot.intake.recovery.stages import recover
from bot.intake.screening import BOUNCE, LIST_TRAFFIC, NO_SENDER, why_ignored
from bot.intake.senders import acquainted
from bot.mail import caps
from bot.mail.authentication import fails_dmarc
from bot.mail.batch import Waiting, next_batch
from bot.mail.caps import Cap
from bot.mail.message import LARGEST_MAIL
from bot.mail.outbox import post, tell_hosts, tell_hosts_daily
from bot.referee.people import find_person
from bot.referee.reply import Handled, Reply
from bot.referee.waiting_entries import keep_for_the_host
from bot.store.database import DATABASE_ERRORS
from bot.store.models import QUEUED, TOKEN_LIFE, OutboxRow, Token
from bot.store.work import Work

_FORGED = "a forged sender"


class _PastTheCap(Exception):
    """Takes back our answer, and whatever the mail did."""

    def __init__(self, cap: Cap, handled: Handled) -> None:
        self.cap, self.handled = cap, handled


def handle_batch(work: Work, files: FilesByMail | None = None) -> bool:
    """Handle the oldest waiting mail. Returns whether more may be waiting."""
    recover(work)
    batch, more = next_batch(work)
    files = files or {}
    for waiting in batch:
        if waiting.row.id not in files and may_have_files(work, waiting):
            raise FilesUnread(waiting)
    if batch and not _handle_together(work, batch, files):
        for waiting in batch:
            _handle_apart(work, waiting, files)
    return more


def _handle_together(work: Work, batch: Sequence[Waiting], files: FilesByMail) -> bool:
    """The quick way, which writes once. It undoes the lot if any one mail has to be undone."""
    try:
        with work.db.begin_nested():
            for waiting in batch:
                _handle(work, waiting, files)
    except DATABASE_ERRORS:
        raise  # the database is at fault, not the mail
    except Exception:
        return False
    return True


def _handle_apart(work: Work, waiting: Waiting, files: FilesByMail) -> None:
    row = waiting.row
    try:
        with work.db.begin_nested():
            _handle(work, waiting, files)
    except _PastTheCap as past:
        _note_the_cap(work, waiting, past)
    except DATABASE_ERRORS:
        raise
    except Exception as error:
        row.state, row.note = "set_aside", report(error, f"mail {row.id}")
        tell = tell_hosts_daily if row.stranger else tell_hosts
        tell(work, "set_aside", id=row.id, sender=row.sender, cause=row.note)


def _handle(work: Work, waiting: Waiting, files: FilesByMail) -> None:
    row, mail = waiting.row, waiting.mail
    if row.state != "new":  # its sender has just asked to be forgotten
        return
    person = find_person(work, mail.sender)
    reply = Reply(row, mail, person.address if person else mail.sender, person, waiting.sent)
    reason = _screen(work, reply)
    token = None if reason else _usable_token(work, reply, waiting.token)
    proof = row.proof or caps.proof_of(work, mail, person, token)
    reply, row.proof = replace(reply, proof=proof), proof
    if person and proof == "mail" and not reason:
        person.proved = True
    if reason:
        handled = _explain_silence(work, reply, waiting.token, reason)
    elif token:
        handled = _route(work, acquainted(work, reply, token, waiting.hosts), token, files)
    else:
        handled = _without_token(
            work, replace(reply, hosts=waiting.hosts), waiting.token, waiting.mixed
        )
    if handled is Handled.IGNORED:
        unanswered = "it needs no answer" if token or person else "a stranger"
        row.state, row.note, row.proof = "ignored", reason or unanswered, None
        return
    row.note = reason
    _keep_within_the_caps(work, reply, handled)
    row.state = "helpful" if handled is Handled.PLAYED else "unhelpful"


def _screen(work: Work, reply: Reply) -> str | None:
    """Why it counts for nothing. It may still tell us what became of a mail of ours."""
    bot, mail, person = work.config.bot, reply.mail, reply.person
    if reason := why_ignored(mail, bot.address, bot.list_address):
        if reason == BOUNCE:
            trace_bounce(work, mail)
        heed_the_list(work, mail)
        return reason
    if person and person.banned and mail.sender not in bot.hosts:
        return "banned"
    return _FORGED if fails_dmarc(mail, bot.trusted_receiver) else None


def _explain_silence(work: Work, reply: Reply, token: Token | None, reason: str) -> Handled:
    """Where a person may well have written it, they must hear that it did not count."""
    mail, bot = reply.mail, work.config.bot
    if token and (reason == LIST_TRAFFIC or mail.sender == bot.list_address):
        return answer_entry_on_the_list(work, reply, token)
    if reason == _FORGED and (reply.person or mail.sender in bot.hosts):
        own = token if token and token.address == reply.sender else None
        post(work, reply.sender, "word", {"kind": "failed_dmarc", "fields": {}}, token=own)
        return Handled.ANSWERED
    if reason == NO_SENDER and token:
        if token.address is None:
            tell_hosts_daily(work, "unanswerable", sender=mail.header("from")[:200])
        return tell_of_other_address(work, reply, token)
    return Handled.IGNORED


def _keep_within_the_caps(work: Work, reply: Reply, handled: Handled) -> None:
    row = reply.row
    if caps.strangers_are_past_the_cap(work, row):
        raise _PastTheCap(Cap.STRANGERS, handled)
    if handled is Handled.OBEYED and row.proof == "mail":
        if caps.sender_is_past_the_cap(work, row, times=2):
            _drop_our_answer(work, reply)  # the command stands, but a robot's loop ends
    elif handled is not Handled.PLAYED and caps.sender_is_past_the_cap(work, row):
        raise _PastTheCap(Cap.SENDER, handled)


def _drop_our_answer(work: Work, reply: Reply) -> None:
    ours = delete(OutboxRow).filter_by(recipient=reply.sender, state=QUEUED, written_at=work.now)
    answering = OutboxRow.in_reply_to == (reply.mail.message_id or "")
    work.db.execute(ours.where((OutboxRow.template == "personal") | answering))


def _note_the_cap(work: Work, waiting: Waiting, past: _PastTheCap) -> None:
    row, episode = waiting.row, waiting.token and waiting.token.episode
    row.state, row.note = "ignored", "past the daily cap"
    if episode and past.handled is Handled.PLAYED:
        keep_for_the_host(work, row, episode)
    elif past.cap is Cap.STRANGERS:
        tell_hosts_daily(work, "flood", limit=caps.STRANGERS_PER_DAY)
    elif (person := find_person(work, row.sender)) and work.is_first_today(f"capped {person.id}"):
        facts = {"kind": "capped", "fields": {"limit": caps.UNHELPFUL_PER_DAY}}
        post(work, person.address, "word", facts)


def _route(work: Work, reply: Reply, token: Token, files: FilesByMail) -> Handled:
    row = reply.row
    if row.size > LARGEST_MAIL:
        facts = {"size": row.size, "limit": LARGEST_MAIL}
        to = token.address or reply.sender
        post(work, to, "too_large", facts, token=token, answering=reply.mail.message_id)
        return Handled.ANSWERED
    if token.role == "desk":
        return answer_host(work, reply, token, files[row.id].result() if row.id in files else [])
    return answer_contestant(work, reply, token)


def _usable_token(work: Work, reply: Reply, token: Token | None) -> Token | None:
    if token is None:
        return None
    if token.role in ("desk", "person") and work.now - token.issued_at >= TOKEN_LIFE:
        return None
    if token.role == "desk":
        sender = reply.mail.sender
        return token if sender in work.config.bot.hosts and token.address == sender else None
    return token if token.address in (None, reply.sender) else None


def _without_token(work: Work, reply: Reply, misused: Token | None, mixed: bool) -> Handled:
    handled = tell_of_other_address(work, reply, misused) if misused else Handled.IGNORED
    if reply.mail.sender in work.config.bot.hosts:
        send_fresh_desk(work, reply.mail.sender, "no_token", reply.mail.message_id)
        if not reply.person:
            return Handled.ANSWERED
    answered = answer_without_token(work, reply, "mixed_tokens" if mixed else "no_token")
    return Handled.ANSWERED if answered else handled
