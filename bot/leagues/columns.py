"""The headings of a league's sheet, and which column holds what."""

import re
from dataclasses import dataclass

from bot.sheets.faults import MOST_COLUMNS, BadFile
from bot.sheets.grid import Row, text_at
from bot.sheets.text import plain, tidy

_LABELS = {
    "name": "player, players, names, player name, full name, contestant, contestant name, member"
    ", member name, person, who, display name, participant, player s name",
    "first name": "first, given name, forename, firstname",
    "last name": "last, surname, family name, lastname",
    "address": "mail, mail address, addresses, contact, addr",
    "show": "show name, game show, game, league",
}
_FIGURES = {
    "winnings": "winning, earnings, earned, money, money won, cash, cash won, prize money"
    ", amount won, amount, prizes won",
    "wins": "win, w, won, victories, games won, episodes won, shows won, times won",
    "played": "p, gp, plays, games, episodes, eps, shows, appearances, games played"
    ", episodes played, eps played, shows played, times played",
    "streak": "win streak, winning streak, wins in row, consecutive wins, straight wins"
    ", champion streak, streak wins",
    "wait": "waits, waiting, wait left, waits left, wait remaining, waits remaining, wait episodes"
    ", waits episodes, episodes to wait, games to wait, shows to wait, sit out, sits out"
    ", sitting out, to sit out, episodes to sit out, games to sit out, must wait",
    "since_retirement": "since retirement, winnings since retirement, since last retirement",
    "champion": "champ, is champion, reigning champion, defending champion, returning champion",
    "jackpot": "next jackpot",
    "episode": "next episode",
}
"""A figure's whole heading must be known, since "Winnings (thousands)" is another thing."""
_LABEL_OF = {n: field for field, rest in _LABELS.items() for n in (field, *rest.split(", "))}
_FIGURE_OF = {n: field for field, rest in _FIGURES.items() for n in (field, *rest.split(", "))}
del _FIGURE_OF["jackpot"], _FIGURE_OF["episode"]  # alone, they are more often a player's own
_FILLER = re.compile(
    r"\b(?:total|current|career|lifetime|overall|all time|to date|so far|number|num|no|of|a"
    r"|(?:in )?(?:cy|usd|eur|gbp|dollars)|y n|yes)\b|\bin$"
)
_EMAIL = re.compile(
    r"(?:(?:player|contestant|member)(?: ?s)? |primary |main |current |contact )?"
    r"e ?mails?(?: (?:addr|addrs|address|addresses|addy|id))?"
)
_CURRENCY = re.compile(r"[$€£¥]")
_VAGUE = {"address", "contact", "game", "league", "player", "member", "first", "last", "amount"}
_VAGUE |= {"w", "p", "won", "games", "shows", "episodes"}
"""These give way to a plainer heading. Beside "Email", "Address" is the street."""


@dataclass(frozen=True)
class LeagueHeader:
    cells: list[str]
    names: list[str]
    """The field that each heading names, or "" for none."""

    @property
    def has_figures(self) -> bool:
        named = set(self.names)
        return bool(named & _FIGURES.keys()) or {"address", "show"} <= named

    def columns(self) -> dict[str, int]:
        """The column of each field. Raises BadFile if two have an equal claim."""
        found = {}
        for field in filter(None, dict.fromkeys(self.names)):
            rivals = [column for column, name in enumerate(self.names) if name == field]
            first, *rest = [c for c in rivals if plain(self.cells[c]) not in _VAGUE] or rivals
            if rest:
                raise BadFile("column_twice", first=self.cells[first], second=self.cells[rest[0]])
            found[field] = first
        return found


def header_in(row: Row) -> LeagueHeader | None:
    """The row as a header, if it names people, and their figures or else their addresses."""
    cells = [tidy(text_at(row, column)) for column in range(min(len(row), MOST_COLUMNS))]
    if any("@" in cell for cell in cells):
        return None
    header = LeagueHeader(cells, list(map(_field, cells)))
    has_names, has_addresses = {"name", "first name"} & {*header.names}, "address" in header.names
    is_enough = (has_names or has_addresses) if header.has_figures else has_names and has_addresses
    return header if is_enough else None


def _field(heading: str) -> str:
    if label := _LABEL_OF.get(plain(heading)):
        return label
    if _EMAIL.fullmatch(plain(heading)):
        return "address"
    whole = plain(re.sub(r"[()–—-]", " ", heading))
    words = " ".join(_FILLER.sub(" ", whole).split())
    if _CURRENCY.search(heading) and words in ("", "won"):
        return "winnings"
    return "jackpot" if whole == "current jackpot" else _FIGURE_OF.get(words, "")
