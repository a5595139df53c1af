"""A person's commands to get the posts directly, and to choose which of them."""

import json
from dataclasses import replace

from bot.audience.members import member_of
from bot.commands.command import Who, player_command
from bot.commands.order import Declined, PlayerOrder
from bot.joining import own_word
from bot.joining.adding import drop_queued_posts
from bot.joining.own_word import active_member, standing
from bot.joining.welcome import about_the_show, send_what_is_open
from bot.mail.notes_to_self import leave_note
from bot.reading.result import Reading
from bot.referee.entries import take_entry
from bot.referee.episodes import episode_facts
from bot.referee.people import ensure_person
from bot.store.models import Episode, Person
from bot.store.work import Work
from rules.engine.codec import Json

THE_LIST = "[the | this | your] [mailing | email] (list | show | shows | games | quiz | league)"
_JOINING = (
    f"(subscribe | resubscribe) [me] [to {THE_LIST}] [again] <alone>",
    f"[[how] (do | can | may) i] (join | rejoin | sign up | subscribe) [{THE_LIST}] <alone>",
    "sign me [back] up [again] <alone>",
    f"(add me [back] to | put me [back] on) {THE_LIST} <thanks>",
)
_ROUNDS = "[the] (round posts | rounds | home game | home games)"
_WATCHING = (
    f"(watch | start watching) [{THE_LIST} | {_ROUNDS}] <alone>",
    f"(send me | i want) {_ROUNDS} [directly | too] <thanks>",
)
_UNWATCHING = (
    f"(unwatch | stop watching) [{THE_LIST} | {_ROUNDS}] <thanks>",
    f'(no more | stop [sending [me]]) {_ROUNDS} !"?" <thanks>',
)
_DIGEST = "[the] [weekly] (digest | digests)"
_GET = "[send [me] | i want | get | receive | have | (switch | change) [me] to | set]"
_DIGEST_ONLY = (
    f"{_GET} {_DIGEST} <marks> (only | alone | mode | on) <thanks>",
    f"{_GET} (only | just) {_DIGEST} <thanks>",
    f"[i] (only | just) (send [me] | want) {_DIGEST} <thanks>",
    f"((switch | change) [me] to | set) {_DIGEST} <thanks>",
    "digest <alone>",
)
_ALL_POSTS = (
    f"[back to] {_GET} (all [the] posts | every post) [again] <thanks>",
    "(send me everything [again] | (i want | back to) everything) <alone>",
    f"{_DIGEST} [only] <marks> off <thanks>",
)


@player_command("subscribe", *_JOINING, who=Who.ANYONE)
def subscribe(work: Work, order: PlayerOrder) -> None:
    """Beside a list, it first only undoes `unsubscribe`: they may well get the posts from there."""
    was = standing(work, order.sender)
    if was in ("all", "digest"):
        _tell_what_comes(work, order, order.person, is_new=False)
        return
    is_back = order.sender and not order.sender.subscribed
    order.confirm("subscribe", door=None if is_back else about_the_show(work))
    _tell_what_comes(work, order, _admit(work, order))


@player_command("enter", who=Who.ANYONE, topic=None)
def enter(work: Work, order: PlayerOrder) -> None:
    """Nobody types this. The site's link gives its episode's id and any guess, as JSON."""
    id_, guess = json.loads(order.words)
    episode, writer = work.db.get_one(Episode, id_), order.reply.person
    has_posts = standing(work, writer) != "none" or work.config.bot.list_address
    joins = not (writer and writer.subscribed and has_posts)
    entry = {"episode": episode_facts(episode), "guess": guess}
    order.confirm("enter", door=about_the_show(work) if joins else None, entry=entry)
    person = _admit(work, order) if joins else order.person
    if joins:
        _tell_what_comes(work, order, person, entered=None if guess is None else episode)
    if guess is not None:
        reply, reading = replace(order.reply, person=person), Reading({"entry": guess})
        take_entry(work, reply, reading, episode, private=True)


@player_command("watch", *_WATCHING, who=Who.ANYONE)
def watch(work: Work, order: PlayerOrder) -> None:
    """With no list to bring the other posts, watching is being a member."""
    has_list, was = bool(work.config.bot.list_address), standing(work, order.sender)
    if has_list and was in ("all", "digest"):  # they would lose the calls, unless they are on it
        replace(order, needs_confirming=True).confirm("watch", is_member=True)
    elif was in ("none", "digest"):
        order.confirm("watch", door=None if has_list else about_the_show(work))
    person = _person(work, order)
    own_word.join(work, person, watcher=has_list).digest_only = False
    _tell_what_comes(work, order, person, is_new=was == "none")


@player_command("unwatch", *_UNWATCHING)
def unwatch(work: Work, order: PlayerOrder) -> None:
    """A watcher is still on the list, so has not left us, and the host may yet add them."""
    member = active_member(work, order.person)
    if not member or not member.watcher:
        raise Declined("not_watching", **_standing(work, order.person))
    order.confirm("unwatch")
    if work.config.bot.list_address:
        drop_queued_posts(work, [order.person])
        work.db.delete(member)
    else:
        own_word.leave(work, order.person)
    leave_note(work, "left", order.person)
    order.tell(work, "unwatched", has_list=bool(work.config.bot.list_address))


@player_command("digest only", *_DIGEST_ONLY)
def digest_only(work: Work, order: PlayerOrder) -> None:
    _choose_posts(work, order, only_the_digest=True)


@player_command("all posts", *_ALL_POSTS)
def all_posts(work: Work, order: PlayerOrder) -> None:
    _choose_posts(work, order, only_the_digest=False)


def _choose_posts(work: Work, order: PlayerOrder, only_the_digest: bool) -> None:
    member, was = active_member(work, order.person), standing(work, order.person)
    if not member or was == "rounds":
        raise Declined("no_direct_posts", **_standing(work, order.person))
    order.confirm("posts")
    member.digest_only = only_the_digest
    _tell_what_comes(work, order, order.person, is_new=False)


def _person(work: Work, order: PlayerOrder) -> Person:
    person = ensure_person(work, order.reply.sender, order.reply.mail.sender_name)
    member = member_of(work, person)
    if not person.subscribed or (member and member.state == "left"):
        leave_note(work, "subscribed", person)
    return person


def _admit(work: Work, order: PlayerOrder) -> Person:
    person = _person(work, order)
    if person.subscribed or not work.config.bot.list_address:
        own_word.join(work, person)
    else:
        own_word.resubscribe(work, person)
    return person


def _tell_what_comes(
    work: Work,
    order: PlayerOrder,
    person: Person,
    is_new: bool = True,
    entered: Episode | None = None,
) -> None:
    facts = _standing(work, person) | send_what_is_open(work, [person], besides=entered)
    order.tell(work, "subscribed", is_new=is_new, **facts)


def _standing(work: Work, person: Person) -> dict[str, Json]:
    return {"posts": standing(work, person), "has_list": bool(work.config.bot.list_address)}
