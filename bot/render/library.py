"""Finds the templates, and the file that holds each macro: ours, an added show's, or the host's."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    Template,
    nodes,
    pass_context,
)
from jinja2.ext import Extension, do
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context

from bot.render.compiled import TEMPLATES
from bot.render.environments import strict_environment
from bot.render.marks import BULLET, SIGNATURE, MacroText, as_inline_html, plain
from bot.shows import TEMPLATE_FOLDERS
from rules.engine.codec import Json

OWN = "own/"
"""What the names of the host's templates start with."""
_HTML = ".html.j2"
_OUR_MACROS = re.compile(r"\{%-? macro (\w+)")
_MARK_NAMES: dict[str, str] = {BULLET: "_bullet", SIGNATURE: "_signature"}
_LINE_MARK = re.compile(f"({'|'.join(map(re.escape, _MARK_NAMES))})")


class _LineMarks(Extension):
    """Marks list items and signatures in a template's source, so that no value can pose as one."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^-- $", SIGNATURE, re.sub(r"(?m)^\* ", BULLET, source))

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        """Makes each mark a variable: a mark lasts for one run, and compiled code for longer."""
        for token in stream:
            if token.type != "data":
                yield token
                continue
            for piece in filter(None, _LINE_MARK.split(token.value)):
                if piece in _MARK_NAMES:
                    yield Token(token.lineno, "variable_begin", "{{")
                    yield Token(token.lineno, "name", _MARK_NAMES[piece])
                    yield Token(token.lineno, "variable_end", "}}")
                else:
                    yield token._replace(value=piece)


class Library:
    def __init__(self, own: Path | None) -> None:
        self._own = own
        added = {name: FileSystemLoader(folder) for name, folder in TEMPLATE_FOLDERS.items()}
        loaders: list[BaseLoader] = [
            FileSystemLoader(TEMPLATES),
            PrefixLoader({"shows": PrefixLoader(added)}),
        ]
        if own:
            loaders.append(PrefixLoader({OWN[:-1]: FileSystemLoader(own, encoding="utf-8-sig")}))
        self._loader = ChoiceLoader(loaders)
        self._text = self._environment("text", finalize=_on_one_line, extensions=[do, _LineMarks])
        self._html = self._environment("html", finalize=_escaped, extensions=[do])
        every = self._text.list_templates(extensions=["j2"])
        self.names = [name for name in every if "/." not in name]  # not an editor's swap files
        self.macro_names = cache(self._macro_names)
        self.macros = cache(self._macros)
        self.drawn_cards: dict[tuple[str | None, bool, str], MacroText] = {}
        self.worded_by = cache(self._worded_by)

    def _environment(self, name: str, **options: Any) -> Environment:
        environment = strict_environment(name, loader=self._loader, **options)
        environment.filters |= {"card": _card, "number": _number, "plain": plain}
        environment.filters["questions"] = _questions
        environment.globals["mailto"] = mailto
        environment.globals |= {name: mark for mark, name in _MARK_NAMES.items()}
        return environment

    def file(self, name: str) -> Template:
        return (self._html if name.endswith(_HTML) else self._text).get_template(name)

    def template(self, name: str) -> Template:
        """The host's file of this name, or else ours."""
        return self.file(OWN + name if OWN + name in self.names else name)

    def path(self, name: str) -> Path:
        """Where one of the host's files is."""
        return Path(self._own or "", name.removeprefix(OWN))

    def tree(self, name: str) -> nodes.Template:
        """Parses a template. Trees are not cached, since together they take megabytes."""
        source, path, _ = self._loader.get_source(self._text, name)
        return self._text.parse(source, name, path)

    def macros_in(self, name: str) -> list[nodes.Macro]:
        return [node for node in self.tree(name).body if isinstance(node, nodes.Macro)]

    def _macro_names(self, name: str) -> list[str]:
        """Parsing all of ours would take most of a command's time, and they have one style."""
        source, path, _ = self._loader.get_source(self._text, name)
        if Path(path or "").is_relative_to(TEMPLATES):
            return _OUR_MACROS.findall(source)
        return [macro.name for macro in self.macros_in(name)]

    def _macros(self, show: str | None) -> tuple[dict[str, str], dict[str, str]]:
        """The file of each text macro, and of each HTML macro."""
        texts: dict[str, str] = {}
        htmls: dict[str, str] = {}
        for name in self.weakest_first(show):
            for macro in self.macro_names(name):
                htmls.pop(macro, None)  # our HTML would show the wording that this replaces
                (htmls if name.endswith(_HTML) else texts)[macro] = name
        return texts, htmls

    def _worded_by(self, prefix: str, show: str | None) -> list[str]:
        """The kinds of event that have a macro with this prefix."""
        texts, _ = self.macros(show)
        return [macro.removeprefix(prefix) for macro in texts if macro.startswith(prefix)]

    def weakest_first(self, show: str | None) -> list[str]:
        shared, its_own = ("parts/", "desk/"), f"shows/{show}/"
        layers = [
            [name for name in self.names if name.startswith(shared)],
            [name for name in self.names if name.startswith(tuple(OWN + f for f in shared))],
            [name for name in self.names if name.startswith(its_own)],
            [name for name in self.names if name.startswith(OWN) and name.count("/") == 1],
            [name for name in self.names if name.startswith(OWN + its_own)],
        ]
        return [n for layer in layers for n in sorted(layer, key=lambda n: n.endswith(_HTML))]


@cache
def library(own: Path | None) -> Library:
    return Library(own)


def mailto(address: str, subject: str, body: str = "") -> str:
    """A link that writes a mail (RFC 6068). It has no hyphen for a quoting client to wrap at."""
    subject, body = (quote(plain(part), safe="").replace("-", "%2D") for part in (subject, body))
    body = body.replace("%0A", "%0D%0A")
    return f"mailto:{quote(address, safe='@')}?subject={subject}&body={body}"


def _on_one_line(value: object) -> object:
    """Puts a value on one line, so that nobody's text can pose as ours."""
    if isinstance(value, str) and not isinstance(value, MacroText):
        return " ".join(value.splitlines())
    return value


def _escaped(value: object) -> str:
    return as_inline_html(_on_one_line(value))


@pass_context
def _card(context: Context, card: str) -> MacroText:
    drawn: MacroText = context["say"].card(card)
    return drawn


def _questions(asks: list[Json]) -> list[Json]:
    """Those that are numbered, as `numbered` in the engine has them."""
    found = [ask for ask in asks if ask["kind"] in ("tossup", "quiz", "guess")]
    return found if any(ask["kind"] != "guess" for ask in found) else []


def _number(value: int | float | str) -> str:
    return f"{float(value) if '.' in str(value) else int(value):,}"
