"""Five episodes of Net Poker, with a host who does everything by mail."""

import re

import pytest

from bot.simulate.demo.studio import HOST, LIST, person
from bot.simulate.demo.writing import reply_to, text_of
from bot.store.models import CareerRow, Episode, LeagueRow, LogRow
from tests.support.season import ANN, BOB, CY, DAY, DEE, EVE, SETTLE
from tests.support.starring import play_starring

pytestmark = pytest.mark.long
FAY, GUS, HAL, IVY, JO = map(person, ("Fay", "Gus", "Hal", "Ivy", "Jo"))
WORDS = "otter badger heron walrus gecko llama marmot puffin ferret bison".split()


def bank_sheet():
    rows = ["question,answer,kind,options"]
    rows += [f"How many beans are in jar {n}?,{1000 + n},number," for n in range(6)]
    rows += [f"What is in box {n}?,{WORDS[n % 10]},text," for n in range(200)]
    rows += [f"Which is in bag {n}?,otter,choice,otter | heron | gecko" for n in range(200)]
    return "\n".join(rows).encode()


async def careers(season):
    return {row.person.name: row.career for row in await season.rows(CareerRow)}


async def test_five_episodes(season):
    mail = reply_to(
        season.last(HOST), HOST, "schedule net-poker\nopen net-poker", season.studio.clock.now()
    )
    mail.add_attachment(bank_sheet(), "text", "csv", filename="My questions.csv")
    await season.studio.send(mail)
    assert "beans are in jar 0" in season.text(LIST)

    # 1: a protest ends in a retake.
    await season.seat((ANN, BOB, CY))
    await season.reply(ANN, "1. weasel, 50\n2. pass\n3. pass\n4. pass\n5. pass")
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)
    await season.reply(ANN, "I protest: an otter is a kind of weasel.")
    await season.reply(HOST, re.search(r"overrule \d+", season.text(HOST))[0])
    await season.reply(HOST, "confirm")
    assert all("Retake!" in season.text(player) for player in (ANN, BOB, CY))
    await play_starring(season, ANN, (BOB, CY))

    # 2: an absence.
    assert "sit out 3 more episodes" in await season.enter(BOB, 0)
    await season.seat((DEE, EVE))
    await season.reply(DEE, "away for 6 days")
    await season.all_pass(EVE)
    await season.reply(ANN, "1. pass\n2. pass\n3. pass\n4. pass\n5. pass")
    await season.wait(7 * DAY)
    assert await season.step() == (1, "open")
    await season.all_pass(DEE)
    await play_starring(season, ANN, (DEE, EVE))

    # 3: a replacement.
    await season.seat((FAY, GUS, HAL))
    await season.command("replace Gus")
    await season.command("confirm")
    await play_starring(season, ANN, (FAY, HAL))

    # 4: the fourth win.
    await season.seat((GUS, IVY))
    await play_starring(season, ANN, (GUS, IVY))
    assert any("virtual new car" in text_of(mail) for mail in season.mail(ANN))

    # 5: three seats are open, and those from the first episode have waited long enough.
    assert "The 3 closest guesses" in text_of(season.announcement())
    assert "sit out" in await season.enter(ANN, 0)
    await season.command("schedule net-poker off")
    await season.seat((BOB, CY, JO))
    await play_starring(season, JO, (BOB, CY))

    episodes, found = await season.rows(Episode, show="net-poker"), await careers(season)
    assert [episode.phase for episode in episodes] == ["final"] * 5
    assert await season.events("missed_deadline") == []
    assert {
        name: (c["played"], c["wins"], c["streak"], c["wait"]) for name, c in found.items()
    } == {
        "Ann": (4, 4, 0, 2),
        "Bob": (2, 0, 0, 3),
        "Cy": (2, 0, 0, 3),
        "Dee": (1, 0, 0, 0),
        "Eve": (1, 0, 0, 0),
        "Fay": (1, 0, 0, 1),
        "Hal": (1, 0, 0, 1),
        "Gus": (1, 0, 0, 2),
        "Ivy": (1, 0, 0, 2),
        "Jo": (1, 1, 1, 0),
    }
    assert found["Ann"]["winnings"] == sum(e.outcome["winnings"]["1"] for e in episodes[:4])
    assert sum(c["winnings"] for c in found.values()) == sum(
        sum(episode.outcome["winnings"].values()) for episode in episodes
    )
    jackpots = [episode.outcome["jackpot"] for episode in episodes]
    assert [episode.opening["jackpot"] for episode in episodes] == [None, *jackpots[:-1]]
    assert (await season.rows(LeagueRow, show="net-poker"))[0].jackpot == jackpots[-1]
    drawn = [q["text"] for row in await season.rows(LogRow) for q in row.entry.get("questions", ())]
    assert len(set(drawn)) == len(drawn)
    assert all(re.search("box|bag", text) for text in drawn)
