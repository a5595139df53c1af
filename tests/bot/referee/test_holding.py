"""How sure and proposed moves add up, part by part and whatever order their mails come in."""

import pytest

from bot.referee.holding import Holding, moves_of
from rules.engine.asks import PASS, Bet, Exchange, Response, Swap, TossUp, Wager

TOSS_UP = TossUp("Where?")
EXCHANGE = Exchange({1: "KH", 2: "9S", 3: "4D"}, 1, 24)
WAGER = Wager(10, 100, on=("over", "under"))
PARIS, ROME = Response("Paris", 42), Response("Rome", 7)


def sure(move, at=None):
    return move, (), at


def maybe(move, at=None):
    return move, ("it",), at


def after(ask, *mails):
    holding = Holding({"it": ask})
    for number, (move, proposed, at) in enumerate(mails, 1):
        holding.add({"it": move}, (at or number, 0), proposed)
    return holding


@pytest.mark.parametrize(
    ("ask", "mails", "waiting", "played"),
    [
        (TOSS_UP, [maybe(PARIS)], PARIS, PARIS),
        (TOSS_UP, [maybe(PARIS), maybe(ROME)], ROME, ROME),
        (TOSS_UP, [maybe(PARIS), sure(ROME)], None, ROME),
        (TOSS_UP, [maybe(PARIS), sure(PASS)], None, PASS),
        (TOSS_UP, [sure(PARIS), maybe(ROME)], ROME, PARIS),
        (TOSS_UP, [sure(PASS), maybe(ROME)], ROME, PASS),
        (TOSS_UP, [sure(PARIS), maybe(ROME), maybe(PARIS)], None, PARIS),
        (TOSS_UP, [maybe(Response("Paris")), sure(Response(buzz=42))], PARIS, PARIS),
        (TOSS_UP, [sure(Response("Paris")), maybe(Response(buzz=42))], PARIS, PARIS),
        (
            TOSS_UP,
            [sure(Response("Paris")), maybe(Response("Rome", 42))],
            Response("Rome", 42),
            PARIS,
        ),
        (TOSS_UP, [sure(Response("Paris")), maybe(PASS)], PASS, Response("Paris")),
        (TOSS_UP, [sure(PARIS, at=2), maybe(ROME, at=1)], None, PARIS),
        (TOSS_UP, [maybe(PARIS, at=2), maybe(ROME, at=1)], PARIS, PARIS),
        (TOSS_UP, [maybe(ROME, at=2), sure(PARIS, at=1)], ROME, PARIS),
        (WAGER, [sure(Bet(50)), maybe(Bet(90, "over"))], Bet(90, "over"), Bet(50, "over")),
        (
            EXCHANGE,
            [sure(Swap(("KH",))), maybe(Swap(("9S", "4D"))), sure(Swap(None, (5, 6)))],
            Swap(("9S", "4D"), (5, 6)),
            Swap(("KH",)),
        ),
    ],
)
def test_what_waits_and_what_the_deadline_would_play(ask, mails, waiting, played):
    holding = after(ask, *mails)
    assert moves_of(holding.proposed).get("it") == waiting
    assert holding.at_the_close()["it"].move == played
    assert holding.is_complete == (waiting is None)


@pytest.mark.parametrize(
    ("mails", "time"),
    [
        ([maybe(PARIS)], 1),
        ([maybe(PARIS), maybe(PARIS)], 1),
        ([maybe(PARIS), sure(PARIS)], 1),
        ([sure(ROME), maybe(PARIS), sure(PARIS)], 2),
        ([sure(PARIS), maybe(ROME), sure(PARIS)], 1),
        ([maybe(ROME), sure(PARIS)], 2),
        ([maybe(Response("Paris")), sure(Response(buzz=42))], 2),
    ],
)
def test_a_move_has_the_time_of_the_mail_that_first_gave_all_of_it(mails, time):
    holding = after(TOSS_UP, *mails)
    holding.confirm(list(holding.proposed))
    assert (holding.sure["it"].move, holding.sure["it"].arrival) == (PARIS, (time, 0))
