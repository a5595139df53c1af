"""Files of questions, sent by mail or named in the shell, and the report on each."""

from collections.abc import Sequence

from bot.commands.host.planned_rows import SheetPlan
from bot.commands.order import answer
from bot.questions.adding import add_questions
from bot.questions.importing.imported import Imported
from bot.sheets.faults import BadFile
from bot.simulate.rehearsal import forecast
from bot.store.work import Work
from rules.engine.codec import Json

MOST_FAULTS_MAILED = 50


def import_attachments(
    work: Work, files: Sequence[tuple[str, Imported | BadFile]], update: bool = False
) -> list[Json]:
    """Imports the files that `read_attachments` found in a host's mail, with an answer for each."""
    return [
        refusal(name, found) if isinstance(found, BadFile) else add_imported(work, found, update)
        for name, found in files
    ]


def refusal(name: str, fault: BadFile) -> Json:
    return answer("file_refused", name=name, fault=fault.facts)


def add_imported(
    work: Work,
    imported: Imported,
    update: bool = False,
    most_listed: int | None = MOST_FAULTS_MAILED,
) -> Json:
    plan = SheetPlan(work, imported)
    sound = [(at, question) for at, question in imported.questions if at not in plan.refused]
    result = add_questions(work, sound, update, planned=plan.slots)
    clashes = [(at, {"reason": "clashes", "other": other}) for at, other in result.clashing]
    bad = sorted(
        [*imported.bad, *clashes, *plan.refused.items()],
        key=lambda row: (row[0].sheet, row[0].number),
    )
    return answer(
        "imported",
        name=imported.name,
        added=result.added,
        known=result.known,
        updated=result.updated,
        left_out=len(bad),
        bad=bad[:most_listed],
        unchanged=len(result.differing),
        differing=result.differing[:most_listed],
        stay_deleted=len(result.deleted),
        deleted=result.deleted[:most_listed],
        notes=imported.notes[:most_listed],
        samples=imported.samples(plan.refused),
        plan=plan.reserve(result.numbers, most_listed),
        lacking=list(forecast.kinds_lacking(work).items()),
    )
