"""Figures, addresses and shows as hosts type them. What could be read two ways is refused."""

import re
import unicodedata
from decimal import Decimal

from bot.addresses import as_address
from bot.sheets.faults import BadRow
from bot.shows import SHOWS
from rules.engine.show import LARGEST_AMOUNT

AMOUNTS = ("winnings", "since_retirement", "jackpot")
_LARGEST = dict.fromkeys(AMOUNTS, LARGEST_AMOUNT) | {"episode": 999_999}
_LARGEST_COUNT = 9_999
_CURRENCY = re.compile(r"(?:cy|us)? ?[$€£¥]|(?<![a-z])(?:cy|usd|eur|gbp|dollars?)(?![a-z])")
_UNIT = re.compile(r"^#|^w(?=\d)|(?<=\d) ?(?:wins?|episodes?|eps?|games?|shows?|in a row|x)$")
_ZERO = re.compile(r"[-–—]+|none|nil|zero")
_NEGATIVE = re.compile(r"[-−–] ?\d.*|\(\d[\d., ]*\)|\d[\d.,]*(?<![.,])-")
_WHOLE = re.compile(
    r"(?P<digits>\d+|[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?:(?!(?P=mark))[.,](?:00?|-))?"
)
_SHORT = re.compile(r"(\d+(?:[.,]\d\d?)?) ?(k|thousand|m|million)")
_YES = {"yes", "y", "true", "x", "1", "champion", "champ", "*", "✓", "✔", "★", "👑", "🏆"}
_NO = {"no", "n", "false", "0", "-", "–", "—"}
_MAILTO = re.compile(r"(?i)mailto:([^\s?<>()]+)(?:\?[^\s<>()]*)?")
_NAME_FIRST = re.compile(r"([^<>]*?) ?[<(\[]([^\s<>()\[\]]+@[^\s<>()\[\]]+)[>)\]]")
_NAME_LAST = re.compile(r"(\S+@\S+) \(([^()@]*)\)")


def figure_in(field: str, typed: str) -> int:
    """Raises BadRow. Amounts are whole, so in "12.500" the point marks thousands."""
    text = unicodedata.normalize("NFKC", typed).casefold()
    is_amount = field in AMOUNTS
    text = (_CURRENCY if is_amount else _UNIT).sub("", text).strip()
    if _ZERO.fullmatch(text):
        text = "0"
    if _NEGATIVE.fullmatch(text):
        raise BadRow("negative", field=field, given=typed)
    if (whole := _WHOLE.fullmatch(text)) and (is_amount or whole["mark"] != "."):
        value = Decimal(re.sub(r"\D", "", whole["digits"]))
    elif is_amount and (short := _SHORT.fullmatch(text)):
        value = Decimal(short[1].replace(",", ".")) * (10**6 if short[2][0] == "m" else 1000)
    else:
        raise BadRow("not_whole", field=field, given=typed)
    least, most = int(field == "episode"), _LARGEST.get(field, _LARGEST_COUNT)
    if not least <= value <= most:
        raise BadRow("out_of_range", field=field, given=typed, least=least, most=most)
    return int(value)


def is_worth_showing(typed: str) -> bool:
    """Whether a host should see how this amount was read, as with "12.500" and "1.2k"."""
    return bool(re.search(r"(?i)\.\d{3}|\d ?[kmt]", typed))


def is_yes(typed: str) -> bool:
    if (word := typed.casefold().rstrip("\ufe0f")) not in _YES | _NO:
        raise BadRow("not_yes_or_no", given=typed)
    return word in _YES


def name_and_address(typed: str) -> tuple[str, str]:
    """From an address, with or without a name beside it. Raises BadRow."""
    name, address = "", _MAILTO.sub(r"\1", typed).rstrip(".,;")
    if found := _NAME_FIRST.fullmatch(address):
        name, address = found.groups()
    elif found := _NAME_LAST.fullmatch(address):
        address, name = found.groups()
    name, address = name.strip(" []\"'"), as_address(address.strip("\"'"))
    if "@" in name and as_address(name) == address:
        name = ""
    if not address or "@" in name:
        raise BadRow("several_addresses" if typed.count("@") > 1 else "bad_address", given=typed)
    return name, address


def show_called(typed: str) -> str:
    """Raises BadRow unless this is a show's name or title, however it is spaced."""
    for name, show in SHOWS.items():
        if _letters(typed) in (_letters(name), _letters(show.title)):
            return name
    raise BadRow("unknown_show", given=typed, shows=list(SHOWS))


def show_mentioned(text: str) -> str:
    """The one show that a title or a file's name mentions, or ""."""
    letters = _letters(text)
    found = [n for n, show in SHOWS.items() if any(_letters(x) in letters for x in (n, show.title))]
    return found[0] if len(found) == 1 else ""


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
