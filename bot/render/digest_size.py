"""Shortens a post, or splits a digest, to fit a list's size limit. Results are never cut."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial

from rules.engine.codec import Json

LARGEST_POST = 36_000
"""Bytes on the wire. Mailman holds a post over 40 KB, counting the headers that relays add."""

Digest = dict[str, Json]
Fits = Callable[[Digest], bool]
_SECTIONS = ("stories", "leagues", "open")
_FEWEST_STANDINGS = 3


def _drop(part: str, story: Json) -> Json:
    return story | {part: [], f"{part}_left_out": bool(story[part])}


def _top_of(league: Json) -> Json:
    season, ended = _top_rows(league["season"]), list(map(_top_rows, league["ended"]))
    left_out = len(league["standings"][_FEWEST_STANDINGS:])
    return _top_rows(league) | {"season": season, "ended": ended, "left_out": left_out}


def _top_rows(table: Json) -> Json:
    return table | {"standings": table["standings"][:_FEWEST_STANDINGS]}


def _without_question(invitation: Json) -> Json:
    return invitation | {"shortened": True}


_CUTS: tuple[tuple[str, Callable[[Json], Json]], ...] = (
    ("stories", partial(_drop, "board")),
    ("leagues", _top_of),
    ("stories", partial(_drop, "answers")),
    ("stories", partial(_drop, "news")),
    ("open", _without_question),
)
"""The cuts to try, in order, from the least interesting detail."""


def shortened(digest: Digest, fits: Fits) -> Digest:
    """The fullest version that fits, or else the barest."""
    if fits(digest):
        return digest
    for section, cut in (each for each in _CUTS if each[0] in digest):
        cut_first = partial(_cut_first, digest, section, cut)
        every = len(digest[section])
        if (shorter := cut_first(every)) != digest and fits(shorter):
            return _least_cut(cut_first, every, fits)
        digest = shorter
    return digest


def _cut_first(digest: Digest, section: str, cut: Callable[[Json], Json], count: int) -> Digest:
    items = digest[section]
    return digest | {section: [*map(cut, items[:count]), *items[count:]]}


def _least_cut(cut_first: Callable[[int], Digest], every: int, fits: Fits) -> Digest:
    """Applies a cut to as few episodes as will make it fit, the oldest first."""
    return cut_first(bisect_left(range(every), True, key=lambda count: fits(cut_first(count))))


def in_parts(digest: Digest, fits: Fits) -> list[Digest]:
    """Splits the digest into several posts, if even the bare results do not fit one."""
    first, *later = _halved(digest, fits)
    parts = [first, *({k: v for k, v in part.items() if k != "preface"} for part in later)]
    return [part | {"part": n, "parts": len(parts)} for n, part in enumerate(parts, 1)]


def _halved(digest: Digest, fits: Fits) -> Iterator[Digest]:
    items = [(section, item) for section in _SECTIONS for item in digest[section]]
    if len(items) <= 1 or fits(digest):
        yield digest
        return
    for half in (items[: len(items) // 2], items[len(items) // 2 :]):
        sections = {name: [item for of, item in half if of == name] for name in _SECTIONS}
        yield from _halved(digest | sections, fits)
