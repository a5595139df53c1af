"""Reading the site's pages, and playing the quizzes that they tell of."""

from selectolax.lexbor import LexborHTMLParser
from sqlalchemy import select

from bot.referee import admission, steps, timers
from bot.referee.episodes import latest_step, open_turn
from bot.referee.journal import Journal
from bot.referee.lifecycle import finalize
from bot.store.models import Episode, Person
from rules.engine.asks import PASS, Response
from rules.engine.codec import dump
from tests.support.green_room import open_entries


def everything(site):
    return "\n".join(path.read_text() for path in site.rglob("*") if path.is_file())


def words(page, selector="main"):
    return " ".join(" ".join(node.text() for node in nodes(page, selector)).split())


def nodes(page, selector):
    return LexborHTMLParser(page.read_text()).css(selector)


def rename(work, old, new):
    work.db.scalars(select(Person).filter_by(name=old)).one().name = new


def configure(store, section, **keys):
    changed = getattr(store.config, section).model_copy(update=keys)
    store.config = store.config.model_copy(update={section: changed})


def _right(question):
    return Response(question.letter if question.options else question.answer)


def play_quiz(work, sheets, episode=None, theme=None):
    """`sheets` has, by name, a 1 for each question that they get right. They pass the rest."""
    episode = work.db.get(Episode, episode.id) if episode else open_entries(work, "quiz", theme)
    step, questions = latest_step(work, episode), Journal(work, episode).game.questions
    known = {person.name: person for person in work.db.scalars(select(Person))}
    for number, (name, marks) in enumerate(sheets.items()):
        person = known.get(name) or work.add(
            Person(address=f"q{len(known) + number}@example.org", name=name)
        )
        turn = open_turn(work, episode, admission.give_seat(work, step, person))
        asked = [(ask["name"], questions[ask["question_id"]]) for ask in step.anyone]
        turn.moves = {
            ask: {"move": dump(_right(q) if mark == "1" else PASS), "arrival": [0, number]}
            for (ask, q), mark in zip(asked, marks, strict=False)
        }
    timers.clear_timers(work, episode)
    work.db.expire(step, ["turns"])
    steps.close(work, step)
    if episode.phase == "over":
        finalize(work, episode)
    return episode
