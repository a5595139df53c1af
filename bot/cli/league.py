"""Commands that bring a league in from a sheet, and write it out as one."""

from functools import partial
from typing import Annotated

import typer

from bot.cli.shared import (
    File,
    Force,
    config_of,
    read_file,
    sheet_suffix,
    show_named,
    transact,
    write_file,
)

app = typer.Typer(no_args_is_help=True, help="Bring in a league from a sheet, or write it as one.")


@app.command("import")
def import_league(
    context: typer.Context,
    file: File,
    show: Annotated[
        str, typer.Option("--show", metavar="SHOW", help="For a sheet that names no show.")
    ] = "",
    update: Annotated[
        bool, typer.Option("--update", help="Overwrite figures that have changed here.")
    ] = False,
) -> None:
    """Import people, winnings, waits and the champion: CSV, XLSX or ODS."""
    from bot.commands.from_hosts.by_shell import worded
    from bot.commands.host.imports import refusal
    from bot.commands.host.league_sheets import bring_league
    from bot.commands.order import Declined, Order
    from bot.leagues.reading import read_league
    from bot.leagues.values import show_mentioned
    from bot.sheets.faults import LARGEST_FILE, BadFile

    config, is_sound = config_of(context), False
    show = show and (show_mentioned(show) or show_named(show).name)
    try:
        sheet = read_league(file.name, read_file(file, LARGEST_FILE + 1))
        job = partial(bring_league, order=Order(), sheet=sheet, show=show, update=update)
        told = transact(context, job)
        is_sound = told["fields"]["taken"] or not told["fields"]["left_out"]
    except BadFile as fault:
        told = refusal(file.name, fault)
    except Declined as declined:
        told = declined.answer
    typer.echo(worded(config, "events", [told]), err=not is_sound)
    raise typer.Exit(int(not is_sound))


@app.command("export")
def export_league(context: typer.Context, file: File, force: Force = False) -> None:
    """Write the league as a sheet. FILE ends in .csv or .xlsx, and imports again."""
    from bot.commands.from_hosts.by_shell import worded
    from bot.leagues.exporting import export

    write_file(file, transact(context, partial(export, suffix=sheet_suffix(file))), force)
    typer.echo(worded(config_of(context), "league_written", str(file)))
