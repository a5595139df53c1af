"""New takes all through each show, with the bank but without mail."""

import pytest

from bot.fairness.format import as_record
from bot.fairness.record import record_of
from bot.fairness.verify import verify
from bot.referee.episodes import latest_step
from bot.referee.journal import Journal
from bot.referee.new_takes import begin_new_take
from bot.referee.swaps import asked_in
from bot.shows import SHOWS
from tests.support.green_room import green_room, play, play_on
from tests.support.sweeps import sweep


@pytest.mark.parametrize("pace", ["written", "express"])
@pytest.mark.parametrize("show", sweep(SHOWS))
async def test_it_asks_nothing_twice_and_its_record_verifies(tmp_path, show, pace):
    def restore_now_and_then(work):
        episode = play(work, show, until=lambda _: True, pace=pace)
        for _ in range(2):
            if episode.phase != "playing":
                break
            old, waiting = (
                latest_step(work, episode),
                Journal(work, episode).game.unplayed_questions,
            )
            assert asked_in([old]) <= {question.id for _, question in waiting}
            begin_new_take(work, episode)
            new = latest_step(work, episode)
            assert (old.state, new.state, episode.paused_at) == ("void", "open", None)
            assert asked_in([new]).isdisjoint(question.id for _, question in waiting)
            play_on(work, episode, lambda step, stop=new.number + 7: step.number == stop)
        play_on(work, episode, "over")
        begin_new_take(work, episode)
        play_on(work, episode)
        verify(as_record(record_of(work, episode)))

    async with green_room(tmp_path) as store:
        await store.run(restore_now_and_then)
