"""Replies sent to or from the wrong address. They move nothing, but their writers are told."""

from dataclasses import replace
from email.utils import getaddresses

from sqlalchemy import select

from bot.intake.contestant_mail import read_move
from bot.intake.screening import Screened
from bot.mail.message import Incoming, lone_address
from bot.mail.outbox import post, tell_hosts_daily
from bot.mail.tokens import reaches
from bot.referee import timers
from bot.referee.entries import answer_entrant, entry_holding
from bot.referee.episodes import seat_of
from bot.referee.holding import Holding
from bot.referee.people import find_person
from bot.referee.player_mail import write_to
from bot.referee.reply import Handled, Reply
from bot.store.models import Episode, OutboxRow, Token
from bot.store.work import Work
from rules.engine.codec import load_asks

_AUTHOR_HEADERS = ("from", "x-original-from", "x-original-sender", "x-mailfrom", "reply-to", "cc")
"""Where lists keep the author when they put their own address in From."""


def explain_silence(work: Work, reply: Reply, token: Token | None, why: Screened) -> Handled:
    """If a person may well have written a mail that was screened out, tells them so."""
    mail, bot = reply.mail, work.config.bot
    if token and (why is Screened.LIST_TRAFFIC or mail.sender == bot.list_address):
        return _answer_entry_on_the_list(work, reply, token)
    if why is Screened.FORGED and (reply.person or mail.sender in bot.hosts):
        own = token if token and token.address == reply.sender else None
        post(work, reply.sender, "word", {"kind": "failed_dmarc", "fields": {}}, token=own)
        return Handled.ANSWERED
    if why is Screened.NO_SENDER and token:
        if token.address is None:
            tell_hosts_daily(work, "unanswerable", sender=mail.header("from")[:200])
        return tell_of_other_address(work, reply, token)
    return Handled.IGNORED


def tell_of_other_address(work: Work, reply: Reply, token: Token | None) -> Handled:
    """Most likely the token's owner wrote it, from a second address."""
    if token is None or token.address is None or token.address in (reply.sender, reply.mail.sender):
        return Handled.IGNORED
    episode, owner = token.episode, token.address
    if token.role == "desk" and owner in work.config.bot.hosts:
        post(work, owner, "word", {"kind": "other_host_address", "fields": {}})
    elif episode and (seat := seat_of(episode, owner)):
        write_to(work, episode, seat, "other_address")
    elif (person := work.person_at(owner)) and person.may_play:
        post(work, owner, "word", {"kind": "other_address", "fields": {}}, token=token)
    else:
        return Handled.IGNORED
    return Handled.ANSWERED


def _answer_entry_on_the_list(work: Work, reply: Reply, token: Token) -> Handled:
    """Some lists rewrite Reply-To, so that a reply to our post goes to everyone but us."""
    mail, episode = reply.mail, token.episode
    if token.role != "public" or episode is None or not (holding := _open_to_all(token, episode)):
        return Handled.IGNORED
    author = _author(work, mail)
    if not author or _names_us(work, mail) or not _is_by_hand(mail):
        return Handled.IGNORED
    person = find_person(work, author)
    reply = replace(reply, sender=person.address if person else author, person=person)
    if (person and not person.may_play) or _has_been_told(work, reply.sender, token):
        return Handled.IGNORED
    if not read_move(reply, holding).moves:
        return Handled.IGNORED
    reply.row.sender = author  # or all who write through the list would share one sender's cap
    timer = timers.entry_timer(episode)
    timers.make_up_for_late_answer(work, timer, reply.row.arrived_at)
    answer_entrant(work, reply, episode, "on_the_list")
    return Handled.ANSWERED


def _open_to_all(token: Token, episode: Episode) -> Holding | None:
    if token.step and token.step.takes_newcomers:
        return Holding(load_asks(token.step.anyone or []))
    return entry_holding(episode, None) if episode.phase == "qualifying" else None


def _has_been_told(work: Work, address: str, token: Token) -> bool:
    """By any answer of ours about it. A member's own copy of the post is none."""
    theirs = select(OutboxRow.id).filter_by(recipient=address, episode_id=token.episode_id)
    theirs = theirs.join(Token).where(OutboxRow.post_id.is_(None), Token.role != "desk")
    return work.db.scalar(theirs.limit(1)) is not None


def _author(work: Work, mail: Incoming) -> str | None:
    """None for a post of our own."""
    found = (lone_address(mail.header(name)) for name in _AUTHOR_HEADERS)
    author = next((each for each in found if each not in ("", work.config.bot.list_address)), None)
    return None if author is None or reaches(author, work.config.bot.address) else author


def _names_us(work: Work, mail: Incoming) -> bool:
    """Then it is a reply to all, and we get a copy of our own."""
    named = getaddresses([*mail.headers("to"), *mail.headers("cc")])
    return any(reaches(address.lower(), work.config.bot.address) for _, address in named)


def _is_by_hand(mail: Incoming) -> bool:
    """Not our own post, a list's notice or an away message. Lists set Precedence on everything."""
    is_reply = mail.has("in-reply-to") or mail.subject.lower().startswith("re")
    by_robot = mail.header("auto-submitted").lower() not in ("", "no")
    return is_reply and not by_robot and not mail.has("x-list-administrivia")
