"""A host who plays is shown nothing secret, and has no say over their rivals."""

from dataclasses import replace
from email.headerregistry import Address

import pytest

from bot.commands.command import host_command
from bot.commands.finder import Finder
from bot.commands.from_hosts import lines
from bot.commands.from_hosts.run_lines import run_commands
from bot.commands.order import Order, answer
from bot.mail.outbox import tell_hosts
from bot.referee import league, qualifying, seen_questions
from bot.referee.entries import why_entry_refused
from bot.referee.episodes import latest_step
from bot.referee.people import ensure_person
from bot.referee.playing_hosts import played_by
from bot.referee.waiting_entries import keep_for_the_host
from bot.render.outbox_mail import render_mail
from bot.render.voice import Voice
from bot.simulate.demo.studio import HOST, person
from bot.simulate.demo.writing import reply_to, text_of
from bot.store.models import Alias, BankRow, Entrant, InboxRow, OutboxRow
from tests.support.bank import add_question
from tests.support.green_room import open_entries, play
from tests.support.season import ANN, BOB, CY, DAY, SETTLE, newest_episode

ME = "host@example.org"
REFUSED = "You have a part in"
SECOND = person("Second")
TAGGED = Address("Hostess", "host+play", HOST.domain)
two_hosts = pytest.mark.config(bot={"hosts": [HOST.addr_spec, SECOND.addr_spec]})


def desk(work, text, host=ME, episode=None):
    """The words of the answer, to a reply to the mail about the episode's latest step."""
    step = episode and latest_step(work, episode)
    order = Order("", episode, step, by_mail=bool(host), host=host)
    return Voice()["events"](run_commands(work, text, order, []).answers)


def seat(work, address=ME, show="net-poker"):
    desk(work, f"open {show} with ann@example.org, bob@example.org and {address}", host=None)
    return newest_episode(work)


def enter(work, episode, address=ME, alternate=None):
    entry = {"move": 1, "arrival": [0, 0]}
    who = ensure_person(work, address, "").id
    work.add(Entrant(episode_id=episode.id, person_id=who, entry=entry, alternate=alternate))


def linked(work):
    episode = seat(work, "cy@example.org")
    work.add(Alias(address="host+play@example.org", person=episode.seats[2].person))


def champion(work):
    play(work, "net-poker")
    league.champion(work, "net-poker").address = ME
    open_entries(work, "net-poker")


def turn_mail(season, player):
    return [mail for mail in season.mail(player) if "your move" in mail["Subject"]][-1]


async def open_with_the_host(season, before=""):
    for reader in (ANN, BOB, SECOND):
        await season.studio.server.add_user(reader.addr_spec)
    return await season.command(f"{before}open net-poker with {ANN}, {BOB} and {HOST}")


async def open_questions(season):
    return [question for _, question in (await season.game()).unplayed_questions]


async def end_with_a_doubt(season, third=HOST):
    """Round 1's toss-ups, of which Ann alone answers one."""
    given = (await season.questions(ANN))[0].answer + " mulch"
    rest = "\n2. pass\n3. pass\n4. pass\n5. pass"
    await season.reply(ANN, f"1. {given}, 50{rest}")
    for player in (BOB, third):
        await season.reply(player, f"1. pass{rest}", turn_mail(season, player))
    await season.wait(SETTLE)
    return given


@pytest.mark.parametrize(
    "take_part",
    [
        seat,
        lambda work: seat(work, "host+play@example.org"),
        linked,
        champion,
        lambda work: enter(work, open_entries(work, "net-poker")),
        lambda work: enter(work, seat(work, "cy@example.org"), alternate=1),
    ],
)
async def test_any_part_in_an_episode_shuts_the_bank(store, take_part):
    def check(work):
        take_part(work)
        for text in (
            "preview",
            "preview big-risk",
            "find the",
            "swap 1",
            "delete question 1",
            "accept 1: x",
            "fix question 1: answer: x",
            "add question: Why? answer: x",
        ):
            assert desk(work, text).startswith(f"{REFUSED} Net Poker #"), text
        assert "The answer:" in desk(work, "preview", host="other@example.org")
        assert "The answer:" in desk(work, "preview", host=None)

    await store.run(check)


async def test_a_host_has_no_say_over_rivals_but_still_runs_the_show(store):
    def check(work):
        episode = seat(work)
        for text in (
            "approve",
            "1 wrong",
            "throw out 1",
            "rulings",
            "overrule 1",
            "move for Ann: 1. pass",
            "autoplay Ann",
            "replace Ann with dee@example.org",
            "close",
            "ban ann@example.org",
            "forget ann@example.org",
        ):
            assert desk(work, text, episode=episode).startswith(REFUSED), text
        for text in ("nudge", "extend 1 day", "pause", "resume", "recap", "ban spam@example.org"):
            assert not desk(work, text, episode=episode).startswith(REFUSED), text
        assert "would take over" in desk(work, "replace seat 3 with dee@example.org")
        episode.seats[0].misses = 2
        assert "now plays its defaults" in desk(work, "autoplay Ann")

    await store.run(check)


async def test_a_new_command_or_notice_is_hidden_until_it_is_cleared(store, monkeypatch):
    peek = host_command("peek", "other")(lambda work, order: answer("forgotten"))

    def check(work):
        episode = seat(work)
        monkeypatch.setattr(lines, "_FINDER", Finder("host_lead", {peek: peek.forms}))
        assert desk(work, "peek").startswith(REFUSED)
        tell_hosts(work, "gossip", episode, words="Ann said Paris")
        tell_hosts(work, "fault", episode, cause="KeyError: Paris")
        notices = work.db.query(OutboxRow).filter_by(template="notice").order_by(OutboxRow.id)
        return [render_mail(work, row).text for row in notices]

    gossip, fault = await store.run(check)
    assert "it could give something away" in gossip
    assert 'Reply "resume"' in fault
    assert "Paris" not in gossip + fault


async def test_a_bid_in_an_audience_game_hides_only_that_game(store):
    def check(work):
        main = seat(work, "cy@example.org")
        beside = open_entries(work, "video-slot")
        beside.parent = main
        enter(work, beside)
        enter(work, beside, "zed@example.org")
        assert "The answer:" in desk(work, "preview net-poker")
        assert "no published rulings" in desk(work, "rulings net-poker")
        assert "Qualifying, with 2 entrants so far." in desk(work, "status video-slot")
        assert "Zed" not in desk(work, "status")

    await store.run(check)


async def test_a_host_can_throw_out_an_entry_that_was_forged_in_their_name(store):
    def check(work):
        enter(work, open_entries(work, "net-poker"), "host+x@example.org")
        assert "as host+x@example.org" in desk(work, "preview")
        order = Order("", host=ME)
        asked = run_commands(work, "ban host+x@example.org", order, [])
        run_commands(work, "confirm", order, asked.pending)
        assert played_by(work, ME) == []

    await store.run(check)


async def test_with_no_other_host_proposals_stand_at_once_and_the_players_know_why(season):
    await open_with_the_host(season)
    assert "Host is a host, and is playing" in season.text(ANN)
    assert "You are a host, so while you play" in text_of(turn_mail(season, HOST))
    await end_with_a_doubt(season)
    assert await season.step() == (2, "open")
    assert "no host is free to hear it" in await season.reply(ANN, "protest: I said walrus")
    assert "A player protests" in season.last(HOST)["Subject"]
    assert "walrus" not in season.text(HOST)
    assert len(await season.events("host_plays")) == 1


@two_hosts
async def test_rulings_reminders_and_protests_go_to_the_host_who_is_not_playing(season):
    await open_with_the_host(season)
    given = await end_with_a_doubt(season)
    assert f'Ann said "{given}"' in season.text(SECOND)
    await season.studio.wait_for_next_deadline()
    assert "reminder" in season.last(SECOND)["Subject"]
    assert "waiting for another host's ruling" in await season.command("status")
    await season.studio.write(HOST, "hello", "status")
    await season.command("approve")
    assert await season.step() == (1, "held")
    assert not any("mulch" in text_of(mail) for mail in season.mail(HOST))
    await season.reply(SECOND, "1 wrong")
    assert "passed it on" in await season.reply(ANN, "protest: I meant walrus")
    assert "I meant walrus" in season.text(SECOND)
    assert "walrus" not in season.text(HOST)


async def test_an_alternate_is_told_how_to_be_only_a_host_again(qualifying):
    await qualifying.enter(HOST, 99)
    await qualifying.seat()
    assert "A host is among this episode's alternates" in qualifying.text(ANN)
    assert any("You are an alternate" in mail["Subject"] for mail in qualifying.mail(HOST))
    [result] = [mail for mail in qualifying.mail(HOST) if "not this time" in mail["Subject"]]
    assert REFUSED in await qualifying.command("preview")
    await qualifying.reply(HOST, "withdraw", result)
    assert "The answer:" in await qualifying.command("preview")


async def test_what_a_host_previewed_before_entering_is_not_asked(qualifying):
    previewed = await qualifying.command("preview")
    await qualifying.seat((ANN, BOB, TAGGED))
    questions = await open_questions(qualifying)
    assert len(questions) == 5
    assert not any(question.text in previewed for question in questions)


async def test_a_host_who_was_shown_the_qualifiers_answer_cannot_enter(season):
    previewed = await season.command("preview net-poker")
    await season.command("open net-poker")
    qualifier = await season.store.run(lambda w: qualifying.opening(newest_episode(w)).qualifier)
    assert qualifier.text in previewed
    for address in (HOST, TAGGED):
        assert "I have shown you this question's answer" in await season.enter(address, 0)
    assert await season.rows(Entrant) == []


async def test_rewording_the_qualifier_does_not_hide_that_its_answer_was_shown(qualifying):
    [row] = await qualifying.rows(BankRow, last_drawn=1)
    await qualifying.command(f"fix question {row.id}: question: How many, again?")
    assert "I have shown you this question's answer" in await qualifying.enter(HOST, 0)


async def test_a_playing_host_cannot_mail_in_questions(season):
    await open_with_the_host(season)
    desk_mail = [mail for mail in season.mail(HOST) if " desk" in mail["Subject"]][-1]
    mail = reply_to(desk_mail, HOST, "", season.studio.clock.now())
    mail.add_attachment("question,answer\nWhat is tin?,A metal\n", subtype="csv", filename="q.csv")
    await season.studio.send(mail)
    assert REFUSED in season.text(HOST)
    assert await season.rows(BankRow, starter=False) == []


async def test_a_preview_that_is_still_owed_when_its_host_is_seated_is_left_out(season):
    said = await open_with_the_host(season, before="preview net-poker\n")
    assert "I have left out an answer" in said
    assert "has started" in said
    assert "The answer:" not in said


async def test_a_host_who_has_seen_the_open_questions_cannot_take_over_a_seat(seated):
    await seated.command("preview")
    assert "can't take a seat just now" in await seated.command(f"replace Cy with {TAGGED}")


async def test_a_host_who_takes_over_a_seat_is_announced(seated):
    await seated.command(f"replace Cy with {HOST}")
    await seated.command("confirm")
    assert "Host is a host, and is playing" in await seated.reply(ANN, "status")
    assert REFUSED in await seated.command("preview")


async def test_a_ruling_stops_waiting_once_its_only_host_turns_out_to_be_playing(seated):
    def link(work):
        work.add(Alias(address=TAGGED.addr_spec, person=newest_episode(work).seats[2].person))

    await end_with_a_doubt(seated, CY)
    assert await seated.step() == (1, "held")
    await seated.store.run(link)
    await seated.wait(DAY / 24)
    assert await seated.step() == (2, "open")
    assert "Cy is a host, and is playing" in seated.text(ANN)


async def test_a_playing_host_can_list_and_drop_waiting_entries_but_no_rivals_mail(store):
    def check(work):
        episode = open_entries(work, "net-poker")
        enter(work, episode)
        stored = {"arrived_at": work.now, "size": 0, "state": "set_aside", "raw": b""}
        move = work.add(InboxRow(fingerprint="a", sender="ann@a.org", note="Paris", **stored))
        entry = work.add(InboxRow(fingerprint="b", sender="new@b.org", **stored))
        keep_for_the_host(work, entry, episode)
        listed = desk(work, "set aside")
        assert "new@b.org: an entry" in listed and "in 1" in listed and "Paris" not in listed
        assert desk(work, "dismiss in 1").startswith(REFUSED)
        order = Order("", by_mail=True, host=ME)
        asked = run_commands(work, "dismiss all", order, [])
        run_commands(work, "confirm", order, asked.pending)
        return move.state, entry.state

    assert await store.run(check) == ("set_aside", "ignored")


async def test_a_host_who_was_shown_the_qualifiers_twin_cannot_enter(store):
    def check(work):
        episode = open_entries(work, "net-poker")
        twin = replace(qualifying.opening(episode).qualifier, kind="text", theme="Mine")
        add_question(work, twin)
        seen_questions.note(work, ME, [twin.id])
        return why_entry_refused(work, episode, ME, private=False)

    assert await store.run(check) == "seen_answer"
