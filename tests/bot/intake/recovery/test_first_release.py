"""A backup that 0.1.0 made, with every show in play."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.config import load_config
from bot.fairness.format import as_record
from bot.fairness.record import record_of
from bot.fairness.verify import verify
from bot.intake.routing import handle_batch
from bot.referee.episodes import under_way
from bot.render.outbox_mail import render_mail
from bot.store.models import OutboxRow
from bot.store.work import Store
from tests.support.green_room import play_on
from tests.support.paths import ROOT

SAVED = ROOT / "tests/saved/0.1.0"


@pytest.mark.slow
async def test_every_episode_gets_a_new_take_and_its_record_verifies(tmp_path):
    def recover_and_finish(work):
        pauses = [episode.paused_for for episode in under_way(work)]
        handle_batch(work)
        assert [episode.paused_for for episode in under_way(work)] == pauses
        owed = work.db.scalars(select(OutboxRow).filter_by(state="owed")).all()
        assert "back to where it stood then" in "".join(render_mail(work, row).text for row in owed)
        for episode in (each for each in under_way(work) if each.phase != "qualifying"):
            play_on(work, episode)
            record = record_of(work, episode)
            assert [entry["kind"] for entry in record["log"]].count("restored") == 1
            verify(as_record(record))

    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(gzip.decompress((SAVED / "database.sql.gz").read_bytes()).decode())
        db.execute("VACUUM INTO ?", [str(tmp_path / "buzzpost.db")])
    config = load_config(Path(shutil.copy(SAVED / "config.toml", tmp_path)))
    with Store.open(config) as store:
        await store.run(recover_and_finish)
