"""The hosts hear who was seated, and what another has ruled."""

import pytest

from bot.simulate.demo.studio import HOST, person
from tests.support.command import at_the_shell
from tests.support.season import ANN, BOB, CY, DEE, REPLY, SETTLE

PAT = person("Pat")
pytestmark = pytest.mark.config(
    bot={"hosts": [HOST.addr_spec, PAT.addr_spec]}, play={"review": "all"}
)


@pytest.fixture(autouse=True)
async def pats_mailbox(season):
    await season.studio.server.add_user(PAT.addr_spec)


async def ann_waits_for_a_ruling(season):
    """Returns Pat's copy of the request."""
    await season.reply(ANN, "1. walrus, 50\n2. pass\n3. pass\n4. pass\n5. pass")
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)
    assert "needs your ruling (Round 1)" in season.last(PAT)["Subject"]
    return season.last(PAT)


async def test_each_host_hears_once_who_was_seated(season):
    await season.command("open net-poker")
    before = len(season.mail(PAT))
    await season.seat((ANN, BOB, CY, DEE))
    [notice] = season.mail(PAT)[before:]
    assert "Ann, Bob and Cy are on" in notice["Subject"]
    assert "who guessed" in season.text(HOST)
    assert "* Dee, with" in season.text(HOST)


async def test_a_host_who_plays_hears_only_what_the_players_do(season):
    await season.command("open net-poker")
    await season.seat((ANN, BOB, PAT, DEE))
    await season.reply(ANN, "1. walrus, 50\n2. pass\n3. pass\n4. pass\n5. pass")
    await season.all_pass(BOB, PAT)
    await season.wait(SETTLE)
    await season.reply(HOST, "1 right")
    assert not any(" desk: Net" in mail["Subject"] for mail in season.mail(PAT))


async def test_the_other_host_hears_of_players_seated_by_hand(season):
    for player in (ANN, BOB, CY):
        await season.studio.server.add_user(player.addr_spec)
    await season.command(f"open big-risk with {ANN}, {BOB} and {CY}")
    assert "with no qualifying" in season.text(PAT)
    assert "on its way to everyone" in season.text(HOST)


async def test_the_other_host_hears_the_ruling_and_is_reminded_if_they_rule_too(seated):
    request = await ann_waits_for_a_ruling(seated)
    await seated.reply(HOST, "1 right")
    assert "Host has ruled (Round 1)" in seated.last(PAT)["Subject"]
    for told in (seated.text(PAT), await seated.reply(PAT, "1 wrong", request)):
        assert 'Ann\'s "walrus" is right (ruling 1)' in told
    assert "Host ruled on them" in seated.text(PAT)


async def test_a_late_host_is_told_that_the_proposals_stood(seated):
    request = await ann_waits_for_a_ruling(seated)
    await seated.wait(REPLY)
    assert "my proposals stood" in await seated.reply(PAT, "1 right", request)


async def test_a_second_overrule_is_warned_of_the_first(seated):
    await ann_waits_for_a_ruling(seated)
    await seated.reply(HOST, "1 wrong")
    await seated.reply(PAT, "overrule 1")
    warning = seated.last(PAT)
    await at_the_shell(seated.store.config, "overrule 1")
    await at_the_shell(seated.store.config, "confirm")
    await seated.wait(SETTLE)
    assert all('"walrus" is now right' in seated.text(host) for host in (HOST, PAT))
    told = await seated.reply(PAT, "confirm", warning)
    assert "A host at the shell already overruled ruling 1, which made it right" in told
    assert len(await seated.events("retaken")) == 1


async def test_the_other_host_hears_of_a_question_thrown_out(seated):
    request = await ann_waits_for_a_ruling(seated)
    await seated.reply(HOST, "throw out 1")
    await seated.reply(HOST, "confirm")
    assert "Host has thrown out a question" in seated.last(PAT)["Subject"]
    assert "Host threw out a question" in await seated.reply(PAT, "approve", request)
