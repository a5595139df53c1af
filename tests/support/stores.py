"""A store with no daemon beside it, and a config file that names its database."""

import pytest

from bot.clock import MovableClock
from bot.config import load_config
from bot.simulate.demo.studio import BOT, HOST, LIST
from bot.store.work import Store
from tests.support.databases import create_tables
from tests.support.green_room import green_room


def write_config(folder, database_url, server=None):
    """With an embedded `server`, `buzzpost run` works too."""
    lines = [
        f'[bot]\naddress = "{BOT.addr_spec}"\nhosts = ["{HOST.addr_spec}"]',
        f'list = "{LIST.addr_spec}"\ndatabase = "{database_url}"',
    ]
    for section in ("imap", "smtp"):
        lines.append(f'[{section}]\nhost = "127.0.0.1"\nsecurity = "none"')
        if server:
            (folder / "password").write_text(server.PASSWORD)
            lines.append(f'port = {getattr(server, f"{section}_port")}\npassword_file = "password"')
    (folder / "buzzpost.toml").write_text("\n".join(lines))
    return load_config(folder / "buzzpost.toml")


@pytest.fixture
async def bare_store(tmp_path, database_url):
    create_tables(database_url)
    with Store.open(write_config(tmp_path, database_url), MovableClock()) as store:
        yield store


@pytest.fixture
async def store(tmp_path):
    async with green_room(tmp_path) as store:
        yield store
