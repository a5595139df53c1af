"""What a person writes reaches a host, and the host's answer reaches that person alone."""

import re

import pytest
from sqlalchemy import select

from bot.commands.from_players.lines import requests_in
from bot.mail import caps
from bot.referee.forwarding import send_to_host
from bot.referee.people import ensure_person
from bot.render.outbox_mail import render_mail
from bot.simulate.demo.studio import BOT, HOST, person
from bot.simulate.demo.writing import reply_to, text_of
from bot.store.models import Base, Entrant, OutboxRow, Turn
from tests.support.green_room import green_room, open_entries
from tests.support.season import ANN, BOB, CY, DAY, DEE, SETTLE

QUESTION = "What does the buzz number mean?"
PASSED = "passed your message on to the host"
SECOND = person("Second")
two_hosts = pytest.mark.config(bot={"hosts": [HOST.addr_spec, SECOND.addr_spec]})


def counts(season, *readers):
    return [len(season.mail(reader)) for reader in readers]


def token_of(mail):
    return re.search(r"\[ref (\w+)\]", mail["Subject"])[1]


async def held(season, seat=1):
    return {name: m["move"] for name, m in (await season.rows(Turn, seat=seat))[0].moves.items()}


async def with_a_file(season, writer, text, to):
    mail = reply_to(to, writer, text, season.studio.clock.now())
    mail.add_attachment(b"text,answer\nWho?,Me\n", "text", "csv", filename="mine.csv")
    await season.studio.send(mail)


async def test_in_a_solo_game_a_question_goes_to_the_host_and_is_answered(season):
    await season.studio.server.add_user(ANN.addr_spec)
    await season.command(f"open top-up-blackjack with {ANN}")

    async def may_hit():
        return "hit or stand" in season.text(ANN).lower()

    await season.play_on((ANN,), until=may_hit)
    number, _ = await season.step()
    [before] = counts(season, ANN)
    receipt = await season.reply(ANN, "What does hit mean? I have never played.")
    assert PASSED in receipt
    assert "try again" not in season.last(ANN)["Subject"]
    assert counts(season, ANN) == [before + 1]
    assert "Top-Up Blackjack #1: Ann writes (" in season.last(HOST)["Subject"]
    assert "| What does hit mean? I have never played." in season.text(HOST)

    told = await season.reply(HOST, "Hit takes one more card.\nStand keeps your hand.")
    assert "I have sent this to Ann" in told
    assert "| Hit takes one more card.\n| Stand keeps your hand.\n\nReply" in season.text(ANN)
    assert await season.step() == (number, "open")
    answer = season.last(ANN)
    await season.reply(ANN, "Thanks! Stand.")
    after = await season.step()
    assert after != (number, "open")
    assert "already closed" in await season.reply(ANN, "hit", answer)
    assert await season.step() == after


@pytest.mark.parametrize(
    ("text", "also"),
    [
        ("1. Lima, 42\n\nWhy is the deadline so short?", 'Question 1: "Lima", buzz 42'),
        ("status\nWhy is the deadline so short?", "Where things stand"),
        ("name: Ann\nWhy is the deadline so short?", "you're Ann"),
    ],
)
async def test_a_remark_beside_a_move_or_command_is_told_of_in_its_answer(seated, text, also):
    [before] = counts(seated, ANN)
    answer = await seated.reply(ANN, text)
    assert PASSED in answer
    assert also in answer
    assert counts(seated, ANN) == [before + 1]
    [passed] = [text_of(m) for m in seated.mail(HOST) if "Ann writes" in m["Subject"]]
    assert all(f"| {line}" in passed for line in text.splitlines() if line)


async def test_a_late_remark_is_passed_on_but_a_late_move_is_not(seated):
    question, [before] = seated.last(ANN), counts(seated, HOST)
    await seated.studio.write(ANN, "", "1. Lima, 42")
    await seated.all_pass(ANN, BOB, CY)
    await seated.wait(SETTLE)
    assert "already closed" in await seated.reply(ANN, "1. Lima, 42", question)
    assert counts(seated, HOST) == [before]
    assert PASSED in await seated.reply(ANN, "Why were those so hard?", question)
    assert "Ann writes (Round 1)" in seated.last(HOST)["Subject"]
    assert "which has closed" in await seated.reply(HOST, "move for Ann: 1. pass")


async def test_thanks_go_nowhere_and_get_no_scolding(seated):
    [before] = counts(seated, HOST)
    answer = await seated.reply(ANN, "Thanks, Doug!")
    assert "I still need" in answer
    assert "couldn't" not in answer
    await seated.all_pass(ANN)
    assert await seated.reply(ANN, "Great, thank you") == ""
    assert await seated.command("Thanks!") == ""
    assert counts(seated, HOST) == [before]


async def test_an_entrant_is_heard_and_so_is_anyone_we_know_between_episodes(qualifying):
    call = qualifying.announcement()
    assert PASSED in await qualifying.reply(DEE, "How long does a game take?", call)
    assert "unproved" in qualifying.text(HOST)
    await qualifying.reply(HOST, "About a month.")
    assert "You're in" in await qualifying.reply(DEE, "500")
    await qualifying.command("cancel")
    await qualifying.command("confirm")
    await qualifying.studio.write(DEE, "When is the next one?", "")
    assert PASSED in qualifying.text(DEE)
    assert "| Subject: When is the next one?" in qualifying.text(HOST)
    assert "unproved" in qualifying.text(HOST)
    assert PASSED in await qualifying.reply(DEE, "protest: I never got to play")
    assert "unproved" not in qualifying.text(HOST)
    before = counts(qualifying, HOST)
    await qualifying.studio.write(person("Stranger"), "Offer", "Would you like cheap watches?")
    assert counts(qualifying, HOST) == before


async def test_a_hosts_plain_words_are_no_commands_but_move_for_is(seated):
    await seated.reply(ANN, QUESTION)
    others = counts(seated, BOB, CY)
    words = [
        "Close call!",
        "Open your hand",
        "2 is right because of this.",
        "Tell me: is it clear?",
    ]
    told = await seated.reply(HOST, "\n".join([*words, "move for Ann: 1. Lima, 42", "pause"]))
    sent = next(text_of(m) for m in seated.mail(ANN) if "the host writes" in m["Subject"])
    assert re.findall(r"(?m)^\| (.*)", sent) == words
    assert QUESTION not in sent
    assert "confirm" not in told
    assert (await held(seated))["q1"]["answer"] == "Lima"
    assert (await seated.episode()).paused_at
    later = [*seated.mail(BOB)[others[0] :], *seated.mail(CY)[others[1] :]]
    assert not any("Close call" in text_of(mail) for mail in later)


async def test_words_for_another_in_a_hosts_reply_do_not_go_to_the_asker(seated):
    await seated.reply(ANN, QUESTION)
    await seated.reply(HOST, "It breaks ties.\ntell Bob: you are late\nagain")
    assert "| It breaks ties.\n\n" in seated.text(ANN)
    assert "late" not in seated.text(ANN)
    assert "| you are late\n| again" in seated.text(BOB)


async def test_tell_starts_an_exchange_and_a_reply_is_words_or_a_move(seated):
    assert "sent this to Ann" in await seated.command("tell Ann: 2 is right.\nClose call! All OK?")
    hers = seated.last(ANN)
    assert "| 2 is right.\n| Close call! All OK?" in text_of(hers)
    assert PASSED in await seated.reply(ANN, "Yes", hers)
    assert "| Yes" in seated.text(HOST)
    assert PASSED in await seated.reply(ANN, "Sure, thanks", hers)
    before = counts(seated, HOST)
    assert 'Question 1: "Lima", buzz 42' in await seated.reply(ANN, "1. Lima, 42", hers)
    await seated.reply(ANN, "Thank you, Doug!\nAnn", hers)
    assert counts(seated, HOST) == before
    assert "don't know just who" in await seated.command("tell zed@example.org: hello")
    assert "on their way" in await seated.command("tell the players: good luck")


async def test_a_second_unreadable_reply_goes_to_the_host(seated):
    before = counts(seated, HOST)
    assert PASSED not in await seated.reply(ANN, "1. buzz 500")
    assert counts(seated, HOST) == before
    assert PASSED in await seated.reply(ANN, "1. buzz 400")
    assert "Ann may be stuck (Round 1)" in seated.last(HOST)["Subject"]
    assert '"move for Ann:"' in seated.text(HOST)
    assert "I have entered this for Ann" in await seated.reply(HOST, "move for Ann: 1. Lima, 40")


async def test_no_token_or_address_crosses_and_text_stays_text(seated):
    hers = token_of(seated.last(ANN))
    link = f"mailto:x?subject=%5Bref%20{hers}%5D"
    await seated.reply(
        ANN, f"Why <b>me</b>? I am {ANN.addr_spec}, code {hers.upper()}, {link} {{{{ x }}}}"
    )
    passed = seated.last(HOST)
    page = passed.get_body(("html",)).get_content()
    assert "Why &lt;b&gt;me&lt;/b&gt;?" in page
    assert "{{ x }}" in page
    for secret in (hers, ANN.addr_spec):
        assert secret not in f"{passed.items()}{text_of(passed)}{page}".lower()
    his = token_of(passed)
    await seated.reply(HOST, f"You wrote to {passed['Reply-To']} or {HOST.addr_spec} about {his}.")
    answer = seated.last(ANN)
    assert "| You wrote to" in text_of(answer)
    for secret in (his, HOST.addr_spec, BOT.domain):
        assert secret not in text_of(answer)
    await seated.reply(BOB, f"protest: see {hers}, or write to {BOB.addr_spec}")
    assert "| see […], or write to […]" in seated.text(HOST)


async def test_long_mail_goes_whole_or_is_refused_and_files_stay_behind(seated):
    question, lines = seated.last(ANN), [f"Why is point {n} so unfair to me?" for n in range(500)]
    await seated.reply(ANN, "\n".join(lines))
    assert re.findall(r"(?m)^\| (.*)", seated.text(HOST)) == lines
    await with_a_file(seated, ANN, "Why does it look like this?", question)
    assert "without its files" in seated.text(ANN)
    assert not list(seated.last(HOST).iter_attachments())
    await with_a_file(seated, HOST, "Like this.", seated.last(HOST))
    assert "neither passed on nor imported" in seated.text(HOST)
    await seated.studio.write(ANN, "", "\n".join(lines * 2))
    assert "passed nothing on" in seated.text(ANN)


def test_a_long_protest_is_kept_whole():
    reason = " ".join(["A walrus fits too."] * 200)
    [protest], _ = requests_in(f"protest: {reason}\n\nHello, are you there?", "")
    assert protest.words == f"{reason}\n\nHello, are you there?"


@two_hosts
async def test_a_host_who_plays_gets_nothing_and_the_other_host_does(season):
    for reader in (ANN, BOB, SECOND):
        await season.studio.server.add_user(reader.addr_spec)
    await season.command(f"open net-poker with {ANN}, {BOB} and {HOST}")
    before = counts(season, HOST)
    assert PASSED in await season.reply(ANN, f"1. Lima, 42\n{QUESTION}")
    await season.studio.write(BOB, "Hello", "Is the first one Quito?")
    assert "Quito" in season.text(SECOND)
    await season.reply(SECOND, "I can't say that it is Quito.")
    assert counts(season, HOST) == before


async def test_words_still_unsent_when_a_host_enters_are_withheld(tmp_path):
    def enter_meanwhile(work):
        episode, ann = (
            open_entries(work, "net-poker"),
            ensure_person(work, "ann@example.org", "Ann"),
        )
        [host] = work.config.bot.hosts
        send_to_host(work, host, ann, {"lines": ["Is 500 near?"]}, episode)
        entry = {"move": 1, "arrival": [0, 0]}
        work.add(
            Entrant(episode_id=episode.id, person_id=ensure_person(work, host, "").id, entry=entry)
        )
        row = work.db.scalar(select(OutboxRow).filter_by(template="passed_on"))
        text = render_mail(work, row).text
        return text, render_mail(
            work, work.db.scalar(select(OutboxRow).filter_by(recipient=ann.address))
        )

    async with green_room(tmp_path) as store:
        to_host, to_ann = await store.run(enter_meanwhile)
    assert "you are playing" in to_host
    assert "500" not in to_host
    assert "couldn't pass your message on" in to_ann.text


async def test_with_no_host_free_the_writer_is_told(season):
    for reader in (ANN, BOB):
        await season.studio.server.add_user(reader.addr_spec)
    await season.command(f"open net-poker with {ANN}, {BOB} and {HOST}")
    before = counts(season, HOST)
    assert "couldn't pass your message on" in await season.reply(ANN, QUESTION)
    assert counts(season, HOST) == before


@two_hosts
async def test_each_host_has_the_question_and_sees_the_others_answer(season):
    await season.studio.server.add_user(SECOND.addr_spec)
    await season.command("open net-poker")
    await season.reply(ANN, "How long does a game take?", season.announcement())
    assert "How long" in season.text(SECOND)
    await season.reply(HOST, "About a month.")
    assert "another host has answered Ann" in season.last(SECOND)["Subject"]
    assert "| About a month." in season.text(SECOND)


async def test_two_responders_cannot_loop(seated, monkeypatch):
    monkeypatch.setattr(caps, "PASSED_ON_PER_DAY", 2)
    monkeypatch.setattr(caps, "TOLD_PER_DAY", 2)
    await seated.all_pass(ANN)
    receipt = seated.last(ANN)
    for _ in range(2):
        await seated.studio.write(ANN, "Forged", QUESTION)
    answers = [await seated.reply(ANN, QUESTION, receipt) for _ in range(5)]
    assert [PASSED in answer for answer in answers[:2]] == [True, True]
    assert "the host has not seen this one" in answers[2]
    assert answers[3:] == ["", ""]
    passed, [before] = seated.last(HOST), counts(seated, ANN)
    answers = [await seated.reply(HOST, "We value your message.", passed) for _ in range(5)]
    assert counts(seated, ANN) == [before + 2]
    assert "I sent nothing" in answers[2]
    assert answers[3:] == ["", ""]
    await seated.wait(DAY + SETTLE)
    assert PASSED in await seated.reply(ANN, QUESTION, receipt)


async def test_forget_me_erases_what_was_passed_on(seated):
    await seated.reply(ANN, "protest: my quagga was right")
    await seated.reply(ANN, "May I bring my quagga?")
    passed = seated.last(HOST)
    await seated.reply(HOST, "No quagga, sorry.")
    await seated.reply(ANN, "forget me")
    await seated.reply(ANN, "confirm")

    def everything(work):
        tables = Base.metadata.tables.values()
        return [tuple(row) for table in tables for row in work.db.execute(table.select())]

    assert "quagga" not in repr(await seated.store.run(everything))
    before = counts(seated, ANN)
    assert "I sent nothing" in await seated.reply(HOST, "Close call!", passed)
    assert counts(seated, ANN) == before


async def test_the_unsubscribed_are_answered_only_if_they_write_and_the_banned_never(seated):
    await seated.reply(ANN, "unsubscribe")
    await seated.reply(ANN, "confirm\nThe game was far too slow for me.")
    assert any("far too slow" in text_of(mail) for mail in seated.mail(HOST))
    await seated.reply(BOB, "unsubscribe")
    await seated.reply(BOB, "confirm")
    assert "asked me for no more mail" in await seated.command("tell Bob: come back")
    assert PASSED in await seated.reply(BOB, "Who won in the end?")
    await seated.reply(HOST, "Nobody yet.")
    assert "| Nobody yet." in seated.text(BOB)
    await seated.command(f"ban {BOB.addr_spec}")
    before = counts(seated, HOST)
    assert await seated.reply(BOB, "Why was I banned?") == ""
    assert counts(seated, HOST) == before
    assert "is banned" in await seated.command("tell Bob: goodbye")
