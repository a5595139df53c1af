"""Checks of the database, and of the question bank in it."""

from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from bot.errors import UserError
from bot.questions.counts import count_by_kind
from bot.setup.inspection import Finding, Inspection
from bot.simulate.rehearsal.forecast import kinds_lacking
from bot.store.work import Store, Work


async def database(inspection: Inspection) -> Finding:
    store = inspection.store = inspection.cleanup.enter_context(Store.open(inspection.config))
    name = store.engine.url.database
    try:
        sound = await store.run(_is_sound)
    except DBAPIError as error:
        fix = "Check that it is writable; if it is damaged, restore it from a backup."
        raise UserError(f"Cannot use {name}: {error.orig}. {fix}") from None
    if not sound:
        raise UserError(f"{name} is damaged. Restore it from a backup.")
    return Finding(f"{name} is sound and up to date.")


async def bank(inspection: Inspection) -> Finding:
    own = await inspection.store.run(count_by_kind)
    pack = await inspection.store.run(count_by_kind, starter=True)
    held = "The starter pack is in play. Its answers are public."
    if count := sum(kind.held for kind in own.values()):
        held = f"Your own questions: {count:,}."
    wants = [
        f'The starter pack fills in for the kind "{kind}", in {" and ".join(shows)}.'
        for kind, shows in (await inspection.store.run(kinds_lacking)).items()
    ]
    if used_up := [kind for kind in own if not own[kind].unused + pack[kind].unused]:
        wants.append(f"Used up, and so repeated: {', '.join(used_up)}.")
    if wants:
        fix = "Add some with `buzzpost questions import FILE`, or `buzzpost questions fetch`."
        return Finding(" ".join((held, *wants, fix)), "warning")
    return Finding(f"{held} Every show has unused questions.")


def _is_sound(work: Work) -> bool:
    is_a_file = work.db.get_bind().dialect.name == "sqlite"
    return not is_a_file or work.db.scalar(text("PRAGMA quick_check")) == "ok"
