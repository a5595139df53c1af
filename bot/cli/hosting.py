"""Commands that run the shows, and back them up."""

import json
import os
import sys
from typing import Annotated

import typer

from bot.cli.shared import AsJson, File, Force, argument, config_of, keep_unless_forced, open_store
from bot.errors import Outage, UserError

app = typer.Typer()
_UNHEALTHY = 3  # 1 is for trouble, and 2 is Typer's for a mistyped flag


@app.command()
def run(
    context: typer.Context,
    once: Annotated[bool, typer.Option("--once", help="Do all that is due, and exit.")] = False,
) -> None:
    """Run the daemon, until SIGTERM or Ctrl-C.

    With --once, it exits with 0 if all is done or another Buzzpost is at work, with 75 if a later
    run has more to do, and with 1 if something needs you.
    """
    import asyncio
    import gc
    import logging
    import signal

    from bot.daemon.main import Daemon
    from bot.daemon.once import SingleRun
    from bot.store.lock import SoleDaemon
    from bot.store.work import Store

    async def serve(store: Store) -> None:
        daemon = SoleDaemon(store, SingleRun if once else Daemon)
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, daemon.stop)
        if not once:
            await daemon.run()
        elif not await daemon.run_if_free():
            log.info("Another Buzzpost is at work on this database, so this run did nothing.")

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    log = logging.getLogger("buzzpost")
    # cron mails whatever is printed.
    log.setLevel(logging.WARNING if once and not sys.stderr.isatty() else logging.INFO)
    try:
        with open_store(context) as store:
            gc.collect()  # or the garbage of loading would be kept for good
            # Spares the collector the loaded modules, and so a tenth of a backlog's processor time.
            gc.freeze()
            gc.set_threshold(700)  # the usual, since a daemon must not hoard garbage
            asyncio.run(serve(store))
    except Outage as outage:
        if not once:
            raise
        typer.echo(f"buzzpost: {outage}", err=True)
        raise typer.Exit(os.EX_TEMPFAIL) from None


@app.command(context_settings={"ignore_unknown_options": True})
def host(
    context: typer.Context,
    command: Annotated[list[str] | None, argument("COMMAND")] = None,
    as_json: AsJson = False,
) -> None:
    """Give any host command, with the daemon running or not.

    For example, "host open net-poker". "host help" lists them.
    """
    from bot.commands.from_hosts.by_shell import run_from_shell
    from bot.commands.host.status import status_for_a_monitor

    if as_json:
        if [word.lower() for word in command or ()] != ["status"]:
            raise UserError("--json goes only with: host status")
        with open_store(context) as store:
            status = store.transact(status_for_a_monitor)
        typer.echo(json.dumps(status))
        raise typer.Exit(0 if status["healthy"] else _UNHEALTHY)
    words = " ".join(command or ["help"])
    with open_store(context) as store:
        text, carried_out = run_from_shell(store, words)
    typer.echo(text, err=not carried_out)
    raise typer.Exit(0 if carried_out else 1)


@app.command()
def backup(context: typer.Context, file: File, force: Force = False) -> None:
    """Copy the database to FILE, with the daemon running or not."""
    from bot.store.backup import write_backup
    from bot.store.database import database_at

    keep_unless_forced(file, force)
    write_backup(database_at(config_of(context).bot.database), file)
    typer.echo(f"Backed up to {file}. It holds every open secret, so keep it private.")
