"""Comments go with their answers, and a host's words stay text wherever they are shown."""

import json
from dataclasses import replace
from unittest.mock import patch

import bbcode
import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from bot.fairness.format import as_record
from bot.fairness.record import record_of
from bot.fairness.verify import verify
from bot.questions import bank
from bot.referee.journal import PUBLIC, as_fact
from bot.render import digest
from bot.render.digest_size import LARGEST_POST
from bot.render.outbox_mail import render_mail, size_of
from bot.render.recap import recap
from bot.render.site.keeper import Keeper
from bot.shows import reports_in
from bot.simulate.demo.studio import LIST
from bot.simulate.demo.writing import text_of
from bot.store.log import logged_questions
from bot.store.models import OutboxRow
from rules.engine.reports import QuestionClosed
from tests.support.green_room import play, say
from tests.support.quizzing import NO_DIGEST
from tests.support.season import ANN, BOB, CY, DEE, SETTLE

HOSTILE = "<script>x</script> {{ 7*7 }} [url=x.org]q[/url] [/quote] **b** ![i](i.png)"
HOSTILE_NOTE = f"{HOSTILE}\n== Heading ==\n* item\n\n# title\n> quote\n1. one"


@pytest.fixture
def commented():
    draw = bank.draw

    def with_comments(*wanted, **named):
        questions, reused = draw(*wanted, **named)
        return tuple(replace(q, comment=f"Fact{q.id} {HOSTILE}") for q in questions), reused

    with patch.object(bank, "draw", with_comments):
        yield


@pytest.mark.parametrize("show", ["net-poker", "big-risk", "dealers-choice"])
@pytest.mark.parametrize("pace", ["written", "express"])
async def test_a_comment_is_told_with_its_answer_and_never_without(store, commented, show, pace):
    def check(work):
        episode = play(work, show, pace=pace)
        events = map(as_fact, work.db.scalars(PUBLIC))
        reports = (each for e in events for each in reports_in(show, e["kind"], e["fields"]))
        closed = {(r.text, r.answer) for r in reports if isinstance(r, QuestionClosed)}
        text, record = recap(work, episode, "bbcode"), record_of(work, episode)
        assert closed
        for question in logged_questions(work, episode):
            assert text.count(f"Fact{question.id}") == ((question.text, question.answer) in closed)
        assert "Fact" + logged_questions(work, episode)[0].id not in json.dumps(record)
        verify(as_record(record))

    await store.run(check)


@pytest.mark.config(digest=NO_DIGEST)
async def test_by_mail_for_the_qualifier_and_a_toss_up(commented, season):
    await season.command("open net-poker\nsign as Pat")
    assert "Fact" not in season.text(LIST)
    await season.enter(DEE, 9)
    await season.reply(DEE, "status")
    await season.seat()
    assert [season.text(each).count("From Pat: Fact") for each in (ANN, DEE)] == [1, 1]
    await season.all_pass(ANN, BOB, CY)
    await season.wait(SETTLE)
    assert season.text(ANN).count("From Pat: Fact") == 5
    await season.command("post digest")
    told = [text_of(post).count("From Pat: Fact") for post in season.mail(LIST)]
    assert told == [0, 1, 1]  # the qualifier's alone, at the seating and in the digest


async def test_they_stay_text_everywhere(store, commented, tmp_path):
    def pages(work):
        say(work, "sign as <b>Pat**")
        say(work, f"note: {HOSTILE_NOTE}")
        episode = play(work, "dealers-choice")
        digest.post_digest(work)
        posts = work.db.query(OutboxRow).filter(OutboxRow.template.in_(("starting", "digest")))
        return [
            MarkdownIt("gfm-like").render(recap(work, episode, "markdown")),
            bbcode.Parser(replace_cosmetic=False).format(recap(work, episode, "bbcode")),
            *(render_mail(work, row).html for row in posts),
        ]

    found = await store.run(pages)
    Keeper(store, tmp_path / "site").update()
    found.append((tmp_path / "site/episodes/dealers-choice-1/index.html").read_text())
    for html in found:
        page = LexborHTMLParser(html)
        assert not page.css("script, img, a[href*='x.org'], blockquote blockquote, ol")
        assert all(words in page.text() for words in ("{{ 7*7 }}", "== Heading ==", "b>Pat**"))


async def test_the_fullest_notes_leave_the_digest_within_its_limit(store, commented):
    def check(work):
        say(work, f"note: {'界' * 2000}")
        play(work, "net-poker")
        say(work, f"note for the digest: {'é' * 2000}")
        digest.post_digest(work)
        posts = work.db.query(OutboxRow).filter_by(template="digest").all()
        assert all(size_of(work, "digest", row.facts) <= LARGEST_POST for row in posts)
        assert sum("é" * 2000 in render_mail(work, row).text for row in posts) == 1

    await store.run(check)
