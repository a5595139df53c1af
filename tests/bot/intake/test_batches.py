"""Mail that waits is handled together, with the same results as one by one."""

from datetime import timedelta

import pytest
from sqlalchemy import event

from bot.daemon import receive, send
from bot.errors import Outage
from bot.intake import batch, routing
from bot.mail import inbox
from bot.mail.outbox import post
from bot.store.models import InboxRow
from tests.support.season import ANN, BOB, CY
from tests.support.unattended import deliver, eventually

MINUTE = timedelta(minutes=1)


async def in_one_batch(season, *replies):
    await season.studio.stop_daemon()
    for writer, text in replies:
        await deliver(season, writer, text)
    await season.studio.start_daemon()


async def test_each_further_reply_takes_only_a_few_statements(seated, monkeypatch):
    said = []

    def counted(work, files):
        event.listen(work.db.connection(), "before_cursor_execute", lambda *_: said.append(1))
        return routing.handle_batch(work, files)

    async def statements_for(buzzes):
        await seated.studio.stop_daemon()
        for buzz in buzzes:
            await deliver(seated, ANN, f"1. walrus, {buzz}")
        with monkeypatch.context() as patch:
            patch.setattr(receive, "handle_batch", lambda *args, **_: not said and counted(*args))
            said.clear()
            await seated.studio.start_daemon()
        assert f"buzz {buzzes[-1]}" in seated.text(ANN)
        return len(said)

    await seated.reply(ANN, "1. pass")  # the first also proves her address
    few, many = await statements_for(range(1, 4)), await statements_for(range(11, 31))
    assert many - few == 17 * 5  # a savepoint, its release and three writes, but no query


async def test_a_mail_that_fails_in_a_batch_takes_no_other_with_it(seated, monkeypatch):
    answer = routing.answer_contestant

    def failing_late(work, reply, token):
        moved = answer(work, reply, token)
        return moved if reply.sender != BOB.addr_spec else 1 / 0

    monkeypatch.setattr(routing, "answer_contestant", failing_late)
    before = [len(seated.mail(player)) for player in (ANN, BOB, CY)]
    await in_one_batch(seated, (ANN, "1. walrus, 7"), (BOB, "1. teapot, 8"), (CY, "1. tuba, 9"))
    after = [len(seated.mail(player)) for player in (ANN, BOB, CY)]
    assert [new - old for new, old in zip(after, before, strict=True)] == [1, 0, 1]
    assert "walrus" in seated.text(ANN) and "tuba" in seated.text(CY)
    assert [row.sender for row in await seated.rows(InboxRow, state="set_aside")] == [BOB.addr_spec]
    assert "teapot" not in await seated.reply(BOB, "status")


async def test_large_mails_are_fetched_and_handled_a_few_at_a_time_and_in_order(
    seated, monkeypatch
):
    keep, stored = inbox.keep, []
    monkeypatch.setattr(
        inbox, "LARGEST_MAIL", 2 * len(await deliver(seated, BOB, "1. tuba, 7")) + 99
    )
    await seated.studio.catch_up()
    monkeypatch.setattr(
        inbox,
        "keep",
        lambda work, mails, *rest: stored.append(len(mails)) or keep(work, mails, *rest),
    )
    before = len(seated.mail(ANN))
    await in_one_batch(seated, *((ANN, f"1. {answer}, 7") for answer in ("tuba", "oboe", "harp")))
    assert len(seated.mail(ANN)) == before + 3
    assert "harp" in seated.text(ANN)
    assert [count for count in stored if count] == [2, 1]


async def test_only_mail_that_can_wait_is_cut_short_and_none_of_it_is_lost(seated):
    await in_one_batch(seated, (ANN, "1. walrus, 7"), (BOB, "1. teapot, 8"), (CY, "1. tuba, 9"))
    await seated.studio.stop_daemon()

    def left_after_each_turn(work, can_wait):
        rows, left, more = work.db.query(InboxRow).order_by(-InboxRow.id)[:3], [], True
        for row in rows:
            row.state, row.stranger = "new", can_wait
        while more:
            more = routing.handle_batch(work, crowds_turn=0)
            left.append(sum(row.state == "new" for row in rows))
        return left

    assert await seated.store.run(left_after_each_turn, True) == [2, 1, 0]
    assert await seated.store.run(left_after_each_turn, False) == [0]


async def test_the_question_is_known_in_a_quote_after_many_receipts(seated):
    question = seated.last(ANN)
    await in_one_batch(seated, *((ANN, f"1. walrus, {buzz}") for buzz in range(1, 11)))
    await seated.studio.stop_daemon()

    def quotable(work):
        work.db.query(InboxRow).order_by(InboxRow.id.desc()).first().state = "new"
        return batch.next_batch(work, {})[0][0].mail.sent

    subjects = {part.partition("\n")[0] for part in await seated.store.run(quotable)}
    assert f"Subject: {question['Subject'].partition(' [ref')[0]}" in subjects
    assert len(subjects) == 8


async def queue(season, count):
    """Returns a function that lists the Message-IDs of those that have arrived."""

    def post_all(work):
        for _ in range(count):
            post(work, ANN.addr_spec, "word", {"kind": "capped", "fields": {"limit": 1}})

    before = len(season.mail(ANN))
    await season.store.run(post_all)
    return lambda: [mail["Message-ID"] for mail in season.mail(ANN)[before:]]


@pytest.mark.config(delivery={"per_minute": 70})
async def test_a_second_batch_keeps_to_the_budget_and_repeats_nothing(seated):
    await seated.wait(MINUTE)
    arrived = await queue(seated, 120)
    await seated.studio.catch_up()
    assert len(arrived()) == 70
    await seated.wait(MINUTE)
    assert len(arrived()) == len(set(arrived())) == 120


async def test_a_failure_between_batches_loses_and_repeats_nothing(seated, monkeypatch):
    next_batch, calls, failures = send._next_batch, [], [Outage("The disk is full.")]

    def failing(work):
        if any(calls) and failures:
            raise failures.pop()
        calls.append(next_batch(work))
        return calls[-1]

    monkeypatch.setattr(send, "_next_batch", failing)
    arrived = await queue(seated, 120)
    await deliver(seated, BOB, "status")
    await eventually(lambda: not failures)
    await seated.studio.catch_up()
    assert len(arrived()) == len(set(arrived())) == 120
