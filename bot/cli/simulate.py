"""Commands that try a show out, with no mailbox."""

import json
import secrets
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from bot.cli.shared import AsJson, ShowName, settings_in, show_named

app = typer.Typer()

PaceOption = Annotated[
    Literal["written", "express"], typer.Option(help="Express asks for more in each mail.")
]


@app.command()
def demo(
    show: ShowName = "net-poker",
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed plays the same game.")
    ] = None,
    play: Annotated[bool, typer.Option("--play", help="Take one seat yourself.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the mail here.")] = None,
    pace: PaceOption = "written",
) -> None:
    """Play a whole episode. It runs the real daemon, on an embedded mail server.

    SHOW is net-poker, unless you name another.
    """
    import asyncio

    from bot.simulate.demo.main import run_demo

    seed = secrets.randbelow(10**6) if seed is None else seed
    asyncio.run(run_demo(show_named(show), seed, play, out, pace))


@app.command()
def rehearse(
    context: typer.Context,
    show: ShowName,
    episodes: Annotated[
        int, typer.Option(metavar="N", min=1, max=1_000_000, help="How many to play.")
    ] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")] = 0,
    pace: PaceOption = "written",
    as_json: AsJson = False,
) -> None:
    """See how long a SHOW runs, such as net-poker.

    It plays simulated episodes without mail, under your config's settings if you have a config.
    """
    from bot.simulate.rehearsal import playout

    played = show_named(show)
    result = playout.rehearse(played, episodes, seed, pace, settings_in(context)(played))
    summary = (
        "{finished:,} of {episodes:,} episodes finished. Round trips: a median of {round_trips}, "
        "and {most_round_trips} at most. Mails: a median of {mails}."
    )
    typer.echo(json.dumps(result) if as_json else summary.format(**result))
    raise typer.Exit(0 if result["finished"] == episodes else 1)


@app.command()
def odds(context: typer.Context, as_json: AsJson = False) -> None:
    """Print the exact return of each bet. If you have a config, its paytables apply."""
    from bot.render.voice import Voice
    from bot.shows import SHOWS

    settings = settings_in(context)
    odds = {name: held for name, show in SHOWS.items() if (held := [*show.odds(settings(show))])}
    titled = [{"title": SHOWS[name].title, "figures": held} for name, held in odds.items()]
    typer.echo(_odds_as_json(odds) if as_json else Voice()["explain_odds"](titled))


def _odds_as_json(odds: dict[str, list[Any]]) -> str:
    """`bets` repeats the Big Risk's, the one show that has all seven games of chance."""
    shows: dict[str, Any] = {name: {"bets": {}, "chances": {}, "means": {}} for name in odds}
    for name, held in odds.items():
        for figure in held:
            game = shows[name][f"{figure.kind}s"].setdefault(figure.game, {})
            game[figure.name] = str(figure.value)
    return json.dumps({"bets": shows["big-risk"]["bets"], "shows": shows})
