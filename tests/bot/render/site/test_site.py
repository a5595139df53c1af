import json
import logging
import re
from datetime import timedelta
from xml.etree import ElementTree

import feedparser
import pytest
from sqlalchemy import select

from bot.commands.player.erasure import erase
from bot.commands.player.mentions import FORMER_PLAYER
from bot.errors import UserError
from bot.referee import timers
from bot.referee.journal import Journal, announce
from bot.referee.lifecycle import cancel, finalize
from bot.referee.seats import hand_over
from bot.referee.swaps import ThrownOut
from bot.render.site import episode_page, manual
from bot.render.site.folder import LISTING
from bot.render.site.keeper import Keeper
from bot.render.transcript import scenes
from bot.shows import SHOWS
from bot.simulate.demo.main import run_demo
from bot.store.models import Episode, EventRow, Person, StepRow, Token
from rules.engine.chance import commitment
from tests.support.green_room import HOSTILE_NAMES, green_room, in_shell, open_entries, play
from tests.support.season import ANN, BOB, CY, SETTLE
from tests.support.site_pages import everything, nodes, rename, words

QUICK = "high-survivor"
QUICK_PAGE = "episodes/high-survivor-1/index.html"


async def test_the_command_writes_a_site_before_any_episode(store, site, tmp_path):
    code, printed = await in_shell(tmp_path, "site", str(site))
    assert code == 0, printed
    links = {node.text(): node.attrs["href"] for node in nodes(site / "index.html", ".shows a")}
    assert set(links) == {show.title for show in SHOWS.values()}
    assert all(title in words(site / link) for title, link in links.items())
    assert not feedparser.parse((site / "feed.xml").read_bytes()).bozo


@pytest.mark.slow
async def test_the_demo_leaves_a_site(tmp_path, site):
    await run_demo(SHOWS["video-slot"], seed=1, play=False, out=tmp_path)
    assert "Latest results Video Slot Challenge #1 Final" in words(site / "index.html")
    [record] = site.rglob("record.json")
    assert record.read_bytes() == (tmp_path / "record.json").read_bytes()


async def test_nothing_hidden_is_shown_while_play_goes_on(store, keeper, site):
    playing = await store.run(play, "net-poker", until=lambda step: step.number == 1)
    calling = await store.run(open_entries, "big-risk")

    def hidden(work):
        asked = Journal(work, work.db.get(Episode, playing.id)).game.questions.values()
        texts = [question.text for question in asked]
        return [*texts, *work.db.scalars(select(Token.token)), playing.secret, calling.secret]

    keeper.update()
    shown = " ".join(words(page) for page in site.rglob("*.html")) + everything(site)
    assert [secret for secret in await store.run(hidden) if secret.lower() in shown.lower()] == []
    assert "@example.org" not in shown.replace("dealer@example.org", "")
    assert not list(site.rglob("record.json"))
    assert commitment(playing.secret, playing.terms) in words(
        site / "episodes/net-poker-1/index.html"
    )
    assert re.search("Open to enter.*The Big Risk #1.*Entries close", words(site / "index.html"))
    assert re.search("Now playing.*Net Poker #1.*Ann, Bob and Cy", words(site / "index.html"))


async def test_private_and_void_events_and_typed_addresses_are_left_out(store, keeper, site):
    def tell(work):
        episode = play(work, QUICK)
        for question, hidden in (
            ("for one seat", {"audience": [1]}),
            ("undone", {"void": True}),
            ("mail ann.b+x@mail.example.org now", {}),
        ):
            announce(work, episode, ThrownOut(question))
            row = work.db.scalars(select(EventRow).order_by(EventRow.id.desc())).first()
            for name, value in hidden.items():
                setattr(row, name, value)

    await store.run(tell)
    keeper.update()
    assert words(site / QUICK_PAGE).count("thrown out") == 1
    assert "mail … now" in words(site / QUICK_PAGE)


async def test_a_board_waits_while_its_question_is_open(store):
    def boards(work):
        episode = play(work, QUICK, until=lambda step: step.number == 3)
        steps = work.db.scalars(select(StepRow).order_by(StepRow.number)).all()
        for step, question in zip(steps, ("closed", "puzzle", "puzzle"), strict=True):
            step.turns[0].asks, step.board = [{"question_id": question}], [{"clue": step.number}]
        while_open = [scene.board for scene in scenes(work, episode) if scene.board]
        steps[-1].state = "closed"
        return while_open, [scene.board for scene in scenes(work, episode) if scene.board]

    every = [[{"clue": number}] for number in (1, 2, 3)]
    assert await store.run(boards) == (every[:1], every)


async def test_the_secret_and_the_record_come_only_with_the_final_result(store, keeper, site):
    episode = await store.run(play, QUICK, until="over")
    abandoned = await store.run(play, "top-up-blackjack", until=lambda step: True)
    await store.run(lambda work: cancel(work, work.db.get(Episode, abandoned.id)))
    keeper.update()
    assert "Provisional" in words(site / QUICK_PAGE)
    assert episode.secret not in everything(site)
    await store.run(lambda work: finalize(work, work.db.get(Episode, episode.id)))
    keeper.update()
    assert episode.secret in words(site / QUICK_PAGE)
    [record] = site.rglob("record.json")
    assert json.loads(record.read_text())["secret"] == episode.secret
    assert abandoned.secret not in everything(site)


async def test_the_feed_keeps_its_ids_and_holds_names_as_text(store, keeper, site):
    await store.run(play, QUICK, ("Bell\x07", *HOSTILE_NAMES))
    keeper.update()
    before = feedparser.parse((site / "feed.xml").read_bytes())
    assert (before.version, before.bozo) == ("atom10", False)
    assert [entry.title for entry in before.entries] == [
        "High Survivor #1: the result",
        "High Survivor #1 has opened",
    ]
    for entry in ElementTree.parse(site / "feed.xml").findall("{*}entry"):
        tags = [child.tag.partition("}")[2] for child in entry.iter()]
        assert tags == ["entry", "id", "title", "updated", "link", "summary"]
    assert all(name in before.entries[0].summary for name in HOSTILE_NAMES)
    assert all(e.updated_parsed and (site / e.link).is_file() for e in before.entries)
    await store.run(rename, "Bell\x07", "Belle")
    await store.run(open_entries, "big-risk")
    Keeper(store, site / "elsewhere").update()
    after = feedparser.parse((site / "elsewhere/feed.xml").read_bytes())
    assert after.feed.id == before.feed.id
    assert {entry.id for entry in before.entries} < {entry.id for entry in after.entries}


async def test_the_feed_links_to_where_the_site_is_served(tmp_path, site):
    async with green_room(tmp_path, '[site]\nurl = "https://example.org/games"') as store:
        await store.run(play, QUICK)
        Keeper(store, site).update()
    [result, _] = feedparser.parse((site / "feed.xml").read_bytes()).entries
    assert result.link == f"https://example.org/games/{QUICK_PAGE}"


def test_a_daemon_that_is_stopping_does_not_wait_for_the_whole_site(store, site):
    first = Keeper(store, site, must_stop=iter([False, True]).__next__).update()
    rest = Keeper(store, site).update()
    assert len(first) == 1 and rest and first[0] not in rest


async def test_only_the_pages_that_changed_are_made_again(store, keeper, site, monkeypatch):
    await store.run(play, QUICK)
    calling = await store.run(open_entries, "big-risk")
    keeper.update()
    assert Keeper(store, site).update() == []
    made, parts = [], episode_page.parts
    monkeypatch.setattr(
        episode_page, "parts", lambda v, told: made.append(v.show) or parts(v, told)
    )
    assert keeper.update() == []

    def extend(work):
        timers.extend(
            work, timers.find_timer(work.db.merge(calling), "qualifying"), timedelta(days=1)
        )

    await store.run(extend)
    changed = keeper.update()
    assert changed == ["episodes/big-risk-1/index.html", "episodes.html", "feed.xml", "index.html"]
    assert made == ["big-risk"]


async def test_a_name_changed_or_forgotten_leaves_no_copy(store, keeper, site):
    await store.run(play, QUICK, ("Zebedee", "Quilla", "Cy"))
    keeper.update()
    assert "Zebedee" in words(site / "standings.html")
    await store.run(rename, "Zebedee", "Zed")
    keeper.update()
    assert "Zebedee" not in everything(site)
    await store.run(lambda work: erase(work, work.db.query(Person).filter_by(name="Quilla").one()))
    keeper.update()
    assert "Quilla" not in everything(site)
    assert FORMER_PLAYER in words(site / QUICK_PAGE)


async def test_a_player_who_was_replaced_is_named_until_forgotten(store, keeper, site):
    def replace_the_first(work):
        episode = play(work, QUICK, ("Zebedee", "Bob"), until=lambda step: step.number == 3)
        newcomer = work.add(Person(address="new@example.org", name="Newt"))
        hand_over(work, episode, episode.seats[0], newcomer)

    await store.run(replace_the_first)
    keeper.update()
    before, _, _ = words(site / QUICK_PAGE, ".story").partition("Newt takes over")
    assert "Zebedee" in before
    assert "Newt" not in before
    await store.run(lambda work: erase(work, work.db.query(Person).filter_by(name="Zebedee").one()))
    keeper.update()
    assert "Zebedee" not in everything(site)


async def test_a_page_that_cannot_be_made_goes_and_the_rest_are_written(
    store, keeper, site, monkeypatch
):
    await store.run(play, QUICK, ("Zebedee", "Bob", "Cy"))
    keeper.update()
    await store.run(rename, "Zebedee", "Zed")
    with monkeypatch.context() as broken:
        broken.setattr(episode_page, "parts", None)
        with pytest.raises(UserError, match=QUICK_PAGE):
            keeper.update()
    assert "Zebedee" not in everything(site)
    assert keeper.update() == [QUICK_PAGE]


async def test_an_uninstalled_show_keeps_its_results(store, keeper, site, monkeypatch):
    episode = await store.run(play, QUICK)
    keeper.update()
    monkeypatch.delitem(SHOWS, QUICK)
    Keeper(store, site).update()
    assert re.search(f" won.*no longer installed.*{episode.secret}", words(site / QUICK_PAGE))
    assert not (site / "rules/high-survivor.html").exists()


async def test_only_its_own_files_are_removed(keeper, site, tmp_path):
    for path in ("CNAME", "old/ours.html", "kept/ours.html", "kept/theirs.html", "../outside"):
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_text("text")
    (site / LISTING).write_text("old/ours.html\nkept/ours.html\n../outside\n\n")
    keeper.update()
    assert not (site / "old").exists()
    assert [path.name for path in (site / "kept").iterdir()] == ["theirs.html"]
    assert (site / "CNAME").exists()
    assert (tmp_path / "outside").exists()


async def test_a_file_of_the_hosts_is_never_overwritten(keeper, site):
    site.mkdir()
    (site / "index.html").write_text("My home page")
    with pytest.raises(UserError, match=r"index\.html is in the site's way"):
        keeper.update()
    assert everything(site) == "My home page"


async def test_records_go_to_whoever_set_them_first(store, keeper, site):
    def season(work):
        for winner, cash in ((1, 500), (1, 900), (2, 900), (1, 100), (2, 0), (2, 0)):
            episode = play(work, QUICK, until=lambda step: True)
            episode.outcome = {"winners": [winner], "winnings": {str(winner): cash}}
            finalize(work, episode)

    await store.run(season)
    keeper.update()
    assert words(site / "standings.html", ".records dd") == (
        "CY$900 Ann, in episode 2 3 Ann, in episode 4 2 Ann, in episode 2 6 Ann, in episode 6"
    )
    assert (
        words(site / "standings.html", ".standings tbody tr:first-child > *")
        == "1 Ann CY$1,500 3 6"
    )


@pytest.mark.parametrize(("own", "shown"), [("h1 { color: red }", "red"), ("{{ oops }}", ":root")])
async def test_a_hosts_template_is_used_unless_it_is_broken(store, site, tmp_path, own, shown):
    (tmp_path / "own/site").mkdir(parents=True)
    (tmp_path / "own/site/style.css.j2").write_text(own)
    bot = store.config.bot.model_copy(update={"templates": tmp_path / "own"})
    store.config = store.config.model_copy(update={"bot": bot})
    Keeper(store, site).update()
    assert shown in (site / "style.css").read_text()


def test_a_rulebook_links_only_to_what_exists_and_loads_nothing():
    text = "# T\n## A: b\n## A: b\n[1](../a/net-poker.md#hands) [2](setup.md) ![3](x.png) <b>4</b>"
    chapter = manual.chapter(text, ["net-poker"])
    assert chapter.sections == [("a-b", "A: b"), ("a-b-1", "A: b")]
    assert '<p><a href="../rules/net-poker.html#hands">1</a> 2 3 &lt;b&gt;4' in chapter.html


@pytest.mark.config(site={"folder": "site"}, play={"review": "none"}, posts={"home_game": False})
async def test_the_daemon_shows_a_move_once_it_is_played_and_drops_it_in_a_retake(seated, site):
    page = site / "episodes/net-poker-1/index.html"
    question = (await seated.questions(ANN))[0]
    await seated.reply(ANN, "1. xylophone, 50\n2. pass\n3. pass\n4. pass\n5. pass")
    assert "xylophone" not in everything(site)
    assert question.text not in words(page)
    await seated.all_pass(BOB, CY)
    await seated.wait(SETTLE)
    assert question.text in words(page)
    assert re.search("xylophone.*Ann loses 10.*screen", words(page))
    await seated.command("overrule 1")
    await seated.command("confirm")
    assert re.search("Retake!.*Ann scores 10.*screen", words(page))
    assert "Ann loses 10" not in words(page)


@pytest.mark.config(site={"folder": "password/site"})
async def test_a_site_that_cannot_be_written_does_not_stop_the_daemon(season, caplog):
    await season.command("open net-poker")
    assert "You're in" in await season.enter(ANN, 0)
    logged = [*caplog.get_records("setup"), *caplog.records]
    [complaint] = [record.getMessage() for record in logged if record.levelno >= logging.WARNING]
    assert "Cannot write the site" in complaint
