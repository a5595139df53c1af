"""The mail between a backup and its restore."""

from datetime import timedelta

import pytest

from bot.commands.from_hosts.by_shell import run_from_shell
from bot.errors import UserError
from bot.render.site.keeper import Keeper
from bot.simulate.demo.studio import BOT, HOST, LIST
from bot.simulate.demo.writing import new_mail, parse, text_of
from bot.store.models import Episode, InboxRow, OutboxRow, Person
from tests.support.postgres import on_both
from tests.support.season import ANN, BOB, CY, DAY, DEE

MADE_UP = "Re: Net Poker #1 [ref aaaaaaaaaaaa]"


def sent_to(season, reader, since):
    theirs = (d for d in season.studio.server.delivered[since:] if d.recipient == reader.addr_spec)
    return [" ".join(text_of(parse(each.raw)).split()) for each in theirs]


async def person(season, address):
    return next(iter(await season.rows(Person, address=address.addr_spec)), None)


async def leave(season, writer, command):
    await season.reply(writer, command)
    await season.reply(writer, "confirm")


@pytest.fixture
def no_notes(monkeypatch):
    """As in a gap that 0.1.0 played."""
    for module in ("erasure", "membership"):
        monkeypatch.setattr(f"bot.commands.player.{module}.leave_note", lambda *_: None)


async def test_old_commands_are_not_run_and_their_writers_are_told(seated, backups):
    backup, desk = backups.make(), seated.last(HOST)
    await seated.reply(HOST, "open high-survivor\nsay players of net-poker: Hello again", desk)
    await seated.reply(BOB, "I protest: question 2 is unfair")
    since = await backups.restore(backup)
    assert [episode.show for episode in await seated.rows(Episode)] == ["net-poker"]
    [to_host] = sent_to(seated, HOST, since)
    assert "I have not run these commands" in to_host and "open, say" in to_host
    assert "Hello again" not in "".join(sent_to(seated, ANN, since))
    assert 'That includes "protest"' in sent_to(seated, BOB, since)[0]
    await seated.reply(HOST, "pause net-poker", desk)
    assert (await seated.episode()).paused_at


async def test_mail_that_was_owed_at_the_backup_waits_for_the_host(seated, backups):
    await seated.studio.stop_daemon()
    run_from_shell(seated.store, "say list: Hello there")
    run_from_shell(seated.store, "confirm")
    run_from_shell(seated.store, "nudge Ann")
    backup = backups.make()
    await seated.studio.start_daemon()
    since = await backups.restore(backup)
    assert len(sent_to(seated, ANN, since)) == 1
    assert "Hello there" not in "".join(sent_to(seated, LIST, since))
    assert "I set aside 1 mail" in seated.text(HOST)
    await seated.command("retry all")
    assert "Hello there" in seated.text(LIST)


@on_both
@pytest.mark.parametrize("how", ["herself", "host", "shell"])
async def test_someone_forgotten_in_the_gap_is_erased_before_any_mail(seated, backups, how):
    backup = backups.make()
    await seated.all_pass(ANN)  # so that her request has a token that the backup lacks
    await seated.reply(ANN, "rules")
    if how == "herself":
        await leave(seated, ANN, "forget me")
    for command in (f"forget {ANN.addr_spec}", "confirm"):
        if how == "host":
            await seated.command(command)
        elif how == "shell":
            run_from_shell(seated.store, command)
            await seated.studio.catch_up()
    for _ in range(2):
        since = await backups.restore(backup, shell="nudge Ann")
        await seated.wait(2 * DAY)
        assert not sent_to(seated, ANN, since)
        assert await person(seated, ANN) is None
        assert not await seated.rows(InboxRow, sender=ANN.addr_spec)
        assert not any("Ann" in (row.text or "") for row in await seated.rows(OutboxRow))
        assert "1 person had been forgotten" in "".join(sent_to(seated, HOST, since))


async def test_someone_whom_the_backup_never_knew_is_neither_mailed_nor_kept(qualifying, backups):
    backup = backups.make()
    await qualifying.enter(DEE, 0)
    await leave(qualifying, DEE, "forget me")
    since = await backups.restore(backup)
    assert not sent_to(qualifying, DEE, since)
    assert not await qualifying.rows(InboxRow, sender=DEE.addr_spec)


async def test_the_last_word_on_a_subscription_stands(seated, backups):
    backup = backups.make()
    for writer, command in ((ANN, "unsubscribe"), (BOB, "unsubscribe"), (BOB, "subscribe")):
        await leave(seated, writer, command)
    since = await backups.restore(backup)
    assert not sent_to(seated, ANN, since)
    assert [(await person(seated, each)).subscribed for each in (ANN, BOB)] == [False, True]


@pytest.mark.usefixtures("no_notes")
async def test_without_a_note_a_confirmed_request_with_a_true_token_is_honored(seated, backups):
    backup = backups.make()
    await seated.command(f"forget {CY.addr_spec}")
    await seated.command("confirm")
    await seated.reply(BOB, "forget me")
    await leave(seated, ANN, "forget me")
    since = await backups.restore(backup)
    assert not sent_to(seated, ANN, since) + sent_to(seated, CY, since)
    assert [bool(await person(seated, each)) for each in (ANN, BOB, CY)] == [False, True, False]


async def test_a_forger_can_only_stop_our_mail_until_its_reader_speaks(seated, backups):
    backup, ann = backups.make(), await person(seated, ANN)
    await seated.studio.write(ANN, MADE_UP, "forget me")
    await seated.studio.write(ANN, MADE_UP, "confirm")
    await leave(seated, CY, "unsubscribe")
    kind, _, _, seal = seated.last(BOT)["Subject"].split()[-1].split(".")
    await seated.studio.write(BOT, f"note to self {kind}.{ann.id}.000.{seal}", "")
    since = await backups.restore(backup)
    assert not sent_to(seated, ANN, since)
    assert "I cannot prove that the request was theirs" in "".join(sent_to(seated, HOST, since))
    await seated.wait(5 * DAY)
    await leave(seated, ANN, "subscribe")
    await seated.command("nudge Ann")
    assert len(await seated.questions(ANN)) == 5


async def test_the_site_waits_until_the_gap_has_been_read(seated, backups, tmp_path):
    await backups.restore(backups.make(), start=False)
    with pytest.raises(UserError, match="restored"):
        Keeper(seated.store, tmp_path / "site").update()


async def test_an_old_command_that_turns_up_in_another_folder_is_not_run(seated, backups):
    backup, server = backups.make(), seated.studio.server
    await seated.studio.stop_daemon()
    subject = f"Re: {seated.last(HOST)['Subject']}"
    mail = new_mail(HOST, BOT.addr_spec, subject, "pause net-poker", seated.studio.clock.now())
    await server.deliver(BOT.addr_spec, mail.as_bytes(), "Archive")
    seated.studio.clock.advance(timedelta(hours=1))
    await backups.restore(backup)
    assert "another folder" in seated.text(HOST)
    assert not (await seated.episode()).paused_at


async def ask_to_be_forgotten_as_a_playing_host(season):
    """Returns the mail that asks for confirmation."""
    question = [mail for mail in season.mail(HOST) if " desk" not in mail["Subject"]][-1]
    assert "confirm" in await season.reply(HOST, "forget me", question)
    return season.last(HOST)


@pytest.mark.parametrize("notes", [True, False])
@pytest.mark.parametrize("between", ["nothing", "a desk command"])
async def test_a_host_who_plays_is_forgotten_too(qualifying, backups, request, notes, between):
    if not notes:
        request.getfixturevalue("no_notes")
    await qualifying.seat((ANN, BOB, HOST))
    await qualifying.command("say list: Hello")
    backup, desk = backups.make(), qualifying.last(HOST)
    asked = await ask_to_be_forgotten_as_a_playing_host(qualifying)
    if between == "a desk command":
        await qualifying.reply(HOST, "confirm", desk)
    await qualifying.reply(HOST, "confirm", asked)
    assert await person(qualifying, HOST) is None
    since = await backups.restore(backup)
    assert await person(qualifying, HOST) is None
    assert "1 person had been forgotten" in "".join(sent_to(qualifying, HOST, since))


async def test_a_hosts_confirmation_of_something_else_forgets_nobody(qualifying, backups):
    await qualifying.seat((ANN, BOB, HOST))
    await qualifying.command("status")
    backup = backups.make()
    await ask_to_be_forgotten_as_a_playing_host(qualifying)
    await qualifying.command("say list: Hello")
    await qualifying.command("confirm")
    await backups.restore(backup)
    assert await person(qualifying, HOST)


@pytest.mark.usefixtures("no_notes")
@pytest.mark.parametrize("words", ["confirm", "confirm with Bob first", "confirm, but not yet"])
async def test_a_host_may_confirm_in_the_gap_what_they_asked_before_it(seated, backups, words):
    await seated.command(f"forget {CY.addr_spec}")
    backup = backups.make()
    await seated.command(words)
    await backups.restore(backup)
    assert (await person(seated, CY) is None) == (words == "confirm")
