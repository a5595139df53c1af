"""A person's words go to the hosts, and their writer is told so."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import func, select

from bot.commands.player.setting import Setting, parts_of
from bot.mail import caps
from bot.mail.outbox import DESK_TEMPLATES, exchange_token, person_token, post
from bot.mail.scrubbing import scrubbed
from bot.reading.body.limits import LONGEST_OWN_WORDS, Refused
from bot.reading.body.mime import body_of
from bot.reading.body.subject import typed_in_subject
from bot.reading.result import NO_MOVE, Reading
from bot.referee.episodes import names, seat_of
from bot.referee.people import meet
from bot.referee.playing_hosts import playing
from bot.referee.reply import Reply
from bot.store.models import UNDER_WAY, Episode, OutboxRow, Person
from bot.store.work import Work
from rules.engine.codec import Json, dump_asks

UNREAD: Json = {"outcome": "unread", "limit": LONGEST_OWN_WORDS}


def pass_on(work: Work, reply: Reply, setting: Setting, reading: Reading, stuck: bool) -> Json:
    """Returns what the writer is to be told, or None if they know that they are past the cap."""
    row, person = reply.row, reply.person
    if caps.has_passed_on_enough(work, row):
        is_news = not person or work.is_first_today(f"passed on {person.id} {row.proof}")
        return {"outcome": "capped"} if is_news else None
    person = person or meet(work, reply.sender, reply.mail.sender_name, reply.proof != "none")
    hosts = hosts_for(work, person, setting.episode)
    if not hosts:
        return None if stuck and not reading.remark else {"outcome": "unheard"}
    files, step = has_files(reply), setting.step
    facts = {
        "subject_line": scrubbed(work, typed_subject(reply)),
        "lines": scrubbed(work, reply.words).splitlines(),
        "step": step and step.number,
        "asks": dump_asks(setting.asks) if step or setting.is_open else [],
        "move": _what_became_of(reading, setting),
        "problems": [p for p in reading.problems if p != NO_MOVE and setting.is_open],
        "stuck": stuck,
        "remark": reading.remark,
        "unproved": reply.proof != "mail",
        "files": files,
    }
    for host in hosts:
        send_to_host(work, host, person, setting, facts)
    row.passed_on = True
    why = "stuck" if not reading.remark else "no_move" if facts["move"] == "none" else None
    return {"outcome": "passed", "files": files, "why": why}


def hosts_for(work: Work, person: Person, episode: Episode | None) -> list[str]:
    """Any words could hold a move, for any episode of their writer's."""
    rivals = {host for each in _at_stake(work, person, episode) for host in playing(work, each)}
    return [host for host in work.config.bot.hosts if host not in (*rivals, person.address)]


def _at_stake(work: Work, person: Person, episode: Episode | None) -> list[Episode]:
    answered = [episode] if episode and episode.phase in UNDER_WAY else []
    return [*dict.fromkeys([*answered, *parts_of(work, person)])]


def send_to_host(work: Work, host: str, person: Person, setting: Setting, facts: Json) -> None:
    """A reply to it goes to that person."""
    episode, step = setting.episode, setting.step
    seat = seat_of(episode, person.address) if episode else None
    about = {
        "player": names(episode)[str(seat.seat)] if episode and seat else person.name,
        "seat": seat and seat.seat,
        "at_stake": [each.id for each in _at_stake(work, person, episode)],
    }
    token = exchange_token(work, "desk", host, person, episode, step)
    post(work, host, "passed_on", facts | about, token=token)


def _what_became_of(reading: Reading, setting: Setting) -> str | None:
    if not reading.moves:
        return "none" if setting.is_open and setting.is_awaited else None
    return "unplayed" if not setting.is_open else "proposed" if reading.proposed else "sure"


def typed_subject(reply: Reply) -> str:
    firsts = (mail.partition("\n")[0] for mail in reply.sent)
    return typed_in_subject(reply.mail.subject, [line.removeprefix("Subject: ") for line in firsts])


def has_files(reply: Reply) -> bool:
    try:
        kinds = body_of(reply.mail.raw).kinds
    except Refused:
        return False
    if "multipart/signed" in kinds:  # its signature is an attachment
        kinds = frozenset(k for k in kinds if k != "attachment" and not k.endswith("-signature"))
    return any(not kind.startswith(("text/", "multipart/", "inline")) for kind in kinds)


@contextmanager
def telling(work: Work, reply: Reply, told: Json) -> Iterator[None]:
    """Says it atop the first answer that the block writes, or if there is none, in its own mail."""
    if told is None:
        yield
        return
    before = work.db.scalar(select(func.max(OutboxRow.id))) or 0
    yield
    answers = select(OutboxRow).filter_by(recipient=reply.sender).order_by(OutboxRow.id)
    answers = answers.where(OutboxRow.id > before, OutboxRow.template.not_in(DESK_TEMPLATES))
    if first := work.db.scalar(answers.limit(1)):
        first.facts = first.facts | {"preface": {"kind": "passed_on", "fields": told}}
    else:
        facts, token = {"kind": "passed_on", "fields": told}, person_token(work, reply.sender)
        post(work, reply.sender, "personal", facts, token=token, answering=reply.mail.message_id)
