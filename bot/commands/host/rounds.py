"""Naming a step's round in an answer of the desk, which may speak of several episodes."""

from bot.referee.seat_names import names
from bot.render.environments import with_fallback
from bot.render.rounds import round_of_step
from bot.render.voice import Voice
from bot.store.models import StepRow
from bot.store.work import Work


def round_of(work: Work, step: StepRow) -> str:
    episode = step.episode
    return with_fallback(
        work.config.bot.templates,
        lambda own: round_of_step(
            work, Voice(episode.show, names(episode), own=own), episode, step.number
        ),
    )
