"""Passes a contestant's words on to the hosts, and tells their writer so in a preface."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import func, select

from bot.intake.contestant_mail import ContestantMail
from bot.mail import caps
from bot.mail.outbox import DESK_TEMPLATES, person_token, post, token_for
from bot.mail.scrubbing import scrubbed
from bot.reading.body.limits import LONGEST_OWN_WORDS
from bot.reading.result import NO_MOVE
from bot.referee.forwarding import hosts_for, may_yet_answer, send_to_host
from bot.referee.people import ensure_person
from bot.referee.reply import Reply
from bot.store.models import OutboxRow
from bot.store.work import Work
from rules.engine.codec import Json, dump_asks

_UNREAD: Json = {"outcome": "unread", "limit": LONGEST_OWN_WORDS}
_ASIDE: Json = {"outcome": "aside"}
"""For chat beside a move, with no question in it. It is not worth a mail of its own."""


def pass_on_if_needed(work: Work, mail: ContestantMail) -> Json:
    """For a remark, or a second unreadable reply. Returns the preface to our answer, or None."""
    reply, reading = mail.reply, mail.reading
    if not reply.person and not (mail.token and mail.token.episode):
        return None
    stuck = _is_a_failed_move(mail) and _count_failure(work, mail) > 1
    if stuck or (reading.remark and (reply.words or reply.parsed.typed_subject)):
        return pass_on(work, mail, stuck)
    if reading.remark:  # in a file
        return _UNREAD
    if mail.requests:
        return None
    if mail.situation.is_awaited and mail.is_courtesy:
        return {"outcome": "courtesy"}
    if reply.words or reading.moves or mail.situation.is_open:
        return None
    return _UNREAD if reply.parsed.body.has_files or not reading.has_no_move else None


def _is_a_failed_move(mail: ContestantMail) -> bool:
    situation, reading = mail.situation, mail.reading
    if mail.requests or reading.moves or not (situation.is_open and reading.problems):
        return False
    if reading.has_no_move:
        return situation.is_awaited and not mail.is_courtesy
    return reading.assent is None or not situation.holding.shown


def _count_failure(work: Work, mail: ContestantMail) -> int:
    """Returns how many of its writer's replies to this step have been unreadable."""
    episode, step = mail.situation.episode, mail.situation.step
    assert episode, "only an episode is open to a move"
    token = token_for(work, "player" if step else "entrant", mail.reply.sender, episode, step)
    token.unreadable += 1
    return token.unreadable


def pass_on(work: Work, mail: ContestantMail, stuck: bool = False, joined: bool = False) -> Json:
    """Returns the preface, or None if the writer need not be told."""
    reply, situation, person = mail.reply, mail.situation, mail.reply.person
    if caps.has_passed_on_enough(work, reply.row):
        is_news = not person or work.is_first_today(f"passed on {person.id} {reply.row.proof}")
        return {"outcome": "capped"} if is_news else None
    person = person or ensure_person(
        work, reply.sender, reply.mail.sender_name, reply.proof != "none"
    )
    hosts = hosts_for(work, person, situation.episode)
    if not hosts:
        return {"outcome": "unheard"} if mail.reading.remark else None
    facts = _facts_for_hosts(work, mail) | {"stuck": stuck, "joined": joined}
    if (step := situation.step) and (mail.reading.moves or facts["problems"]):
        hosts = [host for host in hosts if not may_yet_answer(work, host, step)]
        if not hosts:
            return {"outcome": "kept"} if mail.reading.remark else None
    for host in hosts:
        send_to_host(work, host, person, facts, situation.episode, situation.step)
    reply.row.passed_on = True
    why = "stuck" if not mail.reading.remark else "no_move" if facts["move"] == "none" else None
    if facts["move"] in ("sure", "proposed") and not (facts["files"] or "?" in reply.words):
        return _ASIDE
    return {"outcome": "passed", "files": facts["files"], "why": why}


def _facts_for_hosts(work: Work, mail: ContestantMail) -> dict[str, Json]:
    reply, situation, step = mail.reply, mail.situation, mail.situation.step
    return {
        "subject_line": scrubbed(work, reply.parsed.typed_subject),
        "lines": scrubbed(work, reply.words).splitlines(),
        "step": step and step.number,
        "asks": dump_asks(situation.holding.asks) if step or situation.is_open else [],
        "move": _fate_of_move(mail),
        "problems": [p for p in mail.reading.problems if p != NO_MOVE and situation.is_open],
        "remark": mail.reading.remark,
        "unproved": reply.proof != "mail",
        "files": reply.parsed.body.has_files,
    }


def _fate_of_move(mail: ContestantMail) -> str | None:
    situation, reading = mail.situation, mail.reading
    if not reading.moves:
        return "none" if situation.is_open and situation.is_awaited and not mail.requests else None
    return "unplayed" if not situation.is_open else "proposed" if reading.proposed else "sure"


@contextmanager
def prefaced(work: Work, reply: Reply, preface: Json) -> Iterator[None]:
    """Puts it atop the first answer that the block writes, or if there is none, in its own mail."""
    if preface is None:
        yield
        return
    before = work.db.scalar(select(func.max(OutboxRow.id))) or 0
    yield
    facts = {"kind": "passed_on", "fields": preface}
    answers = select(OutboxRow).filter_by(recipient=reply.sender).order_by(OutboxRow.id)
    answers = answers.where(OutboxRow.id > before, OutboxRow.template.not_in(DESK_TEMPLATES))
    if first := work.db.scalar(answers.limit(1)):
        first.facts = first.facts | {"preface": facts}
    elif preface != _ASIDE:
        token = person_token(work, reply.sender)
        post(work, reply.sender, "personal", facts, token=token, answering=reply.mail.message_id)
