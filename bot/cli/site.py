"""The command that writes the static site."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.shared import argument, open_store

app = typer.Typer()


@app.command()
def site(
    context: typer.Context,
    folder: Annotated[Path, argument("DIR")],
) -> None:
    """Write the static site. DIR gets the rulebooks, standings, transcripts and a feed."""
    from bot.render.site.keeper import Keeper

    with open_store(context) as store:
        changed = Keeper(store, folder).update()
    typer.echo(f"{folder / 'index.html'} is up to date. Files written: {len(changed)}.")
