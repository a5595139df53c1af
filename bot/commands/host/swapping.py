"""Putting another question in one's place: `swap` and `throw out`."""

import re

from bot.commands.arguments import without_filler
from bot.commands.command import Confirmed, Who, host_command
from bot.commands.host.rulings import held_step, listed_answer
from bot.commands.order import Declined, Order, answer
from bot.questions import bank, reservations, search
from bot.questions.bank import drawn_by
from bot.referee import host_news, swaps
from bot.referee.episodes import under_way
from bot.referee.seats import still_to_play
from bot.store.models import Episode, Reservation
from bot.store.work import Work
from rules.engine.codec import Json, load
from rules.engine.questions import Question


def _number_in(order: Order) -> tuple[int, str]:
    """The number that the words begin with, and the rest."""
    words = re.sub(r"\b(out|question|answer|number)\b", " ", without_filler(order.words))
    found = re.fullmatch(r"\s*(\d{1,9})\b(.*)", words)
    if not found:
        raise Declined("which_number")
    return int(found[1]), found[2].strip()


@host_command("swap", "episodes", Who.HOST_NOT_QUIZZED, confirmed=Confirmed.ALWAYS)
def swap(work: Work, order: Order) -> Json:
    """By its number in the bank. One that no episode has drawn goes to the back of the bank."""
    number, rest = _number_in(order)
    row = search.numbered(work, number)
    if row is None or rest:
        raise Declined("not_in_bank", number=order.words)
    question, wordings = load(Question, row.question), search.wordings(work, row)
    for episode in (episode for episode in under_way(work) if episode.phase == "playing"):
        to_play = wordings & still_to_play(work, episode)
        if as_drawn := next((q for q in drawn_by(work, episode) if q.id in to_play), None):
            return _throw_out(work, order, episode, as_drawn)
    reservations.release_all(work, Reservation.question == row.id, reservations.WAITING)
    bank.mark_as_used(work, [row])
    return answer("swapped", question=question.text, shown=question)


@host_command("throw out", "rulings", Who.HOST_IF_CHECKED, "throw", confirmed=Confirmed.ALWAYS)
def throw_out(work: Work, order: Order) -> Json:
    """By the number of an answer to it, among those that wait for a ruling."""
    number, rest = _number_in(order)
    step = held_step(work, order, rest)
    question = load(Question, listed_answer(step, number)["question"])
    return _throw_out(work, order, step.episode, question)


def _throw_out(work: Work, order: Order, episode: Episode, question: Question) -> Json:
    if episode.is_home_game:
        raise Declined("home_question_stays", episode)
    order.confirm("throw_out", episode, question=question.text, shown=question)
    host_news.tell_thrown_out(work, episode, order.host, question)
    swaps.throw_out(work, episode, question.id)
    return answer("thrown_out", episode, question=question.text)
