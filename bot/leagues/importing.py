"""Brings a sheet's figures into the league.

A sheet gives totals, so a second import changes nothing. An old sheet must not undo play: a career
that has changed here is held back for the host, unless the sheet shows that it is up to date.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from sqlalchemy import select

from bot.addresses import mailbox
from bot.leagues import corrections
from bot.leagues.careers import corrected, has_retired
from bot.leagues.corrections import Change, counting, show_figures
from bot.leagues.forgotten import note_that_sheets_exist
from bot.leagues.matching import Directory, Matched, match
from bot.leagues.sheet import LeagueSheet, SheetLine
from bot.referee.numbering import last_number, next_number
from bot.referee.people import display_name
from bot.sheets.faults import BadRow
from bot.shows import SHOWS
from bot.store.models import CareerRow, Correction, Episode
from bot.store.work import Work
from rules.engine.codec import dump, load
from rules.engine.league import Career


@dataclass
class LeagueImport:
    matched: Matched
    new_people: int = 0
    rows_taken: int = 0
    changes: list[Change] = field(default_factory=list)
    held: list[Change] = field(default_factory=list)


def import_league(
    work: Work, sheet: LeagueSheet, host: str | None, update: bool = False
) -> LeagueImport:
    """Raises BadFile or UnderWay, after which the caller rolls back."""
    known = Directory(work)
    result = LeagueImport(match(sheet, known))
    for name in result.matched.shows:
        _ShowImport(work, known, name, result).plan(update)
    corrections.apply(work, result.changes, host, sheet.name)
    work.remember("league_update", file=sheet.name, changes=dump(result.held))
    note_that_sheets_exist(work)
    return result


def league_stands_at(work: Work, show: str) -> int:
    """The first episode whose result is not in the league. An exported sheet is dated by it."""
    return min((e.number for e in counting(work, show)), default=next_number(work, show))


class _ShowImport:
    def __init__(self, work: Work, known: Directory, show: str, result: LeagueImport) -> None:
        self._work, self._known, self._show, self._result = work, known, show, result
        self._settings, self._remarks = work.config.settings(SHOWS[show]), result.matched.remarks
        rows = work.db.scalars(select(CareerRow).filter_by(show=show))
        self._careers = {row.person.address: Career(**row.career) for row in rows}
        self._banned = {person.mailbox for person in known.people.values() if person.banned}

    def plan(self, update: bool) -> None:
        lines = [line for line in self._result.matched.lines.values() if line.show == self._show]
        careers = self._careers_after(lines)
        self._add_people([line for line in lines if line.address in careers])
        changes = [
            Change(self._show, self._known.people[address].id, vars(before), vars(after))
            for address, after in careers.items()
            if (before := self._careers.get(address, Career())) != after
            or address not in self._careers
        ]
        changes += self._changes_to_the_show()
        dated = self._result.matched.shows[self._show].get("episode", 0)
        is_current = update or dated >= league_stands_at(self._work, self._show)
        moved = set() if is_current else self._moved_here(is_old=dated > 0)
        title_held = any(c.moves_the_title and c.person_id in moved for c in changes)
        for change in changes:
            is_held = change.person_id in moved or (title_held and change.moves_the_title)
            (self._result.held if is_held else self._result.changes).append(change)

    def _careers_after(self, lines: list[SheetLine]) -> dict[str, Career]:
        """By address. A new champion takes the title from the old, who need not be in the sheet."""
        after: dict[str, Career] = {}
        crowned = False
        for line in sorted(lines, key=lambda line: not line.crowns):
            before = self._careers.get(line.address, Career())
            try:
                after[line.address] = self._career(line, before, crowned)
                crowned |= line.crowns and bool(after[line.address].streak)
            except BadRow as fault:
                self._result.matched.bad.append((line.place, fault))
        self._result.rows_taken += len(after)
        for address, career in self._careers.items():
            if crowned and career.streak and address not in after:
                after[address] = replace(career, streak=0)
        return after

    def _career(self, line: SheetLine, before: Career, has_rival: bool) -> Career:
        given = line.assumed | line.figures | ({"streak": 0} if has_rival else {})
        is_bare_yes = line.crowns and "streak" not in line.figures
        if is_bare_yes:
            given["streak"] = before.streak or 1
        career = corrected(self._show, self._settings, before, given)
        retired = has_retired(self._settings, before, career.winnings)
        barred = self._is_barred(line.address)
        remarks = {
            "bare_yes": is_bare_yes and not before.streak,
            "retired": retired and "since_retirement" not in given,
            "long_wait": career.wait > getattr(self._settings, "retirement_wait", career.wait),
            "long_streak": career.streak >= getattr(self._settings, "wins_for_car", 10**6),
            "barred": barred,
            "barred_champion": barred and career.streak > 0,
        }
        for reason in filter(remarks.get, remarks):
            self._remarks[reason].append(line.place)
        return replace(career, streak=0) if barred else career

    def _is_barred(self, address: str) -> bool:
        person = self._known.people.get(address)
        return mailbox(address) in self._banned or (person is not None and not person.may_play)

    def _add_people(self, lines: list[SheetLine]) -> None:
        """People choose their own names, so only one that we made from an address is replaced."""
        self._result.new_people += self._known.add({line.address: line.name for line in lines})
        for line in (line for line in lines if line.name):
            person, name = self._known.people[line.address], display_name(line.name, line.address)
            if person.name == display_name("", line.address) and name != person.name:
                person.name = name
            if person.name.casefold() != line.name.casefold():
                self._remarks["name_kept" if name == line.name else "name_cut"].append(line.place)

    def _changes_to_the_show(self) -> list[Change]:
        now, given = show_figures(self._work, self._show), self._result.matched.shows[self._show]
        is_used = given.get("episode", 0) <= last_number(self._work, self._show)
        return [
            Change(self._show, None, {name: now[name]}, {name: value})
            for name, value in given.items()
            if now.get(name, value) != value and not (name == "episode" and is_used)
        ]

    def _moved_here(self, is_old: bool) -> set[int | None]:
        """Those whose careers are not the work of imports alone. None stands for the show."""
        imported = defaultdict[int | None, Career](Career)
        moved: set[int | None] = set()
        made = select(Correction).filter_by(show=self._show).order_by(Correction.id)
        for row in self._work.db.scalars(made):
            if row.file is None:
                moved.add(row.person_id)
            elif row.person_id:
                if Career(**row.before) != imported[row.person_id]:
                    moved.add(row.person_id)
                imported[row.person_id] = Career(**row.after)
        for address, person in self._known.people.items():
            differs = self._careers.get(address, Career()) != imported[person.id]
            if differs or address in self._known.forgotten:  # or they have come back since
                moved.add(person.id)
        played = select(Episode.id).filter_by(show=self._show, phase="final").limit(1)
        return moved | ({None} if is_old or self._work.db.scalar(played) else set())


def held_changes(work: Work) -> tuple[str, list[Change]]:
    """The last sheet's name and what it held back, unless any of that has changed since."""
    kept = work.recall("league_update")
    changes = [load(Change, each) for each in kept.get("changes", ())]
    for show in {change.show for change in changes}:
        own = [change for change in changes if change.show == show]
        ids = [change.person_id for change in own if change.person_id]
        now = {r.person_id: Career(**r.career) for r in corrections.career_rows(work, show, ids)}
        for change in own:
            if change.person_id is None:
                is_same = change.before.items() <= show_figures(work, show).items()
            else:
                is_same = Career(**change.before) == now.get(change.person_id, Career())
            if not is_same:
                return "", []
    return kept.get("file", ""), changes
