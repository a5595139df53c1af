from rules.engine.asks import PASS, Quiz, Response, TossUp
from rules.engine.chance import Chance
from rules.engine.league import Career
from rules.engine.log import Start
from rules.engine.questions import Question
from rules.engine.script import Replies
from rules.engine.table import Table
from rules.parts.tossups import AwardedByChance, Posed, Stalemate, Verdict, pose

CAPITAL = Question("text", "The capital of France?", "Paris")


def new_table():
    return Table(Chance(b"key"), Start((Career(),) * 3), {})


def close(responses, question=CAPITAL):
    """The buzz number is 40, and the responses come in order of arrival."""
    moves = {(seat, "q1"): response for seat, response in responses.items()}
    rulings = {key: move.answer in ("Paris", "B") for key, move in moves.items() if move.answer}
    table, replies = new_table(), Replies(moves, rulings)
    verdict = Posed("q1", question, 40).settle(table, replies, sorted(responses))
    [told] = table.told
    return verdict, told.event, replies.consulted


def test_only_the_closest_answer_is_ruled_on():
    verdict, event, consulted = close({1: Response("Paris", 30), 2: Response("Lyon", 45), 3: PASS})
    assert verdict == Verdict(2, right=False)
    assert consulted == [(2, "q1")]
    assert (event.number, event.buzzes) == (40, {1: 30, 2: 45, 3: None})
    assert (event.answer, event.solution, event.by_earlier_mail) == ("Lyon", "Paris", False)


def test_equal_distances_go_to_the_earlier_mail():
    verdict, event, _ = close({3: Response("Paris", 43), 1: Response("Paris", 37)})
    assert verdict == Verdict(3, right=True)
    assert event.by_earlier_mail


def test_an_answer_without_a_buzz_number_is_a_pass():
    verdict, event, _ = close({1: Response("Paris"), 2: Response("Paris", 100)})
    assert verdict.seat == 2
    assert event.buzzes[1] is None


def test_a_question_that_everyone_passes_is_dead():
    verdict, event, consulted = close({1: PASS, 2: Response("Paris")})
    assert (verdict, event.recognized, consulted) == (None, None, [])


def test_an_unopposed_player_needs_no_buzz_number():
    assert close({2: Response("Paris")})[0] == Verdict(2, right=True)
    assert close({2: PASS})[0] is None
    posed = Posed("q1", CAPITAL, 40)
    assert posed.asks([2]) == {2: Quiz.of(CAPITAL)}
    assert posed.asks([1, 2]) == {1: TossUp.of(CAPITAL), 2: TossUp.of(CAPITAL)}


def test_a_letter_is_reported_in_the_options_words():
    question = Question("choice", "The capital of France?", "Paris", ("Lyon", "Paris"))
    assert close({1: Response("A", 40), 2: PASS}, question)[1].answer == "Lyon"


def test_buzz_numbers_run_from_1_to_100():
    numbers = {posed.number for posed in pose(new_table(), "many", [CAPITAL] * 2000)}
    assert numbers == set(range(1, 101))


def test_chance_steps_in_only_after_three_dead_in_a_row():
    table, miss = new_table(), Verdict(1, right=False)
    stalemate = Stalemate(table, (1, 3), limit=3)
    verdicts = [None, None, miss, None, None, None, None]
    *before, awarded, after = (stalemate.resolve(str(n), v) for n, v in enumerate(verdicts))
    assert (before, after) == (verdicts[:5], None)
    assert awarded in (Verdict(1, right=True), Verdict(3, right=True))
    assert [told.event for told in table.told] == [AwardedByChance(awarded.seat, 3)]
