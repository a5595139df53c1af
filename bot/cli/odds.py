"""`buzzpost odds`: each show's exact figures, under the host's own settings."""

from collections.abc import Callable

from bot.render.voice import Voice
from bot.shows import SHOWS
from rules.engine.codec import Json
from rules.engine.show import Figure, Settings, Show

Odds = dict[str, list[Figure]]


def figures(settings: Callable[[Show], Settings]) -> Odds:
    found = {name: list(show.odds(settings(show))) for name, show in SHOWS.items()}
    return {name: held for name, held in found.items() if held}


def as_json(odds: Odds) -> Json:
    """`bets` repeats the Big Risk's, the one show that has all seven games of chance."""
    shows: dict[str, Json] = {name: {"bets": {}, "chances": {}, "means": {}} for name in odds}
    for name, held in odds.items():
        for figure in held:
            game = shows[name][f"{figure.kind}s"].setdefault(figure.game, {})
            game[figure.name] = str(figure.value)
    return {"bets": shows["big-risk"]["bets"], "shows": shows}


def as_text(odds: Odds) -> str:
    shows = [{"title": SHOWS[name].title, "figures": held} for name, held in odds.items()]
    return Voice()["explain_odds"](shows)
