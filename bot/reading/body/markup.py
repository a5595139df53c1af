"""HTML as the text that it shows: lists keep their numbers, and quotes get their ">" marks."""

import re
from collections import Counter
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from bot.reading.body import limits
from bot.reading.body.limits import check

_BLOCKS = set(
    """address article aside blockquote caption center dd div dl dt fieldset figure footer form h1
    h2 h3 h4 h5 h6 header hr li main nav ol p pre section table tr ul""".split()
)
_UNSEEN = set("head title style script template xml svg select del x-s x-strike".split())
_NEED_NO_END = set(
    """area base br col dd dt embed hr img input li link meta option p param source tbody td th
    thead tr wbr""".split()
)
_HIDING = re.compile(
    r"display:none|visibility:hidden|mso-hide:all|line-through|(?<![\w-])opacity:0(?![.\d])"
    r"|max-height:0(?![.\d]).*overflow:hidden"
)
_FONT_SIZE = re.compile(r"(?<![\w-])font-size:([\d.]*)")
_QUOTE_NAMES = ("yahoo_quoted", "protonmail_quote", "zmail_extra")
_SIGNATURE_NAMES = {"gmail_signature", "moz-signature", "signature", "protonmail_signature_block"}
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*)([^<>]*)")
_LONG_TAG = re.compile(f"<[^<>]{{{limits.MOST_ATTRIBUTES}}}")
_FORMATTING = re.compile(
    r"(</?)(?=(?:a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)[\s/>])", re.I
)
_SPACE, _SPACES = re.compile(r"[^\S ]"), re.compile("  +")
_LONGEST_STYLE = 2_000
_MOST_MARKS = 8


class _Inherited(NamedTuple):
    """What an element passes on to those inside it."""

    quotes: int = 0
    keeps_lines: bool = False
    in_cell: bool = False
    too_small: bool = False


class _Layout:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.has_own_words = False
        self.label = ""
        self.is_spacer = False
        """The line so far is a no-break space, which is how Outlook leaves one blank."""
        self._pieces: list[str] = []
        self._quotes = 0

    @property
    def is_empty(self) -> bool:
        return not self._pieces

    def write(self, text: str, quotes: int) -> None:
        if self._pieces or text.strip():
            self._pieces.append(text)
            self._quotes = quotes
            self.has_own_words |= not quotes

    def end_cell(self) -> None:
        if self._pieces:
            self._pieces.append("\t")

    def end_line(self, even_if_empty: bool = False) -> None:
        if self._pieces:
            text = _SPACES.sub(" ", "".join(self._pieces)).lstrip()
            self.lines.append("> " * min(self._quotes, _MOST_MARKS) + self.label + text)
            self._pieces, self.label = [], ""
        elif even_if_empty:
            self.lines.append("")
        self.is_spacer = False


def text_of_html(html: str) -> str:
    _check_size(html)
    # A parser reopens every unclosed <b> in each later paragraph, which takes quadratic memory.
    body = LexborHTMLParser(_FORMATTING.sub(r"\1x-", html)).body
    page, labels = _Layout(), dict[int, str]()
    ahead: list[tuple[LexborNode, _Inherited, bool]] = [(body, _Inherited(), False)] if body else []
    while ahead:
        node, inherited, leaving = ahead.pop()
        if leaving:
            _leave(node, inherited, page)
        elif node.tag == "-text":
            _write(node.text_content or "", inherited, page)
        elif inner := _enter(node, inherited, page):
            page.label = labels.pop(node.mem_id, page.label)
            labels |= _list_labels(node) if node.tag in ("ol", "ul") else {}
            ahead.append((node, inherited, True))
            ahead += [(child, inner, False) for child in node.iter(include_text=True)][::-1]
    page.end_line()
    return "\n".join(page.lines)


def _check_size(html: str) -> None:
    """Before parsing, whose time grows with the square of depth and of a tag's attributes."""
    check(html.count("<"), limits.MOST_TAGS, "html_too_complex")
    if html.count("<") <= limits.DEEPEST_HTML and not _LONG_TAG.search(html):
        return
    unclosed: list[str] = []
    counts = Counter[str]()
    for closing, tag, attributes in map(re.Match.groups, _TAG.finditer(html)):
        check(len(attributes.split()), limits.MOST_ATTRIBUTES, "html_too_complex")
        name = tag.lower()
        if not closing and name not in _NEED_NO_END:
            unclosed.append(name)
            counts[name] += 1
            check(len(unclosed), limits.DEEPEST_HTML, "html_too_complex")
        elif closing and counts[name] and (name in _BLOCKS or name == unclosed[-1]):
            # A block's end also closes whatever was left open inside it.
            remaining = counts[name] - 1
            while counts[name] > remaining:
                counts[unclosed.pop()] -= 1


def _write(text: str, inherited: _Inherited, page: _Layout) -> None:
    if inherited.too_small:
        return
    for at, line in enumerate(text.split("\n") if inherited.keeps_lines else [text]):
        if at:
            page.end_line(even_if_empty=True)
        page.write(_SPACE.sub(" ", line), inherited.quotes)
    page.is_spacer = text.strip(" \n") == "\xa0" and page.is_empty


def _enter(node: LexborNode, outer: _Inherited, page: _Layout) -> _Inherited | None:
    """What this element passes on, or None if it shows nothing."""
    tag = node.tag or "-"
    if tag in _UNSEEN or tag[0] in "-_!":
        return None
    attributes = node.attributes
    style, hides, too_small = _styled((attributes.get("style") or "")[:_LONGEST_STYLE])
    if hides or "hidden" in attributes:
        return None
    names = f"{attributes.get('class') or ''} {attributes.get('id') or ''}".lower()
    if tag == "br":
        page.end_line(even_if_empty=True)
    elif tag in _BLOCKS and not outer.in_cell:
        page.end_line()
    if page.has_own_words and not outer.quotes and _SIGNATURE_NAMES.intersection(names.split()):
        page.end_line()
        page.lines.append("-- ")
    if tag == "img" and not (alt := attributes.get("alt") or "").isascii() and len(alt) < 3:
        page.write(alt, outer.quotes)  # an emoji, such as a suit
    return _Inherited(
        quotes=outer.quotes + _is_quote(tag, names, style, attributes.get("type")),
        keeps_lines=outer.keeps_lines or tag == "pre" or "white-space:pre" in style,
        in_cell=_is_simple_cell(node) if tag in ("td", "th") else outer.in_cell,
        too_small=outer.too_small if too_small is None else too_small,
    )


@lru_cache(maxsize=256)  # most are our own few, quoted back
def _styled(written: str) -> tuple[str, bool, bool | None]:
    """A style without its spaces, whether it hides, and whether any font size in it is zero."""
    style = "".join(written.lower().split())
    size = _FONT_SIZE.search(style)
    return style, bool(_HIDING.search(style)), set(size[1]) - {"."} == {"0"} if size else None


def _is_quote(tag: str, names: str, style: str, kind: str | None) -> bool:
    if tag != "blockquote":
        return any(name in names for name in _QUOTE_NAMES)
    # Gmail and Apple Mail also use a blockquote, without its bar, to indent.
    is_indent = "border:none" in style and "40px" in style and "border-left" not in style
    return kind == "cite" or "quote" in names or not is_indent


def _is_simple_cell(cell: LexborNode) -> bool:
    """Whether it holds one paragraph, which stays on its row's line. Others lay out a page."""
    blocks = [child for child in cell.iter() if child.tag in _BLOCKS]
    return len(blocks) == 1 and not any(child.tag in _BLOCKS for child in blocks[0].iter())


def _leave(node: LexborNode, outer: _Inherited, page: _Layout) -> None:
    if node.tag in ("td", "th"):
        page.end_cell()
    elif node.tag in _BLOCKS and not outer.in_cell:
        page.end_line(even_if_empty=page.is_spacer)
        if node.tag == "li":
            page.label = ""
        if _has_margins(node):
            page.end_line(even_if_empty=True)


def _has_margins(node: LexborNode) -> bool:
    """Outlook makes each line a paragraph, and takes its margins away."""
    if node.tag != "p":
        return node.tag == "hr"
    in_list = node.parent is not None and node.parent.tag == "li"
    return not in_list and not {"class", "style"} & node.attributes.keys()


def _list_labels(node: LexborNode) -> dict[int, str]:
    labels = {}
    number = _whole(node.attributes.get("start"), 1)
    lettered = node.attributes.get("type") in ("a", "A")
    for item in (child for child in node.iter() if child.tag == "li"):
        number = _whole(item.attributes.get("value"), number)
        mark = f"{ascii_uppercase[(number - 1) % 26]})" if lettered else f"{number}."
        labels[item.mem_id] = "* " if node.tag == "ul" else f"{mark} "
        number += 1
    return labels


def _whole(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"\d{1,6}", text) else default
