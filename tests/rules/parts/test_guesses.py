from rules.api import Question, QuestionClosed, Show
from rules.api.buzzers import closest_guess
from rules.engine.game import Game
from rules.engine.league import Career
from rules.engine.log import Closed, Drawn, Played, Start

QUESTION = Question("number", "How many?", "0.3")


def asked():
    show = Show("guess", "Guess", lambda table, settings: closest_guess(table, table.seats))
    game = Game(show, "00" * 32, Start((Career(),) * 3))
    game.apply(Drawn((QUESTION,)))
    return game


def played(guesses):
    """In order of arrival. The other seats miss the deadline."""
    game = asked()
    moves = [Played(seat, "guess", guess) for seat, guess in guesses.items()]
    moves += [Played(seat, "guess", 0, defaulted=True) for seat in (1, 2, 3) if seat not in guesses]
    game.apply(Closed(1, tuple(moves)))
    return game.outcome, game.told[-1].event


def test_the_closest_comes_first_and_an_exact_guess_got_it():
    ranked, event = played({1: 9, 2: -1, 3: 0.3})
    assert ranked == [3, 2, 1]
    assert list(event.reports()) == [QuestionClosed("How many?", "0.3", 3)]


def test_the_earlier_mail_breaks_an_exact_tie():
    ranked, event = played({2: 0.4, 1: 0.2, 3: 5})
    assert (ranked, event.by_earlier_mail) == ([2, 1, 3], True)


def test_silence_is_no_guess():
    assert played({2: 1000})[0] == [2]
    assert played({})[0] == []


def test_its_question_is_known_to_be_in_play():
    assert asked().unplayed_questions == [("guess", QUESTION)]
