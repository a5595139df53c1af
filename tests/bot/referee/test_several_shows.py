import pytest

from bot.store.models import Episode
from tests.support.season import ANN, BOB, CY, DAY, SETTLE


async def test_one_person_plays_two_shows_at_once_and_no_reply_goes_astray(season):
    for show in ("Top-Up Blackjack", "high survivor"):
        await season.command(f"open {show}")
        await season.enter(ANN, 0)
        await season.enter(BOB, 1)
    await season.wait(3 * DAY)
    blackjack, survivor = season.mail(ANN)[-2:]
    assert "Your wager: 50" in await season.reply(ANN, "50", blackjack)
    assert "I found no move in it" in await season.reply(ANN, "50", survivor)
    assert "Your choice: hearts" in await season.reply(ANN, "hearts", survivor)
    await season.reply(BOB, "clubs")
    await season.wait(SETTLE)
    [dealt] = await season.events("survivor_dealt")
    assert [call["suit"] for call in dealt["calls"].values()] == ["hearts", "clubs"]
    assert await season.events("bets_placed") == []


@pytest.mark.parametrize(
    "show",
    ["dealers-choice", "big-risk", "top-up-blackjack, deals = 2", "high-survivor, deals = 2"],
)
@pytest.mark.slow
async def test_a_show_is_played_whole_by_mail(season, show):
    await season.command(f"open {show}")
    await season.seat()
    await season.play_on()
    assert all("The result is final" in season.text(player) for player in (ANN, BOB, CY))
    assert await season.events("missed_deadline") == []


async def test_the_host_names_a_game_for_one_episode(season):
    assert "game_2" in await season.command("open dealer's choice, game 2 = tiddlywinks")
    assert "no such key" in await season.command("open dealers choice, game 9 = wheel")
    await season.command("Open Dealer’s Choice, Game 2 = Top Card, game 1 = High-Low")
    [episode] = await season.rows(Episode)
    settings = episode.opening["settings"]
    assert (settings["game_1"], settings["game_2"], settings["game_4"]) == (
        "high-low",
        "top-card",
        "pool",
    )


async def test_the_next_dealers_choice_knows_the_last_ones_games(season):
    await season.command("open dealers-choice")
    assert "still under way" in await season.command("open dealers-choice")
    await season.seat()
    while (await season.episode()).phase != "final":
        await season.wait(2 * DAY)
    await season.command("open dealers-choice")
    first, second = await season.rows(Episode, show="dealers-choice")
    assert second.opening["carried"] == first.outcome["carried"] != {}
