import asyncio
import json
import re

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.errors import UserError
from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.demo.writing import text_of
from bot.store.models import Token
from tests.support.records import check
from tests.support.season import ANN, BOB, CY, DAY, DEE


@pytest.mark.slow
async def test_an_episode_with_every_act_of_the_host_ends_with_a_record_that_verifies(
    season, monkeypatch
):
    async def host(command):
        await season.command(command)
        await season.command("confirm")

    async def on_to(step):
        async def there():
            return (await season.step())[0] >= step

        await season.play_on((DEE, BOB, CY), until=there)

    async def from_the_shell(number):
        words = ["record", "dealers-choice", str(number)]
        return await asyncio.to_thread(CliRunner().invoke, app, words, catch_exceptions=False)

    monkeypatch.setattr("bot.cli.shared.config_of", lambda context: season.store.config)
    await season.command("open dealers-choice")
    await season.seat((ANN, BOB, CY, DEE))
    number, swapped = re.findall(r"Number (\d+): (.*)", await season.command("preview"))[0]
    await host(f"swap {number}")
    await host("replace seat 1")
    await on_to(5)
    await host("overrule 1")
    await season.play_on((DEE, BOB, CY), until="over")
    with pytest.raises(UserError, match="not final"):
        await from_the_shell(1)
    with pytest.raises(UserError, match="no episode 2"):
        await from_the_shell(2)
    await season.wait(DAY)

    file = (await from_the_shell(1)).stdout_bytes
    for reader in (DEE, BOB, CY, HOST):
        attached = [part for mail in season.mail(reader) for part in mail.iter_attachments()]
        assert ("record.json", file) in [(a.get_filename(), a.get_content()) for a in attached]
    record = json.loads(file)
    assert check(record)
    assert {"retake", "redrawn", "replaced"} <= {entry["kind"] for entry in record["log"]}
    assert any(event["void"] for event in record["events"])
    assert record["commitment"] in text_of(season.announcement())
    assert not any(list(mail.iter_attachments()) for mail in season.mail(LIST))
    private = ["@", '"Bob"', swapped, *(row.token for row in await season.rows(Token))]
    assert [word for word in private if word in file.decode()] == []
