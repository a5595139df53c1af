"""An episode's transcript as HTML, in parts that follow the show's own rounds and headings."""

import re
from collections import Counter
from dataclasses import dataclass, field

from markupsafe import Markup

from bot.render.transcript import Scene, paragraphs
from bot.render.voice import Voice
from rules.engine.codec import Json

_HEADING = re.compile(r"<h2\b.*?</h2>")


@dataclass
class StoryPart:
    heading: str | None
    """No two of an episode's are the same."""
    passages: list[tuple[str, Markup]] = field(default_factory=list)
    """Each is "news" or a "board"."""


def parts(voice: Voice, scenes: list[Scene]) -> list[StoryPart]:
    """Splits the transcript at its rounds and headings. A board shows only what has changed."""
    found, this_round = [StoryPart(None)], None
    on_show: list[Json] = []
    rounds = {round_begun(voice, fact) for s in scenes for fact in (*s.events, *s.board)} - {None}
    if len(rounds) == 1:  # then its name tells nothing apart
        (this_round,) = rounds
    for scene in scenes:
        for event in scene.events:
            html, begun = voice.events_as_html([event]), round_begun(voice, event)
            heading = _heading_in(voice, event) if "<h2" in html or "== " in html else None
            if begun and begun != this_round:
                this_round = begun
                found.append(StoryPart(heading or begun))
            elif heading:
                is_within = this_round and len(rounds) > 1
                found.append(StoryPart(f"{this_round}: {heading}" if is_within else heading))
            found[-1].passages.append(("news", html))
        for begun in (round_begun(voice, piece) for piece in scene.board):
            if begun and begun != this_round:
                found.append(StoryPart(this_round := begun))
        if changed := [piece for piece in scene.board if piece not in on_show]:
            found[-1].passages.append(("board", voice.events_as_html(changed)))
        on_show = scene.board
    return _named_apart([part for part in found if part.passages])


def round_begun(voice: Voice, fact: Json) -> str | None:
    """The name of the round that an event begins, or that a piece of the board belongs to."""
    macro = f"round_of_{fact['kind']}"
    name = voice[macro](fact["fields"]) if macro in voice else ""
    return name[:1].upper() + name[1:] or None


def without_heading(html: Markup) -> Markup:
    return Markup(_HEADING.sub("", html, count=1))


def _heading_in(voice: Voice, event: Json) -> str | None:
    lines = (line for paragraph in paragraphs(voice, [event]) for line in paragraph)
    return next((line.text for line in lines if line.kind == "heading"), None)


def _named_apart(found: list[StoryPart]) -> list[StoryPart]:
    uses = Counter[str | None]()
    for part in found:
        uses[part.heading] += 1
        if (count := uses[part.heading]) > 1:
            part.heading = f"{part.heading} ({count})"
    return found
