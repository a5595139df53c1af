"""The host adds and removes members, by mail and from the shell."""

import re

import pytest
from sqlalchemy import event

from bot.simulate.demo.studio import BOT, HOST
from bot.simulate.demo.writing import reply_to, text_of
from bot.store.models import Member
from tests.support.green_room import green_room, in_shell, play, say
from tests.support.season import ANN, BOB, CY

pytestmark = pytest.mark.config(bot={"list": None})


@pytest.fixture
async def season(season):
    """With mailboxes, so that no welcome bounces."""
    for reader in (ANN, BOB, CY):
        await season.studio.server.add_user(reader.addr_spec)
    return season


async def addresses(season):
    return sorted(member.person.address for member in await season.rows(Member, state="active"))


async def attach(season, words, name, content):
    mail = reply_to(season.last(HOST), HOST, words, season.studio.clock.now())
    mail.add_attachment(content.encode(), "application", "octet-stream", filename=name)
    await season.studio.send(mail)
    return season.text(HOST)


async def test_each_gets_one_welcome_and_what_is_open(qualifying):
    paste = f"members add\n{ANN}; {BOB.addr_spec}; Cy; {BOT.addr_spec}; no-reply@example.org"
    told = await qualifying.command(f"{paste}\nstatus\n\nThanks,\nHost\nhost@work.example")
    for words in ("I added 2 members", '"Cy" has no address', "my own address", "nobody reads"):
        assert words in told
    assert "Net Poker #1" in told
    assert "not welcomed again" in await qualifying.command(f"members add {ANN.addr_spec}")
    welcome, call = qualifying.mail(ANN)
    assert "Host has added you" in welcome["Subject"]
    assert "You're in!" in await qualifying.reply(ANN, "My guess is 7", call)
    assert "You have 2 members" in await qualifying.command("members")


async def test_those_who_left_or_were_forgotten_or_banned_stay_out(season):
    adding = f"members add {ANN}, {BOB}, {CY}"
    await season.command(adding)
    assert "won't write again" in await season.reply(ANN, "Please take me off this list")
    await season.reply(BOB, "forget me")
    assert "keyed hash" in await season.reply(BOB, "confirm")
    await season.command(f"ban {CY.addr_spec}")
    told = await season.command(adding.replace("ann@", "ann+quiz@"))
    assert "I added nobody" in told
    assert len(await season.rows(Member)) == 2
    for reader in (ANN, BOB):
        await season.studio.write(reader, "subscribe", "")
        assert "You are a member" in await season.reply(reader, "confirm")


async def test_a_long_wrapped_paste_is_read_whole_with_few_queries(season):
    paste = "\n".join(f"Lee, Ann{'e' * (n % 3)} <ann{n}@example.org>;" for n in range(700))
    await season.studio.stop_daemon()
    queries = []
    event.listen(season.store.engine, "before_cursor_execute", lambda *a: queries.append(a[2]))
    assert "I added 700 members" in await season.store.run(say, f"members add {paste}")
    assert len([each for each in queries if each.startswith("SELECT")]) < 40


async def test_a_paste_may_be_longer_than_any_other_reply(season):
    names = "\n".join(f"{'Long ' * 30}Name <ann@example.org\n>," for _ in range(150))
    assert "I added 2 members" in await season.command(f"members add\n{names} {BOB}")


async def test_a_sheet_adds_or_removes_and_is_never_taken_on_a_guess(season):
    sheet = f"Name,E-mail\nAnn,{ANN.addr_spec}\nBob,{BOB.addr_spec}\nCy,"
    assert "wasn't sure" in await attach(season, "league import", "old.csv", sheet)
    await attach(season, "status", "signature.txt", f"{ANN}\n{BOB}")
    assert await addresses(season) == []
    assert 'row 4: "Cy" has no address' in await attach(season, "Here", "people.csv", sheet)
    told = await attach(season, "members remove", "gone.txt", BOB.addr_spec)
    assert "I removed 1 member" in told
    assert "I found no address" not in told
    assert await addresses(season) == [ANN.addr_spec]
    assert "I removed 1 member" in await season.command("remove member Ann")


async def test_the_shell_and_the_league(tmp_path):
    async with green_room(tmp_path) as store:
        await store.run(play, "high-survivor")
        assert "I added 3 members" in await store.run(say, "members add the league")
    (tmp_path / "roster.txt").write_text("Dee <dee@example.org>\ngames@example.org\n")
    code, said = await in_shell(tmp_path, "members", "import", str(tmp_path / "roster.txt"))
    assert (code, "I added 1 member" in said, "list's address" in said) == (0, True, True)
    assert (await in_shell(tmp_path, "host", "members", "add", "nobody"))[0] == 1
    assert "Dee <dee@example.org>" in (await in_shell(tmp_path, "host", "members", "dee"))[1]


@pytest.mark.config(bot={})
async def test_beside_a_list_a_member_is_told_how_not_to_get_posts_twice(qualifying):
    await qualifying.command(f"members add {ANN}")
    assert ['"watch"' in text_of(mail) for mail in qualifying.mail(ANN)] == [True, True]
    await qualifying.reply(ANN, "watch")
    await qualifying.reply(ANN, "confirm")
    before = len(qualifying.mail(ANN))
    await qualifying.command("extend 1 day")
    assert len(qualifying.mail(ANN)) == before


async def test_with_no_list_no_mail_speaks_of_one(season):
    for command in (
        f"members add {ANN}", "open net-poker", "open quiz", "digest", "post digest",
        "say to everyone: Hello", "confirm", "help",
    ):  # fmt: skip
        await season.command(command)
    assert any("Hello" in text_of(mail) for mail in season.mail(ANN))
    for mail in (*season.mail(HOST), *season.mail(ANN)):
        assert not re.search(r"\b(the|a|mailing)\s+list\b", text_of(mail)), text_of(mail)


async def test_by_mail_a_sheet_overwrites_questions_only_when_asked(season):
    sheet = "question,answer,also\nPeru?,Lima,{}\n"
    await attach(season, "", "q.csv", sheet.format("Rimac"))
    assert '"update questions"' in await attach(season, "", "q.csv", sheet.format("Reyes"))
    assert "sheet attached" in await season.command("update questions")
    told = await attach(season, "Update questions, please", "q.csv", sheet.format("Reyes"))
    assert "Updated 1" in told and "changed nothing" not in told
