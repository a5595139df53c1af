"""Ending and naming seasons, and where their standings appear."""

from xml.etree import ElementTree

import pytest
from sqlalchemy import select

from bot.referee import league, seasons, standings
from bot.render import digest
from bot.render.outbox_mail import render_mail
from bot.simulate.demo.studio import LIST
from bot.store.models import CareerRow, OutboxRow, Person
from rules.engine.codec import dump
from rules.engine.league import Career
from tests.support.green_room import in_shell, play, say


def score(work, show="net-poker", **winnings):
    """Counts an episode with these winnings. Whoever has some has won."""
    after = {}
    for name, amount in winnings.items():
        address = f"{name.lower()}@example.org"
        person = work.person_at(address) or work.add(Person(address=address, name=name))
        after[person.id] = Career(1, int(amount > 0), amount)
        work.db.merge(CareerRow(show=show, person_id=person.id, career=dump(after[person.id])))
    seasons.count_episode(work, show, {}, after)


def posts(work, template):
    rows = work.db.scalars(select(OutboxRow).filter_by(template=template))
    return [render_mail(work, row) for row in rows]


async def test_a_season_ends_once_confirmed_and_the_league_carries_over(store):
    def check(work):
        play(work, "net-poker")
        before = standings.table(work, "net-poker")
        top = before["standings"][0]["name"]
        assert f"{top} would be its champion" in say(work, "season", confirm=False)
        assert not posts(work, "season")
        assert "season 2 (Summer 2027) has begun" in say(work, "season, next called Summer 2027")
        [post] = posts(work, "season")
        assert post.subject == f"Net Poker season 1 is over: {top} is the champion"
        after = standings.table(work, "net-poker")
        assert after | {"season": None} == before | {"season": None}
        assert after["season"]["standings"] == []
        assert league.champion(work, "net-poker")

        play(work, "net-poker", ("Dee", "Eve", "Flo"))
        table = standings.table(work, "net-poker")
        assert {row["name"] for row in table["season"]["standings"]} == {"Dee", "Eve", "Flo"}
        assert len(table["standings"]) == 6
        told = say(work, "digest")
        assert "season 1 is over" in told
        assert "standings, season 2 (Summer 2027)" in told
        assert "standings, all-time" in told

    await store.run(check)


@pytest.mark.parametrize(
    ("words", "ends"),
    [
        *((w, True) for w in ("End the season.", "new season", "start a new season please")),
        *(
            (w, True)
            for w in ("season Net Poker", "end season 1", "start season 2", "close season")
        ),
        *((w, True) for w in ('season "Summer"', "end the season and start the next one")),
        *((w, False) for w in ("season?", "season net-poker?", "season 7", "season finale soon")),
        *((w, False) for w in ("season: big-risk", "season: " + "x" * 61, "season name: Spring")),
    ],
)
async def test_only_plain_words_end_it(store, words, ends):
    def check(work):
        score(work, Ann=5)
        assert say(work, words)
        assert seasons.present(work, "net-poker").number == 1 + ends

    await store.run(check)


async def test_ties_share_the_title_and_nothing_wins_none(store):
    def check(work):
        score(work, Ann=3 * 10**9, Bob=3 * 10**9, Cy=1)
        score(work, "big-risk", Ann=0)
        told = say(work, "season")
        assert "Ann and Bob are joint champions of Net Poker season 1" in told
        assert "so it has no champion" in told
        assert [row["rank"] for row in standings.table(work, "net-poker")["standings"]] == [1, 1, 3]
        assert "I have not ended it" in say(work, "season")

    await store.run(check)


async def test_one_show_ends_alone_and_an_episode_under_way_counts_in_the_next(store):
    def check(work):
        score(work, Ann=5)
        score(work, "big-risk", Ann=5)
        play(work, "net-poker", until="over")
        assert "would count in the next season" in say(work, "season net-poker", confirm=False)
        say(work, "season net-poker")
        say(work, "close")
        present = seasons.present(work, "net-poker")
        assert (present.number, present.episodes) == (2, 1)
        assert seasons.present(work, "big-risk").number == 1

    await store.run(check)


async def test_one_digest_tells_of_the_end(store):
    def check(work):
        score(work, Ann=5)
        say(work, "name season: Spring\nseason")
        digest.post_digest(work)
        [post] = posts(work, "digest")
        assert "Ann is the champion of Net Poker season 1 (Spring)" in post.text
        assert post.subject.endswith(": Net Poker season 1 (Spring) is over")
        assert digest.news(work) is None
        assert seasons.present(work, "big-risk").name is None

    await store.run(check)


async def test_the_site_claims_no_record_that_the_standings_beat(store, tmp_path):
    def veteran_and_newcomer(work):
        play(work, "big-risk")
        play(work, "big-risk")
        veteran = work.add(Person(address="vi@example.org", name="Vi"))
        work.add(CareerRow(show="big-risk", person=veteran, career=dump(Career(40, 30))))

    await store.run(veteran_and_newcomer)
    await in_shell(tmp_path, "site", str(tmp_path / "site"))
    page = (tmp_path / "site/standings.html").read_text()
    assert "Most won in one episode" in page
    assert "Most episodes played" not in page


async def test_the_site_keeps_past_seasons(store, tmp_path):
    await store.run(score, Ann=5, Bob=0)
    await store.run(say, "name season: <b>Spring</b>\nseason")
    assert (await in_shell(tmp_path, "site", str(tmp_path / "site")))[0] == 0
    names = "standings.html", "seasons/net-poker-1.html", "feed.xml"
    pages = [(tmp_path / "site" / name).read_text() for name in names]
    for page in pages:
        assert "Ann is the champion of Net Poker season 1 (&lt;b&gt;Spring" in page
    assert 'href="seasons/net-poker-1.html"' in pages[0]
    ElementTree.fromstring(pages[2])


async def test_a_note_under_it_rides_in_its_announcement(season):
    await season.store.run(score, Ann=5)
    await season.command("season\nnote: Thanks for a fine year.")
    await season.command("confirm")
    assert "Thanks for a fine year." in season.text(LIST)
    assert "Ann is the champion" in season.text(LIST)
