"""The one tokenizer: words, numbers, marks, and the labels of a numbered list."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from anyascii import anyascii

END, LINE, LABEL = "<end>", "<line>", "<label>"


class Lexeme(NamedTuple):
    kind: Literal["word", "number", "mark"]
    key: str
    """What a grammar calls it: a word in lower case, with no accents or apostrophes."""
    text: str
    start: int
    end: int


_TOKEN = re.compile(
    r"""(?P<smiley>(?<!\S)[:;]-?[()DPp/|]+(?!\S)|<3(?!\d))
    |(?P<time>\b(?:[6-9]|1\d|2[0-3]):[0-5]\d\b)
    |(?P<hyphen>(?<=[^\W\d_])-(?=[^\W\d_]))
    |(?P<number>(?<![\d])(?<!\d,)\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!,?\d)
      |(?<!\d\.)\d+\.\d+(?!\.?\d)|(?<!\S)\.\d+|\d+)
    |(?P<star>(?<=\n)\*(?=\w[^*\n]*(?:\n|\Z)))
    |(?P<starred>(?<=\n)\w[^*\n]{0,40}\*(?=\n|\Z))
    |(?P<word>[Pp]\.(?:[Pp]\.)?[Ss]\b|[^\W\d_]+(?:['’][^\W\d_]+)*)
    |(?P<sign>(?<![^\s($])[-−](?=\d))
    |(?P<mark>[-=]+>|\.{2,}|[-–—]+|~~|!*\?[?!]*|!+|\n\s*|[^ ])""",
    re.X,
)
_MARKS = {
    "!": ".", "…": "...", ";": ",", "\t": "/", "–": "-", "—": "-", "|": "/", "=": ":", "→": "->",
    "[": "(", "]": ")", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "£": "$", "€": "$",
    "\n": LINE,
}  # fmt: skip
_SIGNS_AS_WORDS = {
    "&": "and", "@": "at", "~": "about", "♠": "spades", "♥": "hearts", "♦": "diamonds",
    "♣": "clubs", "❌": "not", "🚫": "not", "⛔": "not", "👎": "not", "🙅": "not", "❎": "not",
}  # fmt: skip
_NUMBERED_LINE = re.compile(r"(?m)^(\d\d?)\. ?(?:(?<=\.)(\d))?")
_BEFORE_A_MENTION = {"on", "for", "to", "at", "q", "question", "number", "buzz", "card"}
_CHANGING = {"change", "switch", "amend", "correct", "update", "revise"}
_BEFORE_A_REQUEST = {"actually", "also", "and", "but", "oh", "oops", "please", "sorry"}
_DECORATION = "*_•'‘’`"


def tokenize(text: str) -> list[Lexeme]:
    return [*_tokens(text), Lexeme("mark", END, "", len(text), len(text))]


def _tokens(text: str) -> Iterator[Lexeme]:
    for found in _TOKEN.finditer(text):
        typed, span = found[0], found.span()
        if found.lastgroup == "word":
            yield Lexeme("word", fold(typed).replace(".", ""), typed, *span)
        elif found.lastgroup == "number":
            yield Lexeme("number", anyascii(typed).replace(",", ""), typed, *span)
        elif found.lastgroup == "star":  # "*Paris" mends the line above
            yield Lexeme("word", "correction", typed, span[0], span[0])
        elif found.lastgroup in ("starred", "time"):  # "Paris*" may mend it too, or be a footnote
            yield Lexeme("mark", "*", typed, *span)
        elif found.lastgroup == "smiley":
            yield Lexeme("mark", "...", typed, *span)
        elif found.lastgroup == "sign":
            yield Lexeme("mark", "<minus>", typed, *span)
        elif typed in _SIGNS_AS_WORDS:
            yield Lexeme("word", _SIGNS_AS_WORDS[typed], typed, *span)
        elif found.lastgroup == "mark" and (key := _mark(typed)):
            yield Lexeme("mark", key, typed, *span)


def fold(word: str) -> str:
    return (word if word.isascii() else anyascii(word)).lower().replace("'", "")


def _mark(typed: str) -> str | None:
    """A mark's key, or None for emphasis and emoji, which say nothing of the move."""
    if len(typed) > 1 and typed[-1] == ">":
        return "->"
    if "?" in typed:
        return "?"
    if typed.startswith((".", "~")):
        return {".": ".", "~~": "~~"}.get(typed, "...")
    key = _MARKS.get(typed[0], typed[0])
    is_picture = key >= "\u2300" or key.isspace() or key == "\u200d"
    return None if key in _DECORATION or is_picture else key


def with_labels_apart(text: str, most: int) -> str:
    """Puts a space in "3.1066", where the lines around it show that the 3 numbers an item."""
    found = _NUMBERED_LINE.findall(text)
    labels = [int(number) for number, _ in found]
    rises = labels == sorted(set(labels)) and all(0 < label <= most for label in labels)
    is_a_list = rises and not all(digit for _, digit in found)
    return _NUMBERED_LINE.sub(r"\1. \2", text) if is_a_list else text


def with_labels(tokens: list[Lexeme], most: int, bare: bool, skips: bool = False) -> list[Lexeme]:
    """Makes one token of each "2." or "#2:" that numbers an item. With `bare`, "2" may do.

    Within a line the numbers must run on, unless it `skips`, and no buzz number could be meant.
    """
    result: list[Lexeme] = []
    at = last = 0
    while at < len(tokens):
        opens = not result or result[-1].key in (LINE, ":")
        is_answer = skips and bool(result) and result[-1].key == LABEL  # "2. 3 Musketeers"
        end, number = _label_at(tokens, at, bare and not is_answer, skips)
        is_named = tokens[at - 1].key in _BEFORE_A_MENTION or _is_being_changed(tokens, at)
        jumps = skips and 0 < last < number and tokens[end - 1].key in (".", ")", ":")
        follows = (
            (number == last + 1 or jumps) and not is_named and (last or _is_marked(tokens, at, end))
        )
        if 0 < number <= most and (opens or (follows and tokens[end].key not in (LINE, END))):
            result.append(Lexeme("mark", LABEL, str(number), tokens[at].start, tokens[end - 1].end))
            at, last = end, number
        else:
            result.append(tokens[at])
            at += 1
    return result


def _label_at(tokens: list[Lexeme], at: int, bare: bool, in_line: bool) -> tuple[int, int]:
    """Where a label that starts here would end, and its number, or 0.

    With `in_line`, a bare one may come before a figure even within a line, as in "3 1066".
    """
    digit = at + (tokens[at].key in ("#", "("))
    if not (tokens[digit].key.isdecimal() and len(tokens[digit].key) < 3) or is_glued(tokens, at):
        return at, 0
    number, after = int(tokens[digit].key), tokens[digit + 1]
    if after.key in (".", ")", ":") or (bare and after.key in ("-", "...", ",", "/")):
        is_list = after.key == "," and tokens[digit + 2].kind != "word"
        is_late = after.key in (",", "/") and at > 0 and tokens[at - 1].key != LINE
        return digit + 2, 0 if is_list or is_late else number
    before_words = after.kind == "word" and after.key not in ("st", "nd", "rd", "th", "and", "or")
    opens = in_line or at == 0 or tokens[at - 1].key == LINE
    before_answer = before_words or after.key == '"' or (opens and after.kind == "number")
    return digit + 1, number if bare and before_answer else 0


def _is_being_changed(tokens: list[Lexeme], at: int) -> bool:
    """As in "change 2 to Nile", but not "1 climate change 2 To Kill a Mockingbird"."""
    if at < 2 or tokens[at - 1].key not in _CHANGING or tokens[at].kind != "number":
        return False
    opens_a_clause = tokens[at - 2].kind != "word" or tokens[at - 2].key in _BEFORE_A_REQUEST
    return opens_a_clause and tokens[at + 1].key in ("to", "from")


def _is_marked(tokens: list[Lexeme], at: int, end: int) -> bool:
    """Whether a first label in mid-line has its punctuation, and a sentence's end before it."""
    return tokens[end - 1].kind == "mark" and tokens[at - 1].key in (".", "?", ",", "-", "...")


def is_glued(tokens: Sequence[Lexeme], at: int) -> bool:
    """Whether it runs on from a word or number, as the 2 of "U2" does."""
    before = tokens[at - 1]
    return (
        at > 0 and before.end == tokens[at].start and "mark" not in (before.kind, tokens[at].kind)
    )
