"""Text with marks in it, and its layout as plain text or as HTML.

A mark holds a piece of text and its HTML form. Whatever is outside a mark is escaped. Marks are
made with a number that is drawn at start-up and never sent, so nobody's text can hold one.
"""

import re
import secrets
from collections.abc import Iterator
from html import escape
from itertools import groupby
from operator import itemgetter

_KEY = f"\ue000{secrets.randbits(64)}"
_MARK = re.compile(rf"{_KEY}\((.*?){_KEY}\|(.*?){_KEY}\)", re.DOTALL)
_GAP = re.compile(r"\n\n\n+")
_BLOCK = re.compile(r"<(?:table|div|p|h\d|ul|ol|hr)\b")


class MacroText(str):
    """What a macro wrote. Unlike other values, it keeps its line breaks."""

    __slots__ = ()


def marked(text: str, html: str) -> MacroText:
    return MacroText(f"{_KEY}({html}{_KEY}|{plain(text)}{_KEY})")


def plain(text: object) -> str:
    words = str(text)
    return _MARK.sub(itemgetter(2), words).replace(_KEY, "") if _KEY in words else words


_ITEM = "<li>"
BULLET, SIGNATURE = marked("* ", _ITEM), marked("-- ", "<hr>")


def tidy(text: str) -> str:
    if "\n" not in text and text != "-- ":  # most macros write one line
        return text.rstrip()
    lines = "\n".join([line if line == "-- " else line.rstrip() for line in text.split("\n")])
    return _GAP.sub("\n\n", lines).strip("\n")


def as_text(text: str) -> str:
    return tidy(plain(text))


def as_inline_html(text: object) -> str:
    """Escapes a value for use inside an HTML macro."""
    words = str(text)
    if _KEY not in words and "\n" not in words:
        return escape(words.strip())
    return "<br>".join(_lines(words.replace(BULLET, "• ")))


def as_html(text: str) -> str:
    """Paragraphs and lists, with the drawings between them."""
    body, _, footer = text.partition(SIGNATURE)
    html = "\n".join(_blocks(body))
    if footer:
        style = "font-size:13px;border-top:1px solid #8a8f98;padding-top:10px;margin-top:24px"
        html += f'\n<p style="{style}">{as_inline_html(footer.strip())}</p>'
    return html


def _blocks(text: str) -> Iterator[str]:
    for kind, run in groupby(_lines(text), _kind_of):
        if kind == "prose":
            yield f"<p>{'<br>'.join(run)}</p>"
        elif kind == "item":
            yield f'<ul style="padding-left:22px">{"</li>".join(run)}</li></ul>'
        elif kind == "block":
            yield from run


def _kind_of(line: str) -> str:
    if line.startswith(_ITEM):
        return "item"
    return "block" if _BLOCK.match(line) else "prose" if line else "gap"


def _lines(text: str) -> list[str]:
    """The text's lines as HTML. A block element gets a line to itself."""
    pieces = _MARK.split(text)
    html = [escape(pieces[0])]
    for drawn, after in zip(pieces[1::3], pieces[3::3], strict=True):
        html += [f"\n{drawn}\n" if _BLOCK.match(drawn) else drawn, escape(after)]
    return [line.strip() for line in "".join(html).replace(_KEY, "").strip().split("\n")]
