"""Sheets and words as a host who has run a show by hand brings them."""

import pytest
from sqlalchemy import select, update

from bot.commands.table import suggest
from bot.questions import reservations
from bot.referee import notes
from bot.simulate.demo.studio import HOST, LIST
from bot.store.models import OutboxRow, Person
from tests.bot.commands.host.test_notes import ann_answers_walrus
from tests.support.green_room import play, say
from tests.support.leagues import LEAGUE, bring, careers
from tests.support.planning import drawn_by_round, load, plan_of, sheet
from tests.support.season import ANN, BOB, CY, DEE, newest_episode

IN_BLOCKS = """episode,round,question,answer,theme,options
net-poker 1,qualifier,How many steps has the tower?,1665,,
1,round 1,Through Rome?,Tiber,Rivers,
,,Through Paris?,Seine,,
,,Which is a fish?,Cod,,Cod|Cow
,,Through Cairo?,Nile,,
1,round 2,Largest bird?,Ostrich,Birds,
,,Largest state?,Alaska,-,
,,Smallest state?,Rhode Island,,
1,The Final,Fe?,Iron,,
1,round 9,Au?,Gold,,
"""


async def test_a_theme_on_the_first_row_of_a_block_is_the_rounds(store):
    def check(work):
        told = load(work, IN_BLOCKS)
        themes = [
            each.row.theme for each in sorted(reservations.kept(work), key=lambda k: k.row.id)
        ]
        assert themes == ["", "Rivers", "Rivers", "", "Rivers", "Birds", "", "", ""]
        assert "2 rows have no theme" in told
        assert told.count("none is announced") == 1
        assert "Gold" not in told
        assert plan_of(work)["net-poker", 1, "round 3", "text"] == ["Fe?"]
        preview = say(work, "preview net-poker")
        assert "Round 1, toss-ups: Rivers" in preview
        assert "Then these, for as long as it lasts:" in preview
        say(work, "open net-poker with a@example.org, b@example.org and c@example.org")
        assert drawn_by_round(work, newest_episode(work))["round 1", "text"][0].theme == "Rivers"

    await store.run(check)


async def test_a_later_plan_does_not_suggest_skipping_an_earlier_one(store):
    def check(work):
        say(work, "set net-poker episode 213")
        load(work, sheet(episode="net-poker 213"))
        told = load(work, sheet({"round 1": ["Capital of Peru?,Lima,,,"]}, "net-poker 214"))
        assert "episode 214" not in told

    await store.run(check)


@pytest.mark.parametrize("heading", ["E-mail addr.", "Player's email", "EMAIL ID"])
async def test_an_untidy_league(store, heading):
    content = (
        f"Net Poker\nContestant,{heading},Total $,Streak\nAnn Lee*,ann@example.org,900,2\n"
        "Outlaw's jackpot,,85000,\nNext show,,213,\n"
    )

    def check(work):
        told = bring(work, content)
        assert "Ann Lee is the champion" in told
        assert "The jackpot is CY$85,000. The next episode is #213." in told

    await store.run(check)


async def test_rename(store):
    def check(work):
        bring(work, LEAGUE)
        assert "Ann is now shown as Ann Lee." in say(work, "rename Ann to Ann Lee")
        for words in ("Bob", "Bob to bob@example.org", "Bob to www.example.org", "Zed to Bob"):
            assert "now shown" not in say(work, f"rename {words}")
        assert set(careers(work)) == {"Ann Lee", "Bob", "Cy", "Di"}
        assert "now called" in say(work, "rename the season: Spring")

    await store.run(check)


@pytest.mark.parametrize(
    "words", ["The jackpot should be $85,000", "next show is #213", "Walt sits out 2 more shows"]
)
def test_a_figure_in_a_sentence_suggests_set(words):
    assert suggest(words)["fields"]["commands"][0] == "set"


async def test_a_shows_season_in_everyday_words(store):
    def check(work):
        play(work, "net-poker")
        for words in (
            "end the net poker season",
            "Please finish Net Poker's season.",
            "start a new net-poker season, called Spring",
        ):
            assert "Net Poker season 1 would end" in say(work, words, confirm=False)
        assert "would end" not in say(work, "End of a great season", confirm=False)

    await store.run(check)


async def test_notes_to_the_list_are_kept_for_the_site(store):
    def check(work):
        def posted():
            return [note["event"]["fields"]["lines"][0] for note in notes.posted(work)]

        bring(work, LEAGUE)
        play(work, "big-risk")
        say(work, "note for the digest: Di is back.")
        assert posted() == []
        say(work, "post digest")
        assert "What a year!" in say(work, "season\nnote: What a year!")
        say(work, "forget di@example.org")
        assert posted() == ["What a year!", "Former Player is back."]
        [post] = work.db.scalars(select(OutboxRow).filter_by(template="season"))
        assert "What a year!" in str(post.facts["preface"])

    await store.run(check)


async def test_a_note_under_close_reaches_those_who_were_not_seated(qualifying):
    await qualifying.studio.server.add_user(DEE.addr_spec)
    for off_by, entrant in enumerate((ANN, BOB, CY, DEE)):
        await qualifying.enter(entrant, off_by)
    await qualifying.store.run(lambda work: work.db.execute(update(Person).values(proved=True)))
    await qualifying.command("close\nnote: What a turnout!")
    assert "Entry to Net Poker #1 is closed." in await qualifying.command("confirm")
    assert all("What a turnout!" in qualifying.text(each) for each in (ANN, DEE))


@pytest.mark.config(play={"review": "all"})
async def test_a_note_under_throw_out_goes_with_the_fresh_question(seated):
    await ann_answers_walrus(seated)
    await seated.reply(HOST, "throw out 1\nnote: Badly worded.")
    assert "Badly worded." not in seated.text(BOB)
    await seated.command("confirm")
    assert "Badly worded." in seated.text(BOB)


async def test_an_exhibition_is_not_announced_as_played_for_the_jackpot(season):
    await season.command("open net-poker exhibition")
    assert "outlaw's jackpot" not in season.text(LIST)
    assert "not at stake" in season.text(LIST)
