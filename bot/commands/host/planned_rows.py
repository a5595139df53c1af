"""Reserves the questions of a sheet that has an `episode` column."""

from collections.abc import Iterable, Mapping

from sqlalchemy import func, select

from bot.commands.host.placing import Placer, Slot
from bot.commands.host.plans import plan_facts
from bot.questions import reservations
from bot.questions.faults import BadQuestion
from bot.questions.importing.imported import Imported
from bot.questions.reservations import Kept
from bot.referee.planning.reserving import set_round
from bot.referee.planning.rounds import Outline
from bot.sheets.grid import Place
from bot.store.models import BankRow, Reservation
from bot.store.work import Work
from rules.engine.codec import Json

_TOO_LATE = ("episode_played", "episode_passed", "round_drawn")


class SheetPlan:
    def __init__(self, work: Work, imported: Imported) -> None:
        self._work, self._imported = work, imported
        self.slots: dict[Place, Slot] = {}
        self.refused: dict[Place, Json] = {}
        """These stay out of the bank until they are mended, or another episode might ask them."""
        self._unreserved: dict[Place, Json] = {}
        rows = [(at, q) for at, q in imported.questions if at in imported.plan]
        wishes = {at: (imported.plan[at], q) for at, q in rows if imported.plan[at].is_filled}
        if not wishes:
            return
        placer = Placer(work, list(wishes.values()))
        if not placer.is_about_our_shows():
            first, _ = next(iter(wishes.values()))
            imported.note("plan_ignored", given=", ".join(filter(None, first.words)))
            return
        for at, found in zip(wishes, placer.place(), strict=True):
            if isinstance(found, Slot):
                self.slots[at] = found
            elif found.reason in _TOO_LATE or self._is_after_its_block(at, found):
                self._unreserved[at] = found.facts
            else:
                self.refused[at] = found.facts
        if count := sum(imported.plan[at].inherited for at in self.slots):
            imported.note("plan_filled_down", count=count)

    def _is_after_its_block(self, at: Place, fault: BadQuestion) -> bool:
        return self._imported.plan[at].inherited and fault.reason == "wrong_kind"

    def reserve(self, numbers: Mapping[Place, int], most_listed: int | None) -> Json:
        """Once the questions are in the bank. Returns the report, or None if there is no plan."""
        if not self.slots and not self._unreserved:
            return None
        work, outlines = self._work, dict.fromkeys(slot.outline for slot in self.slots.values())
        before = {each.row.id: each for each in reservations.kept(work)}
        homes = {number: each.key for number, each in before.items() if each.reservation.chosen}
        wanted, listed = self._rows_by_slot(numbers, before), set(numbers.values())
        placed = {row.id for rows in wanted.values() for row in rows}
        moved = sum(
            row.id in before and before[row.id].key != slot.outline.key
            for slot, rows in wanted.items()
            for row in rows
        )
        reservations.release(work, _dropped(before.values(), outlines, listed, placed))
        sheet = (work.db.scalar(select(func.max(Reservation.sheet))) or 0) + 1
        for slot, rows in wanted.items():
            set_round(*slot, rows, sheet)
        still_kept = set(work.db.scalars(select(Reservation.question)))
        unreserved = sorted(self._unreserved.items(), key=lambda row: (row[0].sheet, row[0].number))
        return {
            "plans": [plan_facts(outline) for outline in list(outlines)[:most_listed]],
            "episodes": len(outlines),
            "moved": moved,
            "released": len(homes.keys() - still_kept),
            "not_reserved": len(unreserved),
            "unreserved": unreserved[:most_listed],
        }

    def _rows_by_slot(
        self, numbers: Mapping[Place, int], before: Mapping[int, Kept]
    ) -> dict[Slot, list[BankRow]]:
        planned = [numbers[at] for at in self.slots if at in numbers]
        rows = reservations.rows_numbered(self._work, planned)
        wanted: dict[Slot, list[BankRow]] = {}
        firsts: dict[int, Place] = {}
        for at, slot in self.slots.items():
            if at not in numbers:
                continue  # the host has deleted it
            row, first = rows[numbers[at]], firsts.setdefault(numbers[at], at)
            if row.fingerprint in {question.id for question in slot.outline.had}:
                continue
            if first != at:
                self._unreserved[at] = {"reason": "planned_twice", "other": first}
            elif row.id in before and not before[row.id].is_waiting:
                self._unreserved[at] = {"reason": "in_play"}
            elif row.kind != slot.round.kind:
                self._unreserved[at] = {"reason": "other_kind_held", "number": row.id}
            else:
                wanted.setdefault(slot, []).append(row)
        return wanted


def _dropped(
    before: Iterable[Kept], outlines: Iterable[Outline], listed: set[int], placed: set[int]
) -> list[Kept]:
    """What an earlier form of the sheet reserved for these episodes, and it no longer does."""
    keys = {outline.key for outline in outlines}
    theirs = [k for k in before if k.key in keys and k.is_waiting and k.reservation.sheet]
    earlier = {each.reservation.sheet for each in theirs if each.row.id in listed}
    return [k for k in theirs if k.reservation.sheet in earlier and k.row.id not in placed]
