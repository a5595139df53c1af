"""A league's sheet, in and out, and the report on an import."""

import re

from bot.commands.arguments import without_filler
from bot.commands.command import Who, host_command
from bot.commands.host.corrections import keep_out_of_show, unless_in_play
from bot.commands.host.standings import league_facts
from bot.commands.order import Declined, Order, answer
from bot.leagues import corrections
from bot.leagues.importing import LeagueImport, held_changes, import_league
from bot.leagues.reading import fill_in_shows
from bot.leagues.sheet import LeagueSheet
from bot.sheets.faults import BadFile
from bot.store.work import Work
from rules.engine.codec import Json

_MOST_FAULTS_MAILED, _MOST_PLACES, _MOST_SPELLINGS = 50, 10, 5
_FORMAT = re.compile(r"(?:(?:as|in|to) )?(?:(?P<xlsx>xlsx|excel)|csv|)")


@host_command("league import", "league", Who.ANY_HOST, "import league", only_asks=True)
def how_to_import(work: Work, order: Order) -> Json:
    """A sheet is imported by being attached, with or without this."""
    return answer("attach_league", by_mail=order.by_mail)


@host_command("league export", "league", Who.ANY_HOST, "export league", only_asks=True)
def export_league(work: Work, order: Order) -> Json:
    if not order.by_mail:
        raise Declined("export_in_shell")
    if not (found := _FORMAT.fullmatch(without_filler(order.words))):
        raise Declined("not_understood", words=order.words)
    return answer("league_attached", suffix=".xlsx" if found["xlsx"] else ".csv")


@host_command("league update", "league", Who.HOST_IF_CHECKED, "update league")
def update_league(work: Work, order: Order) -> Json:
    """Takes what the last import held back."""
    if without_filler(order.words):
        raise Declined("not_understood", words=order.words)
    file, changes = held_changes(work)
    if not changes:
        raise Declined("nothing_held")
    for show in {change.show for change in changes}:
        keep_out_of_show(work, order, show)
    with unless_in_play():
        corrections.apply(work, changes, order.host, file)
    work.remember("league_update")
    return answer("corrected", **corrections.listed(work, changes))


def bring_league(
    work: Work, order: Order, sheet: LeagueSheet, show: str, update: bool = False
) -> Json:
    """The report. Raises Declined, having changed nothing."""
    try:
        fill_in_shows(sheet, show)
        for name in {line.show for line in sheet.lines}:
            keep_out_of_show(work, order, name)
        with unless_in_play(), work.db.begin_nested():
            result = import_league(work, sheet, order.host, update)
    except BadFile as fault:
        raise Declined("file_refused", name=sheet.name, fault=fault.facts) from None
    return _report(work, sheet, result, _MOST_FAULTS_MAILED if order.by_mail else None)


def _report(work: Work, sheet: LeagueSheet, result: LeagueImport, most: int | None) -> Json:
    matched = result.matched
    bad = sorted(matched.bad, key=lambda row: (row[0].sheet, row[0].number))
    remarks = matched.remarks.items()
    return answer(
        "league_imported",
        file=sheet.name,
        taken=result.rows_taken,
        new_people=result.new_people,
        notes=sheet.notes[:_MOST_FAULTS_MAILED],
        spellings=list(sheet.spellings.items())[:_MOST_SPELLINGS],
        remarks=[(reason, sorted(at)[:_MOST_PLACES], len(at)) for reason, at in remarks],
        leagues=[league_facts(work, show) for show in matched.shows],
        made=corrections.listed(work, result.changes, _MOST_PLACES),
        held=corrections.listed(work, result.held),
        left_out=len(bad),
        bad=[(place, fault.facts) for place, fault in bad[:most]],
    )
