"""Pages of the manual as HTML: the rulebooks, and how to check the deals."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from importlib.resources import files
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from bot.render.rulebooks import for_players, markdown_of, page_of
from bot.render.site.links import rules_path
from bot.shows import SHOWS

_ABOUT_CHECKING = {"fairness": "playing", "record": "developing"}  # each page's folder
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="wide" tabindex="0"><table>\n')
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>\n")


@dataclass(frozen=True)
class Chapter:
    title: str
    sections: list[tuple[str, str]]
    """Each one's anchor and heading."""
    html: Markup


def sources() -> dict[str, str]:
    """The Markdown of each page that the site has."""
    found = {page: files("bot.docs") / at / f"{page}.md" for page, at in _ABOUT_CHECKING.items()}
    pages = {page: file.read_text(encoding="utf-8") for page, file in found.items()}
    for name, show in SHOWS.items():
        text = for_players(markdown_of(name))
        pages[page_of(name)] = text if text.startswith("# ") else f"# {show.title}\n\n{text}"
    return pages


def chapter(markdown: str, pages: Collection[str]) -> Chapter:
    """The Markdown begins with its title. A link to a page not among `pages` becomes plain text."""
    tokens = _MARKDOWN.parse(markdown)
    (_, _, title), *headings = _anchor_headings(tokens)
    for token in tokens:
        if token.children:
            token.children = list(_relinked(token.children, pages))
    after_title = tokens[3:]
    html = Markup(_MARKDOWN.renderer.render(after_title, _MARKDOWN.options, {}))
    return Chapter(title, [(anchor, text) for tag, anchor, text in headings if tag == "h2"], html)


def _anchor_headings(tokens: list[Token]) -> Iterator[tuple[str, str, str]]:
    """Gives headings the anchors that GitHub would, which the manual's links use."""
    seen = Counter[str]()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            text = "".join(part.content for part in tokens[at + 1].children or ())
            slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            token.attrs["id"] = anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            yield token.tag, anchor, text


def _relinked(inline: list[Token], pages: Collection[str]) -> Iterator[Token]:
    target = None
    for token in inline:
        if token.type == "link_open":
            target = _target(str(token.attrs["href"]), pages)
            token.attrs["href"] = target or ""
        if token.type == "image":  # the site loads nothing that it does not hold
            yield Token("text", "", 0, content=token.content)
        elif target or token.type not in ("link_open", "link_close"):
            yield token


def _target(href: str, pages: Collection[str]) -> str | None:
    url = urlsplit(href)
    if url.scheme in ("http", "https") or href.startswith("#"):
        return href
    if (page := url.path.rpartition("/")[2].removesuffix(".md")) in pages:
        return f"../{rules_path(page)}" + (f"#{url.fragment}" if url.fragment else "")
    return None
