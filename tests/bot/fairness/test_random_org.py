"""Against a server of our own on loopback, which follows random.org's published API."""

import hmac
import json
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count

import pytest

from bot.clock import MovableClock
from bot.config import Config
from bot.errors import UserError
from bot.fairness import random_org
from bot.fairness.sealing import new_secret, refill_random_values
from bot.fairness.verify import NotVerified
from bot.simulate.demo.studio import LIST, Studio
from bot.store.models import Episode
from bot.store.work import Store
from rules.engine.chance import commitment
from tests.support.command import at_the_shell
from tests.support.records import check, record
from tests.support.season import Season

KEY = "6b1e65b9-4186-45c2-8981-b77a9842c4f0"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        call = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.headers["Content-Type"], call))
        if answer := self.server.answer(call):
            self.send_response(answer[0])
            self.end_headers()
            self.wfile.write(json.dumps(answer[1]).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    def blobs(call):
        data = [f"{next(serial):064X}" for _ in range(call["params"]["n"])]
        result = {"random": {"data": data, "completionTime": "2026-01-01 00:00:00Z"}}
        return 200, {"jsonrpc": "2.0", "result": result | {"advisoryDelay": 0}, "id": call["id"]}

    monkeypatch.setenv("BUZZPOST_RANDOM_ORG_KEY", KEY)
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        http.calls, http.answer, serial = [], blobs, count(10)
        http.section = {"url": f"http://127.0.0.1:{http.server_port}/json-rpc/4/invoke"}
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield http
        http.shutdown()


@pytest.fixture
def config(server, tmp_path):
    bot = {"address": "bot@example.org", "hosts": "h@example.org", "list": "l@example.org"}
    servers = {"imap": {"host": "localhost"}, "smtp": {"host": "localhost"}}
    sections = {"bot": bot, "random_org": server.section} | servers
    return Config.model_validate(sections, context={"folder": tmp_path})


async def test_the_announced_commitment_is_of_the_mixed_secret(server, tmp_path):
    async with Studio.open(tmp_path, 1, random_org=server.section) as studio:
        await (season := Season(studio)).command("open top-up-blackjack")
        episode = await season.episode()
    params = {"apiKey": KEY, "n": 8, "size": 256, "format": "hex"}
    call = {"jsonrpc": "2.0", "method": "generateBlobs", "params": params, "id": 1}
    assert server.calls == [("application/json", call)]
    own, value = bytes.fromhex(episode.random_org["own"]), (10).to_bytes(32)
    assert episode.random_org == {"status": "mixed", "own": own.hex(), "value": value.hex()}
    assert episode.secret == hmac.digest(own, value, "sha256").hex()
    assert commitment(episode.secret, episode.terms) in season.text(LIST)


async def test_the_shell_fetches_too_and_holds_no_lock_meanwhile(server, config, tmp_path):
    def after_a_write(call, usual=server.answer):
        with closing(sqlite3.connect(tmp_path / "buzzpost.db", timeout=0)) as db:
            db.execute("BEGIN IMMEDIATE")
        return usual(call)

    server.answer = after_a_write
    assert (await at_the_shell(config, "open top-up-blackjack"))[1]
    with Store.open(config) as store:
        episode = await store.run(lambda work: work.db.get(Episode, 1))
    assert episode.random_org["status"] == "mixed"


async def test_play_goes_on_through_an_outage_and_no_value_is_used_twice(server, config, caplog):
    usual, server.answer = server.answer, lambda call: None
    with Store.open(config, clock := MovableClock()) as store:
        refill_random_values(store)
        refill_random_values(store)
        assert (await store.run(new_secret))[1] == {"status": "unavailable"}
        assert len(server.calls) == caplog.text.count("Play goes on") == 1
        server.answer, values = usual, set()
        for _ in range(12):
            clock.advance(timedelta(minutes=5))
            refill_random_values(store)
            values.add((await store.run(new_secret))[1]["value"])
    assert len(values) == 12
    assert KEY not in caplog.text


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "cannot be reached"),
        ((503, KEY), "status 503"),
        ((307, KEY), "status 307"),
        ((200, KEY), "not what its API describes"),
        ((200, KEY * 1000), "did not answer in time"),
        ((200, {"result": {"random": {"data": [KEY]}}}), "not what its API describes"),
        ((200, {"error": {"code": 402, "message": KEY, "data": [KEY]}}), "allowance"),
        ((200, {"error": {"code": -32602, "message": KEY}}), "error -32602"),
    ],
)
def test_a_failure_is_explained_without_the_key(server, config, answer, message):
    server.answer = lambda call: answer
    with pytest.raises(UserError, match=message) as caught:
        random_org.fetch(config.random_org, 1)
    assert KEY not in str(caught.value)


def test_a_server_that_says_nothing_is_given_up_on(server, config, monkeypatch):
    monkeypatch.setattr(random_org, "TIMEOUT_SECONDS", 0.05)
    given_up = threading.Event()
    server.answer = lambda call: given_up.wait(60) and None
    with pytest.raises(UserError, match="in time"):
        random_org.fetch(config.random_org, 1)
    given_up.set()


def test_the_key_comes_from_a_file_or_the_environment_alone(server, config, tmp_path):
    (tmp_path / "key").write_text("from-a-file\n")
    random_org.fetch(config.random_org.model_copy(update={"api_key_file": tmp_path / "key"}), 1)
    assert server.calls[0][1]["params"]["apiKey"] == "from-a-file"
    for misplaced in ({"api_key_env": KEY}, {"api_key_file": tmp_path / KEY}):
        with pytest.raises(UserError) as caught:
            random_org.fetch(config.random_org.model_copy(update=misplaced), 1)
        assert KEY not in str(caught.value)


def test_a_false_claim_of_mixing_fails():
    claim = {"status": "mixed", "own": "00" * 32, "value": "11" * 32}
    with pytest.raises(NotVerified, match="do not mix"):
        check(record("top-up-blackjack") | {"random_org": claim})
