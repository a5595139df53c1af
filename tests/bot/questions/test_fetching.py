"""`questions fetch`, against a server of our own."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest

from bot.commands.from_hosts.by_shell import run_from_shell
from bot.errors import UserError
from bot.questions.adding import own_questions
from bot.questions.fetching import service
from bot.questions.fetching.categories import category_named
from bot.questions.fetching.fetch import Fetch, Wanted
from bot.questions.fetching.service import TriviaService
from bot.questions.fetching.typed import typed
from bot.questions.importing.open_trivia_db import CREDIT, question_in
from tests.support.command import buzzpost_here
from tests.support.postgres import on_both, on_sqlite
from tests.support.trivia_server import CATEGORIES, DROP, TriviaServer, item


@pytest.fixture
def server(bare_store):
    with TriviaServer(bare_store.clock).serving() as server:
        server.items = [item(n) for n in range(123)]
        server.sleep = lambda seconds: server.clock.advance(timedelta(seconds=seconds))
        yield server


@pytest.fixture
def fetch(bare_store, server):
    def run(*wanted, **how):
        one = Fetch(bare_store, TriviaService(server.url, server.clock, server.sleep))
        one.run(Wanted(*wanted, **how))
        return one.haul

    return run


@pytest.fixture
def shell(server, tmp_path, monkeypatch):
    def with_our_clock(url, clock):
        return TriviaService(url, server.clock, server.sleep)

    monkeypatch.setattr(service, "TriviaService", with_our_clock)
    return partial(buzzpost_here, "questions", "fetch", "--url", server.url, cwd=tmp_path)


def held(store):
    return [question for _, question, _ in store.transact(lambda work: list(own_questions(work)))]


@on_both
def test_it_gets_the_last_few_and_keeps_to_the_limits(bare_store, server, fetch):
    haul = fetch(500)
    assert (haul.added, haul.ran_dry, server.too_soon) == ({"choice": 123}, True, 0)
    assert len(server.requests) <= 10
    assert [(q.text, q.answer, q.credit) for q in held(bare_store)] == [
        (each["question"], each["correct_answer"], CREDIT) for each in server.items
    ]


@pytest.mark.parametrize("size", [0, 1, 2, 49, 50, 51])
def test_a_category_of_any_size_is_fetched_whole(server, fetch, size):
    server.items += [item(n, 22, "boolean", "hard") for n in range(size)] + [item(0, 22)]
    haul = fetch(99, "geography", {"difficulty": "hard", "type": "boolean"})
    assert haul.added["true_false"] == haul.added.total() == size


@pytest.mark.parametrize("hours", [0, 7])
def test_a_later_run_goes_on_to_new_ones(bare_store, server, fetch, hours):
    fetch(60)
    assert run_from_shell(bare_store, "fix question 2 question: Which is it?")[1]
    assert run_from_shell(bare_store, "delete question 1")[1]
    server.clock.advance(timedelta(hours=hours))
    haul = fetch(10)
    assert (haul.added.total(), haul.known) == (10, 60 if hours else 0)
    assert fetch(500).added.total() == 53
    assert not fetch(5, typed=True).added
    assert (len(held(bare_store)), server.too_soon) == (122, 0)


def test_what_a_dropped_answer_held_is_fetched_after_a_reset(server, fetch):
    server.instead[3] = DROP
    assert fetch(500).added.total() == 123
    assert [query.get("command") for _, query in server.requests].count("reset") == 1


def test_a_run_that_dies_before_it_stores_a_batch_loses_nothing(server, fetch, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Fetch, "_read", lambda *_: exit())
        fetch(500)
    assert fetch(500).added.total() == 123


@on_sqlite
def test_it_holds_no_lock_while_it_waits(server, fetch, tmp_path):
    def write_and_sleep(seconds, sleep=server.sleep):
        with closing(sqlite3.connect(tmp_path / "buzzpost.db", timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
        sleep(seconds)

    server.sleep = write_and_sleep
    assert fetch(100).added.total() == 100


@pytest.mark.parametrize(
    "refusal",
    [(429, b"slow down", {"Retry-After": 60}), (200, {"response_code": 5}, {}), (503, b"", {})],
)
def test_it_waits_and_tries_again(server, fetch, refusal):
    server.instead, began = {1: refusal, 3: refusal}, server.clock.now()
    assert fetch(5).added.total() == 5
    assert server.clock.now() - began > timedelta(seconds=2 * refusal[2].get("Retry-After", 5))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (DROP, "broke off"),
        ((429, b"", {}), "too many requests"),
        ((403, b"", {}), "status 403"),
        ((200, b"<html>Sign in</html>", {}), "not what its API describes"),
        ((200, b"[" * 100_000, {}), "not what its API describes"),
        ((200, {"response_code": 0, "results": "none"}, {}), "not what its API describes"),
        ((200, b" " * 501_000, {}), "over 500 KB"),
        ((200, {"response_code": 2}, {}), "invalid"),
        ((200, {"response_code": 9}, {}), "code 9"),
        ((200, {"response_code": 3, "token": "t"}, {}), "nothing new"),
        ((200, {"response_code": 0, "results": [item(1), 7, {}]}, {}), "nothing new"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_trouble_is_named_and_what_came_before_is_kept(bare_store, server, shell, answer, words):
    server.items += [item(n, 22) for n in range(250)]
    server.instead = dict.fromkeys(range(3, 99), answer)
    code, said = shell("--count", 100)
    assert (code, len(held(bare_store))) == (1, 50)
    assert words in said
    assert "added 50 questions" in said


def test_ctrl_c_keeps_what_it_got(bare_store, server, shell):
    def interrupted(seconds, sleep=server.sleep):
        if len(server.requests) == 2:
            raise KeyboardInterrupt
        sleep(seconds)

    server.sleep = interrupted
    code, said = shell("--count", 100)
    assert (code, len(held(bare_store))) == (130, 50)
    assert "stopped early" in said


def test_the_report_says_what_the_bank_can_carry(server, shell):
    server.items += [item(n, c, "boolean") for n in range(9) for c in (17, 22)]
    code, said = shell("--type", "True/False", "--difficulty", "Easy")
    assert code == 0
    assert said.startswith("Open Trivia DB: added 18 questions (18 true-or-false).")
    assert all(words in said for words in (CREDIT, "no more", "unused ones make 4", "--typed"))
    assert " 22  Geography" in shell("--categories")[1]
    assert 'nearest is "Geography" (22)' in shell("--category", "geografy")[1]
    assert "easy, medium or hard" in shell("--difficulty", "tough")[1]
    assert not server.too_soon


@pytest.mark.parametrize(
    ("given", "number"),
    [
        ("22", 22),
        ("MUSIC", 12),
        ("science and nature", 17),
        ("general-knowledge", 9),
        ("nature", 17),
    ],
)
def test_a_category_is_found(given, number):
    assert category_named(given, CATEGORIES) == number


@pytest.mark.parametrize(
    ("given", "words"),
    [("science", "Nature.*Computers"), ("99", "no category 99"), ("computer", "nearest.*18")],
)
def test_a_category_is_never_guessed(given, words):
    with pytest.raises(UserError, match=words):
        category_named(given, CATEGORIES)


@pytest.mark.parametrize(
    ("text", "answer", "kind"),
    [
        ("What is the capital of Peru?", "Lima", "text"),
        ("How many legs has a spider?", "8", "text"),
        ("In which year did the Berlin Wall fall?", "1989", "number"),
        ("How many feet are in a mile?", "5,280", "number"),
        ("Which country borders France?", "Spain", "choice"),
        ("Who was NOT a Beatle?", "Mick Jagger", "choice"),
        ("What is the largest of these?", "Jupiter", "choice"),
        ("What does a barometer do?", "It measures the air's pressure", "choice"),
    ],
)
def test_only_a_question_that_needs_no_options_is_typed(server, fetch, text, answer, kind):
    server.items = [item(0, question=text, correct_answer=answer)]
    assert fetch(1, typed=True).added == {kind: 1}
    assert bool(typed(question_in(server.items[0])).wrong) == (kind == "text")
    server.clock.advance(timedelta(hours=7))
    assert not fetch(1).added
