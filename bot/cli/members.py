"""The command that brings members in from a file."""

from functools import partial
from typing import Annotated

import typer

from bot.cli.shared import File, config_of, read_file, transact

app = typer.Typer(no_args_is_help=True, help='Add members from a file. See also "host members".')


@app.command("import")
def import_members(
    context: typer.Context,
    file: File,
    remove: Annotated[bool, typer.Option("--remove", help="Remove them instead.")] = False,
) -> None:
    """Add and welcome the people in a sheet or a contacts export."""
    from bot.commands.from_hosts.by_shell import worded
    from bot.commands.host.imports import refusal
    from bot.commands.host.members import add_listed, remove_listed
    from bot.commands.order import Declined, Order
    from bot.joining.member_sheets import read_members
    from bot.sheets.faults import LARGEST_FILE, BadFile

    config, is_done = config_of(context), False
    try:
        found = read_members(read_file(file, LARGEST_FILE + 1))
        job = partial(remove_listed if remove else add_listed, order=Order(), found=found)
        told, is_done = transact(context, job), True
    except BadFile as fault:
        told = refusal(file.name, fault)
    except Declined as declined:
        told = declined.answer
    typer.echo(worded(config, "events", [told]), err=not is_done)
    raise typer.Exit(int(not is_done))
