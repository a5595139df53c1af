import pytest
from sqlalchemy import select

from bot.commands.from_hosts.run_lines import run_commands
from bot.commands.order import Order
from bot.commands.player.erasure import erase
from bot.commands.player.mentions import FORMER_PLAYER, Mentions
from bot.mail.outbox import post
from bot.render.digest import post_digest
from bot.render.outbox_mail import render_mail
from bot.render.samples import samples
from bot.shows import SHOWS
from bot.store.models import OutboxRow
from rules.engine.codec import map_strings
from rules.engine.questions import Question
from tests.support.bank import add_question
from tests.support.green_room import play

HOST = "host@example.org"


def strings_in(facts):
    found = set()
    map_strings(facts, lambda text: found.add(text) or text)
    return found


@pytest.mark.parametrize("show", SHOWS)
def test_a_name_that_is_also_a_word_of_the_game_changes_no_mail(show):
    last_of_each = {sample.kind: sample for sample in samples(SHOWS[show])}
    for sample in last_of_each.values():
        names = set(sample.voice.names.values())
        for name in {"A", *strings_in(sample.facts)} - names:
            assert Mentions(name, ["a@example.org"]).out_of_facts(sample.facts) == sample.facts


def test_only_the_whole_name_or_address_is_taken():
    others = ["Ann Lee", "mary.ann@example.org", "ann@example.org.uk"]
    facts = {"entrants": ["Ann", "Ann (seat 2)", "<Ann@example.org>.", *others]}
    assert Mentions("Ann", ["ann@example.org"]).out_of_facts(facts) == {
        "entrants": ["Former Player", "Former Player (seat 2)", "<Former Player>.", *others]
    }


def ask_the_desk(work, commands):
    result = run_commands(work, commands, Order(""), [])
    post(work, HOST, "desk", {"answers": result.answers, "welcome": False, "about": result.about})


async def test_owed_mail_reads_as_before_but_for_the_name(store):
    def forget(work):
        for n in range(10):
            add_question(work, Question("text", f"A dog's cry, take {n}", "bark", theme="Dogs"))
        play(work, "high-survivor", ("Ann", "A", "Cy"))
        episode = play(work, "net-poker", ("Ann", "A", "Cy"), lambda step: step.number == 3)
        person = episode.seats[1].person
        post_digest(work)
        ask_the_desk(work, "status\nreplace A with dee@example.org\nban A")
        owed = work.db.scalars(select(OutboxRow).where(OutboxRow.recipient != person.address)).all()
        erase(work, person)
        return [render_mail(work, row).text for row in owed], [row.facts for row in owed]

    texts, facts = await store.run(forget)
    assert any("1. A dog's cry" in text for text in texts)
    assert any(FORMER_PLAYER in text for text in texts)
    assert "A" not in strings_in(facts)


@pytest.mark.parametrize("state", ["owed", "sent"])
async def test_a_name_that_a_recap_has_escaped_goes_too(store, state):
    def forget(work):
        person = play(work, "high-survivor", ("Zelda_Quux", "Bob")).seats[0].person
        ask_the_desk(work, "status\nrecap")
        row = work.db.scalars(select(OutboxRow).filter_by(template="desk")).one()
        letter = render_mail(work, row)
        assert "Zelda\\_Quux" in letter.text
        row.subject, row.text, row.state = letter.subject, letter.text, state
        erase(work, person)
        assert state == "sent" or "ask for it again" in render_mail(work, row).text
        return repr(work.db.execute(OutboxRow.__table__.select()).all())

    assert "Zelda" not in await store.run(forget)
