"""What `status` shows of mail that the server will not take, and the hourly budget."""

from datetime import timedelta

import pytest

from bot.commands.from_hosts.by_shell import run_from_shell
from bot.commands.host.health import health
from bot.simulate.demo.server import MailServer
from bot.simulate.demo.studio import HOST, LIST
from bot.store.models import OutboxRow
from tests.support.season import ANN, DAY, EVE

MINUTE = timedelta(minutes=1)
SPAM = "554 5.7.1 Rejected by our outbound filter"


@pytest.fixture
def refusals(monkeypatch):
    """By recipient, the answer after DATA. Ask for it before the daemon."""
    answers, take = {}, MailServer.handle_DATA

    async def handle_data(self, smtp, session, envelope):
        return answers.get(envelope.rcpt_tos[0]) or await take(self, smtp, session, envelope)

    monkeypatch.setattr(MailServer, "handle_DATA", handle_data)
    return answers


async def problems(season):
    return (await season.store.run(health))["problems"]


async def test_status_shows_a_server_that_refuses_all_mail_until_it_takes_some(refusals, season):
    refusals |= dict.fromkeys((HOST.addr_spec, LIST.addr_spec), SPAM)
    run_from_shell(season.store, "open net-poker")
    await season.wait(2 * DAY)
    text, _ = run_from_shell(season.store, "status")
    assert "needs a look" in text.lower()
    assert f"Mail to {LIST.addr_spec} did not get through: {SPAM}" in " ".join(text.split())
    assert await problems(season) == ["mail_refused", "episode_halted"]
    refusals.clear()
    await season.command("resume")
    assert await problems(season) == []


async def test_a_refusal_of_the_list_is_not_hidden_by_other_mail(refusals, season):
    refusals[LIST.addr_spec] = SPAM
    await season.command("say to the list: hello")
    await season.command("confirm")
    assert SPAM in " ".join((await season.command("status")).split())
    await season.wait(DAY + MINUTE)
    assert await problems(season) == []


async def test_a_strangers_bad_address_is_soon_forgotten(refusals, season):
    refusals[EVE.addr_spec] = "550 5.1.1 No such user"
    await season.studio.write(EVE, "help", "")
    await season.command("help")
    assert await problems(season) == []


@pytest.mark.parametrize(("answer", "tries"), [("451 4.3.0 Later", 3), ("550 5.4.5 Quota", 1)])
async def test_a_refusal_for_now_shows_once_it_lasts(refusals, season, answer, tries):
    refusals[ANN.addr_spec] = answer
    await season.studio.write(ANN, "help", "")
    for _ in range(tries - 1):
        assert await problems(season) == []
        await season.wait(2 * MINUTE)
    assert (await season.store.run(health))["refused"] == [
        {"recipient": ANN.addr_spec, "cause": answer, "retrying": True}
    ]
    refusals.clear()
    await season.wait(4 * MINUTE)
    assert await problems(season) == []


@pytest.mark.config(delivery={"per_hour": 3})
async def test_mail_past_the_hourly_budget_waits_for_the_hour(season):
    for _ in range(4):
        await season.studio.write(HOST, "help", "help")
    await season.wait(58 * MINUTE)
    assert len(season.mail(HOST)) == 3
    await season.wait(2 * MINUTE)
    assert (len(season.mail(HOST)), await season.rows(OutboxRow, state="owed")) == (5, [])
