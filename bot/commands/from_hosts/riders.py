"""Notes that come with another command. They go out in its news, and share its fate."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot.commands.arguments import named_show
from bot.commands.command import Request
from bot.commands.host.notes import check_room, draft, keep_waiting, note, note_facts
from bot.commands.order import Declined, Order, answer
from bot.referee import notes
from bot.referee.episodes import episode_facts
from bot.referee.notes import NotePlace, WaitingNote
from bot.store.models import Episode
from bot.store.work import Work
from rules.engine.codec import Json, dump, load

_WITH_NEWS = {
    "approve", "cancel", "close", "confirm", "extend", "open", "overrule", "post digest", "season",
    "throw out",
}  # fmt: skip


def riders_by_command(
    work: Work, order: Order, found: Sequence[Request]
) -> dict[int | None, list[WaitingNote]]:
    """Drafts each note, under its command's place in `found`, or None. May raise Declined."""
    riders: dict[int | None, list[WaitingNote]] = {}
    for at, request in enumerate(found):
        if request.command is note:
            drafted = draft(work, replace(order, words=request.words))
            carrier = _carrier(found, at, drafted.place)
            if carrier is not None and drafted.place == NotePlace():
                drafted = replace(drafted, place=_place_of(found[carrier]))
            riders.setdefault(carrier, []).append(drafted)
    if riders:
        check_room(work, [each for drafts in riders.values() for each in drafts])
    return riders


def _carrier(found: Sequence[Request], at: int, place: NotePlace) -> int | None:
    """The nearest above, else below. Those with news come first, above all in the note's place."""
    wanted = NotePlace(place.digest, place.show) if place.digest or place.show else None

    def rank(n: int) -> tuple[bool, bool]:
        return found[n].name not in _WITH_NEWS, _place_of(found[n]) != wanted

    nearest = [*reversed(range(at)), *range(at, len(found))]
    return min((n for n in nearest if found[n].command is not note), key=rank, default=None)


def _place_of(request: Request) -> NotePlace:
    show, _ = named_show(request.words)
    return NotePlace(request.name.endswith("digest"), show.name if show else None)


@contextmanager
def riding(work: Work, drafts: Sequence[WaitingNote]) -> Iterator[list[WaitingNote]]:
    """Offers the drafts to whatever the block publishes. Afterwards the list has those left."""
    left: list[WaitingNote] = []
    if drafts:
        notes.keep(work, [*notes.waiting(work), *(replace(each, riding=True) for each in drafts)])
    yield left
    if drafts:
        left += [replace(each, riding=False) for each in notes.take(work, lambda n: n.riding)]


def with_riders(pending: list[Json], drafts: Sequence[WaitingNote]) -> list[Json]:
    """The commands that wait for "confirm", with these notes on the first."""
    first, *others = pending
    return [first | {"notes": dump([*riders_of(first), *drafts])}, *others] if drafts else pending


def riders_of(asked: Json) -> list[WaitingNote]:
    return [load(WaitingNote, each) for each in asked.get("notes", ())]


def published(work: Work, episode: Episode | None, drafts: Sequence[WaitingNote]) -> list[Json]:
    return [
        answer(
            "note_published",
            episode=episode and episode_facts(episode),
            digest=each.place.digest,
            **note_facts(work, each),
        )
        for each in drafts
    ]


def left_waiting(work: Work, order: Order, drafts: Sequence[WaitingNote]) -> Iterator[Json]:
    """Their command had no news for them, so they wait like any other note."""
    for each in drafts:
        try:
            yield keep_waiting(work, order, each)
        except Declined as declined:
            yield declined.answer


def waiting_to_confirm(work: Work, command: str, drafts: Sequence[WaitingNote]) -> list[Json]:
    return [answer("note_unconfirmed", command=command, **note_facts(work, n)) for n in drafts]


def not_kept(command: str, drafts: Sequence[WaitingNote]) -> list[Json]:
    return [answer("note_not_kept", command=command, by=None, lines=n.lines) for n in drafts]
