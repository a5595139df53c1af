"""Who sent a mail: whether they may use its token, how they sign off, and the hosts' names."""

from collections.abc import Sequence
from zlib import crc32

from bot.mail.message import Incoming
from bot.reading.body.signatures import ending_of
from bot.referee.host_names import keep_name, names_of
from bot.referee.reply import Reply
from bot.store.models import TOKEN_LIFE, Person, Token
from bot.store.work import Work

_MOST_ENDINGS = 4
"""Enough for a signature from each of two devices."""
_LONGEST_NAME = 60


def is_at_the_desk(work: Work, mail: Incoming, token: Token) -> bool:
    """It is a host's, with a desk token of their own."""
    is_theirs = token.role == "desk" and token.address == mail.sender
    return is_theirs and mail.sender in work.config.bot.hosts


def may_use(work: Work, mail: Incoming, sender: str, token: Token) -> bool:
    """`sender` is their first address, even if they wrote from a linked one."""
    if token.role in ("desk", "person") and work.now - token.issued_at >= TOKEN_LIFE:
        return False
    if token.role == "desk":
        return is_at_the_desk(work, mail, token)
    return token.address in (None, sender)


def known_endings(person: Person | None, token: Token | None) -> set[int]:
    """Not of mail with this token: two replies to one step may well end with the same answer."""
    if token is None:
        return set()
    return {line for key, lines in _endings(person).items() if key != _key(token) for line in lines}


def learn_from(work: Work, reply: Reply, token: Token | None) -> None:
    """Only mail that proves its sender adds to what we know of them."""
    if reply.proof != "mail":
        return
    if reply.person:
        reply.person.proved = True
    name = reply.mail.sender_name[:_LONGEST_NAME]
    if token and reply.mail.sender in work.config.bot.hosts and name and "@" not in name:
        keep_name(work, "names", reply.mail.sender, name)
    if token and reply.person and token.role != "desk":
        _note_ending(reply.person, _key(token), ending_of(reply.words.splitlines()))


def _key(token: Token) -> str:
    return str(crc32(token.token.encode()))


def _endings(person: Person | None) -> dict[str, list[int]]:
    """By a checksum of the token that each mail answered, oldest first."""
    return dict(person.endings["latest"]) if person and person.endings else {}


def _note_ending(person: Person, key: str, ending: list[int]) -> None:
    endings = _endings(person)
    if ending and ending not in endings.values():
        endings.pop(key, None)
        person.endings = {"latest": [*endings.items(), (key, ending)][-_MOST_ENDINGS:]}


def names_of_hosts(work: Work, people: Sequence[Person]) -> list[str]:
    named = [*names_of(work, "names").items(), *names_of(work, "chosen").items()]
    named += [(person.address, person.name) for person in people]
    return [name for address, name in named if address in work.config.bot.hosts]
