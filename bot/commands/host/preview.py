"""The host's say over questions in play and to come: `preview`, `swap` and `throw out`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from sqlalchemy import func, select

from bot.commands.arguments import named_episodes, named_show, the_episode, without_filler
from bot.commands.command import Confirmed, Who, host_command
from bot.commands.host.rulings import held_step, listed_answer
from bot.commands.order import Declined, Order, answer
from bot.questions import bank, search
from bot.questions.bank import drawn_by
from bot.questions.pack_rows import copy_starter_pack
from bot.referee import qualifying, seen_questions, swaps
from bot.referee.episodes import under_way
from bot.referee.journal import Journal
from bot.referee.seats import still_to_play
from bot.shows import SHOWS
from bot.store.models import BankRow, Episode
from bot.store.work import Work
from rules.engine.asks import Guess, Quiz
from rules.engine.codec import Json, dump, load
from rules.engine.game import Game
from rules.engine.league import Career
from rules.engine.log import Closed, Drawn, Played
from rules.engine.questions import Need, Question

_PREVIEWED = 15


@host_command("preview", "episodes", Who.HOST_NOT_QUIZZED, only_asks=True)
def preview(work: Work, order: Order) -> Json:
    """Plays on with default moves to see what the bank would give, and then takes it all back."""
    show, rest = named_show(order.words)
    copy_starter_pack(work)
    with work.db.begin_nested() as trial:
        if show and not rest and not named_episodes(work, order.words):
            episode = qualifying.create_episode(work, show, work.config.settings(show))
            need = qualifying.casting(episode).need
            barred = seen_questions.by_players(work, episode)
            first = bank.draw(work, need, barred=barred)[0] if need else ()
        else:
            episode, first = the_episode(work, order, order.words), ()
        coming = [*first, *islice(_questions_ahead(work, episode), _PREVIEWED)]
        listed = [{"number": _bank_number(work, q), "question": q} for q in dict.fromkeys(coming)]
        result = answer("preview", episode, questions=listed)
        trial.rollback()
    return result


def _game(work: Work, episode: Episode) -> Game:
    if episode.phase != "qualifying":
        return Journal(work, episode).game
    show = SHOWS[episode.show]
    start = replace(qualifying.opening(episode), careers=(Career(),) * show.fewest_seats)
    return Game(show, "00" * 32, start)


def _questions_ahead(work: Work, episode: Episode) -> Iterator[Question]:
    game, steps = _game(work, episode), count(1)
    drawn, barred = drawn_by(work, episode), seen_questions.by_players(work, episode)
    yield from game.unplayed_questions.values()
    while game.waiting:
        if isinstance(game.waiting, Need):
            had = [*drawn, *game.questions.values()]
            try:
                game.apply(Drawn(bank.draw(work, game.waiting, had, barred)[0]))
            except bank.OutOfQuestions:
                return
            continue
        asks = [(s, n, ask) for s, named in game.waiting.asks.items() for n, ask in named.items()]
        ids = dict.fromkeys(ask.question_id for *_, ask in asks if isinstance(ask, Quiz | Guess))
        yield from (game.questions[question_id] for question_id in ids if question_id)
        moves = (Played(seat, name, dump(ask.default(None))) for seat, name, ask in asks)
        game.apply(Closed(next(steps), (*game.unplayed_answers, *moves)))


def _bank_number(work: Work, question: Question) -> int | None:
    return work.db.scalar(select(BankRow.id).filter_by(fingerprint=question.id))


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
    row.last_drawn = (work.db.scalar(select(func.max(BankRow.last_drawn))) or 0) + 1
    return answer("swapped", question=question.text, shown=question)


@host_command("throw out", "rulings", Who.HOST_IF_CHECKED, "throw", confirmed=Confirmed.ALWAYS)
def throw_out(work: Work, order: Order) -> Json:
    """By the number of an answer to it, among those that wait for a ruling."""
    number, rest = _number_in(order)
    step = held_step(work, order, rest)
    question = load(Question, listed_answer(step, number)["question"])
    return _throw_out(work, order, step.episode, question)


def _throw_out(work: Work, order: Order, episode: Episode, question: Question) -> Json:
    order.confirm("throw_out", episode, question=question.text, shown=question)
    swaps.throw_out(work, episode, question.id)
    return answer("thrown_out", episode, question=question.text)
