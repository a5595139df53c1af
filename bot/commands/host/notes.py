"""A host's notes: writing one, listing and deleting those that wait, and the name on them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.addresses import address_in
from bot.commands.arguments import without_filler
from bot.commands.command import Command, Who, host_command
from bot.commands.host.note_places import place_facts, settled, typed_place
from bot.commands.order import Declined, Order, answer
from bot.commands.speech import is_speech
from bot.mail.scrubbing import GAP, scrubbed
from bot.referee import notes
from bot.referee.host_names import host_name, keep_name
from bot.referee.notes import WaitingNote
from bot.referee.people import LONGEST_NAME, fit_name
from bot.referee.playing_hosts import played_by
from bot.render.transcript import without_controls
from bot.store.work import Work
from rules.engine.codec import Json

LONGEST_NOTE, MOST_WAITING = 2_000, 20
_MOST_IN_A_DIGEST = 4_000
"""Bytes, in all its notes. Encoded in both parts of the mail, they leave room for the results."""


def _write(work: Work, order: Order) -> Json:
    return keep_waiting(work, order, draft(work, order))


# It has no forms, since from_hosts/note_lines.py finds it.
note = Command(_write, "note", "people", (), Who.ANY_HOST)


def draft(work: Work, order: Order) -> WaitingNote:
    """From words such as "for net-poker: Welcome!"."""
    target, _, words = order.words.partition(":")
    words = words.strip()
    if not 0 < len(words) <= LONGEST_NOTE:
        raise Declined("note_length", length=len(words), limit=LONGEST_NOTE)
    for line in words.splitlines()[1:]:
        if is_speech(work, order, line):
            raise Declined("note_holds_speech", words=line.partition(":")[0].strip())
    lines = tuple(without_controls(line).strip() for line in scrubbed(work, words).splitlines())
    return WaitingNote(0, _speaker(work, order), lines, typed_place(work, target))


def check_room(work: Work, drafts: Sequence[WaitingNote]) -> None:
    every = [*notes.waiting(work), *drafts]
    if len(every) > MOST_WAITING:
        raise Declined("too_many_notes", limit=MOST_WAITING)
    size = sum(len("\n".join(each.lines).encode()) for each in every if each.place.digest)
    if size > _MOST_IN_A_DIGEST:
        raise Declined("digest_notes_full", limit=_MOST_IN_A_DIGEST)


def keep_waiting(work: Work, order: Order, drafted: WaitingNote) -> Json:
    kept = notes.add(work, replace(drafted, place=settled(work, order, drafted.place)))
    return answer("note_waits", **note_facts(work, kept), **place_facts(work, kept.place))


def note_facts(work: Work, of: WaitingNote) -> dict[str, Json]:
    is_cut = any(GAP in line for line in of.lines)
    return {"id": of.id, "by": host_name(work, of.host), "lines": of.lines, "cut": is_cut}


def readable(work: Work, order: Order) -> list[WaitingNote]:
    """A host who plays sees only their own, since another's may speak of an answer."""
    plays = played_by(work, order.host)
    return [each for each in notes.waiting(work) if not plays or each.host == order.host]


@host_command(
    "notes", "people", Who.ANY_HOST, "list notes", "show notes", only_asks=True, takes="<thanks>"
)
def list_notes(work: Work, order: Order) -> Json:
    listed = [note_facts(work, n) | place_facts(work, n.place) for n in readable(work, order)]
    return answer("notes", notes=listed, plays=bool(played_by(work, order.host)))


@host_command(
    "delete note",
    "people",
    Who.ANY_HOST,
    "(delete | take back | remove | cancel | withdraw | drop) [the | my | that] (note | notes)",
    "take [the | my | that] note back",
)
def delete_note(work: Work, order: Order) -> Json:
    """By number, which the only one needs none of."""
    words, theirs = without_filler(order.words), readable(work, order)
    named = [each for each in theirs if words in ("", str(each.id))]
    if len(named) != 1:
        raise Declined("which_note", numbers=[each.id for each in theirs])
    notes.take(work, lambda each: each in named)
    return answer("note_deleted", **note_facts(work, named[0]))


@host_command("sign as", "people", Who.ANY_HOST, "sign me as", "sign notes as")
def sign_as(work: Work, order: Order) -> Json:
    typed = re.sub(r"(?i),? please\W*$", "", order.words).strip(" :.\"'“”")
    if address_in(typed) or len(typed) > LONGEST_NAME or not (name := fit_name(typed)):
        raise Declined("which_name", limit=LONGEST_NAME)
    keep_name(work, "chosen", _speaker(work, order), name)
    return answer("signed", name=name)


def _speaker(work: Work, order: Order) -> str:
    """The shell speaks as the first host in the config."""
    return order.host or work.config.bot.hosts[0]
