import pytest

from bot.render.site.keeper import Keeper
from tests.support.green_room import green_room


@pytest.fixture
async def store(tmp_path):
    async with green_room(tmp_path) as store:
        yield store


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def keeper(store, site):
    return Keeper(store, site)
