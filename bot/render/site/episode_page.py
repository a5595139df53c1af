"""An episode's transcript as HTML, in parts that follow the show's own headings."""

from dataclasses import dataclass, field

from markupsafe import Markup

from bot.render.transcript import Scene, paragraphs
from bot.render.voice import Voice
from rules.engine.codec import Json


@dataclass
class StoryPart:
    heading: str | None
    passages: list[tuple[str, Markup]] = field(default_factory=list)
    """Each is "news" or a "board"."""


def parts(voice: Voice, scenes: list[Scene]) -> list[StoryPart]:
    """Splits the transcript at its headings. A board shows only what has changed."""
    found = [StoryPart(None)]
    on_show: list[Json] = []
    for scene in scenes:
        for event in scene.events:
            if heading := _heading_in(voice, event):
                found.append(StoryPart(heading))
            found[-1].passages.append(("news", voice.events_as_html([event])))
        if changed := [piece for piece in scene.board if piece not in on_show]:
            found[-1].passages.append(("board", voice.events_as_html(changed)))
        on_show = scene.board
    return [part for part in found if part.passages]


def _heading_in(voice: Voice, event: Json) -> str | None:
    lines = (line for paragraph in paragraphs(voice, [event]) for line in paragraph)
    return next((line.text for line in lines if line.kind == "heading"), None)
