"""A post's copies as they leave the outbox: which are still wanted, and where their text goes."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

from sqlalchemy import delete, select

from bot.audience.members import readers
from bot.mail.outbox import token_for
from bot.mail.tokens import possible_tokens
from bot.store.models import QUEUED, OutboxRow, Person, Post, PostText, Token
from bot.store.models.audience import ANY_TOKEN
from bot.store.work import Work


def is_closed(post: Post) -> bool:
    """It invited replies, and none would count now."""
    return (post.timed and post.timer is None) or bool(post.step and post.step.state != "open")


def _is_pointless(post: Post) -> bool:
    """A round's story is worth reading even when its home game has closed."""
    if _is_off(post):
        return not _calls_it_off(post)
    return post.kind != "round" and is_closed(post)


def _calls_it_off(post: Post) -> bool:
    tells_of_it = post.template == "word" or post.facts.get("occasion") == "cancelled"
    return tells_of_it and _is_off(post)


def _is_off(post: Post) -> bool:
    return post.episode is not None and post.episode.phase == "cancelled"


def drop_unwanted(work: Work, rows: Sequence[OutboxRow]) -> bool:
    """Deletes the copies that should no longer go. Returns whether there were any."""
    dropped = 0
    for post in {row.post for row in rows if row.post}:
        queued = delete(OutboxRow).filter_by(post_id=post.id, state=QUEUED)
        if _is_pointless(post):
            dropped += 1
            work.db.execute(queued)
        elif gone := _no_longer_for(work, post, [row for row in rows if row.post is post]):
            dropped += 1
            work.db.execute(queued.where(OutboxRow.recipient.in_(gone)))
    return bool(dropped)


def _no_longer_for(work: Work, post: Post, rows: Sequence[OutboxRow]) -> set[str]:
    """Those who have left since it was queued, or never heard of the episode that it calls off."""
    addresses = {row.recipient for row in rows if row.is_for_a_member}
    if not addresses:
        return set()
    wanting = readers(work, post.kind).where(Person.address.in_(addresses))
    if _calls_it_off(post):
        told = select(OutboxRow.id).filter_by(episode_id=post.episode_id, state="sent")
        wanting = wanting.where(told.where(OutboxRow.recipient == Person.address).exists())
    return addresses.difference(work.db.scalars(wanting.with_only_columns(Person.address)))


def public_tokens_in(work: Work, text: str) -> Sequence[Token]:
    """Such as those of a digest's invitations, for which each member gets their own."""
    named = select(Token).filter_by(role="public").where(Token.token.in_(possible_tokens(text)))
    return work.db.scalars(named).all()


def own_token(work: Work, public: Token, address: str) -> str:
    assert public.episode, "a public token is of an episode"
    role: Literal["player", "entrant"] = "player" if public.step else "entrant"
    return token_for(work, role, address, public.episode, public.step).token


def keep_text(work: Work, text: str, token: str) -> str:
    """Stores one copy's text for all that are like it. Returns its checksum."""
    shared = text.replace(token, ANY_TOKEN)
    checksum = sha256(shared.encode()).hexdigest()[:24]
    work.db.merge(PostText(checksum=checksum, text=shared))
    return checksum
