import json
from random import Random

import pytest
from sqlalchemy import select

from bot.fairness.format import as_record
from bot.fairness.record import record_of
from bot.fairness.verify import verify
from bot.referee import qualifying
from bot.referee.episodes import under_way
from bot.render.outbox_mail import render_mail
from bot.store.models import Entrant, OutboxRow, Person
from tests.support.green_room import green_room, open_entries, play_on


def enter(work, episode, moves):
    for arrival, move in enumerate(moves):
        address = f"fan{episode.id}.{arrival}@example.org"
        fan = Person(address=address, name=f"Fan {arrival}", proved=True)
        entry = {"move": move, "arrival": [arrival]}
        work.db.add(Entrant(episode_id=episode.id, person=fan, entry=entry))
    work.db.flush()


def auction(work, bids):
    episode = open_entries(work, "poker-dice")
    enter(work, episode, bids)
    qualifying.close_entries(work, episode)
    return episode


def mails(work, template, episode):
    found = select(OutboxRow).filter_by(template=template, episode_id=episode.id)
    return work.db.scalars(found).all()


def text(work, template, episode):
    return " ".join(render_mail(work, mails(work, template, episode)[0]).text.split())


@pytest.mark.parametrize(
    ("entrants", "config", "highest"),
    [(50, "", 100), (51, "", 1000), (2000, "", 10_000), (51, "highest_bid = 20", 20)],
)
async def test_the_first_auction_has_room_for_those_who_tried_to_qualify(
    tmp_path, entrants, config, highest
):
    def check(work):
        enter(work, open_entries(work, "net-poker"), range(entrants))
        episode = open_entries(work, "poker-dice")
        assert qualifying.entry_ask(episode).high == highest
        assert f"from 1 to {highest:,}." in text(work, "announcement", episode)

    async with green_room(tmp_path, f"[shows.poker-dice]\n{config}") as store:
        await store.run(check)


@pytest.mark.slow
async def test_a_crowd_that_nobody_foresaw_bids_again_with_room_and_has_a_winner(tmp_path):
    def check(work):
        tied = auction(work, [*range(1, 101)] * 2)
        assert "a new auction is open" in text(work, "not_seated", tied)
        [again] = [episode for episode in under_way(work) if episode is not tied]
        assert "from 1 to 1,000." in text(work, "announcement", again)
        enter(work, again, Random(0).choices(range(1, 1001), k=200))
        qualifying.close_entries(work, again)
        assert len(again.seats) == 1
        play_on(work, again)
        assert verify(as_record(record_of(work, again)))

    async with green_room(tmp_path) as store:
        await store.run(check)


@pytest.mark.parametrize(("bidders", "config"), [(50, ""), (60, "highest_bid = 20")])
async def test_any_other_tie_is_the_end(tmp_path, bidders, config):
    def check(work):
        tied = auction(work, [7] * bidders)
        assert under_way(work) == [tied]
        assert "free to enter the next one" in text(work, "not_seated", tied)

    async with green_room(tmp_path, f"[shows.poker-dice]\n{config}") as store:
        await store.run(check)


async def test_a_bidders_mail_does_not_grow_with_the_audience(tmp_path):
    def size(work, bidders):
        episode = auction(work, [7] * (bidders - 1) + [8])
        assert f"7, 7 and {bidders - 40} more." in text(work, "not_seated", episode)
        return max(len(json.dumps(row.facts)) for row in mails(work, "not_seated", episode))

    async with green_room(tmp_path) as store:
        assert await store.run(size, 100) == await store.run(size, 200)
