"""A plan that is mailed in is previewed, announced and asked, through a retake."""

import pytest

from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import reply_to
from tests.support.planning import drawn_by_round, sheet
from tests.support.season import ANN, BOB, CY, SETTLE, newest_episode


@pytest.mark.slow
async def test_a_mailed_plan_is_asked_in_its_rounds(season):
    await season.command("set net-poker episode 213")
    mail = reply_to(season.last(HOST), HOST, "", season.studio.clock.now())
    mail.add_attachment(sheet(episode="213"), subtype="csv", filename="plan.csv")
    await season.studio.send(mail)
    assert "The plan for Net Poker #213" in season.text(HOST)
    previewed = await season.command("preview")
    assert "How many steps has the tower?" in await season.command("open net-poker")

    await season.seat()
    assert "Rivers riddle 5?" in season.text(ANN)
    await season.reply(ANN, "1. Rivers 1, 50\n2. pass\n3. pass\n4. pass\n5. pass")
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)
    await season.command("overrule 1")
    assert "for a retake" in await season.command("confirm")
    await season.play_on()

    drawn = await season.store.run(lambda work: drawn_by_round(work, newest_episode(work)))
    firsts = {slot: questions[0].text for slot, questions in drawn.items()}
    assert firsts["round 2", "text"] == "Birds riddle 1?"
    assert firsts["round 3", "text"] == "Metals riddle 1?"
    assert all(q.text in previewed for questions in drawn.values() for q in questions)
