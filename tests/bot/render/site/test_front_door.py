import re
from urllib.parse import parse_qs, urlsplit

import feedparser
from sqlalchemy import select, update

from bot.commands.player.erasure import erase
from bot.referee.host_names import keep_name
from bot.referee.journal import Journal
from bot.referee.qualifying import opening
from bot.render.site.keeper import Keeper
from bot.store.models import Episode, Person, Token
from tests.support.following import follow, home_games, start
from tests.support.green_room import in_shell, open_entries, play, say
from tests.support.site_pages import configure, everything, nodes, play_quiz, rename, words


def mail_links(page):
    links = [urlsplit(node.attrs["href"]) for node in nodes(page, "a[href^='mailto:']")]
    return [(link.path, *(value for [value] in parse_qs(link.query).values())) for link in links]


async def test_a_visitor_learns_whose_show_it_is_and_how_to_enter(store, keeper, site):
    keeper.update()
    await store.run(keep_name, "chosen", "host@example.org", "Pat <b>")
    keeper.update()
    assert "hosted by Pat <b>." in words(site / "index.html")
    calling = await store.run(open_entries, "big-risk")
    quiz = await store.run(open_entries, "quiz")
    keeper.update()
    assert mail_links(site / "index.html") == [
        ("dealer@example.org", "subscribe", "subscribe"),
        ("dealer@example.org", "enter quiz 1", "subscribe"),
        ("dealer@example.org", "enter big-risk 1", "My guess is "),
    ]
    qualifier = opening(calling).qualifier
    asked = await store.run(
        lambda work: Journal(work, work.db.get(Episode, quiz.id)).game.questions
    )
    shown = words(site / "index.html")
    assert all(question.text in shown for question in (qualifier, *asked.values()))
    assert not [q for q in (qualifier, *asked.values()) if not q.options and q.answer in shown]
    tokens = await store.run(lambda work: work.db.scalars(select(Token.token)).all())
    assert tokens and not [token for token in tokens if token in everything(site)]
    assert set(re.findall(r"[\w+.]+@[\w.]*\w", everything(site))) == {"dealer@example.org"}
    entries = feedparser.parse((site / "feed.xml").read_bytes()).entries
    assert all(re.match(r"Open to enter until \w+day \d+ ", each.summary) for each in entries)
    assert qualifier.text in entries[1].summary


async def test_the_host_can_keep_the_address_out_of_every_file(store, keeper, site):
    await store.run(open_entries, "big-risk")
    await store.run(open_entries, "quiz")
    keeper.update()
    configure(store, "site", show_address=False, join="Sign up at https://lists.example.org/games")
    Keeper(store, site).update()
    assert not re.search("dealer(@|%40)|mailto:", everything(site))
    [link] = nodes(site / "index.html", "#join a")
    assert link.attrs["href"] == "https://lists.example.org/games"


async def test_a_show_that_the_first_release_ran_must_ask_for_its_address(store, site, tmp_path):
    await store.run(open_entries, "big-risk")
    await store.run(lambda work: work.db.execute(update(Episode).values(terms="")))
    _, printed = await in_shell(tmp_path, "site", str(site))
    assert "show_address = true" in printed
    assert "dealer@" not in everything(site)
    configure(store, "site", show_address=True)
    Keeper(store, site).update()
    assert len(mail_links(site / "index.html")) == 2


async def test_the_index_says_who_leads(store, keeper, site):
    await store.run(play, "big-risk")
    await store.run(play, "dealers-choice", until=lambda step: step.number == 5)
    keeper.update()
    shown = words(site / "index.html")
    assert re.search(r"at the table\. \w+ leads, with \d+ chips\.", shown)
    [leader] = nodes(site / "standings.html", ".standings tbody tr:first-child bdi")
    assert f"The Big Risk, season 1: {leader.text()}, with CY$" in shown


async def test_a_note_for_the_digest_appears_once_it_has_gone_out(store, keeper, site):
    await store.run(play, "high-survivor", ("Zebedee", "Bob"))
    await store.run(say, "note for the digest: <b>Zebedee</b> is back.")
    keeper.update()
    assert "is back" not in everything(site)
    await store.run(say, "post digest")
    keeper.update()
    assert "<b>Zebedee</b> is back." in words(site / "index.html", ".note")
    assert "is back." in (site / "feed.xml").read_text()
    await store.run(lambda work: erase(work, work.db.query(Person).filter_by(name="Zebedee").one()))
    keeper.update()
    assert "Zebedee" not in everything(site)


async def test_a_home_game_is_open_under_its_episode_and_its_answers_wait(store, keeper, site):
    def until_a_home_game(work):
        follow(work, start(work, "big-risk"), until=lambda: bool(home_games(work)))
        return home_games(work)[0]

    game = await store.run(until_a_home_game)
    keeper.update()
    episode, own = (site / f"episodes/{each}/index.html" for each in ("big-risk-1", "quiz-home-1"))
    questions = [question.text for question in opening(game).paper.questions]
    assert ("dealer@example.org", "enter home game 1", "subscribe") in mail_links(
        site / "index.html"
    )
    assert all(text in words(own) and text not in words(episode, ".story") for text in questions)
    await store.run(play_quiz, {"Homer": "11"}, game)
    keeper.update()
    assert all(text in words(episode, ".story") for text in questions)
    assert "Round 1: home game. Homer won, with 2 points." in words(site / "episodes.html")
    assert "Homer" not in words(site / "standings.html")
    assert "#-1" not in everything(site)
    await store.run(rename, "Ann", "Annika")
    keeper.update()
    assert "Annika" in words(own)
