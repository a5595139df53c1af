"""All that the public may know of an episode. The site and the recaps read nothing else of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from bot.addresses import TYPED_ADDRESS
from bot.fairness.sealing import commitment_of
from bot.referee.episodes import standing_steps
from bot.referee.held_answers import Veil
from bot.referee.journal import PUBLIC
from bot.referee.qualifying import Opened
from bot.referee.swaps import asked_in, asked_in_each
from bot.render.voice import Voice
from bot.store.models import Episode, EventRow, StepRow
from bot.store.work import Work
from rules.engine.codec import Json, map_strings
from rules.engine.events import BecameFinal

_TOLD_BY_THE_SEAL = (Opened.kind, BecameFinal.kind)
# XML forbids most controls, and a change of direction would spill into the words that follow.
_UNFIT = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+")
_NAME_BEGINS = "\u2060"


@dataclass(frozen=True)
class Scene:
    """What was told before one step, and the board as that step opened."""

    events: list[Json]
    board: list[Json]


@dataclass(frozen=True)
class TranscriptLine:
    kind: Literal["heading", "item", "quote", "text"]
    text: str


def seal(episode: Episode) -> dict[str, str | None]:
    secret = episode.secret if episode.phase == "final" else None
    return {"commitment": commitment_of(episode), "secret": secret}


def scenes(work: Work, episode: Episode) -> list[Scene]:
    told = PUBLIC.filter_by(episode_id=episode.id).where(EventRow.kind.not_in(_TOLD_BY_THE_SEAL))
    events, found, veil = list(work.db.scalars(told)), [], Veil(work)
    for step in _steps_fit_to_show(work, episode):
        before = [veil.fact(event) for event in events if event.id <= step.after_event]
        events = events[len(before) :]
        held_then = {"names": before[-1]["names"]} if before and "names" in before[-1] else {}
        board = [piece | held_then for piece in veil.board(step)]
        found.append(Scene(fit_to_publish(before), fit_to_publish(board)))
    return [*found, Scene(fit_to_publish([veil.fact(event) for event in events]), [])]


def _steps_fit_to_show(work: Work, episode: Episode) -> list[StepRow]:
    """The steps whose boards may be shown. A board may hold a question that is still open."""
    steps = standing_steps(work, episode)
    still_open = asked_in(step for step in steps if step.state != "closed")
    asked = asked_in_each(steps) if still_open else {}
    return [step for step in steps if still_open.isdisjoint(asked.get(step.id, ()))]


def fit_to_publish(value: Json) -> Json:
    """Removes control characters, and any address that somebody typed into an answer."""
    return map_strings(value, lambda text: TYPED_ADDRESS.sub("…", without_controls(text)))


def without_controls(text: str) -> str:
    return _UNFIT.sub(" ", text)


def paragraphs(voice: Voice, events: list[Json]) -> Iterator[list[TranscriptLine]]:
    """The events in plain words. No name is taken for the mark of a heading, item or quote."""
    voice = replace(voice, names=_guarded(voice.names or {}))
    for event in events:
        guarded = event | {"names": _guarded(event["names"])} if "names" in event else event
        for paragraph in voice.event(guarded).split("\n\n"):
            if lines := [_line(line) for line in paragraph.split("\n") if line.strip()]:
                yield lines


def _guarded(names: Mapping[str, str]) -> dict[str, str]:
    return {seat: _NAME_BEGINS + name for seat, name in names.items()}


def _line(worded: str) -> TranscriptLine:
    text = worded.replace(_NAME_BEGINS, "")
    if worded.startswith("== ") and worded.endswith(" =="):
        return TranscriptLine("heading", text[3:-3].strip())
    if worded.startswith("* "):
        return TranscriptLine("item", text[2:].strip())
    if worded.startswith("| ") or worded == "|":
        return TranscriptLine("quote", text[2:].strip())
    return TranscriptLine("text", text.strip())
