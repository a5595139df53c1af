from datetime import UTC, datetime, timedelta

import pytest

from bot.simulate.demo.studio import Studio
from tests.support.databases import create_tables
from tests.support.season import Season
from tests.support.snapshot import Snapshot


@pytest.fixture
async def season(request, tmp_path, database_url, seatings):
    """The daemon on the embedded server. `@pytest.mark.config(play={...})` adds to its config."""
    marker = request.node.get_closest_marker("config")
    sections = {"shows": {"net-poker": {"audience_games": []}}} | (marker.kwargs if marker else {})
    sections["play"] = {"second_chance": False} | sections.get("play", {})
    sections["bot"] = {"database": database_url} | sections.get("bot", {})
    # So that a test meets the weekly digest at the same point, whatever day it is run on.
    first_digest = datetime.now(UTC) + timedelta(hours=51)
    sections.setdefault("digest", {"schedule": f"{first_digest:%A %H:%M}"})
    create_tables(sections["bot"]["database"])
    restoring = "seated" in request.fixturenames and _seating(request, database_url) in seatings
    async with Studio.open(tmp_path, 1, start=not restoring, **sections) as studio:
        yield Season(studio)


@pytest.fixture
async def qualifying(season):
    await season.command("open net-poker")
    return season


@pytest.fixture(scope="session")
def seatings():
    """By config. Playing up to the seating is most of a test's time, so it is done once."""
    return {}


@pytest.fixture
async def seated(request, season, seatings, database_url):
    """Ann, Bob and Cy, in that order, each holding Round 1's five toss-ups."""
    key = _seating(request, database_url)
    if key in seatings:
        await seatings[key].restore(season.studio)
        return season
    await season.command("open net-poker")
    await season.seat()
    if key:
        seatings[key] = await Snapshot.of(season.studio)
    return season


def _seating(request, database_url):
    """The key of the test's snapshot, or None on PostgreSQL, which has none."""
    config = request.node.get_closest_marker("config")
    return repr(config) if database_url.startswith("sqlite") else None
