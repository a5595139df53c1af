"""A record whose one retake reverses several rulings."""

import json

import pytest

from bot.fairness.format import as_record
from bot.fairness.verify import NotVerified, verify
from bot.shows import SHOWS
from rules.engine.game import replay, told_before
from rules.engine.log import Closed, Retake, Reversal
from tests.support.records import file_of, playout_of, told_by


@pytest.mark.parametrize("pace", ["written", "express"])
def test_it_verifies_only_if_each_ruling_is_reversed_once(pace):
    playout = playout_of(SHOWS["net-poker"], 1, pace).finish()
    show, secret, log = playout.show, playout.secret, playout.log
    closed = next(entry for entry in log if isinstance(entry, Closed))
    first, *also = (
        Reversal(p.seat, p.name, not p.right) for p in closed.moves if p.right is not None
    )
    kept = told_before(show, secret, log, closed.step)
    events = told_by(playout.game)[:kept] + told_by(playout.game, void=True)[kept:]
    place = len(log)
    log.append(Retake(closed.step, first.seat, first.name, first.right, tuple(also)))
    playout.game = replay(show, secret, log)
    data = json.loads(file_of(playout, events + told_by(playout.finish().game)[kept:]))
    verify(as_record(data))

    true = data["log"][place]["also"]
    unchanged = true[0] | {"right": not true[0]["right"]}
    for forged in ([*true, true[0]], [unchanged, *true[1:]]):
        data["log"][place]["also"] = forged
        with pytest.raises(NotVerified, match="reverses no ruling"):
            verify(as_record(data))
