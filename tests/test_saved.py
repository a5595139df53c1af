"""What each release stored must work in every later one. tools/save_release.py makes the data."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.clock import MovableClock
from bot.config import load_config
from bot.fairness.format import as_record, read_record
from bot.fairness.record import record_of
from bot.fairness.verify import verify
from bot.intake.routing import handle_batch
from bot.referee import league, qualifying, standings, steps
from bot.referee.episodes import latest_step, under_way
from bot.referee.journal import Journal
from bot.render.digest import news
from bot.render.outbox_mail import render_mail
from bot.render.site.keeper import Keeper
from bot.store.models import Episode, InboxRow, OutboxRow
from bot.store.work import Store
from rules.engine.codec import dump, load, load_asks
from rules.engine.league import Outcome
from tests.support.green_room import play_on
from tools.mailroom import Mailroom, arrive
from tools.stored_names import stored_names

RELEASES = sorted(path for path in (Path(__file__).parent / "saved").iterdir() if path.is_dir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def saved(request):
    return request.param


@pytest.fixture
async def store(saved, tmp_path):
    """An upgraded copy, at the moment when it was saved."""
    with closing(sqlite3.connect(tmp_path / "buzzpost.db")) as copy:
        copy.executescript(gzip.decompress((saved / "database.sql.gz").read_bytes()).decode())
    config = load_config(Path(shutil.copy(saved / "config.toml", tmp_path)))
    clock = MovableClock()
    clock.jump(datetime.fromisoformat((saved / "saved-at.txt").read_text().strip()) - clock.now())
    with Store.open(config, clock) as store:
        yield store


def rows(work, model, **where):
    found = work.db.scalars(select(model).filter_by(**where).order_by(model.id)).all()
    assert found
    return found


async def send_all(store):
    await Mailroom(store, store.clock).catch_up()
    assert {row.state for row in await store.run(rows, OutboxRow)} == {"sent"}


def test_no_stored_name_has_gone(saved):
    assert set(json.loads((saved / "names.json").read_text())) - set(stored_names()) == set()


@pytest.mark.parametrize("saved", RELEASES[:1], ids=["0.1.0"])
async def test_what_was_played_before_seasons_is_the_first(store):
    table = await store.run(standings.table, "net-poker", None)
    season = table["season"]
    finished = await store.run(rows, Episode, show="net-poker", phase="final")
    assert (season["number"], season["episodes"]) == (1, len(finished))
    for row, all_time in zip(season["standings"], table["standings"], strict=True):
        assert row.items() <= all_time.items()


def test_every_record_verifies(saved):
    takes = [verify(read_record(path)) for path in (saved / "records").iterdir()]
    assert takes
    assert all(each.game.outcome for each in takes)


async def test_every_episode_replays_to_its_events_and_its_open_step(store):
    def replay(work):
        for episode in rows(work, Episode, phase="playing"):
            asked = {turn.seat: load_asks(turn.asks) for turn in latest_step(work, episode).turns}
            assert Journal(work, episode).game.waiting.asks == asked  # a journal checks the events
        for episode in (*rows(work, Episode, phase="over"), *rows(work, Episode, phase="final")):
            assert Journal(work, episode).game.outcome == load(Outcome, episode.outcome)

    await store.run(replay)


async def test_owed_mail_is_worded_and_replies_to_saved_mail_are_taken(store, saved):
    def take_replies(work):
        assert all(render_mail(work, row).text for row in rows(work, OutboxRow, state="owed"))
        assert rows(work, InboxRow, state="new")
        for path in sorted((saved / "replies").iterdir()):
            arrive(work, path.read_bytes())
        replies = rows(work, InboxRow, state="new")
        while handle_batch(work):
            pass
        return {row.state for row in replies}

    assert await store.run(take_replies) == {"helpful"}
    await send_all(store)


def go_on_from_what_was_saved(work, episode):
    """With its entries, its moves so far, or its proposed rulings."""
    if episode.phase == "qualifying":
        qualifying.close_entries(work, episode)
    if (step := latest_step(work, episode)) and step.state == "open":
        steps.close(work, step)
    if step and step.state == "held":
        steps.release(work, step, {})


async def test_every_episode_plays_to_the_end_and_is_published(store, tmp_path):
    def finish(work):
        assert standings.table(work, "net-poker")["standings"]
        assert league.jackpot(work, "net-poker")
        for episode in under_way(work):
            go_on_from_what_was_saved(work, episode)
            play_on(work, episode)
        for episode in rows(work, Episode):
            verify(as_record(record_of(work, episode)))
        digest = OutboxRow(id=0, recipient=work.config.bot.list_address, template="digest")
        digest.facts = dump(news(work))
        assert "Net Poker" in render_mail(work, digest).text

    await store.run(finish)
    assert "index.html" in Keeper(store, tmp_path / "site").update()
