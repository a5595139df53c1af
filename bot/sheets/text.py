"""The text of cells and headings."""

import re
import unicodedata

_INVISIBLE = re.compile(
    "_x000D_|\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff]"
)
_LONGEST_HEADING = 200
_REMARK = re.compile(r"\(.*?\)|\s(?:[-–—]|max|choose)\s.*")
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z](?:[a-z]|$))")
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


def tidy(text: str) -> str:
    """The text on one line, without invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def plain(heading: str) -> str:
    """The heading in lower case, without punctuation or remarks."""
    if len(heading) > _LONGEST_HEADING:
        return ""
    heading = _CAMEL.sub(" ", unicodedata.normalize("NFKC", heading)).casefold()
    heading = _REMARK.sub(" ", heading.replace("_", " ")).replace("#", " number ")
    return " ".join(re.findall(r"[^\W\d]+|\d+", heading))


def escape_formula(cell: str) -> str:
    """Adds an apostrophe, so that a spreadsheet does not run the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
