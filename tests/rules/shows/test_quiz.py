"""The quiz and the home game: places, secrecy, size, wording and the record."""

import json
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from bot.render.samples import samples
from bot.render.voice import Voice
from bot.simulate.rehearsal.playout import Playout
from rules.api import Outcome, Paper, Question, Show, quiz
from rules.engine.asks import PASS, Response
from rules.engine.codec import dump, dump_asks
from rules.engine.game import replay
from rules.engine.league import Career
from rules.engine.log import Closed, Played, Start
from rules.shows.quiz import QUIZ
from rules.shows.quiz.home import for_home
from rules.shows.quiz.settings import QuizSettings
from tests.support.records import check, file_of

SECRET = "5e" * 32
CAPITAL = Question("text", "What is the capital of France?", "Paris", also=("Paree",))
PLANET = Question("choice", "Which is largest?", "Jupiter", ("Mars", "Jupiter"))
STEPS = Question("number", "How many steps?", "1665")
PAPER = Paper((CAPITAL, PLANET, STEPS), ((2,), (2, 3), (1,)), (1, 2, 3))


def played(*sheets, paper=PAPER):
    moves = []
    for seat, (*answers, guess) in enumerate(sheets, 1):
        for name, given, right in zip(("q1", "q2"), answers, ("Paris", "B"), strict=True):
            move = dump(Response(given) if given else PASS)
            moves.append(Played(seat, name, move, right=given and given == right))
        moves.append(Played(seat, "q3", guess))
    start = Start((), settings=dump(QuizSettings()), paper=paper)
    log = [start, Closed(1, tuple(moves))]
    return SimpleNamespace(show=QUIZ, secret=SECRET, log=log, game=replay(QUIZ, SECRET, log))


def told(game, kind):
    return [each.event for each in game.told if each.event.kind == kind]


def public_words(game):
    voice = Voice("quiz", {str(seat): f"P{seat}" for seat in range(1, 30)})
    [ended] = told(game, "quiz_ended")
    news = (voice.event(each.event.as_json()) for each in game.told if each.audience is None)
    return "\n".join([voice["headline_of_quiz_ended"](dump(ended)), *news])


def test_points_come_first_then_the_closer_guess_then_any_guess():
    game = played(
        ("Paris", "A", 1665),
        ("Paris", "B", None),
        ("Paris", "B", 9),
        ("Paris", "B", 1700),
        ("Paris", "B", 1630),
    ).game
    places = [(each.seat, each.place, each.shared_with) for each in told(game, "quiz_place")]
    assert places == [(4, 1, 1), (5, 1, 1), (3, 3, 0), (2, 4, 0), (1, 5, 0)]
    assert game.outcome == Outcome((4, 5), {1: 1, 2: 2, 3: 2, 4: 2, 5: 2})


@pytest.mark.parametrize(
    ("sheets", "words"),
    [
        ([], "Nobody played this time."),
        ([("Lyon", None, 1665)], "Nobody got one right this time."),
        ([("Paris", "A", None)], "P1 wins, with 1 of 2!"),
        ([("Paris", "B", 1), ("Paris", "B", 2)], "P2 wins on the tie-breaker, with 2 of 2!"),
        ([("Paris", "B", None)] * 2, "P1 and P2 share the win, with 2 of 2!"),
        ([("Paris", "B", None)] * 25, "25 players share the win"),
        ([("Paris", "B", None)] * 25, "15 more players share 1st place."),
    ],
)
def test_how_it_ends(sheets, words):
    assert words in public_words(played(*sheets).game)


def test_answers_and_guesses_reach_their_own_player_alone():
    game = played(("Lyon", "A", 4321), ("Paris", "B", 1)).game
    for reader, is_shown in ((1, True), (2, False)):
        heard = json.dumps([dump(t.event) for t in game.told if reader in (t.audience or [reader])])
        assert [each in heard for each in ("Lyon", "Mars", "4321")] == [is_shown] * 3


def test_any_shows_quiz_can_be_private():
    def script(table, settings):
        yield from quiz(table, {seat: [CAPITAL] for seat in table.seats}, private=True)
        return Outcome((), {})

    moves = tuple(Played(seat, "q1", dump(PASS)) for seat in (1, 2))
    start = Start((Career(),) * 2, paper=PAPER)
    game = replay(Show("s", "S", script), SECRET, [start, Closed(1, moves)])
    assert [each.audience for each in game.told[1:]] == [(1,), (2,)]


def test_the_home_players_are_set_beside_the_contestants():
    game = played(("Paris", "B", 1), ("Paris", "A", 1)).game
    [beside] = told(game, "beside_contestants")
    rows = [(row.seat, row.score, row.beaten_by) for row in beside.contestants]
    assert rows == [(2, 2, 0), (3, 1, 1), (1, 0, 2)]
    assert (beside.questions, beside.between_them, beside.at_home) == (2, 2, 2)


def test_a_home_game_takes_ten_questions_of_which_none_gives_another_away():
    chain = [Question("text", f"Link {n}", "x", chained=True) for n in range(30)]
    assert for_home([STEPS, *chain]) == [*chain[:18:2], STEPS]
    assert for_home([CAPITAL, CAPITAL, PLANET]) == [CAPITAL, PLANET]
    assert for_home([STEPS]) == []


def test_a_home_game_shows_clues_and_explains_a_blanked_word():
    clues = Question("clues", "A city", "Rome", clues=("Seven hills", "The Colosseum"))
    paper = Paper((clues, Question("word", "PLAN?T", "E")), ((), ()), (1,))
    step = replay(QUIZ, SECRET, [Start((), paper=paper)]).waiting
    words = Voice("quiz")["asks"](dump_asks(step.anyone))
    assert all(each in words for each in ("Seven hills", "The Colosseum", "Which letter"))
    assert "tie-breaker" not in words.lower()


def test_the_record_verifies_without_what_players_typed():
    quizzed = played(("ann@example.org", "A", 5), ("Lyon", "B", None), ("Mars", None, 1))
    raw = file_of(quizzed).decode()
    check(json.loads(raw))
    assert not any(each in raw for each in ("@", "Lyon", "Paree"))


def test_the_settings_give_the_questions():
    settings = {"typed": 0, "multiple_choice": 2, "true_or_false": 3, "tie_breaker": False}
    step = next(Playout(QUIZ, Random(0), settings=settings).steps())
    assert [len(ask.options) for ask in step.anyone.values()] == [4, 4, 2, 2, 2]
    for count in (0, 21):
        with pytest.raises(ValidationError, match="add up"):
            QuizSettings(typed=count, multiple_choice=0, true_or_false=0)


def test_no_event_grows_with_the_crowd():
    game = Playout(QUIZ, Random(0), 0, audience=500).finish().game
    assert len(game.table.seats) == 500
    assert sum(each.audience is None for each in game.told) == 3
    assert max(len(json.dumps(dump(each))) for each in game.told) < 1500


def test_the_mail_reads_as_saved():
    """If the change is meant, save what this prints."""
    letters = [sample.letter() for sample in samples(QUIZ)][:4]
    mail = "\n".join(f"Subject: {letter.subject}\n\n{letter.text}" for letter in letters)
    print(mail)
    assert mail == Path(__file__).with_name("quiz_transcript.txt").read_text(encoding="utf-8")
