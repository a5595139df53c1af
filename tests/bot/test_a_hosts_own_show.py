"""A host brings a league, plans and plays episode 213, ends the season and runs an exhibition.

The host acts only by mail.
"""

import json
import re

import pytest

from bot.fairness.format import as_record
from bot.fairness.verify import verify
from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.demo.writing import reply_to, text_of
from bot.store.models import CareerRow, Episode, LeagueRow
from tests.support.season import ANN, BOB, CY, DAY, DEE, EVE, SETTLE
from tests.support.starring import play_starring

pytestmark = pytest.mark.slow

LEAGUE = f"""\
name,address,show,winnings,wins,played,streak,waits
Ann,{ANN.addr_spec},Net Poker,"$40,000",2,2,2,
Bob,{BOB.addr_spec},Net Poker,"$12,500",1,4,,
Dee,{DEE.addr_spec},Net Poker,"$900,000",9,12,,2
Eve,{EVE.addr_spec},Net Poker,$300,0,1,,1
"""
ANIMALS = ("otter", "badger", "heron", "walrus", "gecko")
COLORS = {1: "red", 2: "green", 3: "blue"}
"""Of each round's boxes."""
NOTE = "Welcome back to the 213th, <everyone>!"


def toss_ups(round):
    return [f"What is in {COLORS[round]} box {n}?" for n in range(1, 6)]


def all_toss_ups():
    return [question for round in COLORS for question in toss_ups(round)]


def plan():
    rows = [
        "episode,round,question,answer,wrong,comment",
        "213,qualifier,How many beans are in the jar?,1234,,",
        "214,qualifier,How many peas are in the pot?,567,,",
    ]
    for round in COLORS:
        for question, answer in zip(toss_ups(round), ANIMALS, strict=True):
            rows.append(f"213,{round},{question},{answer},weasel,We kept one {answer}.")
    return "\n".join(rows)


async def attach(season, words, name, sheet):
    mail = reply_to(season.last(HOST), HOST, words, season.studio.clock.now())
    mail.add_attachment(sheet.encode(), "text", "csv", filename=name)
    await season.studio.send(mail)
    return season.text(HOST)


async def the_league(season):
    [kept] = await season.rows(LeagueRow, show="net-poker")
    return kept.jackpot, {row.person.name: row.career for row in await season.rows(CareerRow)}


def mailed_record(mails):
    [attached] = [part for mail in mails for part in mail.iter_attachments()]
    return as_record(json.loads(attached.get_payload(decode=True)))


async def bring_plan_and_open(season):
    for member in (ANN, BOB, DEE, EVE):
        await season.studio.server.add_user(member.addr_spec)
    numbers = "set net-poker jackpot 65000\nset net-poker episode 213"
    assert "Ann" in await attach(season, numbers, "league.csv", LEAGUE)
    assert not any(season.mail(reader) for reader in (LIST, ANN, BOB, DEE, EVE))
    await attach(season, "", "Net Poker plan.csv", plan())
    previewed = await season.command("preview")
    assert re.findall(r"What is in \w+ box \d\?", previewed) == all_toss_ups()

    await season.command(f"open net-poker\nnote: {NOTE}")
    call = season.announcement()
    assert "Net Poker #213" in call["Subject"]
    for words in (NOTE, "Ann, the champion", "2 wins", "65,000", "beans are in the jar"):
        assert words in text_of(call)
    assert "sit out 2 more episodes" in await season.enter(DEE, 0)
    await season.seat((BOB, CY))


async def overrule_two_at_once(season):
    await season.reply(ANN, "1. weasel, 50\n2. pass\n3. weasel, 50\n4. pass\n5. pass")
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)
    assert (await season.command("rulings")).count("weasel") == 2
    before = len(season.mail(BOB))
    await season.command("overrule 1 and 2")
    await season.command("confirm")
    [retake] = season.mail(BOB)[before:]
    assert "Retake!" in text_of(retake)


def check_the_plan_was_kept(season):
    """Ann goes straight from Round 1 to the final, so Round 2 is in Bob's mail."""
    for round, player in ((1, ANN), (2, BOB), (3, ANN)):
        mails = (mail for mail in season.mail(player) if f"Round {round}" in mail["Subject"])
        asked = re.findall(rf"What is in {COLORS[round]} box \d\?", "".join(map(text_of, mails)))
        assert list(dict.fromkeys(asked)) == toss_ups(round)
    assert any("We kept one walrus." in text_of(mail) for mail in season.mail(ANN))


async def check_the_league_moved_on(season):
    [episode] = await season.rows(Episode, show="net-poker")
    won = episode.outcome["winnings"]
    jackpot, careers = await the_league(season)
    assert (episode.opening["jackpot"], jackpot) == (65_000, episode.outcome["jackpot"])
    keys = "winnings", "wins", "played", "streak", "wait"
    assert {name: tuple(career[key] for key in keys) for name, career in careers.items()} == {
        "Ann": (40_000 + won["1"], 3, 3, 3, 0),
        "Bob": (12_500 + won["2"], 1, 5, 0, 3),
        "Cy": (won["3"], 0, 1, 0, 3),
        "Dee": (900_000, 9, 12, 0, 1),
        "Eve": (300, 0, 1, 0, 0),
    }


async def end_the_season(season):
    assert "Ann would be its champion" in await season.command("season")
    await season.command("confirm")
    assert "season 1 is over: Ann is the champion" in season.last(LIST)["Subject"]
    assert "Dee" not in season.text(LIST)
    assert "1. Dee: CY$900,000" in await season.command("standings")


async def run_an_exhibition(season):
    """Ann, one win from the car, loses to Dee, who should be waiting."""
    seen = [(reader, len(season.mail(reader))) for reader in (ANN, DEE, LIST)]
    assert "#215" in await season.command("open net-poker exhibition with Dee, Ann and Bob")
    await season.command("confirm")
    await play_starring(season, DEE, (ANN, BOB))
    told = [mail for reader, n in seen for mail in season.mail(reader)[n:]]
    told = "".join(text_of(mail) for mail in told if "Exhibition #214" in mail["Subject"])
    assert "Dee wins the exhibition!" in told
    assert not re.findall(r"champion|retire|sit(?:ting)? out|jackpot (?:climbs|stands)", told)
    return mailed_record(season.mail(DEE))


async def test_from_a_league_kept_by_hand_to_an_exhibition(season):
    await bring_plan_and_open(season)
    await overrule_two_at_once(season)
    await play_starring(season, ANN, (BOB, CY))
    check_the_plan_was_kept(season)
    await check_the_league_moved_on(season)
    record = mailed_record(season.mail(ANN))
    assert record.number == 213
    assert [entry["kind"] for entry in record.log].count("retake") == 1
    assert verify(record).game.outcome.returning == 1

    before = await the_league(season)
    await end_the_season(season)
    assert verify(await run_an_exhibition(season)).game.table.exhibition
    assert await the_league(season) == before

    await season.wait(DAY)
    await season.command("open net-poker")
    call = season.announcement()
    assert "Net Poker #215" in call["Subject"]
    for words in ("Ann, the champion", "3 wins", f"{before[0]:,}", "peas are in the pot"):
        assert words in text_of(call)
