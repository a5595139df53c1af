"""Plays a quiz by mail, in a studio, as its members would."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from bot.audience.members import new_member
from bot.referee.episodes import latest_step
from bot.referee.journal import Journal
from bot.referee.people import ensure_person
from bot.simulate.demo.studio import person
from bot.store.models import Episode

NO_DIGEST = {"schedule": f"{datetime.now(UTC) - timedelta(hours=1):%A %H:%M}"}
"""For nearly a week."""


def crowd_of(count):
    return [person(f"Player{number}") for number in range(count)]


def add_members(work, people):
    for each in people:
        new_member(work, ensure_person(work, each.addr_spec, each.display_name), None)


async def with_members(season, *people):
    for each in people:
        await season.studio.server.add_user(each.addr_spec)
    await season.store.run(add_members, people)


def newest_crowd(work):
    return work.db.scalars(select(Episode).filter_by(crowd=True).order_by(-Episode.id)).first()


def paper(work):
    """The questions that the newest quiz is asking, in order."""
    episode = newest_crowd(work)
    questions = Journal(work, episode).game.questions
    return [questions[ask["question_id"]] for ask in latest_step(work, episode).anyone]


def sheet(questions, right=None, **instead):
    """The first `right` answers, and passes for the rest. `q2="Lima"` answers the second."""
    lines = []
    for number, question in enumerate(questions, 1):
        known = right is None or number <= right
        if known or question.kind != "number":
            answer = instead.get(f"q{number}", question.answer if known else "pass")
            lines.append(f"{number}. {answer}")
    return "\n".join(lines)


async def scores(season):
    def by_name(work):
        episode = newest_crowd(work)
        return {s.person.name: episode.outcome["winnings"][str(s.seat)] for s in episode.seats}

    return await season.store.run(by_name)


async def phase(season):
    return await season.store.run(lambda work: newest_crowd(work).phase)
