"""The two databases again, each with a quiz that every member has answered."""

from random import Random

from sqlalchemy import select

from bot.referee.episodes import latest_step
from bot.referee.rulings import published
from bot.simulate.demo.studio import HOST
from bot.store.models import Member, Person
from tests.bench.commands.stage import copy_of, directing, receive, send_all
from tests.bench.quiz import answers_to
from tests.support.quizzing import crowd_of, newest_crowd, paper


def answered(folder, before):
    """Its step is still open. The members who are on stage elsewhere have not entered."""
    with directing(copy_of(before, folder), before.size, before) as director:
        store, rng = director.store, Random(1)
        receive(store, director.written(HOST, "desk", "open quiz"))
        director.note(send_all(store))
        members, questions = store.transact(_members), store.transact(paper)
        crowd = [each for each in crowd_of(before.size.members) if each.addr_spec in members]
        replies = [director.written(p, p.addr_spec, answers_to(questions, rng)) for p in crowd]
        receive(store, *replies)
        director.catch_up()
    return director.stage()


def marked(folder, before):
    """The host has closed it and approved every ruling, and may still overrule one."""
    with directing(copy_of(before, folder), before.size, before) as director:
        director.reply(HOST, "desk", "close quiz")
        director.reply(HOST, HOST.addr_spec, "confirm")
        while director.store.transact(_is_held):
            director.reply(HOST, "ruling", "approve")
        director.words["rarest"] = director.store.transact(_rarest)
    return director.stage()


def _members(work):
    return set(work.db.scalars(select(Person.address).join(Member)))


def _is_held(work):
    return latest_step(work, newest_crowd(work)).state == "held"


def _rarest(work):
    """Overruling it makes the least mail, and so has the least excuse for being slow."""
    return min(published(work, newest_crowd(work)), key=lambda row: row.players).number
