"""What is done for one player of a quiz takes no more work beside many others than beside few."""

from collections import Counter

from sqlalchemy import event

from bot.daemon import send
from bot.referee import admission, steps
from bot.referee.episodes import latest_step, open_turn
from bot.referee.people import find_person
from bot.referee.turn_moves import holding_of, save_holding
from rules.engine.asks import Response
from tests.support.green_room import green_room, say
from tests.support.mailroom import Mailroom
from tests.support.quizzing import add_members, crowd_of, newest_crowd, paper, sheet


def enter(work, players):
    episode = newest_crowd(work)
    for player in players:
        person = find_person(work, player.addr_spec)
        seat = admission.give_seat(work, latest_step(work, episode), person)
        holding = holding_of(turn := open_turn(work, episode, seat))
        holding.add({"q4": Response("A")}, (0, 0))
        save_holding(turn, holding)


def close(work):
    steps.close(work, latest_step(work, newest_crowd(work)))


async def work_by_task(folder, size):
    """Statements, and the steps of SQLite's virtual machine, which count every row it visits."""
    folder.mkdir()
    async with green_room(folder) as store:
        room, (first, *others), counts, task = Mailroom(store), crowd_of(size), Counter(), [None]
        store.transact(add_members, [first, *others])
        store.transact(say, "open quiz")
        room.send_all()
        store.transact(enter, others)
        answers = sheet(store.transact(paper))

        @event.listens_for(store.engine, "before_cursor_execute")
        def count(connection, *_):
            counts[task[0], "statements"] += 1
            driver = connection.connection.driver_connection
            driver.set_progress_handler(lambda: counts.update([(task[0], "steps")]), 10)

        task[0] = "reply"
        room.take([(first, answers)])
        room.send_all()
        task[0] = "close"
        store.transact(close)
        task[0] = "ten players' marks"
        store.transact(send._next_batch)
        task[0] = "status"
        room.take([(first, "status")])
        return counts


async def test_ten_times_the_players_make_no_more_work_for_one(tmp_path):
    few, many = [await work_by_task(tmp_path / str(size), size) for size in (20, 200)]
    assert many["close", "steps"] < 12 * few["close", "steps"]
    for task, measure in few:
        if task and (task, measure) != ("close", "steps"):
            assert many[task, measure] < 1.2 * few[task, measure], (task, measure)
