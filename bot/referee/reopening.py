"""Asking a step again, when something that it was asked under has changed."""

from collections.abc import Collection

from bot.referee import steps, timers
from bot.referee.holding import Holding
from bot.referee.journal import Journal
from bot.referee.turn_moves import holding_of, save_holding
from bot.referee.turns import schedule_close
from bot.store.models import StepRow
from bot.store.work import Work
from rules.engine.codec import load_asks
from rules.engine.script import Step


def reopen(work: Work, journal: Journal, old: StepRow, without: Collection[str] = ()) -> StepRow:
    """Asks a step again, keeping moves except on the questions `without`. It sends no mail.

    It is a new step, so that a ruling on the old one cannot be taken for one on this.
    """
    episode, game = old.episode, journal.game
    assert isinstance(game.waiting, Step)
    old.make_void()
    timers.clear_timers(work, episode)
    step = steps.open_step(work, episode, game.waiting, game.board)
    for turn in step.turns:
        holding = Holding(load_asks(turn.asks))
        if before := next((t for t in old.turns if t.person_id == turn.person_id), None):
            gone = [ask["name"] for ask in before.asks if ask.get("question_id") in without]
            had = holding_of(before)
            holding.sure = {name: held for name, held in had.sure.items() if name not in gone}
            holding.proposed = {n: held for n, held in had.proposed.items() if n not in gone}
        save_holding(turn, holding)
    schedule_close(work, step, grace=True)
    return step
