"""One part of Dealer's Choice, played by itself."""

from rules.shows.dealers_choice import DEALERS_CHOICE
from rules.shows.dealers_choice.stage import DealersChoiceStage
from tests.rules.shows.rigged import Rigged


def scene(part, chips=(100, 100, 100), **rigging):
    """`part` takes the stage. What it returns is the outcome, and `purse` has the chips."""
    stages = []

    def script(table, settings):
        stage = DealersChoiceStage(table, settings)
        stages.append(stage)
        for seat, total in enumerate(chips, 1):
            stage.purse.pay(seat, total - stage.purse[seat], "scene")
        return part(stage)

    game = Rigged(DEALERS_CHOICE, script, **rigging)
    game.purse = stages[0].purse
    return game


def chips(game):
    return tuple(game.purse.totals.values())
