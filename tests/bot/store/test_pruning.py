from datetime import timedelta

import pytest
from sqlalchemy import event, select

from bot.mail.outbox import desk_token, post
from bot.simulate.demo.studio import BOT, HOST
from bot.store.models import InboxRow, OutboxRow
from bot.store.pruning import prune
from bot.store.work import Work
from tests.support.postgres import on_both
from tests.support.season import ANN, DAY


def receive(work, state, age, sender=""):
    facts = {"sender": sender, "size": 4, "raw": b"mail", "arrived_at": work.now - age}
    work.add(InboxRow(fingerprint=f"{state} {age.days}", state=state, **facts))


def write(work, state, recipient="a@example.org", token=None):
    post(work, recipient, "notice", {"name": "Ann"}, token=token)
    row = work.db.scalars(select(OutboxRow).order_by(OutboxRow.id.desc())).first()
    row.state, row.subject, row.text = state, "For Ann", "Hello, Ann"


def received(work):
    return dict(work.db.execute(select(InboxRow.fingerprint, InboxRow.raw)).all())


def written(work):
    rows = work.db.scalars(select(OutboxRow).order_by(OutboxRow.id))
    return [(row.subject, row.text, row.facts) for row in rows]


KEPT, PRUNED = ("For Ann", "Hello, Ann", {"name": "Ann"}), (None, None, {})


@on_both
async def test_only_old_mail_that_has_been_handled_loses_its_bytes(bare_store):
    for state in ("new", "set_aside", "helpful", "unhelpful", "ignored"):
        await bare_store.run(receive, state, 91 * DAY)
    await bare_store.run(receive, "helpful", 89 * DAY)
    await bare_store.run(prune)
    assert await bare_store.run(received) == {
        **dict.fromkeys(("new 91", "set_aside 91", "helpful 89"), b"mail"),
        **dict.fromkeys(("helpful 91", "unhelpful 91", "ignored 91"), b""),
    }


@on_both
async def test_our_own_mail_is_pruned_unless_it_may_still_go_or_be_quoted(bare_store):
    for state in ("owed", "set_aside", "sent", "failed", "bounced"):
        await bare_store.run(write, state)
    await bare_store.run(write, "sent", "waiting@example.org")
    await bare_store.run(receive, "set_aside", DAY, "waiting@example.org")
    bare_store.clock.advance(91 * DAY)
    await bare_store.run(write, "sent")
    await bare_store.run(prune)
    assert await bare_store.run(written) == [KEPT, KEPT, PRUNED, PRUNED, PRUNED, KEPT, KEPT]


async def test_it_prunes_once_a_day_and_is_otherwise_one_query(bare_store):
    await bare_store.run(prune)
    await bare_store.run(receive, "helpful", 91 * DAY)
    bare_store.clock.advance(timedelta(hours=23))
    statements = []
    engine = bare_store.engine
    event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    await bare_store.run(prune)
    assert len([statement for statement in statements if "FROM" in statement]) == 1
    assert await bare_store.run(received) == {"helpful 91": b"mail"}
    bare_store.clock.advance(timedelta(hours=1))
    await bare_store.run(prune)
    assert await bare_store.run(received) == {"helpful 91": b""}


async def test_a_clock_that_was_once_far_ahead_does_not_put_it_off(bare_store):
    ahead = bare_store.clock.now() + 1000 * DAY
    await bare_store.run(Work.remember, "pruned", at=ahead.isoformat())
    await bare_store.run(receive, "helpful", 91 * DAY)
    await bare_store.run(prune)
    assert await bare_store.run(received) == {"helpful 91": b""}


async def test_a_desk_mail_stays_as_long_as_its_token(bare_store):
    bot = bare_store.config.bot.model_copy(update={"keep_mail": DAY})
    bare_store.config = bare_store.config.model_copy(update={"bot": bot})
    await bare_store.run(lambda work: write(work, "sent", token=desk_token(work, HOST.addr_spec)))
    for days, expected in ((29, KEPT), (2, PRUNED)):
        bare_store.clock.advance(days * DAY)
        await bare_store.run(prune)
        assert await bare_store.run(written) == [expected]


@pytest.mark.config(bot={"keep_mail": "1 day"}, play={"reply": "60 days"})
async def test_an_open_step_plays_on_and_a_pruned_mail_does_not_count_again(seated):
    question = seated.last(ANN)
    await seated.reply(ANN, "1. pass")
    await seated.wait(2 * DAY)
    await seated.store.run(prune)
    before = await seated.store.run(received)
    assert set(before.values()) == {b""}
    assert all(row.text for row in await seated.rows(OutboxRow, recipient=ANN.addr_spec))

    await seated.studio.server.renumber(BOT.addr_spec)
    await seated.studio.catch_up()
    assert await seated.store.run(received) == before
    assert "Question 2: pass" in await seated.reply(ANN, "2. pass", question)

    await seated.command("cancel")
    await seated.command("confirm")
    await seated.wait(2 * DAY)
    await seated.store.run(prune)
    assert not any(row.text for row in await seated.rows(OutboxRow, recipient=ANN.addr_spec))
