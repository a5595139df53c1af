"""A host's notes, by mail and from the shell."""

from email.headerregistry import Address

import pytest

from bot.commands.from_hosts.run_lines import run_commands
from bot.commands.order import Order
from bot.referee import lifecycle, notes
from bot.render.recap import recap
from bot.render.voice import Voice
from bot.simulate.demo.studio import HOST, LIST
from bot.store.models import Episode, Person
from tests.support.green_room import green_room, in_shell, play, play_on, say
from tests.support.season import ANN, BOB, CY, SETTLE, newest_episode

PAT = Address("Pat Lee", HOST.username, HOST.domain)
WORDS = "The owls are restless."


@pytest.fixture
async def store(tmp_path):
    async with green_room(tmp_path) as store:
        yield store


async def ann_answers_walrus(season):
    await season.reply(ANN, "1. walrus, 50\n2. pass\n3. pass\n4. pass\n5. pass")
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)


async def its_recap(season):
    return await season.store.run(lambda work: recap(work, newest_episode(work), "markdown"))


async def test_under_open_it_is_in_the_announcement_alone_and_signed(season):
    told = await season.reply(PAT, f"Hi,\nopen net-poker\nnote: {WORDS}\n\nCheers,\nPat")
    assert "in the announcement of Net Poker #1" in told
    assert "left out" not in told
    assert season.text(LIST).startswith(f"From Pat Lee, your host:\n| {WORDS}\n\n")
    await season.command("post digest")
    assert WORDS in season.text(LIST)
    await season.seat()
    assert WORDS not in season.text(ANN)
    assert f"> {WORDS}" in await its_recap(season)


async def test_above_open_with_it_is_in_the_first_mails(season):
    for player in (ANN, BOB, CY):
        await season.studio.server.add_user(player.addr_spec)
    await season.command(f"note: {WORDS}\n\nopen big-risk with {ANN}, {BOB} and {CY}")
    assert [season.text(each).count(WORDS) for each in (LIST, ANN, BOB, CY)] == [1] * 4


@pytest.mark.config(play={"review": "all"})
async def test_under_a_ruling_it_is_in_that_result_and_falls_with_it(seated):
    await ann_answers_walrus(seated)
    await seated.reply(HOST, f"1 right\nnote: {WORDS}")
    assert all(WORDS in seated.text(each) for each in (ANN, BOB, CY))

    assert "waits with" in await seated.command("overrule 1\nnote: No, but I was wrong?")
    assert await seated.store.run(notes.waiting) == []
    await seated.command("note: Sorry, Ann.")
    await seated.command("confirm\nnote: Not again!")
    said = ("No, but I was wrong?", "Sorry, Ann.", "Not again!")
    assert all(words in seated.text(BOB) for words in said)
    assert WORDS not in await its_recap(seated)


async def test_it_waits_for_the_next_result_and_can_be_taken_back(seated):
    assert "next result in Net Poker #1" in await seated.command(f"note: {WORDS}")
    await seated.command("note: Never mind.")
    assert "Note 2" in await seated.command("notes")
    assert "couldn't tell which" in await seated.command("delete note")
    assert "taken back" in await seated.command("take back note 2")
    await seated.command("open net-poker\nnote: Refused.\nnote for the digest: Refused.")
    await ann_answers_walrus(seated)
    assert WORDS in seated.text(BOB)
    assert not any(words in seated.text(BOB) for words in ("Never mind", "Refused"))
    assert "No note is waiting" in await seated.command("notes")


async def test_a_note_ends_where_the_quote_begins(seated):
    quoted = "\n".join(f"> {line}" for line in seated.text(HOST).splitlines())
    told = await seated.command(f"note: {WORDS}\n\n{quoted}\n\nThis part is private.")
    assert "I left out your other words" in told
    assert [note.lines for note in await seated.store.run(notes.waiting)] == [(WORDS,)]


async def test_the_digest_has_its_note_once_even_with_no_other_news(season):
    await season.command(f"note for the digest: {WORDS} Ask {ANN.addr_spec}.")
    assert WORDS in await season.command("digest")
    await season.command("post digest\nnote: And one more.")
    assert f"{WORDS} Ask […]" in season.text(LIST)
    assert "And one more." in season.text(LIST)
    assert "no news" in await season.command("post digest")


async def test_only_the_note_under_cancel_is_told(qualifying):
    await qualifying.command("note: Stale.")
    await qualifying.command(f"cancel\nnote: {WORDS}")
    assert "has been cancelled, so I have dropped it" in await qualifying.command("confirm")
    assert WORDS in qualifying.text(LIST)
    assert "Stale" not in qualifying.text(LIST)


async def test_forget_takes_a_name_out_of_notes(seated):
    await seated.command("note: Go, Cy!")
    await ann_answers_walrus(seated)
    await seated.command("note for the digest: Cy leads.")
    await seated.command(f"forget {CY.addr_spec}")
    await seated.command("confirm")
    assert "Go, Former Player!" in await its_recap(seated)
    assert "Former Player leads." in await seated.command("notes")


@pytest.mark.parametrize("until", ["final", lambda step: True])
async def test_forget_takes_a_name_out_of_comments_told_or_still_to_tell(store, until):
    def act(work):
        say(work, "add question: Peru? answer: Lima comment: Dee Young was born there.")
        say(work, "add question: Keys? answer: 88 kind: number comment: Ask Dee.")
        work.add(Person(address="dee@example.org", name="Dee Young"))
        episode = play(work, "net-poker", until=until)
        say(work, "forget dee@example.org")
        if episode.phase == "playing":
            play_on(work, episode)
        work.db.flush()
        stored = [work.db.execute(table.select()).all() for table in Person.metadata.sorted_tables]
        return recap(work, episode, "markdown"), str(stored)

    told, stored = await store.run(act)
    assert "Former Player was born there." in told
    assert "Dee Young" not in stored and "Ask Dee" not in stored


@pytest.mark.parametrize(
    "text",
    ["note: Hi!\nend note\nstatus", "note: Hi!\n\nCheers,\nPat\n\nstatus", "status\nnote: Hi!"],
)
async def test_a_bare_command_runs_where_the_note_has_plainly_ended(store, text):
    done = await store.run(lambda work: run_commands(work, text, Order(""), [], ["Pat"]).done)
    assert "status" in done


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        ("note:", "no words"),
        ("note: " + "x" * 2001, "2,001 characters"),
        ("note for net-pocker: Hi", "as a place"),
        ("note: Hi\ntell Ann: it is Lima", "everyone would read"),
        ("note: And now, a dramatic\npause", "a command or the end of your note"),
        ("note: Guess the word.\n\nstatus", "a command or the end"),
        ("note for the digest: " + "界" * 1500, "has room for"),
    ],
)
async def test_a_bad_note_stops_its_command(store, note, cause):
    assert cause in await store.run(say, f"open net-poker\n{note}")
    assert await store.run(lambda work: work.db.query(Episode).count()) == 0


async def test_a_note_waits_for_an_episode_that_has_yet_to_open(store):
    def act(work):
        say(work, "schedule net-poker")
        first = play(work, "net-poker", until=lambda step: True)
        assert "next Net Poker episode" in say(work, f"note for the next episode: {WORDS}")
        assert "Net Poker #3, when" in say(work, "note for net-poker 3: Later.")
        say(work, "cancel")
        assert "neither under way" in say(work, "note for net-poker 1: Too late.")
        lifecycle.open_next(work, first)
        assert WORDS in recap(work, newest_episode(work), "bbcode")
        assert [note.lines for note in notes.waiting(work)] == [("Later.",)]

    await store.run(act)


async def test_a_host_who_plays_sees_only_their_own(store):
    def as_a_player(work, text):
        result = run_commands(work, text, Order(by_mail=True, host="me@example.org"), [])
        return "\n".join(map(Voice().event, result.answers))

    def act(work):
        work.add(Person(address="me@example.org", name="Ann"))
        play(work, "net-poker", until=lambda step: True)
        say(work, "note: It is Lima.\nnote for the digest: It is Lima.")
        assert "will appear" in as_a_player(work, f"note: {WORDS}")
        told = as_a_player(work, "notes\ndigest\ndelete note 1")
        assert (WORDS in told, "Lima" in told, len(notes.waiting(work))) == (True, False, 3)

    await store.run(act)


async def test_the_shell_signs_and_never_shows_an_address(store, tmp_path):
    code, told = await in_shell(tmp_path, "host", "note:", WORDS)
    assert (code, "From the host:" in told) == (0, True)
    assert (await in_shell(tmp_path, "host", "sign", "as", "pat@example.org"))[0] == 1
    await in_shell(tmp_path, "host", "sign", "as", "Pat")
    await in_shell(tmp_path, "host", "open", "big-risk", "note:", "Two.")
    text = await store.run(lambda work: recap(work, newest_episode(work), "markdown"))
    assert f"From Pat, your host:\n\n> {WORDS}\n\nFrom Pat, your host:\n\n> Two." in text
