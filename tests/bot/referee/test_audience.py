import pytest

from bot.simulate.demo.studio import HOST, LIST, person
from bot.simulate.demo.writing import text_of
from bot.store.models import Episode
from tests.support.season import ANN, DAY, DEE, EVE

pytestmark = pytest.mark.config(shows={})
FAY = person("Fay")


def auction(season):
    [mail] = [mail for mail in season.mail(LIST) if "bid now" in mail["Subject"]]
    return mail


async def bid(season, **bids):
    return [await season.reply(person(n), f"I bid {b}", auction(season)) for n, b in bids.items()]


async def test_the_lowest_bid_that_nobody_else_made_plays(seated):
    assert "isn't playing in Net Poker #1" in text_of(auction(seated))
    receipts = await bid(seated, Dee=3, Eve=3, Fay=8, Gus=40)
    assert "I have your bid as 8" in receipts[2]
    for bidder in (DEE, EVE):
        await seated.reply(bidder, "status")  # which proves the address
    await seated.wait(3 * DAY)
    assert "The bids: 3, 3, 8, 40." in seated.text(DEE)
    assert "Come on down, Fay!" in seated.text(EVE)
    assert "Video Slot Challenge #1: your move" in seated.last(FAY)["Subject"]


async def test_a_seated_player_may_not_bid_and_a_bid_keeps_to_its_limits(seated):
    on_stage, too_high = await bid(seated, Ann=1, Dee=101)
    assert "you're on stage" in on_stage
    assert "from 1 to 100, and you sent 101" in too_high


@pytest.mark.parametrize("bids", [{}, {"Dee": 5, "Eve": 5}])
async def test_with_no_unique_bid_nobody_plays_and_the_episode_goes_on(seated, bids):
    await bid(seated, **bids)
    await seated.wait(3 * DAY)
    await seated.wait(DAY)
    assert [episode.phase for episode in await seated.rows(Episode)] == ["playing", "final"]
    assert await seated.events("auction_closed") == [
        {"bids": [*bids.values()], "seat": None, "bid": None}
    ]
    assert (await seated.step())[0] > 1


async def test_a_command_that_names_no_episode_means_the_main_one(seated):
    welcome = seated.mail(HOST)[0]
    assert "Net Poker #1 is paused" in await seated.reply(HOST, "pause", welcome)
    assert "Challenge #1 is paused" in await seated.reply(HOST, "pause video slot", welcome)
    assert "paused" in seated.last(ANN)["Subject"]
