"""Turns HTML in cells into text, and leaves text that only looks like it: "x < y & z"."""

import html
import re
from collections.abc import Sequence
from html.entities import html5

from bot.questions.faults import BadQuestion
from bot.questions.importing.header import Header
from bot.questions.importing.imported import Imported
from bot.questions.importing.records import SheetRecord

_BREAKS = "br|p|div|li|ul|ol|hr|h[1-6]|blockquote|table|tbody|tr|td|th"
_INLINE = "i|b|u|s|a|em|strong|span|font|sub|sup|small|big|cite|code|pre|tt|mark|abbr|q|center|o:p"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?"""
_TAG = re.compile(rf"(?i)</?(?:({_BREAKS})|{_INLINE}){_ATTRIBUTES}>")
_SURE_TAG = re.compile(rf"(?i)</(?:{_BREAKS}|{_INLINE})>|<br ?/?>|^<(?:p|i|b|em|strong)>\w")
_MEDIA = re.compile(
    r"""(?i)<(?:img|audio|video)\s[^<>]*src|<a\s[^<>]*\.(?:jpe?g|png|mp[34]|wmv)\b"""
)
_RAISED = re.compile(r"(?i)<sup>([^<>]*)</sup>")
_SUPERSCRIPT = str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z]\w{1,30}));")
_IN_A_WORD = re.compile(r"\w&#?\w+;|&#?\w+;\w")
_ABOUT_MARKUP = re.compile(r"(?i)\b(?:x?html\d?|xml|css|markup|tags?|entity|entities)\b")
_LONGEST = 20_000
"""A longer cell is left as it is, and so is too long for a question."""


def strip_html(imported: Imported, header: Header, records: Sequence[SheetRecord]) -> None:
    """Decodes HTML if the rows show that the sheet uses it, and is not just asking about it."""
    said = header.heading("question").casefold()
    if "as typed" in said:
        return
    marked = [r for r in records if not r.fault and any(map(_has_markup, _texts(r)))]
    is_html = "html" in said or any(map(_proves_html, marked))
    for record in marked:
        is_about = "html" not in said and _is_about_markup(record)
        has_tags = any(map(_SURE_TAG.search, _texts(record)))
        if is_about and not (is_html or _SURE_TAG.search(record.cells["question"])):
            continue
        if not is_html or (is_about and has_tags):
            record.fault = BadQuestion("maybe_html", name=header.heading("question"))
        elif any(map(_MEDIA.search, _texts(record))):
            record.fault = BadQuestion("needs_media")
        else:
            # Text is often escaped twice, unless the escapes are its subject.
            _decode(record, times=1 if _is_about_markup(record) else 2)
    if is_html and marked:
        imported.note("html_read")


def _texts(record: SheetRecord) -> list[str]:
    return [*record.cells.values(), *(item for items in record.lists.values() for item in items)]


def _has_markup(text: str) -> bool:
    if ("<" not in text and "&" not in text) or len(text) > _LONGEST:
        return False
    return bool(_SURE_TAG.search(text) or _MEDIA.search(text)) or _unescaped(text) != text


def _is_about_markup(record: SheetRecord) -> bool:
    return any(_ABOUT_MARKUP.search(_TAG.sub("", text[:_LONGEST])) for text in _texts(record))


def _proves_html(record: SheetRecord) -> bool:
    """Whether it shows that the sheet is HTML. A lone entity does not: it may be the answer."""
    marked = list(filter(_has_markup, _texts(record)))
    if _is_about_markup(record):
        return any(_IN_A_WORD.search(text) for text in marked)
    return any(not _ENTITY.fullmatch(text) for text in marked)


def _decode(record: SheetRecord, times: int) -> None:
    for _ in range(times):
        record.cells = {field: _as_text(cell) for field, cell in record.cells.items()}
        record.lists = {field: list(map(_as_text, items)) for field, items in record.lists.items()}


def _as_text(text: str) -> str:
    if not _has_markup(text):
        return text
    if _SURE_TAG.search(text):
        text = _RAISED.sub(lambda found: _raised(found[1]), text)
        text = _TAG.sub(lambda found: "\n" if found[1] else "", text)
    return _unescaped(text).strip()


def _raised(text: str) -> str:
    """Writes a superscript as text, so that ten cubed does not become 103."""
    if re.fullmatch(r"[-−+\dn]+", text):
        return text.translate(_SUPERSCRIPT)
    return text if text in ("st", "nd", "rd", "th", "") else f"^({text})"


def _unescaped(text: str) -> str:
    """Decodes whole entities only: `html.unescape` takes the "&not" of "this&nothing"."""
    return _ENTITY.sub(
        lambda found: html5.get(f"{found[1]};", found[0]) if found[1] else html.unescape(found[0]),
        text,
    )
