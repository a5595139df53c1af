"""Joining, choosing posts and leaving, by a person's own word."""

import pytest

from bot.commands.from_players.lines import requests_in
from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import text_of
from bot.store.models import Entrant, Member, Person
from tests.support.season import ANN, BOB

no_list = pytest.mark.config(bot={"list": None})
WORDINGS = {
    "subscribe": ("Subscribe me", "I'd like to join", "How do I join?", "sign me up!", "Join"),
    "unsubscribe": ("Unsubscribe me from this list", "remove me", "Please stop emailing me"),
    "watch": ("watch", "I want to watch", "Send me the round posts"),
    "unwatch": ("unwatch", "stop watching", "No more round posts, thanks"),
    "digest only": ("Digest only", "just the digest please", "I only want the weekly digest"),
    "all posts": ("all posts", "Send me everything again", "digest off"),
}


@pytest.mark.parametrize(("name", "texts"), WORDINGS.items())
def test_wordings(name, texts):
    assert [[each.name for each in requests_in(t, "")[0]] for t in texts] == [[name]] * len(texts)


@pytest.mark.parametrize("text", ["Don't unsubscribe me", "Watch out, Bob!", "I liked the digest"])
def test_talk_is_no_command(text):
    assert requests_in(text, "")[0] == []


async def join(season, who, word="subscribe"):
    await season.studio.write(who, word, "")
    return await season.reply(who, "confirm")


@no_list
async def test_a_strangers_words_reach_the_host_only_once_they_confirm(qualifying):
    before = len(qualifying.mail(HOST))
    await qualifying.studio.write(ANN, "Hello", "I'm Bob's cousin. Can I play?")
    assert 'To join, reply "confirm"' in qualifying.text(ANN)
    assert "cousin" not in qualifying.text(ANN)
    assert "host sees nothing" in await qualifying.reply(ANN, "Is it hard?")
    assert (len(qualifying.mail(HOST)), await qualifying.rows(Person)) == (before, [])
    assert "Open now: Net Poker #1" in await qualifying.reply(ANN, "confirm\nWhen is it?")
    heard = "".join(map(text_of, qualifying.mail(HOST)[before:]))
    assert all(words in heard for words in ("cousin", "Is it hard?", "When is it?"))
    assert "You're in!" in await qualifying.reply(ANN, "My guess is 12")


@no_list
async def test_a_guess_from_the_site_counts_once_confirmed(qualifying):
    for guess in ("1,200", "2.5"):  # as a stranger, and then as a member
        entries = [each.entry for each in await qualifying.rows(Entrant)]
        await qualifying.studio.write(ANN, "enter net-poker 1", f"My guess is {guess}")
        assert f"enter {guess} " in qualifying.text(ANN)
        assert [each.entry for each in await qualifying.rows(Entrant)] == entries
        assert f"I have your guess as {guess}" in await qualifying.reply(ANN, "confirm")
    assert not [mail for mail in qualifying.mail(ANN) if "qualify now" in mail["Subject"]]
    assert "Ann has joined" in qualifying.last(HOST)["Subject"]
    await qualifying.studio.write(BOB, "enter net-poker 1", "My guess is ")
    assert "I took no entry" in qualifying.text(BOB)
    assert "Open now: Net Poker #1" in await qualifying.reply(BOB, "yes")


@no_list
async def test_a_member_who_has_never_played(season):
    await join(season, ANN)
    assert "and no other posts" in await season.reply(ANN, "digest only")
    before = len(season.mail(ANN))
    await season.command("open net-poker")
    assert len(season.mail(ANN)) == before
    assert "Open now" in await season.reply(ANN, "all posts")
    call = season.last(ANN)
    assert "passed your message on" in await season.reply(ANN, "Is there a prize?", call)
    assert "changed nothing" in await season.reply(ANN, "unwatch", call)
    await season.command("cancel")
    await season.command("confirm")
    assert "You are a member" in await season.reply(ANN, "status", call)
    assert "passed your message on" in await season.reply(ANN, "Why was it cancelled?", call)


@no_list
@pytest.mark.parametrize(
    "word", ["help", "status", "Is there a prize?", "enter quiz 1", "enter home game 1", "1. A"]
)
async def test_a_member_and_a_quiz(season, word):
    await season.command("open quiz")
    assert "Open now: " in await join(season, ANN)
    assert await season.reply(ANN, word)
    before = len(season.mail(ANN))
    await season.studio.write(ANN, word, "")
    assert season.mail(ANN)[before:]


@pytest.mark.config(site={"join": "Write to games-join@example.org."})
async def test_beside_a_list(season):
    await season.studio.write(ANN, "help", "")
    assert "games-join@example.org" in season.text(ANN)
    assert "You are watching" in await season.reply(ANN, "watch")
    assert "its own settings" in await season.reply(ANN, "digest only")
    assert "no more posts directly" in await season.reply(ANN, "unwatch")
    assert await season.rows(Member) == []
    await season.reply(ANN, "unsubscribe")
    await season.reply(ANN, "confirm")
    await join(season, ANN)
    assert await season.rows(Member) == []
    assert "You are a member" in await season.reply(ANN, "subscribe")
    assert 'Reply "confirm"' in await season.reply(ANN, "watch")
    assert "You are watching" in await season.reply(ANN, "confirm")
