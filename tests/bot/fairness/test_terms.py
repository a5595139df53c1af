"""A forger who knows the secret plays the episode again on other terms, so that all else fits."""

import json
from dataclasses import replace
from random import Random

import pytest

from bot.errors import UserError
from bot.fairness.format import as_record, read_record
from bot.fairness.record import record_of
from bot.fairness.report import findings
from bot.fairness.verify import NotVerified
from bot.shows import SHOWS
from bot.simulate.rehearsal.playout import Playout
from bot.store.models import EventRow
from rules.engine.codec import dump
from rules.engine.league import Career
from rules.engine.log import Start
from tests.support.auditor import audit
from tests.support.green_room import green_room, play
from tests.support.records import check, file_of
from tests.test_saved import RELEASES

SHOW = SHOWS["net-poker"]
NEW, CHAMPION = Career(), Career(played=1, wins=1, winnings=9000, since_retirement=9000, streak=1)
START = Start((CHAMPION, NEW, NEW), SHOW.revision, dump(SHOW.settings()), jackpot=55_000)
RICHER = dump(SHOW.settings(least_consolation=5000, video_poker={"flush": 31}))


def recorded(**changes):
    playout = Playout(SHOWS[SHOW.name], Random(0), start=replace(START, **changes))
    return json.loads(file_of(playout.finish()))


def forged(**changes):
    true = recorded()
    return recorded(**changes) | {key: true[key] for key in ("commitment", "terms")}


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"settings": RICHER}, "settings.video_poker.flush is 31; it should be 30"),
        ({"jackpot": 900_000}, "jackpot is 900000; it should be 55000"),
        ({"pace": "express"}, "pace"),
        ({"theme": "Word Bridge"}, "theme"),
        ({"carried": {"game_2": "wheel"}}, "carried"),
        ({"careers": (replace(CHAMPION, streak=3), NEW, NEW)}, "streak is 3; it should be 1"),
        ({"careers": (replace(CHAMPION, since_retirement=0), NEW, NEW)}, "since_retirement"),
        ({"careers": (NEW, CHAMPION, NEW)}, r"careers\[1\].streak"),
    ],
)
def test_other_terms_fail_against_the_announced_commitment(changes, named):
    with pytest.raises(NotVerified, match=f"sealed terms.*{named}"):
        check(forged(**changes))


def test_so_do_another_number_and_another_revision(monkeypatch):
    with pytest.raises(NotVerified, match="number is 2"):
        check(recorded() | {"number": 2})
    monkeypatch.setitem(SHOWS, SHOW.name, replace(SHOW, revision=2))
    with pytest.raises(NotVerified, match="revision is 2"):
        check(forged(revision=2))


def test_the_champion_may_stay_away():
    assert check(forged(careers=(NEW,) * 3))


def test_a_newcomer_to_a_seat_brings_no_streak():
    data = recorded()
    data["log"].insert(1, {"kind": "replaced", "seat": 2, "career": dump(CHAMPION)})
    with pytest.raises(NotVerified, match=r"log\[1\].career.streak"):
        check(data)


def test_the_terms_cannot_be_rewritten_or_left_off():
    data = forged(settings=RICHER)
    as_version_1 = {key: value for key, value in data.items() if key != "terms"} | {"version": 1}
    rewritten = data | {"terms": recorded(settings=RICHER)["terms"]}
    for each in (as_version_1, data | {"terms": ""}, rewritten):
        with pytest.raises(NotVerified, match="not the commitment"):
            check(each)
    for each in (data | {"version": 1}, as_version_1 | {"version": 2}):
        with pytest.raises(UserError, match=r"damaged.*terms"):
            check(each)


def test_verify_prints_the_settings_that_differ_from_the_defaults():
    assert findings(as_record(recorded(settings=RICHER)), False)[:7] == [
        "Terms:       sealed in the commitment",
        "Rules:       revision 1, at the written pace",
        "Jackpot:     55000 brought forward",
        "Champion:    seat 1, with a streak of 1",
        "Settings:    the defaults, but for these",
        "  video_poker.flush = 31 (default 30)",
        f"  least_consolation = 5000 (default {START.settings['least_consolation']})",
    ]
    assert "Settings:    the defaults" in findings(as_record(recorded()), False)


def test_verify_says_that_the_first_release_sealed_no_terms():
    assert "NOT sealed" in findings(read_record(RELEASES[0] / "records/poker-dice.json"), False)[0]


@pytest.mark.parametrize("name", ["net-poker", "dealers-choice"])
@pytest.mark.slow
async def test_a_seasons_records_fit_what_was_announced(tmp_path, name):
    """The second episode inherits a champion and a jackpot, or the first one's games."""

    def season(work):
        for seed in range(2):
            episode = play(work, name, seed=seed)
            rows = work.db.query(EventRow).filter_by(episode_id=episode.id, scripted=False)
            data = json.loads(json.dumps(record_of(work, episode)))
            assert [row.fields["commitment"] for row in rows] == [data["commitment"]] * 2
            assert check(data)
            assert audit(data)
        return data["terms"]

    prize = '[shows.dealers-choice]\nbonus_dice.prize = "a café date, from ann@example.org"'
    async with green_room(tmp_path, prize) as store:
        terms = await store.run(season)
    sealed = json.loads(terms)
    assert (sealed["champion"] and sealed["jackpot"]) or sealed["carried"]
    assert "ann@" not in terms
