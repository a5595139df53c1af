"""What earlier mail has shown of its senders: how each signs off, and what the hosts are called."""

from dataclasses import replace
from zlib import crc32

from bot.reading.body.signatures import ending_of
from bot.referee.reply import Reply
from bot.store.models import Person, Token
from bot.store.work import Work

_MOST_ENDINGS = 4
"""Enough for a signature from each of two devices."""
_LONGEST_NAME = 60


def acquainted(work: Work, reply: Reply, token: Token, hosts: list[str]) -> Reply:
    """The reply with what is known of its sender. Only mail that proves itself adds to that."""
    person, key = reply.person, str(crc32(token.token.encode()))
    # Two replies to one step may well end with the same answer.
    others = [lines for each, lines in _endings(person).items() if each != key]
    known = replace(reply, hosts=hosts, endings={line for lines in others for line in lines})
    if reply.proof == "mail" and reply.mail.sender in work.config.bot.hosts:
        _note_name(work, reply.mail.sender, reply.mail.sender_name[:_LONGEST_NAME])
    if reply.proof == "mail" and person and token.role != "desk":
        _note_ending(person, key, ending_of(known.words.splitlines()))
    return known


def _endings(person: Person | None) -> dict[str, list[int]]:
    """By a checksum of the token that each mail answered, oldest first."""
    return dict(person.endings["latest"]) if person and person.endings else {}


def _note_ending(person: Person, key: str, ending: list[int]) -> None:
    endings = _endings(person)
    if ending and ending not in endings.values():
        endings.pop(key, None)
        person.endings = {"latest": [*endings.items(), (key, ending)][-_MOST_ENDINGS:]}


def _note_name(work: Work, host: str, name: str) -> None:
    names = (work.recall("host_names") or {}).get("names", {})
    if name and "@" not in name and names.get(host) != name:
        still_hosts = {each: names[each] for each in work.config.bot.hosts if each in names}
        work.remember("host_names", names=still_hosts | {host: name})
