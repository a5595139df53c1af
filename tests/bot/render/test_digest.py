import re

import pytest
from sqlalchemy import select

from bot.config import Config
from bot.mail.outgoing import compose
from bot.questions.pack_rows import copy_starter_pack
from bot.referee import qualifying, steps
from bot.referee.episodes import latest_step
from bot.referee.journal import Journal, announce
from bot.referee.retakes import Retaken
from bot.referee.swaps import throw_out
from bot.render.digest import news, post_digest
from bot.render.digest_size import LARGEST_POST
from bot.render.outbox_mail import render_mail
from bot.shows import SHOWS
from bot.store.models import Episode, EventRow, OutboxRow, Token
from bot.store.work import Store
from tests.support.busy import play_without_mail
from tests.support.green_room import green_room, play

MAIN_SHOWS = ["net-poker", "dealers-choice", "big-risk", "top-up-blackjack", "high-survivor"]


@pytest.fixture
async def store(tmp_path):
    server = {"host": "127.0.0.1"}
    bot = {"address": "dealer@example.test", "hosts": "host@example.test", "list": "l@example.test"}
    sections = {"bot": bot, "imap": server, "smtp": server}
    with Store.open(Config.model_validate(sections, context={"folder": tmp_path})) as store:
        yield store


def digests(work):
    """Posts the digest. Returns its letters, each checked for size."""
    post_digest(work)
    letters = []
    for row in work.db.scalars(select(OutboxRow).filter_by(template="digest", state="owed")).all():
        letter = render_mail(work, row)
        row.subject, row.text, row.state = letter.subject, letter.text, "sent"
        assert letter.html
        assert len(compose(row, work.config.bot, work.now, letter.html)) < LARGEST_POST + 500
        letters.append(letter)
    return letters


def open_entries(work, name):
    copy_starter_pack(work)
    show = SHOWS[name]
    qualifying.open_entries(work, qualifying.create_episode(work, show, work.config.settings(show)))


@pytest.mark.parametrize("show", SHOWS)
async def test_a_whole_episode_fits_with_its_result_and_every_closed_question(store, show):
    [playout] = await store.run(play_without_mail, [show])
    [digest] = await store.run(digests)
    for seat in playout.game.outcome.winners:
        assert re.search(rf"Player 1-{seat}.* (wins|share the win)", digest.text)
    assert playout.secret in digest.text
    for told in playout.game.told:
        for mark in getattr(told.event, "marks", [told.event]):
            if hasattr(mark, "solution") and "size limit" not in digest.text:
                assert mark.solution in digest.text.partition(mark.question)[2]
    assert await store.run(digests) == []


async def test_a_race_names_its_leader_and_keeps_open_questions_back(store):
    [playout] = await store.run(play_without_mail, ["big-risk"], 4)
    [digest] = await store.run(digests)
    totals = playout.game.board[0].totals
    assert re.search(
        rf"(leads with|lead, with|level, with) CY\${max(totals.values()):,}", digest.text
    )
    asks = [ask for named in playout.game.waiting.asks.values() for ask in named.values()]
    still_open = [ask.text for ask in asks if hasattr(ask, "question_id")]
    assert still_open
    assert not any(text in digest.text for text in still_open)
    assert "True or false? " in digest.text


async def test_a_question_that_took_anothers_place_is_in_play_along(tmp_path):
    def swap_and_play(work):
        episode = play(work, "net-poker", until=lambda step: True)
        [first, *_] = Journal(work, episode).game.questions
        throw_out(work, episode, first)
        [newcomer, *_] = Journal(work, episode).log[-1].questions
        step = latest_step(work, episode)
        steps.close(work, step)
        return newcomer.text, [each["text"] for each in news(work)["stories"][0]["questions"]]

    async with green_room(tmp_path) as store:
        newcomer, to_try = await store.run(swap_and_play)
    assert newcomer in to_try


async def test_an_answer_is_kept_back_while_another_episode_asks_its_question(store):
    def play_twice(work):
        [first] = play_without_mail(work, ["net-poker"], 2, seed=1)
        play_without_mail(work, ["net-poker"], 1, seed=1)
        return next(iter(first.game.questions.values())).text

    question = await store.run(play_twice)
    [digest] = await store.run(digests)
    assert question not in digest.text


async def test_it_holds_nothing_private_or_void_and_links_to_the_bot(store):
    def prepare(work):
        play_without_mail(work, ["net-poker"], 2)
        void, *_ = closed = work.db.scalars(select(EventRow).filter_by(kind="toss_up_closed")).all()
        void.void, closed[1].audience = True, [1]
        closed[2].fields = closed[2].fields | {"answer": "xyzzy"}
        announce(work, work.db.get(Episode, 1), Retaken(1, 1, "Who?", "xyzzy@example.org", True))
        open_entries(work, "big-risk")
        public = work.db.scalar(select(Token.token).filter_by(role="public"))
        return [row.fields["question"] for row in closed], public

    (void, private, told, *_), public = await store.run(prepare)
    [digest] = await store.run(digests)
    assert told in digest.text
    assert "Retake!" in digest.text
    assert not any(words in digest.text for words in (void, private, "xyzzy"))
    assert set(re.findall(r"\S+@\S+", digest.text)) == {f"dealer+{public}@example.test"}
    [link] = re.findall(r'href="([^"]*)"', digest.html)
    assert re.match(rf"mailto:dealer(\+|%2B){public}@example.test\?subject=[^&]*{public}", link)


@pytest.mark.parametrize(
    ("shows", "padding", "cuts"),
    [
        (["net-poker"], " 問" * 900, r"\d+ questions\."),
        (MAIN_SHOWS, "", r"\d+ questions"),
        pytest.param(["dealers-choice"] * 20, "", "the play-by-play", marks=pytest.mark.slow),
    ],
    ids=["long questions", "every show", "many episodes"],
)
async def test_a_busy_period_sheds_detail_and_says_so(store, shows, padding, cuts):
    playouts = await store.run(play_without_mail, shows, padding=padding)
    await store.run(open_entries, "high-survivor")
    [digest] = await store.run(digests)
    assert re.search(f"I have left out .*{cuts}", digest.text)
    assert all(playout.secret in digest.text for playout in playouts)
    assert "Mail your guess to" in digest.text


@pytest.mark.slow
async def test_results_that_cannot_fit_one_post_go_in_several(store):
    playouts = await store.run(play_without_mail, ["poker-dice"] * 60)
    letters = await store.run(digests)
    assert len(letters) > 1
    assert f"(part 2 of {len(letters)})" in letters[1].subject
    text = "".join(letter.text for letter in letters)
    for number, playout in enumerate(playouts, 1):
        assert len(re.findall(rf"Player {number}-1 (wins|leaves with nothing)", text)) == 1
        assert text.count(playout.secret) == 1
