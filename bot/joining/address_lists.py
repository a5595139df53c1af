"""Reads people from text, as mail programs and hosts write lists of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from bot.addresses import as_address
from bot.mail.message import decoded_header
from bot.phrases import Phrases
from bot.sheets.faults import BadFile, BadRow
from bot.sheets.grid import Place
from bot.sheets.text import tidy

MOST_LISTED = 10_000
_LONGEST_NAME, _LONGEST_ADDRESS = 5, 254  # in words, and in characters
_LINK = re.compile(r"(?i) ?[<\[]mailto:\s?([^\s<>\[\]]{1,400})\s?[>\]]")
_BRACKET = re.compile(r"\s{0,3}[<\[]")
_LABEL = re.compile(r"(?i)^\W{0,3}(?:to|cc|bcc|from)\*?:\*?|^(?:[-*•·]|\d{1,5}[.)])\s|\bmailto:")
_PIECE = re.compile(
    r"""(?P<quoted>"(?:[^"\\]|\\.){0,200}"|“[^“”]{0,200}”)|[<\[](?P<angled>[^<>\[\]]{0,320})[>\]]"""
    r"""|\((?P<remark>[^()]{0,200})\)|(?P<stop>[;,\n])|(?P<word>[^\s;,:|<>\[\]()"“”]+)"""
)
_DOMAIN = re.compile(r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+")
_FILLER = Phrases("and, also, plus, please, pls, thanks, thank you, too, these, the following")
_SUFFIXES = Phrases("jr, sr, ii, iii, phd, ph d, md, esq")
_PARTICLES = {"de", "del", "der", "den", "di", "da", "du", "la", "le", "van", "von", "bin", "al"}
_NOT_A_NAME = Phrases("not, except, excluding, without, but, remove, don't, instead")


@dataclass(frozen=True)
class Listed:
    address: str
    name: str = ""


@dataclass
class AddressList:
    people: list[Listed] = field(default_factory=list)
    bad: list[tuple[Place | None, BadRow]] = field(default_factory=list)
    has_header: bool = False
    """It is from a sheet that names a column as addresses."""

    def take(self, found: "AddressList", place: Place | None = None) -> None:
        """Raises BadFile past the limit."""
        self.people += found.people
        self.bad += [(place or at, fault) for at, fault in found.bad]
        if len(self.people) + len(self.bad) > MOST_LISTED:
            raise BadFile("too_many_people", limit=MOST_LISTED)


def read_addresses(text: str) -> AddressList:
    """Every word is part of a name or an address, or else is reported."""
    lines = (_LABEL.sub(" ", tidy(line)) for line in without_links(text).splitlines())
    text, found = "\n".join(lines), AddressList()
    for entry in _entries(text):
        found.take(_read_entry(entry, by_semicolons=";" in text[entry.start : entry.end + 2]))
    return found


def without_links(text: str) -> str:
    """Mail programs write a link as `TEXT<mailto:ADDRESS>`, and its text is often the address."""

    def shown(link: re.Match[str]) -> str:
        address = unquote(link[1].partition("?")[0])
        before = text[max(link.start() - len(address) - 3, 0) : link.start()]
        return "" if address.lower() in before.lower() else f" <{address}>"

    return _LINK.sub(shown, text)


@dataclass
class _Entry:
    """An address, with all the words since the one before."""

    start: int
    end: int = 0
    lead: list[str] = field(default_factory=list)
    typed: str = ""
    is_angled: bool = False
    name: str = ""
    """In quotation marks before it, or in brackets after."""


def _entries(text: str) -> Iterator[_Entry]:
    entry, last = _Entry(0), None
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup or ""
        words = " ".join(piece[kind].split()) if kind != "stop" else piece[kind]
        words = re.sub(r"\\(.)", r"\1", words[1:-1]) if kind == "quoted" else words
        is_name = kind == "quoted" and _BRACKET.match(text, piece.end())
        if last and not entry.lead and kind == "angled" and words == last.typed:
            last.is_angled = True  # the first was only its display name
        elif kind == "angled" or ("@" in words and not is_name and " " not in words):
            entry.typed, entry.is_angled, entry.end = words or "<>", kind != "word", piece.end()
            if last:
                _take_name_after(last, entry)
                yield last
            entry, last = _Entry(piece.end()), entry
        elif kind == "quoted":
            entry.lead += [entry.name, ";"] if entry.name else []
            entry.name = words
        elif kind == "remark" and "@" not in words:
            if last and not entry.lead:
                last.name = last.name or words
        elif entry.name and words == ";":
            entry.lead, entry.name = [*entry.lead, entry.name, ";"], ""
        else:
            entry.lead.append(words)
    if last:
        _take_name_after(last, entry)
        yield last
    entry.lead.append(entry.name)
    yield entry


def _take_name_after(last: _Entry, entry: _Entry) -> None:
    """As in "ann@example.org, Ann Lee", where the name fills the rest of the line."""
    end = entry.lead.index("\n") if "\n" in entry.lead else len(entry.lead)
    name = " ".join(word for word in entry.lead[:end] if word not in ",;-–")
    is_alone = not last.is_angled and not last.name and last.lead[-1:] in ([], ["\n"])
    if is_alone and (not entry.typed or end < len(entry.lead)) and _is_name(name, last.typed):
        last.name, entry.lead = name, entry.lead[end:]


def _read_entry(entry: _Entry, by_semicolons: bool) -> AddressList:
    found = AddressList()
    *strays, name = _split(entry, by_semicolons)
    if entry.name or not entry.typed:
        strays, name = [*strays, name], entry.name
    strays = [each for each in strays if not _FILLER.fill(each)]
    found.bad += [(None, BadRow("name_alone", given=each)) for each in strays]
    name = name[len(_FILLER.opening(name)) :].strip(" ,&-–'")
    try:
        if entry.typed:
            address = _checked(entry.typed)
            is_plain = entry.name or entry.is_angled or not name or _is_name(name, address)
            if not is_plain or _NOT_A_NAME.opening(name):
                raise BadRow("odd_words", given=f"{name} {entry.typed}")
            found.people.append(Listed(address, in_order(decoded_header(name))))
    except BadRow as fault:
        found.bad.append((None, fault))
    return found


def _split(entry: _Entry, by_semicolons: bool) -> list[str]:
    """The words before an address, in runs. Only the last can be its name."""
    lead = " ".join(entry.lead).replace(" ,", ",")
    first, *others = (line.strip() for line in lead.split("\n"))
    is_wrapped = others and entry.is_angled and (not others[-1] or (entry.start and not others[1:]))
    lines = [first, *others]
    if is_wrapped or (others and not others[-1] and _is_in(lines[-2], entry.typed)):
        lines[-2:] = [" ".join(lines[-2:])]
    if lines[-1].endswith(";") and not entry.start:  # "Ann Lee; ann@example.org"
        lines[-1] = lines[-1][:-1] if _is_in(lines[-1], entry.typed) else lines[-1]
    *strays, name = [run.strip(" ,") for line in lines for run in line.split(";")]
    parts = name.split(", ")
    follows_a_comma = lead.startswith(",") and len(lines) == 1 and not by_semicolons
    if lead.endswith(",") and follows_a_comma and not _is_in(name, entry.typed):
        return [*strays, *parts, ""]
    if not by_semicolons and len(parts) > 1 and all(" " in part for part in parts[-2:]):
        return [*strays, *parts]
    return [*strays, name]


def _is_in(name: str, address: str) -> bool:
    return any(word in address.lower() for word in re.findall(r"[^\W\d]{3,}", name.lower()))


def _is_name(words: str, address: str) -> bool:
    """Rather than a sentence, or an address that lost its @."""
    parts = words.replace(",", " ").split()
    is_titled = all(not part[0].islower() or part in _PARTICLES for part in parts)
    if not 0 < len(parts) <= _LONGEST_NAME or re.search(r"[?!\d]|\.\w\w", words):
        return False
    return is_titled or _is_in(words, address.partition("@")[0])


def in_order(name: str) -> str:
    """So that "Lee, Ann" is Ann Lee."""
    last, *rest = (part.strip() for part in name.strip("' ").split(","))
    given = [part for part in rest if not _SUFFIXES.fill(part)]
    return " ".join([*given[:1], last])


def _checked(typed: str) -> str:
    """Raises BadRow."""
    bare = typed.strip("'‘’*. ")
    local = bare.rpartition("@")[0]
    address = as_address(bare) if len(bare) <= _LONGEST_ADDRESS else ""
    if not local.isascii():
        raise BadRow("not_ascii", given=typed)
    if not address or ".." in local or local.endswith("."):
        raise BadRow("malformed_address", given=typed)
    if not _DOMAIN.fullmatch(address.rpartition("@")[2]):
        raise BadRow("bad_domain", given=typed)
    return address
