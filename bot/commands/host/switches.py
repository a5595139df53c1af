"""Turning the round posts and the home game off and on."""

from functools import partial

from bot.commands.command import Command, Who
from bot.commands.order import Order, answer
from bot.referee import following
from bot.referee.following import Switch
from bot.store.work import Work
from rules.engine.codec import Json

_OFF = "(turn | switch) off | stop [sending] | disable | no [more]"
_ON = "(turn | switch) [back] on | start [sending] | enable"
_SUBJECTS: dict[Switch, str] = {
    "rounds": '[the] round ["-"] (posts | post)',
    "home_game": '[the] home ["-"] (game | games)',
}


def _turn(switch: Switch, on: bool, work: Work, order: Order) -> Json:
    following.turn(work, switch, on)
    states = {each: following.is_on(work, each) for each in _SUBJECTS}
    return answer("post_switches", **states)


def _command(name: str, switch: Switch, on: bool) -> Command:
    subject, (state, verb) = _SUBJECTS[switch], ("on", _ON) if on else ("off", _OFF)
    forms = (
        f"[turn | switch | set] {subject} [<to_be>] [back] {state} [again] <thanks>",
        f'({verb}) {subject} !"?" [again] <thanks>',
    )
    return Command(partial(_turn, switch, on), f"{name} {state}", "people", forms, Who.ANY_HOST)


rounds_off = _command("round posts", "rounds", False)
rounds_on = _command("round posts", "rounds", True)
home_game_off = _command("home game", "home_game", False)
home_game_on = _command("home game", "home_game", True)
