"""A host's own words: `tell` one person, `say` to many, or a reply to a mail that was passed on."""

from dataclasses import replace

from sqlalchemy import select

from bot.audience.posts import publish
from bot.commands.arguments import known_person, seat_named, the_episode
from bot.commands.command import Confirmed, Extent, Who, host_command
from bot.commands.finder import AUDIENCE, ONE_PERSON
from bot.commands.order import Declined, Order, answer
from bot.mail import caps
from bot.mail.outbox import exchange_token, post
from bot.mail.scrubbing import scrubbed, without_tokens
from bot.referee.episodes import open_turn, players_of, seat_of
from bot.referee.forwarding import hosts_for, send_to_host
from bot.referee.playing_hosts import parts_of, played_by
from bot.store.models import Episode, InboxRow, Person, Token
from bot.store.work import Work
from rules.engine.codec import Json

_LONGEST_MESSAGE = 10_000


@host_command(
    "tell",
    "people",
    Who.ANY_HOST,
    "say &(to <space>)",
    takes="!<audience> &<one_person> <anything>",
    extent=Extent.MAIL,
)
def tell(work: Work, order: Order) -> Json:
    to = ONE_PERSON.match(order.words)
    assert to, "it fitted `takes`"
    try:
        episode, seat = seat_named(work, order, to[1])
        person, order = seat.person, replace(order, episode=episode)
    except Declined:
        person = known_person(work, to[1])
    return send_words(work, order, person, order.words[to.end() :], is_answer=False)


def send_words(work: Work, order: Order, person: Person, words: str, is_answer: bool) -> Json:
    """An answer is copied to the other hosts who had the question."""
    words = words.strip()
    if person.banned or not (person.subscribed or _wrote_last(work, person)):
        raise Declined("takes_no_mail", name=person.name, banned=person.banned)
    if not 0 < len(words) <= _LONGEST_MESSAGE:
        raise Declined("what_to_tell", name=person.name, limit=_LONGEST_MESSAGE)
    if caps.has_been_told_enough(work, person):
        raise Declined("told_enough", name=person.name, limit=caps.TOLD_PER_DAY)
    sent = scrubbed(work, words)
    token = _token_for_reply(work, person, order.episode)
    seat = seat_of(token.episode, person.address) if token.episode else None
    turn = open_turn(work, token.episode, seat) if token.episode and seat else None
    facts = {"lines": sent.splitlines(), "awaited": bool(turn and not turn.complete)}
    post(work, person.address, "from_host", facts, token=token)
    others = hosts_for(work, person, order.episode) if is_answer else []
    for host in (host for host in others if host != order.host):
        copy = {"lines": facts["lines"], "answered": True}
        send_to_host(work, host, person, copy, order.episode)
    playing = bool(played_by(work, order.host))
    return answer("told", name=person.name, lines=facts["lines"], cut=sent != words, plays=playing)


def _wrote_last(work: Work, person: Person) -> bool:
    """Someone who has unsubscribed hears from us only if they write first."""
    theirs = select(InboxRow.passed_on).filter_by(sender=person.address, state="unhelpful")
    return bool(work.db.scalar(theirs.order_by(InboxRow.id.desc()).limit(1)))


def _token_for_reply(work: Work, person: Person, about: Episode | None) -> Token:
    """One that plays the move that is open now, and no later one."""
    parts = parts_of(work, person)
    is_theirs = about in parts or (about and about.phase == "qualifying" and not parts)
    episode = about if is_theirs else parts[0] if len(parts) == 1 else None
    if episode and (seat := seat_of(episode, person.address)):
        step = turn.step if (turn := open_turn(work, episode, seat)) else None
        return exchange_token(work, "player", person.address, person, episode, step)
    if episode and episode.phase == "qualifying":
        return exchange_token(work, "entrant", person.address, person, episode)
    return exchange_token(work, "person", person.address, person)


@host_command(
    "say",
    "people",
    Who.ANY_HOST,
    "tell",
    takes="&<audience> <anything>",
    extent=Extent.MAIL,
    confirmed=Confirmed.ALWAYS,
)
def say(work: Work, order: Order) -> Json:
    to = AUDIENCE.match(order.words)
    assert to, "it fitted `takes`"
    text = order.words[to.end() :].strip()
    if not 0 < len(text) <= _LONGEST_MESSAGE:
        raise Declined("what_to_say", limit=_LONGEST_MESSAGE)
    text = without_tokens(work, text)
    facts = {"kind": "message", "fields": {"lines": text.splitlines()}}
    if to[1].lower() != "players":
        order.confirm("say", lines=text.splitlines())
        publish(work, "word", "word", facts)
        return answer("said", episode=None)
    episode = the_episode(work, order, to[2] or "")
    listeners = [seat.person for seat in players_of(episode) if seat.state != "withdrawn"]
    if not listeners:
        raise Declined("no_players", episode)
    for person in listeners:
        token = exchange_token(work, "player", person.address, person, episode)
        post(work, person.address, "word", facts, token=token)
    return answer("said", episode)
