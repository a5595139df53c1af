import pytest

from bot.render.site.keeper import Keeper


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def keeper(store, site):
    return Keeper(store, site)
