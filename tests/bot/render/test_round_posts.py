"""The posts that follow an episode, and what they keep back for the home game."""

import json
from html import unescape

import pytest
from sqlalchemy import select

from bot.referee import following, lifecycle, qualifying, steps
from bot.referee.episodes import latest_step
from bot.referee.people import ensure_person
from bot.referee.qualifying import opening
from bot.render import digest
from bot.render.digest_size import LARGEST_POST
from bot.render.outbox_mail import size_of
from bot.render.recap import recap
from bot.render.round_posts import post_rounds
from bot.render.site.keeper import Keeper
from bot.shows import SHOWS
from bot.store.models import BankRow, Episode, Post
from rules.engine.questions import Question
from tests.support.bank import add_question
from tests.support.following import follow, home_games, posts, start
from tests.support.green_room import PLAIN_NAMES, green_room, play, play_on, say

ROUNDS = {"net-poker": 4, "dealers-choice": 7, "big-risk": 4, "top-up-blackjack": 5}
HOME_GAMES = {
    "net-poker": ["Round 1", "Round 2", "Round 3"],
    "dealers-choice": ["the quiz", "the word game"],
    "big-risk": ["Round 1", "Round 2", "Round 3", "the Big Risk round"],
    "top-up-blackjack": [],
}


@pytest.fixture
async def store(tmp_path):
    async with green_room(tmp_path, '[site]\nurl = "https://example.org/games/"\n') as store:
        yield store


@pytest.mark.parametrize("show", ROUNDS)
async def test_each_round_has_one_post_and_a_home_game_if_it_asked_questions(store, show):
    def check(work):
        follow(work, episode := start(work, show))
        post_rounds(work)
        letters = posts(work)
        assert len(letters) == ROUNDS[show]
        assert "wins!" in letters[-1].subject
        for letter in letters:
            assert f"https://example.org/games/episodes/{show}-1/" in letter.text
        for post in work.db.scalars(select(Post).filter_by(template="round")):
            assert size_of(work, "round", post.facts) <= LARGEST_POST
        named = [f"{episode.billing}, {each}: home game" for each in HOME_GAMES[show]]
        assert [game.title for game in home_games(work)] == named

    await store.run(check)


async def test_rounds_that_end_together_share_a_post_and_a_home_game(store):
    def check(work):
        play_on(work, start(work, "dealers-choice"), "over")
        post_rounds(work)
        [letter], [game] = posts(work), home_games(work)
        assert game.title == "Dealer's Choice #1, the quiz and the word game: home game"
        assert len(opening(game).paper.questions) == 10
        assert game.title in letter.text

    await store.run(check)


async def test_an_episode_met_in_mid_play_gets_no_backlog_and_no_published_question(store):
    def check(work):
        episode = play(work, "big-risk", until=lambda step: step.number == 7)
        post_rounds(work)
        assert posts(work) == []
        published = recap(work, episode, "bbcode")
        follow(work, episode)
        assert 0 < len(posts(work)) < ROUNDS["big-risk"]
        asked = [question.text for question in asked_at_home(work)]
        assert asked
        assert not any(text in published for text in asked)

    await store.run(check)


async def test_the_host_turns_them_off_and_on(store):
    def check(work):
        assert "the home game is off" in say(work, "Please turn off the home game")
        episode = start(work, "big-risk")
        follow(work, episode, lambda: posts(work))
        assert home_games(work) == []
        assert "The answer" in recap(work, episode, "bbcode")
        assert "digest alone" in say(work, "no more round posts")
        follow(work, episode)
        assert "are on" in say(work, "round posts on\nhome game on")
        post_rounds(work)
        assert len(posts(work)) == 1

    await store.run(check)


async def test_a_change_in_the_config_outranks_an_earlier_mail(tmp_path):
    async with green_room(tmp_path) as store:
        await store.run(say, "round posts on")
    async with green_room(tmp_path, "[posts]\nrounds = false\n") as store:
        assert not await store.run(following.is_on, "rounds")
        await store.run(say, "round posts on")
        assert await store.run(following.is_on, "rounds")


async def test_a_cancelled_episode_is_posted_once_and_its_home_game_runs_on(store):
    def check(work):
        episode = start(work, "big-risk")
        follow(work, episode, lambda: posts(work))
        lifecycle.cancel(work, episode)
        post_rounds(work)
        post_rounds(work)
        _, last = posts(work)
        assert "cancelled" in last.subject
        assert [game.phase for game in home_games(work)] == ["playing"]

    await store.run(check)


async def test_a_chain_is_held_whole_and_no_link_gives_another_away(store):
    def check(work):
        for n in range(5):
            text = f"Link {n} follows Answer{n - 1}."
            add_question(work, Question("text", text, f"Answer{n}.", theme="Chain", chained=True))
        show = SHOWS["net-poker"]
        episode = qualifying.create_episode(work, show, work.config.settings(show), "Chain")
        people = [ensure_person(work, f"{name}@example.org", name) for name in PLAIN_NAMES]
        qualifying.seat_directly(work, episode, people)
        follow(work, episode, lambda: posts(work))
        asked = [q for q in asked_at_home(work) if q.theme == "Chain"]
        assert [question.answer for question in asked] == ["Answer0.", "Answer2.", "Answer4."]
        public = posts(work)[0].text + recap(work, episode, "bbcode")
        assert not any(question.answer in public for question in asked)

    await store.run(check)


def mark_the_bank(work):
    """Gives each question a comment, and each typed answer and option words, of its own."""
    for row in work.db.scalars(select(BankRow)):
        question = row.question | {"comment": f"Fact{row.id}."}
        if row.kind in ("text", "choice"):
            options = [f"Option{row.id}x{n}." for n, _ in enumerate(question["options"])]
            answer = options[0] if options else f"Answer{row.id}."
            question |= {"options": options, "answer": answer, "also": [], "wrong": []}
        row.question = question


def published(store, folder):
    """Every public word: of the posts, the digest, a recap and the site."""

    def in_mail(work):
        main = work.db.scalars(select(Episode).order_by(Episode.id)).first()
        facts = [post.facts for post in work.db.query(Post)]
        texts = [letter.text for letter in posts(work)]
        texts.append(recap(work, main, "bbcode"))
        return json.dumps([facts, digest.news(work)]) + "".join(texts)

    Keeper(store, folder).update()
    pages = (path.read_text() for path in folder.rglob("*.*") if path.parent.name != "rules")
    return store.transact(in_mail) + unescape("".join(pages))


def given_away(question, text):
    """A home game shows all the options, so none may be singled out."""
    if question.kind == "choice":
        shown = len({text.count(option) for option in question.options}) > 1
    elif question.kind == "text":
        shown = question.answer in text
    else:
        shown = f"Q: {question.text}" in text
    return shown or question.comment in text


def asked_at_home(work):
    return [question for game in home_games(work) for question in opening(game).paper.questions]


@pytest.mark.slow
@pytest.mark.parametrize("pace", ["written", "express"])
@pytest.mark.parametrize("show", ["net-poker", "dealers-choice", "big-risk"])
async def test_nothing_public_gives_an_answer_away_until_its_home_game_closes(
    store, tmp_path, show, pace
):
    await store.run(mark_the_bank)
    id_ = (await store.run(start, show, pace=pace)).id

    def play_some(work):
        episode = work.db.get_one(Episode, id_)
        first = latest_step(work, episode).number
        follow(work, episode, lambda: latest_step(work, episode).number > first + 2, seed=first)
        return episode.phase

    def close_them(work):
        for game in home_games(work):
            steps.close(work, latest_step(work, game))

    seen = ""
    while await store.run(play_some) == "playing":
        seen += published(store, tmp_path / "site")
    await store.run(lambda work: lifecycle.finalize(work, work.db.get_one(Episode, id_)))
    seen += published(store, tmp_path / "site")
    questions = await store.run(asked_at_home)
    assert len(questions) > 10
    assert [question for question in questions if given_away(question, seen)] == []
    assert "kept for the home game" in seen
    record = tmp_path / f"site/episodes/{show}-1/record.json"
    assert not record.exists()

    await store.run(close_them)
    after = published(store, tmp_path / "site")
    assert record.exists()
    assert "kept for the home game" not in after
    assert all(given_away(question, after) for question in questions)
