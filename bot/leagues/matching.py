"""Who a sheet's rows are about, and whether they agree with each other."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import insert, select

from bot.addresses import mailbox
from bot.leagues.forgotten import ForgottenAddresses
from bot.leagues.sheet import LeagueSheet, SheetLine
from bot.referee.people import display_name
from bot.sheets.faults import BadFile, BadRow
from bot.sheets.grid import Place
from bot.store.models import Alias, Person
from bot.store.work import Work


@dataclass
class Matched:
    lines: dict[tuple[str, str], SheetLine] = field(default_factory=dict)
    """By show and first address, with a person's several rows made one."""
    shows: dict[str, dict[str, int]] = field(default_factory=dict)
    """Any jackpot and next episode, by show."""
    bad: list[tuple[Place, BadRow]] = field(default_factory=list)
    remarks: defaultdict[str, list[Place]] = field(default_factory=lambda: defaultdict(list))
    """The rows that the host should hear of, by reason."""


class Directory:
    """Everyone whom we know, loaded at once."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self.people = self._everyone()
        self._by_mailbox = {(p.mailbox, p.name.casefold()): at for at, p in self.people.items()}
        self._aliases = {a.address: a.person.address for a in work.db.scalars(select(Alias))}
        self.forgotten = ForgottenAddresses(work)
        self.ours = (work.config.bot.address, work.config.bot.list_address)

    def first_address(self, line: SheetLine) -> str:
        """Under the same name, another spelling of a mailbox is the same person too."""
        if line.address in self.people:
            return line.address
        alike = self._by_mailbox.get((mailbox(line.address), line.name.casefold()), line.address)
        return self._aliases.get(line.address, alike)

    def add(self, names: Mapping[str, str]) -> int:
        """Adds those who are new, by address, and returns how many. The host vouches for them."""
        new = [
            {"address": at, "mailbox": mailbox(at), "name": display_name(name, at), "proved": True}
            for at, name in names.items()
            if at not in self.people
        ]
        if new:
            self._work.db.execute(insert(Person), new)
            self.people = self._everyone()
        return len(new)

    def _everyone(self) -> dict[str, Person]:
        return {person.address: person for person in self._work.db.scalars(select(Person))}


def match(sheet: LeagueSheet, known: Directory) -> Matched:
    """Raises BadFile if the sheet contradicts itself."""
    matched, namesakes = Matched(), _Namesakes(sheet, known)
    champions: dict[str, SheetLine] = {}
    for line in sheet.lines:
        try:
            if line.fault:
                raise line.fault
            _take(matched, line, known, namesakes)
        except BadRow as fault:
            matched.bad.append((line.place, fault))
        if line.crowns and not _is_one_person(first := champions.setdefault(line.show, line), line):
            raise BadFile("two_champions", first=first.place, second=line.place)
    _remark_on_doubles(matched)
    return matched


def _remark_on_doubles(matched: Matched) -> None:
    """Two addresses with one name, or one mailbox, may be one person. Only the host knows."""
    first: dict[str, str] = {}
    for line in matched.lines.values():
        keys = filter(None, (line.name.casefold(), mailbox(line.address)))
        if {first.setdefault(key, line.address) for key in keys} != {line.address}:
            matched.remarks["doubles"].append(line.place)


class _Namesakes:
    """Finds the address for a row that has only a name: elsewhere in the file, or known to us."""

    def __init__(self, sheet: LeagueSheet, known: Directory) -> None:
        self._addresses = defaultdict[str, set[str]](set)
        self._rows = defaultdict[tuple[int, str, str], int](int)
        for line in (*sheet.roster, *sheet.lines):
            self._rows[line.table, line.show, line.name.casefold()] += 1
            if line.address:
                self._addresses[line.name.casefold()].add(known.first_address(line))
        for person in known.people.values():
            if "@" in person.address:
                self._addresses[person.name.casefold()].add(person.address)

    def address_of(self, line: SheetLine) -> str:
        name = line.name.casefold()
        if not name:
            raise BadRow("nobody")
        if not (addresses := self._addresses[name]):
            raise BadRow("no_address", name=line.name)
        if len(addresses) > 1 or self._rows[line.table, line.show, name] > 1:
            raise BadRow("namesakes", name=line.name)
        return next(iter(addresses))


def _take(matched: Matched, line: SheetLine, known: Directory, namesakes: _Namesakes) -> None:
    of_the_show = matched.shows.setdefault(line.show, {})
    for name, value in line.of_the_show.items():
        if of_the_show.setdefault(name, value) != value:
            raise BadFile("show_differs", field=name, second=line.place)
    if line.of_the_show and not (line.name or line.address or line.figures):
        return
    if not line.address:
        line.address = namesakes.address_of(line)
        matched.remarks["by_name"].append(line.place)
    line.address = known.first_address(line)
    if line.address in known.ours:
        raise BadRow("our_address", given=line.address)
    if line.address not in known.people:
        if "." not in line.address.partition("@")[2]:
            raise BadRow("bad_address", given=line.address)
        if line.address in known.forgotten:
            matched.remarks["forgotten"].append(line.place)
            return
    if (first := matched.lines.setdefault((line.show, line.address), line)) is not line:
        _merge(first, line)
        matched.remarks["repeated"].append(line.place)


def _merge(first: SheetLine, again: SheetLine) -> None:
    for name, value in again.figures.items():
        if first.figures.setdefault(name, value) != value:
            raise BadFile("rows_differ", field=name, first=first.place, second=again.place)
    for name, value in again.assumed.items():
        first.assumed[name] = max(value, first.assumed.get(name, 0))
    first.name = first.name or again.name


def _is_one_person(first: SheetLine, second: SheetLine) -> bool:
    return first is second or not first.show or first.address == second.address != ""
