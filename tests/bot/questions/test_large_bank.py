"""A larger bank is no more work to add to, search or draw from."""

from itertools import count

import pytest

from bot.questions import bank, search
from bot.questions.adding import add_questions
from bot.sheets.grid import Place
from rules.engine.questions import Need, Question
from tests.support.green_room import green_room

NEW = Question("text", "What is the capital of Tuva?", "Kyzyl")


def add(work, questions):
    return add_questions(work, [(Place("row", n), each) for n, each in enumerate(questions)])


def steps_of(work, job):
    """In tens of SQLite's own instructions."""
    work.db.flush()
    connection, steps = work.db.connection().connection.driver_connection, count()
    connection.set_progress_handler(lambda: next(steps) < 0, 10)
    job(work)
    connection.set_progress_handler(None, 0)
    return next(steps)


@pytest.mark.parametrize(
    "job",
    [
        lambda work: add(work, [NEW]),
        lambda work: bank.draw(work, Need("number")),
        lambda work: bank.draw(work, Need("text", 5, theme="Aisle 0")),
        lambda work: search.wordings(work, search.numbered(work, 1)),
    ],
    ids=["adding", "drawing", "drawing by theme", "old wordings"],
)
async def test_the_work_does_not_grow_with_the_bank(tmp_path, job):
    def measure(work, numbers):
        texts = [(f"What is on shelf {n}?", str(n), f"Aisle {n // 10}") for n in numbers]
        kinds = ("text", "number")
        add(work, [Question(k, text, a, theme=theme) for text, a, theme in texts for k in kinds])
        with work.db.begin_nested() as trial:
            steps = steps_of(work, job)
            trial.rollback()
        return steps

    async with green_room(tmp_path) as store:
        small, large = (store.transact(measure, each) for each in (range(10), range(10, 500)))
    assert large <= small + 10
