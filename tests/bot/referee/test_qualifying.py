import pytest

from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.demo.writing import text_of
from bot.store.models import Entrant
from rules.engine.chance import commitment
from tests.support.season import ANN, BOB, CY, DAY, DEE, EVE, SETTLE


async def test_the_announcement_has_the_commitment_and_no_secret(qualifying):
    episode, text = await qualifying.episode(), qualifying.text(LIST)
    assert episode.opening["qualifier"]["text"] in text
    assert commitment(episode.secret, episode.terms) in text
    assert "play money" in text
    assert episode.secret not in text
    assert f"{int(episode.opening['qualifier']['answer']):,}" not in text


async def test_the_closest_three_are_seated_and_the_earlier_mail_breaks_a_tie(qualifying):
    for entrant, off_by in ((ANN, 50), (BOB, -7), (CY, 50), (DEE, 7), (EVE, 900)):
        assert "You're in!" in await qualifying.enter(entrant, off_by)
        await qualifying.reply(entrant, "status")  # which proves the address
    await qualifying.wait(3 * DAY)
    text = qualifying.text(BOB)
    assert text.index("* Bob (you)") < text.index("* Dee") < text.index("* Ann")
    assert "alternate number 1" in qualifying.text(CY)
    assert "alternate number 2" in qualifying.text(EVE)


async def test_only_the_receipts_token_changes_an_entry(qualifying):
    await qualifying.reply(ANN, "My guess is 100", qualifying.announcement())
    refusal = await qualifying.reply(ANN, "My guess is 200", qualifying.announcement())
    assert "already entered" in refusal
    assert "your guess as 100" in refusal
    assert "your guess as 300" in await qualifying.reply(ANN, "Make it 300")
    assert [entrant.entry["move"] for entrant in await qualifying.rows(Entrant)] == [300]


async def test_an_unreadable_entry_is_asked_for_again(qualifying):
    again = await qualifying.reply(ANN, "Count me in!", qualifying.announcement())
    assert "My guess is 5,678" in again
    assert await qualifying.rows(Entrant) == []
    assert "your guess as 77" in await qualifying.reply(ANN, "77")


async def test_too_few_entrants_extends_once_and_then_asks_the_host(qualifying):
    await qualifying.enter(ANN, 1)
    await qualifying.wait(3 * DAY)
    assert "has been extended" in text_of(qualifying.announcement())
    await qualifying.wait(3 * DAY)
    assert "still need 2 more players" in qualifying.text(HOST)
    await qualifying.wait(30 * DAY)
    assert sum("qualify" in mail["Subject"] for mail in qualifying.mail(LIST)) == 2
    await qualifying.enter(BOB, 2)
    await qualifying.enter(CY, 3)
    await qualifying.wait(SETTLE)
    assert (await qualifying.episode()).phase == "playing"


async def test_a_late_entry_is_told_so(seated):
    assert "has closed" in await seated.enter(DEE, 0)
    assert len(await seated.rows(Entrant)) == 3


@pytest.mark.parametrize("name", ["", "ann.smith@example.test", "Ann\u202e <ann@example.test>"])
async def test_an_address_never_becomes_a_name(qualifying, name):
    await qualifying.enter(type(ANN)(name, addr_spec=ANN.addr_spec), 1)
    assert "Entered so far: Ann." in await qualifying.command("status")
