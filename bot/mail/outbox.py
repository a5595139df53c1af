"""Queuing a mail. It joins the transaction that caused it, and the mailer sends it later."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import func, select

from bot.mail.outgoing import NEXT_PART
from bot.mail.tokens import new_message_id, new_token
from bot.store.models import (
    Episode,
    OutboxRow,
    Person,
    Post,
    PostText,
    StepRow,
    Timer,
    Token,
    Urgency,
)
from bot.store.models.audience import ANY_TOKEN
from bot.store.work import Work
from rules.engine.codec import Json, dump

DESK_TEMPLATES = ("desk", "notice", "ruling", "passed_on")
_MOST_QUOTED = 7
_SENT_TO_THE_UNSUBSCRIBED = (*DESK_TEMPLATES, "personal", "from_host", "farewell")


def post(
    work: Work,
    recipient: str,
    template: str,
    facts: dict[str, Json],
    *,
    token: Token | None = None,
    timer: Timer | None = None,
    answering: str | None = None,
    copy_of: Post | None = None,
) -> None:
    """`timer` is the deadline that the mail states, and `answering` a Message-ID."""
    if template not in _SENT_TO_THE_UNSUBSCRIBED:
        reader = work.person_at(recipient)
        if reader and not reader.subscribed:
            return
    tag = token.token if token else None
    about = copy_of or token
    work.db.add(
        OutboxRow(
            message_id=new_message_id(tag, work.config.bot.address),
            recipient=recipient,
            in_reply_to=answering,
            token=tag,
            episode_id=about.episode_id if about else None,
            post=copy_of,
            timer=timer,
            template=template,
            facts=dump(facts),
            urgency=_urgency(template, token, timer),
            written_at=work.now,
            try_at=work.now,
        )
    )


def _urgency(template: str, token: Token | None, timer: Timer | None) -> Urgency:
    if template == "welcome":
        return Urgency.POST
    if template in DESK_TEMPLATES or (timer and timer.due_at is None and template != "entry"):
        return Urgency.QUESTION
    if token and token.address and token.episode and token.episode.crowd and not timer:
        return Urgency.CROWD
    return Urgency.PLAY if token and token.role in ("player", "public") else Urgency.COURTESY


def token_for(
    work: Work,
    role: Literal["public", "entrant", "player"],
    address: str | None,
    episode: Episode,
    step: StepRow | None = None,
) -> Token:
    """The one token of this person and step."""
    if step and "tokens" in vars(step):  # loaded already, which those of a crowd should not be
        usual = (token for token in step.tokens if token.correspondent_id is None)
        found = next((t for t in usual if (t.role, t.address) == (role, address)), None)
    else:
        alike = select(Token).filter_by(role=role, address=address, episode=episode, step=step)
        found = work.db.scalar(alike.filter_by(correspondent_id=None))
    return found or _issue(work, role=role, address=address, episode=episode, step=step)


def desk_token(
    work: Work, host: str, episode: Episode | None = None, step: StepRow | None = None
) -> Token:
    """Always a new one, since a desk token expires."""
    return _issue(work, role="desk", address=host, episode=episode, step=step)


def person_token(work: Work, address: str, pending: Json = None) -> Token:
    """For mail about a person rather than an episode. Always a new one, since it expires."""
    return _issue(work, role="person", address=address, pending=pending)


def exchange_token(
    work: Work,
    role: Literal["entrant", "player", "person", "desk"],
    address: str,
    person: Person,
    episode: Episode | None = None,
    step: StepRow | None = None,
) -> Token:
    """For a mail between that person and a host, in either direction. Always a new one."""
    about = {"episode": episode, "step": step, "correspondent_id": person.id}
    return _issue(work, role=role, address=address, **about)


def _issue(work: Work, **fields: object) -> Token:
    return work.add(Token(token=new_token(), issued_at=work.now, **fields))


def issued_among(work: Work, tokens: Collection[str]) -> set[str]:
    return set(work.db.scalars(select(Token.token).where(Token.token.in_(tokens))))


def tell_hosts(work: Work, kind: str, episode: Episode | None = None, **fields: object) -> None:
    """Send each host a notice, worded by the macro `notice_<kind>`."""
    for host in work.config.bot.hosts:
        token = desk_token(work, host, episode)
        post(work, host, "notice", {"kind": kind, "fields": fields}, token=token)


def tell_hosts_daily(work: Work, kind: str, about: str = "", /, **fields: object) -> None:
    """At most once a day for each thing, so that neither strangers nor a fault can flood a host."""
    if work.is_first_today(f"{kind} {about}"):
        tell_hosts(work, kind, None, **fields)


def quotable(subject: str | None, text: str | None) -> list[str]:
    """Each part of a worded mail: its subject line, then its words."""
    parts = (text or "").split(NEXT_PART)
    return [f"Subject: {subject}\n{words}" for words in parts if words]


def sent_with(work: Work, tokens: Collection[str]) -> dict[str, list[str]]:
    """For each token, the mails that a reply may be quoting: the latest few, and the first."""
    token, id_ = OutboxRow.token, OutboxRow.id
    ranked = select(
        id_,
        func.row_number().over(partition_by=token, order_by=id_).label("from_first"),
        func.row_number().over(partition_by=token, order_by=id_.desc()).label("from_last"),
    ).where(token.in_(tokens), OutboxRow.subject.is_not(None))
    rank = ranked.subquery().c
    wanted = select(rank.id).where((rank.from_first == 1) | (rank.from_last <= _MOST_QUOTED))
    words = func.coalesce(OutboxRow.text, func.replace(PostText.text, ANY_TOKEN, token))
    mails = select(token, OutboxRow.subject, words).where(id_.in_(wanted))
    mails = mails.outerjoin(PostText, PostText.checksum == OutboxRow.text_checksum)
    found: dict[str, list[str]] = {each: [] for each in tokens}
    for its_token, subject, text in work.db.execute(mails.order_by(id_.desc())):
        found[str(its_token)] += quotable(subject, text)
    return found
