"""A show from another package, with qualifying, that lets anyone in at its second step."""

import pytest

from bot.shows import SHOWS
from bot.simulate.demo.studio import LIST
from rules.api import Number, Outcome, Show, ask_anyone, ask_each
from tests.support.quizzing import NO_DIGEST, crowd_of, phase, scores, with_members
from tests.support.season import ANN, BOB, CY, DAY, REPLY, SETTLE

pytestmark = pytest.mark.config(digest=NO_DIGEST)
BID = Number(1, 100)


def latecomers(table, settings):
    yield from ask_each(table.seats, "bid", BID)
    yield from ask_anyone({"bid": BID}, table.seats)
    bids = yield from ask_each(table.seats, "bid", BID)
    return Outcome((max(bids, key=bids.get),), bids)


@pytest.mark.parametrize("audience", [1, 12])
async def test_newcomers_join_the_seated_and_play_on(season, monkeypatch, audience):
    show = Show("latecomers", "Latecomers", latecomers, fewest_seats=2, most_seats=2)
    monkeypatch.setitem(SHOWS, show.name, show)
    late = crowd_of(audience)
    await with_members(season, CY, *late)
    for player in (ANN, BOB):
        await season.studio.server.add_user(player.addr_spec)
    await season.command(f"open latecomers with {ANN}, {BOB}")
    for player in (ANN, BOB):
        await season.reply(player, "5")
    await season.wait(SETTLE)
    call = season.last(CY)
    assert "your move" in season.last(ANN)["Subject"]
    for player in (ANN, *late):
        await season.reply(player, "7")
    await season.wait(REPLY - DAY / 4)
    assert "reminder" in season.last(BOB)["Subject"]
    assert season.last(CY) is call
    await season.wait(DAY)
    assert "had closed" in await season.reply(CY, "9", season.last(LIST))
    players = (ANN, BOB, *late)
    for bid, player in enumerate(players, 1):
        await season.reply(player, str(bid))
    await season.wait(SETTLE)
    assert await scores(season) == {p.display_name: bid for bid, p in enumerate(players, 1)}
    await season.wait(3 * DAY)
    assert await phase(season) == "final"
