"""Commands that publish episodes, as records and as a site, and check a record."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.shared import ShowName, argument, open_store, transact
from bot.errors import UserError

app = typer.Typer()


@app.command()
def verify(
    file: Annotated[Path, argument("RECORD.json", readable=False)],
    draws: Annotated[bool, typer.Option("--draws", help="List what each label drew.")] = False,
) -> None:
    """Check a finished episode. Its deals and results must follow from its sealed secret."""
    from bot.fairness.format import read_record
    from bot.fairness.report import findings, heading

    record = read_record(file)
    typer.echo("\n".join(heading(record)))
    typer.echo("\n".join(findings(record, draws)))


@app.command()
def record(
    context: typer.Context,
    show: ShowName,
    number: Annotated[int, argument("NUMBER", min=1, max=10**9)],
) -> None:
    """Print a final episode's record.json. Name it as in: record net-poker 3"""
    from sqlalchemy import select

    from bot.fairness.record import as_file, record_of
    from bot.referee.held_answers import held_back
    from bot.store.models import Episode
    from bot.store.work import Work

    def find(work: Work) -> bytes:
        episode = work.db.scalar(select(Episode).filter_by(show=show.lower(), number=number))
        if episode is None:
            raise UserError(f'There is no episode {number} of "{show}". Check the name and number.')
        found = as_file(record_of(work, episode))
        if episode.id in held_back(work):
            warning = "This has the answers of an open home game. Publish it once that has closed."
            typer.echo(warning, err=True)
        return found

    typer.echo(transact(context, find), nl=False)


@app.command()
def site(context: typer.Context, folder: Annotated[Path, argument("DIR")]) -> None:
    """Write the static site. DIR gets the rulebooks, standings, transcripts and a feed."""
    from bot.render.site.front_door import shows_address
    from bot.render.site.keeper import Keeper

    with open_store(context) as store:
        changed = Keeper(store, folder).update()
        is_undecided = store.config.site.show_address is None and not store.transact(shows_address)
    typer.echo(f"{folder / 'index.html'} is up to date. Files written: {len(changed)}.")
    if is_undecided:
        typer.echo(
            "The bot's address is not on it, as in earlier releases, so visitors cannot join from "
            "it. To let them, set show_address = true under [site]."
        )
