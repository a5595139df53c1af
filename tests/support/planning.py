"""Sheets that plan an episode, and what an episode then draws."""

import re

from bot.commands.host.imports import add_imported
from bot.questions import reservations
from bot.questions.importing.formats import read_questions
from bot.referee.journal import Journal
from bot.referee.swaps import draws_of
from bot.render.voice import Voice

HEADER = "episode,round,question,answer,theme,options,kind"


def toss_ups(theme, count=5):
    return [f"{theme} riddle {n}?,{theme} {n},{theme},," for n in range(1, count + 1)]


def choices(name, count):
    return [f"{name} choice {n}?,yes {n},,yes {n}|no {n}," for n in range(1, count + 1)]


QUALIFIER = ["How many steps has the tower?,1665,,,"]
BLOCKS = {
    "qualifier": QUALIFIER,
    "round 1": toss_ups("Rivers") + choices("First", 3),
    "round 2": toss_ups("Birds", 6) + choices("Second", 2),
    "round 3": toss_ups("Metals", 3),
}


def sheet(blocks=BLOCKS, episode="1"):
    rows = [f"{episode},{round},{row}" for round, rows in blocks.items() for row in rows]
    return "\n".join([HEADER, *rows])


def load(work, text):
    return Voice().event(add_imported(work, read_questions("plan.csv", text.encode())))


def plan_of(work):
    """The texts that hosts have reserved, in order, by show, episode, round and kind."""
    plan = {}
    for each in reservations.kept(work):
        if each.reservation.chosen:
            slot = (*each.key, each.reservation.round, each.row.kind)
            plan.setdefault(slot, []).append(each.question.text)
    return plan


def drawn_by_round(work, episode):
    journal, drawn = Journal(work, episode), {}
    for need, draw in zip(journal.game.needs, draws_of(journal), strict=True):
        drawn.setdefault((need.round.lower(), need.kind), []).extend(draw.questions)
    return drawn


def numbers_in(preview):
    return [int(number) for number in re.findall(r"Number (\d+): ", preview)]
