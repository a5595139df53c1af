import re

import pytest
from sqlalchemy import select

from bot.config import Config
from bot.mail.outgoing import compose
from bot.questions.pack_rows import copy_starter_pack
from bot.referee import qualifying
from bot.referee.journal import announce
from bot.referee.retakes import Retaken
from bot.render.digest import post_digest
from bot.render.digest_size import LARGEST_POST
from bot.render.outbox_mail import render_mail
from bot.shows import SHOWS
from bot.store.models import Episode, EventRow, OutboxRow, Token
from bot.store.work import Store
from rules.engine.casting import Seated
from tests.support.busy import play_without_mail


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
async def test_a_whole_episode_fits_with_its_result(store, show):
    [playout] = await store.run(play_without_mail, [show])
    [digest] = await store.run(digests)
    for seat in playout.game.outcome.winners:
        assert re.search(rf"Player 1-{seat}.* (wins|share the win)", digest.text)
    assert playout.secret in digest.text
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


async def test_a_qualifier_is_kept_back_while_another_episode_asks_it(store):
    def prepare(work):
        open_entries(work, "net-poker")
        open_entries(work, "big-risk")
        first, second = work.db.scalars(select(Episode).order_by(Episode.id))
        second.opening = second.opening | {"qualifier": first.opening["qualifier"]}
        qualifier = qualifying.opening(first).qualifier
        announce(work, first, Seated((), None, 0, qualifier.text, qualifier.answer, {}, 3))

    await store.run(prepare)
    [digest] = await store.run(digests)
    assert "At the table" in digest.text
    assert "The answer" not in digest.text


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

    (void, private, *_), public = await store.run(prepare)
    [digest] = await store.run(digests)
    assert "Retake!" in digest.text
    assert not any(words in digest.text for words in (void, private, "xyzzy"))
    assert set(re.findall(r"\S+@\S+", digest.text)) == {f"dealer+{public}@example.test"}
    [link] = re.findall(r'href="([^"]*)"', digest.html)
    assert re.match(rf"mailto:dealer(\+|%2B){public}@example.test\?subject=[^&]*{public}", link)


@pytest.mark.slow
async def test_a_busy_period_sheds_detail_and_says_so(store):
    playouts = await store.run(play_without_mail, ["dealers-choice"] * 20)
    await store.run(open_entries, "high-survivor")
    [digest] = await store.run(digests)
    assert re.search("I have left out .*the play-by-play", digest.text)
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
