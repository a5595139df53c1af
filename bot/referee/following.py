"""How far the round posts have told each episode, and whether the host wants them."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.store.work import Work
from rules.engine.codec import dump, load

Switch = Literal["rounds", "home_game"]


@dataclass(frozen=True)
class Following:
    """Its numbers are ids of events."""

    told: int
    """The last that needs no telling."""
    seen: int
    """The newest when it was last looked at."""
    seated: bool
    """Those who follow it know who is playing."""
    kept_after: int | None
    """The questions that close after this one are kept for a home game. None keeps none."""


def followed(work: Work) -> dict[int, Following]:
    """By the episode's id."""
    return {int(id_): load(Following, each) for id_, each in work.recall("followed").items()}


def keep(work: Work, every: dict[int, Following]) -> None:
    if every != followed(work):
        work.remember("followed", **{str(id_): dump(each) for id_, each in every.items()})


def keep_no_questions(work: Work) -> None:
    """After a restore, those played so far may have had their home game, and been published."""
    keep(work, {id_: replace(each, kept_after=None) for id_, each in followed(work).items()})


def is_on(work: Work, switch: Switch) -> bool:
    """As a host last set it by mail, unless the config has been changed since."""
    in_config: bool = getattr(work.config.posts, switch)
    by_mail = work.recall("post_switches").get(switch)
    return bool(by_mail["on"]) if by_mail and by_mail["config"] == in_config else in_config


def turn(work: Work, switch: Switch, on: bool) -> None:
    chosen = {switch: {"on": on, "config": getattr(work.config.posts, switch)}}
    work.remember("post_switches", **work.recall("post_switches") | chosen)


def has_home_games(work: Work) -> bool:
    """A home game comes with a round's post, so there is none without those."""
    return is_on(work, "rounds") and is_on(work, "home_game")
