"""The plain form of an answer, under which a host's ruling on it is remembered."""

import re
import unicodedata

from anyascii import anyascii

# Spelled out before anyascii, which would turn "£50" into "GBP50" and "♯" into "#".
_SYMBOLS = str.maketrans(
    {"&": " and ", "%": " percent ", "°": " degrees ", "♯": " sharp ", "♭": " flat ", "π": " pi "}
    | {"$": " dollars ", "£": " pounds ", "€": " euros ", "–": "-", "—": " -- ", "´": "'"}
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
)
# Marks that look like punctuation but change the answer.
_MEANINGFUL = (
    (re.compile(r"(?<![^\s(\"'=:])-(?=\.?\d)(?<!\d -)"), " minus "),
    (re.compile(r"(?<![\w.])\.(?=\d)"), "0."),
    (re.compile(r"(?<=\b[A-Za-z])#"), " sharp "),
    (re.compile(r"(?<=\b[ABOabo])-(?![\w-])|(?<=\b[Aa][Bb])-(?![\w-])"), " minus "),
    (re.compile(r"(?<=\b[Aa])\*(?![\w*])"), " star "),
    (re.compile(r"\+"), " plus "),
)
_KEPT = re.compile(r"[a-z0-9]+|(?<=\d)[./:-](?=\d)")


def answer_key(given: str) -> str:
    """The same for answers that differ only in case, accents, punctuation or spacing.

    Precedents are stored under it, so it must never change, here or through anyascii.
    """
    kept = "".join(_KEPT.findall(plain(given).lower()))
    # An answer that is all punctuation, such as "?" or "@", is its own key.
    return kept or "".join(given.split())


def plain(text: str) -> str:
    """In ASCII, with the signs that carry meaning spelled out."""
    text = unicodedata.normalize("NFC", text)
    text = anyascii(_without_pictures(text).translate(_SYMBOLS))
    for mark, word in _MEANINGFUL:
        text = mark.sub(word, text)
    return text


def _without_pictures(text: str) -> str:
    """Removes emoji, which anyascii would spell out as words."""
    return "".join(
        " " if unicodedata.category(char) == "So" and char not in "°♭" else char for char in text
    )
