"""Every post goes out through `publish`: once to an outside list, and once to each direct member.

Each member's copy has their own token. Its facts are stored once, in the `Post`.
"""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import insert, select

from bot.audience.copies import is_closed
from bot.audience.members import count_readers, readers
from bot.mail import outbox
from bot.mail.tokens import new_message_id, new_token
from bot.store.models import (
    QUEUED,
    Episode,
    OutboxRow,
    Person,
    Post,
    PostKind,
    StepRow,
    Timer,
    Token,
    Urgency,
)
from bot.store.work import Work
from rules.engine.codec import Json, dump

Facts = dict[str, Json]
_NOT_LOST = OutboxRow.state.in_((QUEUED, "sent"))


def publish(
    work: Work,
    kind: PostKind,
    template: str,
    facts: Facts,
    episode: Episode | None = None,
    *,
    step: StepRow | None = None,
    timer: Timer | None = None,
    without: Collection[int] = (),
    own_facts: Mapping[int, Facts] | None = None,
    to_list: bool = True,
) -> Post:
    """Queues a post about `episode`. `timer` starts when its copies have gone.

    A reply answers `step`, which may be of another episode. The people whose ids are in `without`
    get no copy. `own_facts`, by id, are laid over the post's, and those copies answer no step.
    """
    facts = dump(facts)
    without = {*without, *_already_served(work, timer, facts)}
    apart_ids = sorted({*without, *(own_facts or ())})
    about = {"episode": episode, "step": step, "timer": timer, "timed": timer is not None}
    what = {"kind": kind, "template": template, "facts": facts, "without": apart_ids}
    post = work.add(Post(written_at=work.now, **what, **about))
    if to_list and (address := work.config.bot.list_address):
        answered = step.episode if step else episode
        token = outbox.token_for(work, "public", None, answered, step) if answered else None
        outbox.post(work, address, template, facts, token=token, timer=timer, copy_of=post)
    elif to_list and kind in ("call", "word") and not count_readers(work, "word"):
        outbox.tell_hosts_daily(work, "no_members", bot=work.config.bot.address)
    wanted = readers(work, kind).with_only_columns(Person.id, Person.address)
    people = {id_: address for id_, address in work.db.execute(wanted) if id_ not in without}
    apart = {people.pop(id_): own for id_, own in (own_facts or {}).items() if id_ in people}
    _queue_copies(work, post, step, {address: {} for address in people.values()})
    _queue_copies(work, post, None, apart)
    return post


def catch_up(work: Work, people: Sequence[Person], again: bool = False) -> list[Post]:
    """Sends each post that is still open to answer to those of these people who would have got it.

    Only with `again` does it go to one who has had it. Returns the posts that went to anyone.
    """
    sent = []
    for post in open_posts(work):
        wanted = readers(work, post.kind).with_only_columns(Person.address)
        ids = {person.id for person in people}.difference(post.without)
        states = (QUEUED,) if again else (QUEUED, "sent")
        had = select(OutboxRow.recipient).filter_by(post_id=post.id)
        had = had.where(OutboxRow.state.in_(states))
        lacking = work.db.scalars(wanted.where(Person.id.in_(ids), Person.address.not_in(had)))
        if own := {address: Facts() for address in lacking}:
            _queue_copies(work, post, post.step, own)
            sent.append(post)
    return sent


def open_posts(work: Work) -> list[Post]:
    """For each deadline that has yet to fall, the latest post that states it."""
    running = select(Post).where(Post.timer_id.is_not(None)).order_by(Post.id)
    latest = {post.timer_id: post for post in work.db.scalars(running)}
    return [post for post in latest.values() if not is_closed(post)]


def _already_served(work: Work, timer: Timer | None, facts: Facts) -> Sequence[int]:
    """When a post is made again because some copy was lost, the ids of those who have it."""
    if timer is None:
        return ()
    work.db.flush()
    last = work.db.scalar(select(Post).filter_by(timer=timer).order_by(Post.id.desc()).limit(1))
    if last is None or not facts.items() <= last.facts.items():
        return ()
    copies = select(OutboxRow.recipient).filter_by(post_id=last.id)
    refused = (OutboxRow.state == "failed") & (OutboxRow.urgency != Urgency.POST)
    if not work.db.scalar(copies.where(refused | (OutboxRow.state == "set_aside")).limit(1)):
        return ()
    served = select(Person.id).where(Person.address.in_(copies.where(_NOT_LOST)))
    return [*last.without, *work.db.scalars(served)]


def _queue_copies(work: Work, post: Post, step: StepRow | None, own: Mapping[str, Facts]) -> None:
    """`own` has each reader's own facts, by address."""
    if not own:
        return
    tokens = _tokens(work, step.episode if step else post.episode, step, own)
    shared: dict[str, object]
    shared = {"post_id": post.id, "episode_id": post.episode_id, "template": post.template}
    shared |= {"urgency": Urgency.POST, "written_at": work.now, "try_at": work.now}
    rows = [
        shared
        | {"recipient": address, "token": token, "facts": dump(own[address])}
        | {"message_id": new_message_id(token, work.config.bot.address)}
        for address, token in tokens.items()
    ]
    work.db.execute(insert(OutboxRow), rows)


def _tokens(
    work: Work, episode: Episode | None, step: StepRow | None, addresses: Collection[str]
) -> dict[str, str]:
    """The tokens that `token_for` or `person_token` would give, in two statements for them all."""
    role = "player" if step else "entrant" if episode else "person"
    about: dict[str, object]
    about = {"role": role, "episode_id": episode and episode.id, "step_id": step and step.id}
    issued = select(Token.address, Token.token).filter_by(**about, correspondent_id=None)
    if len(addresses) == 1:
        issued = issued.where(Token.address.in_(addresses))
    known = {str(address): token for address, token in work.db.execute(issued)} if episode else {}
    new = {address: new_token() for address in addresses if address not in known}
    if new:
        about["issued_at"] = work.now
        work.db.execute(insert(Token), [about | {"address": a, "token": t} for a, t in new.items()])
        if step:
            work.db.expire(step, ["tokens"])
    return {address: known.get(address) or new[address] for address in addresses}
