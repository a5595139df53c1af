import pytest

from tests.support.green_room import green_room


@pytest.fixture
async def store(tmp_path):
    async with green_room(tmp_path) as store:
        yield store
