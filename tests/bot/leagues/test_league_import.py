"""An import beside play, other imports, and people who have left."""

import csv
from functools import partial

import pytest
from sqlalchemy import event, select

from bot.fairness.record import as_file, record_of
from bot.leagues.corrections import show_figures
from bot.leagues.exporting import export
from bot.referee.people import find_person
from bot.shows import SHOWS
from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.demo.writing import reply_to
from bot.store.models import Alias, Correction, OutboxRow, Person
from tests.support.green_room import green_room, in_shell, open_entries, play, say
from tests.support.leagues import HEADER, LEAGUE, bring, careers
from tests.support.postgres import on_both
from tests.support.season import EVE


async def test_importing_twice_changes_nothing_and_mails_nobody(store):
    def job(work):
        bring(work, LEAGUE)
        first = careers(work)
        assert "Nothing changed" in bring(work, LEAGUE)
        assert careers(work) == first and len(work.db.scalars(select(Correction)).all()) == 4
        assert not work.db.scalars(select(OutboxRow)).all()
        report = bring(work, f"{HEADER}Bob,bob@example.org,net-poker,,,,1,")
        assert "no longer the champion" in report
        assert [name for name, career in careers(work).items() if career.streak] == ["Bob"]
        assert careers(work)["Bob"].winnings == 12500

    store.transact(job)


async def test_an_old_sheet_does_not_undo_play_unless_the_host_says_so(store):
    def job(work):
        bring(work, LEAGUE)
        say(work, "set net-poker episode 213")
        first, old_export = careers(work), export(work, ".csv")
        play(work, "net-poker")
        played = careers(work)
        assert played["Ann"].played == 10 and played["Di"].wait == 2
        for old in (old_export, LEAGUE):
            assert "I held back" in bring(work, old)
            assert careers(work) == played
        fresh = export(work, ".csv").replace(b'"900"', b"950")
        assert "I held back" not in bring(work, fresh)
        bring(work, LEAGUE)
        assert careers(work)["Di"].winnings == 950
        say(work, "league update")
        assert careers(work) == first
        assert "held nothing back" in say(work, "league update")

    store.transact(job)


async def test_the_record_of_a_renumbered_episode_verifies(store, tmp_path):
    def job(work):
        bring(work, LEAGUE)
        say(work, "set net-poker episode 213\nset net-poker jackpot 65000")
        return as_file(record_of(work, play(work, "net-poker")))

    (record := tmp_path / "record.json").write_bytes(store.transact(job))
    code, report = await in_shell(tmp_path, "verify", str(record))
    assert code == 0 and "episode 213" in report


async def test_an_episode_under_way_is_left_alone(store):
    def job(work):
        bring(work, LEAGUE)
        first = careers(work)
        open_entries(work, "net-poker")
        newcomer = "Ed,ed@example.org,net-poker,5,0,1,,\n"
        assert "is under way" in bring(work, LEAGUE.replace(",9,2,", ",9,3,") + newcomer)
        assert careers(work) == first and not find_person(work, "ed@example.org")
        assert "1 person is new" in bring(work, LEAGUE + newcomer)

    store.transact(job)


async def test_aliases_bans_and_those_forgotten_are_respected(store):
    def job(work):
        bob = work.add(Person(address="robert@example.org", name="Robert K", subscribed=False))
        work.add(Alias(address="bob@example.org", person=bob))
        work.add(Person(address="cy+quiz@example.org", name="Cy"))
        say(work, "ban ann@example.org")
        assert "cannot hold the title" in bring(work, LEAGUE)
        assert careers(work)["Robert K"].winnings == 12500 and not bob.subscribed
        assert not careers(work)["Ann"].streak and not find_person(work, "cy@example.org")
        assert "no sheet brings them back" in say(work, "forget di@example.org")
        assert "asked to be forgotten" in bring(work, LEAGUE, update=True)
        assert not find_person(work, "di@example.org")
        assert "Former" not in say(work, "corrections") and b"ormer" not in export(work, ".csv")

    store.transact(job)


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
async def test_an_export_imports_to_the_same_league(store, tmp_path, file):
    def fill(work):
        bring(work, LEAGUE + "=1+1,+e@example.org,big-risk,7,,,,\nTotal,t@example.org,big-risk,7")
        say(work, "set Bob's winnings since retirement to 500\nset jackpot 65000")
        say(work, "set net-poker episode 213\nset dealers-choice episode 9")

    def league(work):
        return careers(work), careers(work, "big-risk"), export(work, ".csv")

    store.transact(fill)
    assert (await in_shell(tmp_path, "league", "export", str(tmp_path / file)))[0] == 0
    (other := tmp_path / "other").mkdir()
    async with green_room(other) as fresh:
        code, report = await in_shell(other, "league", "import", str(tmp_path / file))
        assert code == 0 and "left" not in report
        same = store.transact(league)
        assert fresh.transact(league) == same
    cells = [cell for row in csv.reader(same[2].decode().splitlines()) for cell in row]
    assert "'=1+1" in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
async def test_a_league_that_was_played_here_imports_whole(store, tmp_path, suffix):
    def league(work):
        return {show: (careers(work, show), show_figures(work, show)) for show in SHOWS}

    for seed, show in enumerate(SHOWS):
        names = () if show == "quiz" else ("Zoë O'Neil, Jr.", "007", "-Cy")
        store.transact(partial(play, seed=seed), show, names)
    sheet = store.transact(export, suffix)
    (other := tmp_path / "other").mkdir()
    async with green_room(other) as fresh:
        assert "left" not in fresh.transact(bring, sheet, f"league{suffix}")
        assert fresh.transact(league) == store.transact(league)


async def test_a_quizs_winnings_are_set_in_points(store):
    command = "set quiz Ann Lee <ann@example.org> winnings 12"
    told = [store.transact(say, each) for each in (command, command, "corrections")]
    assert all("12 points" in each and "CY$" not in each for each in told)


async def test_queries_do_not_grow_with_the_people(store):
    queries = []
    event.listen(store.engine, "before_cursor_execute", lambda *args: queries.append(args[2]))
    rows = "".join(f"P{n},p{n}@example.org,net-poker,{n},0,1,,1\n" for n in range(500))
    for sheet in (rows, rows.replace(",0,1,", ",1,1,")):
        queries.clear()
        assert "500 players' records" in store.transact(bring, HEADER + sheet)
        assert len(queries) < 60


@on_both
@pytest.mark.config(bot={"hosts": [HOST.addr_spec, EVE.addr_spec]})
async def test_by_mail(season):
    sheet = LEAGUE.replace("show,", "").replace("Net Poker,", "")
    words = "league import net-poker\nset jackpot to $65,000\nset the next episode to 213"
    mail = reply_to(season.last(HOST), HOST, words, season.studio.clock.now())
    mail.add_attachment(sheet, subtype="csv", filename="mine.csv")
    await season.studio.send(mail)
    assert "Ann is the champion" in season.text(HOST) and "Attach" not in season.text(HOST)
    assert not season.mail(LIST)
    notices = await season.rows(OutboxRow, template="notice", recipient=EVE.addr_spec)
    assert ["league was" in each.subject for each in notices] == [True] * 3
    assert any("jackpot from CY$50,000 to CY$65,000" in each.text for each in notices)

    await season.command("players bob\nstandings\ncorrections\nplayers")
    for words in ("bob@example.org", "1. Ann", f"by {HOST.addr_spec}", "* Di: 3"):
        assert words in season.text(HOST)

    await season.command("league export")
    [attached] = season.last(HOST).iter_attachments()
    assert "net-poker,125000,5,9,2,0,125000,213,65000" in attached.get_content().replace('"', "")
    await season.command("open net-poker")
    assert "#213" in season.announcement()["Subject"]
    assert "Ann, the champion" in season.text(LIST) and "65,000" in season.text(LIST)
    await season.command("cancel")
    await season.command("confirm")
    await season.command("open net-poker with Bob, Cy and Ann")
    assert "#214 is starting" in season.last(LIST)["Subject"]
    assert "Ann, the champion" in season.text(LIST) and "65,000" in season.text(LIST)
