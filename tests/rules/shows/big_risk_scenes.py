"""Parts of a Big Risk episode, started from chosen scores."""

from rules.engine.asks import Response
from rules.engine.league import Outcome
from rules.engine.questions import TRUE_OR_FALSE, Question
from rules.parts.purse import Paid, Purse
from rules.shows.big_risk import BIG_RISK
from rules.shows.big_risk.categories import TrueFalseCategory
from rules.shows.big_risk.places import crown, eliminate
from rules.shows.big_risk.playoff import playoff
from rules.shows.big_risk.stage import BigRiskStage
from tests.rules.shows.rigged import Rigged

TRUE, FALSE = Response("A"), Response("B")
LEFT_OVER = TrueFalseCategory(
    4, "Owls", [Question("true_false", f"S{n}", "True", TRUE_OR_FALSE) for n in range(1, 5)]
)


def answers(*responses):
    return {f"q{n}": response for n, response in enumerate(responses, 1)}


def scores(game):
    totals = {paid.seat: paid.total for paid in game.told(Paid)}
    return tuple(totals[seat] for seat in (1, 2, 3))


def _scene(opening, part, **rigging):
    def script(table, settings):
        stage = BigRiskStage(table, settings, Purse(table))
        for seat, score in enumerate(opening, 1):
            stage.purse.pay(seat, score, "stake")
        return (yield from part(stage))

    return Rigged(BIG_RISK, script, **rigging)


def after_round_3(*opening, **rigging):
    """The outcome's winners are the finalists."""

    def part(stage):
        return Outcome(tuple(sorted((yield from eliminate(stage)))), {})

    return _scene(opening, part, **rigging)


def final(first, second, letters=(), blue="", red="", **settings):
    """Seats 1 and 2 in the playoff. `letters` are the cards behind T, H and so on."""

    def part(stage):
        yield from playoff(stage, (2, 1), LEFT_OVER)
        return (yield from crown(stage, (2, 1)))

    stacks = {"playoff/letters": letters, "playoff/blue deck": blue, "playoff/red deck": red}
    return _scene((first, second, 250), part, stacks=stacks, settings=settings)
