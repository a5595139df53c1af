"""A wait falls on everyone who played a seat, and on nobody who did not."""

import json
from email.headerregistry import Address

import pytest

from bot.commands.from_hosts.run_lines import run_commands
from bot.commands.order import Order
from bot.commands.player import leaving
from bot.referee import league, lifecycle, sitting_out
from bot.referee.deadlines import act_on_deadlines
from bot.referee.episodes import latest_step
from bot.referee.journal import Journal
from bot.referee.people import ensure_person, people_behind
from bot.store.models import Alias, CareerRow, Entrant, Memo
from rules.engine.codec import dump
from rules.engine.league import Career
from tests.support.green_room import play, play_on
from tests.support.season import ANN, BOB, CY, DEE, SETTLE, newest_episode

SHOW = "net-poker"
TAGGED = Address("Annie", "ann+again", ANN.domain)


def add_alternate(work, episode):
    dee = ensure_person(work, "dee@example.org", "Dee")
    work.add(Entrant(episode_id=episode.id, person_id=dee.id, entry={}, alternate=1))
    return dee


def sends_a_move(work, episode, seat):
    """The green room writes its moves straight into the log."""
    next(t for t in latest_step(work, episode).turns if t.seat == seat).moves = {"q1": {}}


def obey(work, text):
    asked = run_commands(work, text, Order(""), [])
    return run_commands(work, "confirm", Order(""), asked.pending) if asked.pending else asked


def wait_of(work, person):
    return league.career(work, SHOW, person).wait


def at_step(number):
    return lambda step: step.number == number


def play_until_someone_is_out(work, show=SHOW):
    episode = play(work, show, until=at_step(1))
    for seat in (1, 2, 3) if show == SHOW else ():
        sends_a_move(work, episode, seat)

    def losers(step=None):
        told = [each.event for each in Journal(work, episode).game.told]
        rounds = [e for e in told if e.kind == "round_won" and e.round > 1]
        placed = [e.seat for e in told if e.kind == "place_taken"]
        return placed + [seat for e in rounds for seat in e.scores if seat != e.seat]

    play_on(work, episode, losers)
    [out] = losers()
    return episode, episode.seats[out - 1]


@pytest.mark.parametrize(
    "leave",
    [leaving.withdraw, leaving.unsubscribe, leaving.forget, lambda w, p: obey(w, f"ban {p.name}")],
)
async def test_a_seat_that_is_out_of_the_game_is_not_handed_on(store, leave):
    def check(work):
        episode, seat = play_until_someone_is_out(work)
        loser, address, dee = seat.person, seat.person.address, add_alternate(work, episode)
        leave(work, loser)
        assert (seat.person, seat.state) == (loser, "withdrawn")
        play_on(work, episode)
        assert (sitting_out.left(work, SHOW, address), wait_of(work, dee)) == (3, 0)

    await store.run(check)


@pytest.mark.parametrize("show", [SHOW, "big-risk"])
async def test_nor_can_the_host_hand_it_on(store, show):
    def check(work):
        episode, seat = play_until_someone_is_out(work, show)
        add_alternate(work, episode)
        return obey(work, f"replace seat {seat.seat}").answers[0]["kind"]

    assert await store.run(check) == "desk_seat_is_out"


@pytest.mark.parametrize("by_the_host", [False, True])
async def test_both_who_played_a_seat_wait_and_one_who_sent_nothing_does_not(seated, by_the_host):
    def finish(work):
        episode = newest_episode(work)
        play_on(work, episode)
        return {row.person.name: row.career for row in work.db.query(CareerRow)}

    def replace_seats(work):
        episode = newest_episode(work)
        ann, dee = episode.seats[0].person, add_alternate(work, episode)
        obey(work, "replace Ann") if by_the_host else leaving.withdraw(work, ann)
        assert episode.seats[0].person is dee
        obey(work, "replace Bob with eve@example.org")
        play_on(work, episode, lambda step: step.turns[0].seat == 1)
        sends_a_move(work, episode, 1)

    await seated.all_pass(ANN, BOB, CY)
    await seated.wait(SETTLE)
    await seated.studio.stop_daemon()
    await seated.store.run(replace_seats)
    careers = await seated.store.run(finish)
    assert (careers["Ann"]["wait"], careers["Ann"]["played"]) == (3, 1)
    assert careers["Dee"]["wait"] == (0 if careers["Dee"]["streak"] else 3)
    assert careers["Eve"]["wait"] == 0


async def test_giving_up_a_seat_before_any_move_brings_no_wait(store):
    def check(work):
        episode = play(work, SHOW, until=at_step(1))
        ann, bob = (seat.person for seat in episode.seats[:2])
        add_alternate(work, episode)
        leaving.withdraw(work, ann)  # to the alternate
        leaving.withdraw(work, bob)  # to nobody
        play_on(work, episode)
        return wait_of(work, ann), wait_of(work, bob)

    assert await store.run(check) == (0, 0)


@pytest.mark.parametrize("until", ["over", "final"])
async def test_a_champion_who_gives_up_the_title_waits_like_anyone_else(store, until):
    def check(work):
        episode = play(work, SHOW, until=at_step(1))
        for seat in (1, 2, 3):
            sends_a_move(work, episode, seat)
        play_on(work, episode, until)
        champion = episode.seats[episode.outcome["returning"] - 1].person
        leaving.withdraw(work, champion)
        if until == "over":
            lifecycle.finalize(work, episode)
        return league.champion(work, SHOW), wait_of(work, champion)

    assert await store.run(check) == (None, 3)


@pytest.mark.slow
async def test_the_hash_covers_every_address_and_goes_when_the_wait_ends(store):
    def check(work):
        episode = play(work, SHOW)
        loser = next(s.person for s in episode.seats if s.seat != episode.outcome["returning"])
        address = loser.address
        work.add(Alias(address="second@example.org", person=loser))
        assert leaving.forget(work, loser)["hashed"]
        memos = json.dumps([memo.value for memo in work.db.query(Memo)])
        assert address.partition("@")[0] not in memos
        for still in (3, 2, 1):
            for each in (address, address.replace("@", "+x@"), "second@example.org"):
                assert sitting_out.left(work, SHOW, each) == still
            play(work, SHOW, names=("Dee", "Eve", "Flo"))
            act_on_deadlines(work, work.now)
        assert (sitting_out.left(work, SHOW, address), work.recall("waits")) == (0, {})

    await store.run(check)


async def test_no_hash_is_kept_without_a_wait_or_past_a_cancelled_episode(store):
    def check(work):
        assert not leaving.forget(work, play(work, "high-survivor").seats[0].person)["hashed"]
        episode = play(work, SHOW, names=("Dee", "Eve", "Flo"), until=at_step(1))
        sends_a_move(work, episode, 1)
        assert leaving.forget(work, episode.seats[0].person)["hashed"]
        lifecycle.cancel(work, episode)
        act_on_deadlines(work, work.now)
        assert work.recall("waits") == {}

    await store.run(check)


async def test_neither_a_plus_tag_nor_being_forgotten_clears_a_wait_or_doubles_a_title(qualifying):
    def have_played(work):
        for player, career in ((ANN, Career(1, wait=2)), (BOB, Career(1, 1, streak=1))):
            who = ensure_person(work, player.addr_spec, player.display_name).id
            work.add(CareerRow(show=SHOW, person_id=who, career=dump(career)))

    await qualifying.store.run(have_played)
    assert "No need, champion" in await qualifying.enter(Address("B", "bob+2", BOB.domain), 0)
    for address in (TAGGED, ANN):
        assert "sit out 2 more episodes" in await qualifying.enter(address, 0)
    assert "keyed hash" in await qualifying.reply(ANN, "forget me")
    assert "I keep a keyed hash of your address" in await qualifying.reply(ANN, "confirm")
    for address in (TAGGED, ANN):
        assert "sit out 2 more episodes" in await qualifying.enter(address, 0)
    assert "You're in" in await qualifying.enter(DEE, 0)


async def test_one_mailbox_has_one_entry(qualifying):
    await qualifying.enter(TAGGED, 0)
    assert "another of your addresses" in await qualifying.enter(ANN, 1)
    assert len(await qualifying.rows(Entrant)) == 1
    await qualifying.reply(ANN, "77")
    [entrant] = await qualifying.rows(Entrant)
    assert (entrant.person.address, entrant.entry["move"]) == (ANN.addr_spec, 77)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("ann+a+b@example.org", "ann@example.org", True),
        ("a.nn+x@googlemail.com", "ann@gmail.com", True),
        ("a.nn@example.org", "ann@example.org", False),
        ("ann@example.com", "ann@example.org", False),
        ("+1555@example.org", "+1666@example.org", False),
    ],
)
async def test_which_addresses_share_a_mailbox(store, one, other, same):
    def check(work):
        both = [ensure_person(work, one, ""), ensure_person(work, other, "")]
        assert [len(people_behind(work, each.address)) for each in both] == [1 + same] * 2

    await store.run(check)
