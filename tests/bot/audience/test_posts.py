"""Who gets a post, when it goes, and when its deadline starts."""

from datetime import timedelta

import pytest
from sqlalchemy import event

from bot.audience.members import set_state
from bot.audience.posts import catch_up, publish
from bot.commands.from_hosts.by_shell import run_from_shell
from bot.daemon import send
from bot.mail.outbox import post, sent_with
from bot.mail.smtp.client import MailRefused, Sender
from bot.referee.post_deadlines import earliest_deadline
from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.demo.writing import new_mail, text_of
from bot.store.models import Entrant, Member, OutboxRow, Post, PostText, Timer
from bot.store.pruning import prune
from tests.support.busy import play_without_mail
from tests.support.letters import buttons
from tests.support.members import NO_LIST, crowd, enrol
from tests.support.postgres import on_both
from tests.support.season import ANN, BOB, CY, DAY, DEE

HOUR = timedelta(hours=1)
HELLO = {"kind": "message", "fields": {"lines": ["Hello"]}}


def told(season, words):
    return [text_of(mail) for mail in season.mail(HOST) if words in mail["Subject"]]


async def due(season):
    (timer,) = await season.rows(Timer)
    return timer.due_at


def deadline_now_stated(work):
    call = work.db.query(Post).one()
    return earliest_deadline(work, call, call.timer)


def refusing(monkeypatch, address, refusal):
    really_send = Sender.send

    async def send_or_refuse(self, recipient, raw):
        if recipient == address.addr_spec:
            raise refusal
        await really_send(self, recipient, raw)

    monkeypatch.setattr(Sender, "send", send_or_refuse)


@NO_LIST
async def test_each_member_gets_their_own_copy_and_enters_by_it(season):
    await enrol(season, ANN, BOB)
    await season.command("open net-poker")
    (hers,), (his,) = season.mail(ANN), season.mail(BOB)
    assert hers["Reply-To"] != his["Reply-To"]
    token = hers["Subject"][-13:-1]
    html = his.get_body(("html",)).get_content()
    assert not any(word in f"{his}{text_of(his)}{html}" for word in (token, ANN.addr_spec))
    assert his["List-Id"] == "Buzzpost <dealer.buzzpost-members.example.test>"
    assert '"unsubscribe"' in text_of(his) and "the list" not in text_of(his)
    await season.reply(BOB, "My guess is 12", his)
    await season.reply(BOB, "My guess is 14", his)
    await season.reply(CY, "My guess is 15", his)
    assert [(e.person.name, e.entry["move"]) for e in await season.rows(Entrant)] == [("Bob", 14)]


@pytest.mark.parametrize(
    ("kind", "readers"),
    [("call", "A"), ("news", "A"), ("round", "AB"), ("digest", "AC"), ("word", "AC")],
)
async def test_who_gets_each_kind_beside_a_list(season, kind, readers):
    await enrol(season, ANN)
    await enrol(season, BOB, watcher=True)
    await enrol(season, CY, digest_only=True)
    await enrol(season, DEE, state="suspended")
    await season.store.run(publish, kind, "word", HELLO)
    await season.studio.catch_up()
    got = "".join(each.display_name[0] for each in (ANN, BOB, CY, DEE) for _ in season.mail(each))
    assert got == readers
    (posted,) = season.mail(LIST)
    assert not {"List-Id", "List-Unsubscribe", "Auto-Submitted"} & set(posted)


@NO_LIST
async def test_a_digests_button_is_the_members_own(season):
    await enrol(season, ANN, BOB, digest_only=True)
    await season.command("open net-poker")
    await season.store.run(play_without_mail, ["big-risk"])
    await season.command("post digest")
    (digest,) = season.mail(BOB)
    [(_, to, subject, body)] = buttons(digest.get_body(("html",)).get_content())
    for writer, guess in ((BOB, 12), (BOB, 14), (ANN, 15)):
        now = season.store.clock.now()
        await season.studio.send(new_mail(writer, to, subject, f"{body}{guess}", now))
    assert [(e.person.name, e.entry["move"]) for e in await season.rows(Entrant)] == [("Bob", 14)]


@NO_LIST
async def test_a_host_with_no_members_is_told_how_to_add_some(season):
    await season.command("open net-poker")
    (notice,) = told(season, "Nobody got")
    assert "members add" in notice
    await enrol(season, ANN)
    for _ in range(2):
        await season.store.run(lambda work: catch_up(work, [work.person_at(ANN.addr_spec)]))
        await season.studio.catch_up()
    assert ["qualify now" in mail["Subject"] for mail in season.mail(ANN)] == [True]
    assert await due(season)


@pytest.mark.config(bot={"list": None}, delivery={"per_hour": 8})
async def test_the_budget_slows_a_post_but_not_play_and_the_deadline_waits(season):
    await enrol(season, *(readers := crowd(9)))
    await season.command("open net-poker")
    assert 0 < sum(bool(season.mail(each)) for each in readers) < 4
    assert "12" in await season.reply(readers[0], "My guess is 12")
    stated = []
    while not all(map(season.mail, readers)):
        assert await due(season) is None
        stated.append(await season.store.run(deadline_now_stated))
        await season.wait(HOUR)
    assert max(stated) <= await due(season)
    assert await due(season) > season.store.clock.now() + 3 * DAY - timedelta(minutes=1)
    (warning,) = told(season, "outgrown")
    assert "list server" in warning and "8 mails an hour" in warning


@pytest.mark.config(bot={"list": None}, delivery={"per_hour": 8})
async def test_an_early_entrants_refused_receipt_pauses_nothing(season, monkeypatch):
    await enrol(season, ANN, *crowd(8))
    await season.command("open net-poker")
    refusing(monkeypatch, ANN, MailRefused(550, "5.7.1 No thanks", lasting=True))
    await season.reply(ANN, "My guess is 12")
    assert ((await season.episode()).paused_at, await due(season)) == (None, None)


@pytest.mark.config(site={"url": "https://example.test/games"})
async def test_a_call_links_to_its_episodes_page(qualifying):
    assert "https://example.test/games/episodes/net-poker-1/" in text_of(qualifying.announcement())


@NO_LIST
async def test_a_players_mail_goes_ahead_in_the_middle_of_a_batch(season, monkeypatch):
    await enrol(season, ANN, *crowd(4))
    really_send, order = Sender.send, []

    async def send_and_queue(self, recipient, raw):
        order.append(b"List-Id" in raw)
        if len(order) == 2:
            await season.store.run(post, ANN.addr_spec, "word", HELLO)
        await really_send(self, recipient, raw)

    monkeypatch.setattr(Sender, "send", send_and_queue)
    monkeypatch.setattr(send, "_CROWDS_TURN_SECONDS", 0)
    await season.store.run(publish, "word", "word", HELLO)
    await season.studio.catch_up()
    assert order == [True, True, False, True, True, True]


@NO_LIST
@pytest.mark.parametrize(
    ("refusal", "hours"),
    [((451, "4.2.0 Later"), 1), ((550, "5.4.5 Daily sending quota exceeded"), 48)],
)
async def test_a_deferred_copy_holds_the_deadline_only_so_long(season, monkeypatch, refusal, hours):
    await enrol(season, ANN, BOB)
    refusing(monkeypatch, ANN, MailRefused(*refusal, lasting=False))
    await season.command("open net-poker")
    await season.wait(hours * HOUR - timedelta(minutes=2))
    assert await due(season) is None
    await season.wait(timedelta(minutes=3))
    assert await due(season)


@pytest.mark.config(bot={"list": None}, delivery={"per_day": 10})
async def test_a_cancelled_call_goes_no_further_and_only_its_readers_hear_why(season):
    await enrol(season, *(readers := crowd(8)))
    await season.command("open net-poker")
    called = [each for each in readers if season.mail(each)]
    await season.command("cancel")
    await season.command("confirm")
    await season.wait(DAY + HOUR)
    assert 0 < len(called) < 8
    assert [len(season.mail(each)) for each in readers] == [2 * (e in called) for e in readers]


async def test_a_cancellation_in_play_is_posted(seated):
    before = len(seated.mail(LIST))
    await seated.command("cancel")
    await seated.command("confirm")
    assert ["cancelled" in text_of(mail) for mail in seated.mail(LIST)[before:]] == [True]


@NO_LIST
async def test_a_member_who_leaves_gets_no_copy_that_was_waiting(season):
    await enrol(season, ANN, BOB)

    def post_and_leave(work):
        publish(work, "word", "word", HELLO)
        set_state(work, work.db.query(Member).first(), "left")

    await season.store.run(post_and_leave)
    await season.studio.catch_up()
    assert (len(season.mail(ANN)), len(season.mail(BOB))) == (0, 1)


async def test_resuming_after_the_list_refused_a_call_sends_members_no_second(season, monkeypatch):
    await enrol(season, ANN)
    with monkeypatch.context() as patch:
        refusing(patch, LIST, MailRefused(550, "5.1.1 No such list", lasting=True))
        await season.command("open net-poker")
    assert (await season.episode()).paused_at
    await season.command("resume")
    assert (len(season.mail(LIST)), len(season.mail(ANN))) == (1, 1)


@NO_LIST
@on_both
async def test_a_post_is_queued_in_a_few_statements_and_stored_once(season):
    await season.studio.stop_daemon()
    await enrol(season, *(readers := crowd(120)))
    statements = []
    event.listen(season.store.engine, "before_cursor_execute", lambda *_: statements.append(1))
    await season.store.run(publish, "word", "word", HELLO)
    assert len(statements) < 12
    run_from_shell(season.store, "open net-poker")
    await season.studio.start_daemon()
    copies = await season.rows(OutboxRow, recipient=readers[-1].addr_spec)
    assert [(row.text, row.facts) for row in copies] == [(None, {})] * 2
    assert len(await season.rows(PostText)) == 2
    token = max(copies, key=lambda row: row.id).token
    quotable = (await season.store.run(sent_with, [token]))[token]
    assert text_of(season.last(readers[-1])).strip() in quotable[0]


@NO_LIST
async def test_an_old_post_is_erased(season):
    await enrol(season, ANN)
    await season.store.run(publish, "word", "word", HELLO)
    await season.studio.catch_up()
    await season.wait(91 * DAY)
    await season.store.run(prune)
    assert [each.facts for each in await season.rows(Post)] == [{}]
    assert await season.rows(PostText) == []


@NO_LIST
async def test_a_forgotten_name_leaves_the_posts(season):
    await enrol(season, ANN, BOB, CY)
    await season.command("open net-poker with Ann, Bob, Cy")
    assert any("Bob" in each.text for each in await season.rows(PostText))
    await season.reply(BOB, "forget me")
    await season.reply(BOB, "confirm")
    kept = [each.text for each in await season.rows(PostText)]
    kept += [str(each.facts) for each in await season.rows(Post)]
    kept += [each.subject or "" for each in await season.rows(OutboxRow, recipient=ANN.addr_spec)]
    assert not any("Bob" in words for words in kept)
