"""Games 2 and 4, which change from episode to episode."""

from collections.abc import Sequence

from rules.api import Script, Seat
from rules.api.betting import Limits
from rules.api.casino import high_survivor, play_gamble, top_up_deal
from rules.shows.dealers_choice.settings import FROM_POOL, HIGH_SURVIVOR, TOP_UP
from rules.shows.dealers_choice.stage import DealersChoiceStage


def choose_game(stage: DealersChoiceStage, slot: str, earlier: Sequence[str] = ()) -> str:
    """For "game_2" or "game_4", when its turn comes, so that a retake draws it afresh."""
    table, settings = stage.table, stage.settings
    if (named := getattr(settings, slot)) != FROM_POOL:
        return str(named)
    pool: tuple[str, ...] = getattr(settings, f"{slot}_pool")
    this_episode = (*earlier, settings.game_2, settings.game_4)
    # The worst repeat first, as a small pool cannot avoid them all.
    for names in ([table.carried.get(slot)], this_episode, table.carried.values()):
        pool = tuple(name for name in pool if name not in names) or pool
    return table.chance.choice(f"{slot}/choice", pool)


def game_2(stage: DealersChoiceStage, name: str) -> Script[None]:
    table, purse, settings, label = stage.table, stage.purse, stage.settings, "game 2"
    if name == TOP_UP:
        limits = settings.game_2_bets.top_up_limits
        return top_up_deal(table, purse, table.seats, limits, settings.top_up, label)
    if name == HIGH_SURVIVOR:
        rules = settings.high_survivor
        return high_survivor(table, purse, table.seats, rules, rules.deals, label, may_skip=True)
    return _gamble(stage, name, table.seats, settings.game_2_bets.limits, label)


def game_4(stage: DealersChoiceStage, name: str, seats: Sequence[Seat], label: str) -> Script[None]:
    step = stage.settings.game_4_bet_step
    return _gamble(stage, name, seats, Limits(step, None, step), label)


def _gamble(
    stage: DealersChoiceStage, name: str, seats: Sequence[Seat], limits: Limits, label: str
) -> Script[None]:
    paytables, barred = stage.settings.paytables, stage.settings.barred_sides
    return play_gamble(stage.table, stage.purse, seats, name, limits, paytables, label, barred)
