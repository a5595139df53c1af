"""Runs the template macros for one reader. A template sees only the facts that it is given."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, cast
from zoneinfo import ZoneInfo

from jinja2 import TemplateSyntaxError
from jinja2.environment import TemplateModule
from markupsafe import Markup

from bot.render.library import library, mailto
from bot.render.marks import MacroText, as_html, as_text, marked, plain, tidy
from bot.render.persons import Persons
from bot.shows import SHOWS
from rules.engine.codec import Json
from rules.engine.reports import ScoreUnit

_BODY = "<!-- body -->"
_LINE_BREAK = re.compile(r"\n\s*")


@dataclass(frozen=True)
class Voice:
    """The wording for one reader of one episode. Its macros, as `voice[NAME]`, give plain text."""

    show: str | None = None
    names: Mapping[str, str] | None = None
    me: int | None = None
    timezone: str = "UTC"
    own: Path | None = None
    """The host's templates."""
    seed: int = 0
    """Chooses among ways to say a thing."""
    reply_to: tuple[str, str] | None = None
    """The address and subject that a button writes to."""
    _says: dict[bool, "Say"] = field(default_factory=dict, init=False, repr=False, compare=False)

    def say(self, with_html: bool = False) -> "Say":
        if with_html not in self._says:
            self._says[with_html] = Say(self, with_html)
        return self._says[with_html]

    def __contains__(self, macro: str) -> bool:
        return macro in self.say()

    def __getitem__(self, macro: str) -> Callable[..., str]:
        found = self.say()[macro]
        return lambda *args, **kwargs: as_text(found(*args, **kwargs))

    def event(self, event: Json) -> str:
        """Words a stored event, `{"kind": ..., "fields": ...}`, by the macro of that name."""
        return as_text(self.say().event(event))

    def events_as_html(self, events: Iterable[Json]) -> Markup:
        """A fragment that needs no style sheet, and suits a light page or a dark one."""
        return Markup(as_html(self.say(with_html=True)["events"](events)))


class Say:
    """The macros as a template reaches them, by `say.NAME`. What they give has marks in it."""

    def __init__(self, voice: Voice, with_html: bool) -> None:
        self._voice = voice
        self._library = library(voice.own)
        self._text_macros, self._html_macros = self._library.macros(voice.show)
        self._with_html = with_html
        self._modules: dict[str, TemplateModule] = {}
        show = SHOWS.get(voice.show or "")
        self.globals: dict[str, Any] = {
            "say": self,
            "me": voice.me,
            "in_points": show is not None and show.unit == ScoreUnit.POINTS,
            "open_to_all": show is not None and not show.most_seats,
            "name": lambda seat: (voice.names or {})[str(seat)],
            **Persons(voice.names or {}, voice.me).for_templates(),
            "moment": self._moment,
            "voice": self._for_episode,
            "vary": self._vary,
            "reply_link": voice.reply_to and partial(mailto, *voice.reply_to),
        }

    def __contains__(self, macro: str) -> bool:
        return macro in self._text_macros or macro in self._html_macros

    def __getitem__(self, macro: str) -> Callable[..., MacroText]:
        if macro not in self:
            raise KeyError(macro)
        return partial(self._call, macro)

    def __getattr__(self, macro: str) -> Callable[..., MacroText]:
        """Jinja tries this before `[]`, and a failure each time is slow."""
        if macro.startswith("_") or macro not in self:
            raise AttributeError(macro)
        found = vars(self)[macro] = self[macro]
        return found

    def event(self, event: Json) -> MacroText:
        """With the host's comments and its paytable, if it has them."""
        say, kind, fields = self.as_of(event), event["kind"], event["fields"]
        words = say[kind](fields)
        if comments := fields.get("host_comments"):
            words = say["with_comments"](words, comments)
        if f"paytable_of_{kind}" in say:
            words = MacroText(f"{words}\n\n{say[f'paytable_of_{kind}'](fields)}")
        return words

    def card(self, card: str) -> MacroText:
        """A card looks the same to every reader, and cards are most of a mail's drawing."""
        drawn, key = self._library.drawn_cards, (self._voice.show, self._with_html, card)
        if key not in drawn:
            drawn[key] = self["draw_card"](card)
        return drawn[key]

    def as_of(self, event: Json) -> "Say":
        """The same macros, with the names that the seats had at this event."""
        voice, then = self._voice, event.get("names")
        if then and voice.names:  # a seat has changed hands since
            me = None if str(voice.me) in then else voice.me
            voice = replace(voice, names=ChainMap(then, cast(dict[str, str], voice.names)), me=me)
        return voice.say(self._with_html)

    def letter(self, template: str, facts: dict[str, Json]) -> tuple[str, str]:
        """A mail's subject, and its body with the marks. Any mail may have a `preface`."""
        found = self._library.template(f"mail/{template}.j2")
        module = found.make_module(facts | self.globals)
        if "subject" not in vars(module):
            raise TemplateSyntaxError("it must set `subject`", 1, filename=found.filename)
        preface = self.event(facts["preface"]) if "preface" in facts else ""
        return " ".join(plain(vars(module)["subject"]).split()), tidy(f"{preface}\n\n{module}")

    def html_part(self, body: str, facts: dict[str, Json]) -> str:
        """The HTML part round a body."""
        frame = self._library.template("mail/page.html.j2")
        top, place, bottom = frame.render(facts | self.globals).partition(_BODY)
        if not place:
            raise TemplateSyntaxError(f"it must hold {_BODY}", 1, filename=frame.filename)
        return f"{top}{as_html(body)}{bottom}\n"

    def _call(self, macro: str, /, *args: object, **kwargs: object) -> MacroText:
        text = ""
        if macro in self._text_macros:
            text = tidy(self._macro(self._text_macros[macro], macro)(*args, **kwargs))
        if self._with_html and macro in self._html_macros:
            html = self._macro(self._html_macros[macro], macro)(*args, **kwargs)
            if html := _LINE_BREAK.sub("", html).strip():
                return marked(text, html)
        return MacroText(text)

    def _macro(self, file: str, macro: str) -> Callable[..., str]:
        if file not in self._modules:
            self._modules[file] = self._library.file(file).make_module(self.globals)
        found: Callable[..., str] = getattr(self._modules[file], macro)
        return found

    def _for_episode(self, episode: Json) -> "Say":
        there = replace(self._voice, show=episode["show"], names=episode["names"], me=None)
        return there.say(self._with_html)

    def _moment(self, stamp: str) -> datetime:
        return datetime.fromisoformat(stamp).astimezone(ZoneInfo(self._voice.timezone))

    def _vary(self, *ways: Sequence[str]) -> Sequence[str]:
        """Picks one of the wordings, and the same one each time this mail is rendered."""
        return ways[sha256(f"{self._voice.seed} {plain(ways[0])}".encode()).digest()[0] % len(ways)]
