import re
from collections import Counter

import pytest
from sqlalchemy import select

from bot.commands.player.erasure import erase
from bot.render.site.lead_chart import lead_chart
from bot.render.transcript import Scene
from bot.render.voice import Voice
from bot.store.models import EventRow, Person
from tests.support.green_room import play
from tests.support.site_pages import everything, nodes, play_quiz, words


async def test_a_transcript_opens_with_its_result_and_folds_its_rounds(store, keeper, site):
    await store.run(play, "net-poker")
    await store.run(play, "top-up-blackjack")
    keeper.update()
    for show, second in (("net-poker", "Round 1: The Poker Run"), ("top-up-blackjack", "Deal 2")):
        page = site / f"episodes/{show}-1/index.html"
        links = {node.attrs["href"]: node.text() for node in nodes(page, "a[href^='#part']")}
        assert list(links.values())[1] == second
        assert [node.text() for node in nodes(page, ".story h2")] == list(links.values())
        assert len(set(links.values())) == len(links)
        assert all(nodes(page, f"details:not([open]) > {anchor}") for anchor in links)
        assert words(page).index(" won") < words(page).index(second)
    assert len(nodes(site / "standings.html", ".chart svg")) == 2


async def test_a_toss_up_counts_only_for_whoever_won_the_buzz(store, keeper, site):
    episode = await store.run(play, "net-poker")
    await store.run(play, "net-poker", until="over", seed=1)
    told = select(EventRow.fields).filter_by(episode_id=episode.id)
    events = await store.run(lambda work: work.db.scalars(told).all())
    ruled = [
        (e.get("recognized") or e["seat"], e["right"])
        for e in events
        if e.get("solution") and e["answer"]
    ]
    given, right = Counter(s for s, _ in ruled), Counter(s for s, is_right in ruled if is_right)
    keeper.update()
    players = nodes(site / "standings.html", ".answers details")
    assert len(players) == 3
    for player in players:
        seat = ("Ann", "Bob", "Cy").index(player.css_first("bdi").text()) + 1
        total, *themes = re.findall(r"(\d+) of (\d+)", player.text())
        assert total == (str(right[seat]), str(given[seat]))
        assert sum(int(of) for _, of in themes) == given[seat]


def test_the_lead_does_not_change_between_the_payments_of_one_step():
    def paid(seat, total):
        return {"kind": "paid_out", "fields": {"seat": seat, "total": total}}

    steps = [[paid(1, 5), paid(2, 5)], [paid(1, 9)], [paid(2, 20), paid(1, 30)], [paid(2, 40)]]
    chart = lead_chart(Voice(None, {"1": "Ann", "2": "Bob"}), [Scene(each, []) for each in steps])
    assert chart["changes"] == 1
    assert [(span["is"], span["turns"]) for span in chart["lanes"][0]["spans"]] == [
        ("level", 1),
        ("ahead", 2),
        ("behind", 1),
    ]


async def test_a_quiz_is_in_points_and_gives_away_no_single_mark(store, keeper, site):
    typed_only = {"typed": 4, "multiple_choice": 0, "true_or_false": 0, "tie_breaker": False}
    store.config = store.config.model_copy(update={"shows": {"quiz": typed_only}})
    sheets = {"Ann": "1111", "Bob": "1010", "Cy": "0001", "Nil": "0000"}
    await store.run(play_quiz, sheets, theme="Word Bridge")
    keeper.update()
    standings = site / "standings.html"
    assert words(standings, ".answers summary") == "Ann 100% 4 of 4 Bob 50% 2 of 4 Cy 25% 1 of 4"
    assert "Word Bridge" not in words(standings, ".answers")
    await store.run(play_quiz, sheets, theme="Word Bridge")
    keeper.update()
    assert words(standings, ".answers td") == "≥80% of 5 60% of 5 ≤20% of 5"
    assert "Ann won, with 4 points. 4 people played." in words(site / "index.html")
    assert "CY$" not in words(standings) + words(site / "episodes/quiz-1/index.html")
    assert "CY$" not in words(site / "index.html", ".listing, main > p")
    assert "Nil" not in everything(site)
    assert not list(site.rglob("record.json"))


@pytest.mark.slow
async def test_a_crowd_is_shown_a_page_at_a_time_and_can_be_forgotten(store, keeper, site):
    await store.run(play_quiz, {"Zebedee": "11110"} | {f"P{n}": "10000" for n in range(200)})
    await store.run(play_quiz, {"Quilla": "11111", "Zebedee": "11000"})
    keeper.update()
    assert len(nodes(site / "standings.html", ".standings tbody tr")) == 20
    pages = sorted((site / "standings/quiz").iterdir())
    assert [len(nodes(page, ".standings tbody tr")) for page in pages] == [200, 2]
    await store.run(lambda work: work.add(Person(address="new@example.org", name="Newt")))
    assert keeper.update() == []
    await store.run(lambda work: erase(work, work.db.query(Person).filter_by(name="Zebedee").one()))
    keeper.update()
    assert "Zebedee" not in everything(site)
